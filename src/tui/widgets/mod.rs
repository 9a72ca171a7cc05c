//! The surface that a frame is drawn on, and the pieces that several screens draw.

mod field;
mod figures;
mod page;
mod parts;
mod prompt;
mod status_line;
mod tally;
mod text;
mod tick_box;
mod ui;

pub use field::TextField;
pub use figures::{Figure, Figures, Font};
pub use page::{Page, Selection, Tiles, draw_scrollbar, visible};
pub use parts::{caption, horizontal, middle, on_border, pointer, vertical};
pub use prompt::{Hint, draw_prompt};
pub use status_line::{StatusMessage, Tone};
pub use tally::{Tally, TallyFont};
pub use text::{cells, ellipsize, first_that_fits, short_name, widest, wrapped, wrapped_within};
pub use tick_box::TickBox;
pub use ui::{Targets, Ui};
