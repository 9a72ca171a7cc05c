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

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn prices_follow_the_table() {
        let prices = |ability: Ability| (0..=7).filter_map(|rank| ability.price(rank)).join(", ");
        assert_eq!(prices(Ability::Skill(Skill::Awe)), "4 SP, 8 SP, 12 SP, 20 SP, 26 SP, 30 SP");
        assert_eq!(
            prices(Ability::Combat(Proficiency::Bows)),
            "4 AP, 8 AP, 12 AP, 20 AP, 26 AP, 30 AP"
        );
        assert_eq!(prices(Ability::Wisdom), "8 AP, 12 AP, 20 AP, 26 AP, 30 AP");
    }

    #[test]
    fn valour_and_wisdom_share_a_limit() {
        let awe = Ability::Skill(Skill::Awe);
        assert!(Ability::Valour.shares_limit_with(Ability::Wisdom));
        assert!(awe.shares_limit_with(awe));
        assert!(!awe.shares_limit_with(Ability::Skill(Skill::Song)));
    }
}
