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
        match self {
            Self::HashMarks => true,
            Self::GoalRoll | Self::Tft => false,
        }
    }

    /// Whether a [`Feat`] can be recorded.
    pub fn rewards_feats(self) -> bool {
        match self {
            Self::Tft => true,
            Self::HashMarks | Self::GoalRoll => false,
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::how::Throw;

    fn n<const MIN: i32, const MAX: i32>(value: i64) -> Bounded<MIN, MAX> {
        value.try_into().unwrap()
    }

    fn on(dice: i64, throw: Throw) -> Test {
        Test::new(n(dice), throw).unwrap()
    }

    fn rolled(goal: i64, roll: i64) -> Throw {
        Throw::Rolled { goal: n(goal), roll: n(roll) }
    }

    #[test]
    fn goal_roll_worked_cases() {
        for (goal, roll, dice, xp) in [
            (10, 7, 3, 3),
            (10, 10, 3, 0),
            (12, 9, 4, 7),
            (13, 13, 5, 8),
            (11, 14, 4, 0),
            (25, 2, 2, 23),
        ] {
            assert_eq!(Method::GoalRoll.score(on(dice, rolled(goal, roll))).xp(), xp);
        }
    }

    #[test]
    fn hash_marks_worked_case() {
        let evening =
            [(14, 3, Throw::Pass), (3, 4, Throw::Pass), (1, 5, Throw::Pass), (2, 4, Throw::Fail)];
        let marks = evening
            .map(|(times, dice, throw)| times * Method::HashMarks.score(on(dice, throw)).marks());
        assert_eq!(marks.iter().sum::<i64>(), 23);
        assert_eq!(crate::rules::Options::default().cash(23), 69);
    }

    #[test]
    fn tft_worked_case_and_its_table_beyond_six_dice() {
        let by_dice = [2, 3, 4, 5, 6, 7].map(|dice| Method::Tft.score(on(dice, Throw::Pass)).xp());
        assert_eq!(by_dice, [0, 0, 10, 20, 30, 40]);
        let feats = [Feat::Damage(n(17)), Feat::Spell(n(6)), Feat::Hours(n(3))];
        assert_eq!(feats.map(|feat| feat.earning().xp()), [17, 6, 15]);
    }

    #[test]
    fn a_roll_equal_to_the_goal_is_a_pass() {
        let test = on(3, rolled(10, 10));
        assert!(test.passed());
        assert_eq!(Method::HashMarks.score(test), Earning::Marks(1));
    }

    #[test]
    fn automatic_results_overrule_the_numbers() {
        let lucky = on(4, Throw::AutoPass { goal: n(4), roll: n(5) });
        assert_eq!(Method::GoalRoll.score(lucky).to_string(), "0 + 4 = 4 XP");
        let unlucky = on(3, Throw::AutoFail { goal: n(17), roll: n(17) });
        assert_eq!(Method::HashMarks.score(unlucky), Earning::Nothing);
    }

    #[test]
    fn a_roll_must_be_one_that_the_dice_can_show() {
        let possible = [3, 4, 24, 25].map(|roll| Test::new(n(4), rolled(12, roll)).is_ok());
        assert_eq!(possible, [false, true, true, false]);
    }
}
