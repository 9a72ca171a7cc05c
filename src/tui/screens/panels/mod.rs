//! The panels that show one session, which each screen arranges in its own way.

mod cards;
mod cursor;
mod deeds;
mod grid;
mod party_table;
mod roll_summary;
mod roster;
mod session;

pub use cards::{CARD_SIZE, CRAMPED_CARD_HEIGHT};
pub use deeds::{DEEDS_SIZE, GROUPED_DEEDS_HEIGHT};
pub use grid::{GRID_HEIGHT, GRID_HEIGHT_WITH_SKILLS, best_grid_height};
pub use session::{Cursor, Mode, Panel, Panels};
