//! A campaign as text for people and for other programs.

mod export;
mod heroes;
pub mod house_rules;
mod markdown;
pub mod merge;
mod recap;
mod sheet;
pub(crate) mod skill_list;
pub(crate) mod spreadsheet;
mod status;

pub use export::{export_csv, export_json};
pub use heroes::{heroes_csv, heroes_json};
pub use markdown::MESSAGE_LIMIT;
pub use recap::recap;
pub use sheet::sheet;
pub use status::Status;

use crate::rules::{Games, Points};

/// The amounts of the games that are played: "3 SP, 2 AP".
pub fn amounts(points: Points, games: Games) -> String {
    let amounts =
        games.currencies().iter().map(|&currency| format!("{} {currency}", points[currency]));
    amounts.collect::<Vec<_>>().join(", ")
}
