//! What One Ring ranks cost.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::Skill;
use crate::rules::{Currency, Price};

pub const TOP_RANK: i64 = 6;

/// The cost of ranks 1 to 6. Valour and Wisdom start at 1, so they never pay the first.
const COSTS: [i64; TOP_RANK as usize] = [4, 8, 12, 20, 26, 30];

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, Display, VariantArray,
)]
pub enum Proficiency {
    Axes,
    Bows,
    Spears,
    Swords,
}

/// Anything on a hero's sheet that points can raise.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, Display)]
pub enum Ability {
    #[strum(transparent)]
    Skill(Skill),
    #[strum(transparent)]
    Combat(Proficiency),
    Valour,
    Wisdom,
}

impl Ability {
    pub fn all() -> impl Iterator<Item = Self> {
        let skills = Skill::VARIANTS.iter().copied().map(Self::Skill);
        let combat = Proficiency::VARIANTS.iter().copied().map(Self::Combat);
        skills.chain(combat).chain([Self::Valour, Self::Wisdom])
    }

    /// The rank of a hero who has never raised it.
    pub fn lowest_rank(self) -> i64 {
        i64::from(matches!(self, Self::Valour | Self::Wisdom))
    }

    pub fn currency(self) -> Currency {
        if matches!(self, Self::Skill(_)) { Currency::SP } else { Currency::AP }
    }

    /// What the step up to `rank` costs, if there is such a step.
    pub fn price(self, rank: i64) -> Option<Price> {
        (rank > self.lowest_rank() && rank <= TOP_RANK)
            .then(|| Price { amount: COSTS[rank as usize - 1], currency: self.currency() })
    }

    /// Whether the book allows only one rank between these two in a Fellowship phase.
    pub fn shares_limit_with(self, other: Self) -> bool {
        let virtuous = |ability| matches!(ability, Self::Valour | Self::Wisdom);
        self == other || virtuous(self) && virtuous(other)
    }
}
