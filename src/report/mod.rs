//! A campaign as text for people and for other programs.

mod describe;
mod export;
mod heroes;
pub mod house_rules;
mod markdown;
pub mod players;
mod recap;
pub mod settings;
mod sheet;
pub(crate) mod skill_list;
pub(crate) mod spreadsheet;
mod status;
mod summary;
pub mod wording;

pub use describe::amounts;
pub use export::{export_csv, export_json};
pub use heroes::{heroes_csv, heroes_json};
pub use markdown::MESSAGE_LIMIT;
pub use recap::recap;
pub use sheet::sheet;
pub use status::{status, status_json};
pub use summary::HeroSummary;
