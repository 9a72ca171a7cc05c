//! The One Ring 2E: the fellowship earns its points together, from varied rolls and good deeds.

mod advancement;
mod grid;
mod skills;

pub use advancement::{Ability, Proficiency, TOP_RANK};
pub use grid::{Cell, Grid, Outcome, Progress, Roll, Set, Tick};
use serde::{Deserialize, Serialize};
pub use skills::{Category, Skill, Subject};
use strum::VariantArray;

use super::Points;

/// What the book gives each hero for turning up.
pub const BOOK_AWARD: Points = Points::new(3, 3, 0);

/// The most that either checklist gives in a session.
pub const MOST_POINTS: i64 = 4;

/// How a session's points are decided.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
pub enum Scheme {
    /// The house rule: the grid and the deeds.
    #[default]
    Checklists,
    /// The book's flat award.
    Book,
}
