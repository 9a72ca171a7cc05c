//! A HOW test: dice rolled against a goal.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::Bounded;
use crate::text::counted;

pub type Dice = Bounded<1, 20>;

/// A goal, a roll or the margin between them.
pub type Pips = Bounded<0, 999>;

pub const STANDARD_DICE: Dice = Dice::of::<3>();

/// What the GM recorded of a test's result.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Throw {
    /// Passes when the roll is at or under the goal.
    Rolled {
        goal: Pips,
        roll: Pips,
    },
    /// Passes whatever the numbers say.
    AutoPass {
        goal: Pips,
        roll: Pips,
    },
    /// Fails whatever the numbers say.
    AutoFail {
        goal: Pips,
        roll: Pips,
    },
    /// Passed by this margin.
    By(Pips),
    Pass,
    Fail,
}

impl Throw {
    /// The goal and the roll, where they were recorded.
    pub fn numbers(self) -> Option<(i64, i64)> {
        match self {
            Self::Rolled { goal, roll }
            | Self::AutoPass { goal, roll }
            | Self::AutoFail { goal, roll } => Some((goal.get(), roll.get())),
            Self::By(_) | Self::Pass | Self::Fail => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Test {
    pub dice: Dice,
    pub throw: Throw,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{} cannot show {roll}, only {dice} to {}", counted(*.dice, "die"), .dice * 6)]
pub struct ImpossibleRoll {
    dice: i64,
    roll: i64,
}

impl Test {
    /// A test whose roll the dice can show.
    pub fn new(dice: Dice, throw: Throw) -> Result<Self, ImpossibleRoll> {
        match throw.numbers() {
            Some((_, roll)) if !(dice.get()..=dice.get() * 6).contains(&roll) => {
                Err(ImpossibleRoll { dice: dice.get(), roll })
            }
            _ => Ok(Self { dice, throw }),
        }
    }

    /// How far under the goal the roll was, never below 0; none if the test failed.
    pub fn margin(self) -> Option<i64> {
        match self.throw {
            Throw::Rolled { goal, roll } => (roll <= goal).then(|| goal.get() - roll.get()),
            Throw::AutoPass { goal, roll } => Some((goal.get() - roll.get()).max(0)),
            Throw::By(margin) => Some(margin.get()),
            Throw::Pass => Some(0),
            Throw::AutoFail { .. } | Throw::Fail => None,
        }
    }

    pub fn passed(self) -> bool {
        self.margin().is_some()
    }

    /// Dice above three. Fewer than three bring no penalty.
    pub fn extra_dice(self) -> i64 {
        (self.dice.get() - STANDARD_DICE.get()).max(0)
    }

    /// Whatever was recorded besides the verdict: "12/9, 4d", "by 3" or nothing.
    pub fn details(self) -> String {
        let numbers = match (self.throw, self.throw.numbers()) {
            (Throw::By(margin), _) => Some(format!("by {margin}")),
            (_, numbers) => numbers.map(|(goal, roll)| format!("{goal}/{roll}")),
        };
        let dice = (self.dice != STANDARD_DICE).then(|| format!("{}d", self.dice));
        numbers.into_iter().chain(dice).collect::<Vec<_>>().join(", ")
    }
}

/// Reads after a hero's name: "passes, 12/9, 4d".
impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = if self.passed() { "passes" } else { "fails" };
        match (self.throw, self.details()) {
            (_, details) if details.is_empty() => f.write_str(verdict),
            (Throw::By(_), details) => write!(f, "{verdict} {details}"),
            (_, details) => write!(f, "{verdict}, {details}"),
        }
    }
}
