//! A campaign as text for people and for other programs.

mod export;
mod recap;
mod status;

pub use export::{export_csv, export_json};
pub use recap::{MESSAGE_LIMIT, recap};
pub use status::Status;

use crate::campaign::Games;
use crate::rules::Points;

/// The amounts of the games that are played: "3 SP, 2 AP".
pub fn amounts(points: Points, games: Games) -> String {
    let amounts =
        games.currencies().iter().map(|&currency| format!("{} {currency}", points[currency]));
    amounts.collect::<Vec<_>>().join(", ")
}
