//! The One Ring 2E: the fellowship earns its points together, from varied rolls and good deeds.

mod advancement;
mod deeds;
mod grid;
mod skills;

pub use advancement::{Ability, Proficiency, TOP_RANK};
pub use deeds::{Deed, DeedGroup, Deeds, GroupProgress};
pub use grid::{Cell, Grid, Outcome, Progress, Roll, Set, Tick};
use serde::{Deserialize, Serialize};
pub use skills::{Category, Skill, Subject};

use super::Points;

/// What the book gives each hero for turning up.
pub const BOOK_AWARD: Points = Points::new(3, 3, 0);

/// The most that either checklist gives in a session.
pub const MOST_POINTS: i64 = 4;

/// How a session's points are decided.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray,
)]
pub enum Scheme {
    /// The house rule: the grid and the deeds.
    #[default]
    Checklists,
    /// The book's flat award.
    Book,
}

impl Scheme {
    /// The rule in a few lines.
    pub fn summary(self) -> &'static [&'static str] {
        match self {
            Self::Checklists => &[
                "1 SP for each row with Fail, Success and Great ticked, and 1 for Supported in all three. \
                 Great is a success that shows a 6; Supported had another hero's help.",
                "Each group of three deeds gives 1 AP for any, and another for all three.",
                "Every hero present gets the whole award, and then the boxes clear.",
            ],
            Self::Book => &["Every hero present gets 3 SP and 3 AP."],
        }
    }
}

/// A session's checklists, and the scheme that turns them into points.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Score {
    pub scheme: Scheme,
    pub grid: Grid,
    pub deeds: Deeds,
}

impl Score {
    /// What every hero who was present gets, whole.
    pub fn award(&self) -> Points {
        match self.scheme {
            Scheme::Checklists => Points::new(self.grid.points(), self.deeds.points(), 0),
            Scheme::Book => BOOK_AWARD,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_book_award_ignores_the_checklists() {
        let score = |scheme| Score {
            scheme,
            grid: Grid::default(),
            deeds: [Deed::Create].into_iter().collect(),
        };
        assert_eq!(score(Scheme::Checklists).award(), Points::new(0, 1, 0));
        assert_eq!(score(Scheme::Book).award(), Points::new(3, 3, 0));
    }
}
