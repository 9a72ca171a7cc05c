//! The grid of rolls that earns skill points.

use crate::rules::one_ring::Skill;
use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::{Category, Subject};

/// How a skill roll came out. An extraordinary success is `Great`; a failure with a 6 is `Fail`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Outcome {
    Fail,
    Success,
    Great,
}

/// A column of the grid.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, VariantArray)]
pub enum Tick {
    Fail,
    Success,
    Great,
    Supported,
}

impl Tick {
    /// The outcome that this column stands for; none for `Supported`.
    pub fn outcome(self) -> Option<Outcome> {
        Outcome::VARIANTS.get(self as usize).copied()
    }
}

/// One box of the grid.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cell {
    pub category: Category,
    pub tick: Tick,
}

impl Cell {
    /// All twelve boxes, row by row.
    pub fn all() -> impl Iterator<Item = Self> {
        Category::VARIANTS
            .iter()
            .flat_map(|&category| Tick::VARIANTS.iter().map(move |&tick| Self { category, tick }))
    }

    /// The one set that this box counts toward.
    pub fn set(self) -> Set {
        match self.tick {
            Tick::Supported => Set::Supported,
            _ => Set::Row(self.category),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Roll::from(*self).fmt(f)
    }
}

/// A player's skill roll. The outcome is unknown when only the help was recorded.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Roll {
    pub subject: Subject,
    pub outcome: Option<Outcome>,
    pub supported: bool,
}

impl Roll {
    /// A roll made without help.
    pub fn of(skill: Skill, outcome: Outcome) -> Self {
        Self { subject: Subject::Skill(skill), outcome: Some(outcome), supported: false }
    }

    /// The boxes that this roll ticks.
    pub fn cells(self, great_ticks_success: bool) -> impl Iterator<Item = Cell> {
        let category = self.subject.category();
        let great = self.outcome == Some(Outcome::Great);
        [
            self.outcome.map(|outcome| Tick::VARIANTS[outcome as usize]),
            (great && great_ticks_success).then_some(Tick::Success),
            self.supported.then_some(Tick::Supported),
        ]
        .into_iter()
        .flatten()
        .map(move |tick| Cell { category, tick })
    }
}

impl From<Cell> for Roll {
    fn from(Cell { category, tick }: Cell) -> Self {
        let supported = tick == Tick::Supported;
        Self { subject: Subject::Any(category), outcome: tick.outcome(), supported }
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.subject)?;
        if let Some(outcome) = self.outcome {
            write!(f, " {outcome}")?;
        }
        f.write_str(if self.supported { " supported" } else { "" })
    }
}

/// Three boxes that are worth one skill point together.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display)]
pub enum Set {
    /// Fail, Success and Great in one category.
    #[strum(transparent)]
    Row(Category),
    /// Supported in every category.
    Supported,
}

impl Set {
    pub const ALL: [Self; 4] = [
        Self::Row(Category::Strength),
        Self::Row(Category::Heart),
        Self::Row(Category::Wits),
        Self::Supported,
    ];

    pub fn cells(self) -> [Cell; 3] {
        std::array::from_fn(|i| match self {
            Self::Row(category) => Cell { category, tick: Tick::VARIANTS[i] },
            Self::Supported => Cell { category: Category::VARIANTS[i], tick: Tick::Supported },
        })
    }
}

/// How many rolls stand behind each box.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Grid([[u32; 4]; 3]);

impl Grid {
    pub fn of(rolls: impl IntoIterator<Item = Roll>, great_ticks_success: bool) -> Self {
        let mut grid = Self::default();
        for roll in rolls {
            roll.cells(great_ticks_success)
                .for_each(|cell| grid.0[cell.category as usize][cell.tick as usize] += 1);
        }
        grid
    }

    pub fn rolls(&self, cell: Cell) -> u32 {
        self.0[cell.category as usize][cell.tick as usize]
    }

    pub fn is_ticked(&self, cell: Cell) -> bool {
        self.rolls(cell) > 0
    }

    /// Whether this box is all that stands between the fellowship and another point.
    pub fn would_score(&self, cell: Cell) -> bool {
        self.progress(cell.set()).missing == [cell]
    }

    pub fn progress(&self, set: Set) -> Progress {
        let missing = set.cells().into_iter().filter(|&cell| !self.is_ticked(cell)).collect();
        Progress { set, missing }
    }

    /// The number of complete sets, each of which is a point under the standard numbers.
    pub fn points(&self) -> i64 {
        Set::ALL.into_iter().filter(|&set| self.progress(set).is_complete()).count() as i64
    }
}

/// Why a skill point was or was not earned.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Progress {
    pub set: Set,
    pub missing: Vec<Cell>,
}

impl Progress {
    pub fn is_complete(&self) -> bool {
        self.missing.is_empty()
    }

    /// The missing boxes in words: "a great success", "fail, great", "Heart".
    pub fn lacking(&self) -> String {
        match (self.set, self.missing.as_slice()) {
            (_, [_, _, _]) => "all three".into(),
            (Set::Supported, cells) => cells.iter().map(|cell| cell.category).join(", "),
            (_, [Cell { tick: Tick::Great, .. }]) => "a great success".into(),
            (_, [cell]) => format!("a {}", cell.tick).to_lowercase(),
            (_, cells) => cells.iter().map(|cell| cell.tick).join(", ").to_lowercase(),
        }
    }

    /// The reason, once nothing more can be rolled.
    pub fn verdict(&self) -> String {
        if self.is_complete() { self.reason() } else { format!("missed {}", self.lacking()) }
    }

    pub fn reason(&self) -> String {
        match self.set {
            _ if !self.is_complete() => format!("needs {}", self.lacking()),
            Set::Row(_) => "fail, success and great".into(),
            Set::Supported => "help in every category".into(),
        }
    }
}
