//! The ways in which passed tests become XP.

use std::fmt;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::Test;
use crate::rules::Bounded;
use crate::text::counted;

/// Goal-roll's bonus for each die above three.
pub const XP_PER_DIE: Bounded<0, 1000> = Bounded::of::<4>();
const TFT_XP_PER_DIE: i64 = 10;
const TFT_XP_PER_HOUR: i64 = 5;

/// How passed tests become experience.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    VariantArray,
    ValueEnum,
    Default,
)]
pub enum Method {
    #[default]
    #[strum(to_string = "Hash marks")]
    HashMarks,
    #[strum(to_string = "Goal-roll")]
    GoalRoll,
    #[strum(to_string = "The Fantasy Trip")]
    Tft,
}

impl Method {
    pub fn score(self, test: Test) -> Earning {
        self.score_with(test, XP_PER_DIE)
    }

    /// Scores a test with the group's own goal-roll bonus.
    pub fn score_with(self, test: Test, xp_per_die: Bounded<0, 1000>) -> Earning {
        let Some(margin) = test.margin() else {
            return Earning::Nothing;
        };
        let extra_dice = test.extra_dice();
        match self {
            Self::HashMarks => Earning::Marks(1 + extra_dice),
            Self::GoalRoll => Earning::Margin {
                margin,
                numbers: test.throw.numbers().filter(|(goal, roll)| roll <= goal),
                bonus: extra_dice * xp_per_die.get(),
            },
            Self::Tft => Earning::Xp(extra_dice * TFT_XP_PER_DIE),
        }
    }

    /// Whether a pass needs no numbers, so that one key can record it.
    pub fn uses_marks(self) -> bool {
        self == Self::HashMarks
    }

    /// Whether a [`Feat`] can be recorded.
    pub fn rewards_feats(self) -> bool {
        self == Self::Tft
    }

    /// A name of at most four letters, for a column.
    pub fn short_name(self) -> &'static str {
        match self {
            Self::HashMarks => "hash",
            Self::GoalRoll => "goal",
            Self::Tft => "TFT",
        }
    }
}

/// What The Fantasy Trip rewards besides tests.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Feat {
    /// Points of damage dealt.
    Damage(Bounded<1, 9999>),
    /// Points of ST spent on a spell.
    Spell(Bounded<1, 9999>),
    /// Whole hours played.
    Hours(Bounded<1, 99>),
}

impl Feat {
    /// No other method has a price for a feat, so one that was recorded keeps its worth.
    pub fn earning(self) -> Earning {
        Earning::Xp(match self {
            Self::Damage(points) | Self::Spell(points) => points.get(),
            Self::Hours(hours) => hours.get() * TFT_XP_PER_HOUR,
        })
    }
}

impl fmt::Display for Feat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damage(points) => write!(f, "{points} damage"),
            Self::Spell(points) => write!(f, "{points} ST on a spell"),
            Self::Hours(hours) => write!(f, "{} played", counted(hours.get(), "hour")),
        }
    }
}

/// What a test or a feat earned. It displays as its working: "12 − 9 + 4 = 7 XP".
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Earning {
    Nothing,
    /// Stay on the card until the adventure ends.
    Marks(i64),
    Xp(i64),
    Margin {
        margin: i64,
        /// The goal and the roll that gave the margin.
        numbers: Option<(i64, i64)>,
        bonus: i64,
    },
}

impl Earning {
    /// Experience that can be spent at once.
    pub fn xp(self) -> i64 {
        match self {
            Self::Xp(xp) => xp,
            Self::Margin { margin, bonus, .. } => margin + bonus,
            Self::Nothing | Self::Marks(_) => 0,
        }
    }

    pub fn marks(self) -> i64 {
        if let Self::Marks(marks) = self { marks } else { 0 }
    }
}

impl fmt::Display for Earning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let working = match *self {
            Self::Nothing => return f.write_str("no XP"),
            Self::Marks(marks) => return f.write_str(&counted(marks, "mark")),
            Self::Xp(_) | Self::Margin { numbers: None, bonus: 0, .. } => String::new(),
            Self::Margin { margin, numbers, bonus } => {
                let margin =
                    numbers.map_or(margin.to_string(), |(goal, roll)| format!("{goal} − {roll}"));
                if bonus == 0 { format!("{margin} = ") } else { format!("{margin} + {bonus} = ") }
            }
        };
        write!(f, "{working}{} XP", self.xp())
    }
}
