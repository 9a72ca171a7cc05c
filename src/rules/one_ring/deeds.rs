//! The deeds that earn adventure points.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::rules::Payout;

/// The six deeds that the group goes through when a session ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
pub enum Deed {
    Create,
    Redeem,
    Give,
    Protect,
    Ally,
    Resist,
}

impl Deed {
    /// 1 to 6.
    pub fn number(self) -> usize {
        self as usize + 1
    }

    pub fn group(self) -> DeedGroup {
        DeedGroup::VARIANTS[self as usize / 3]
    }

    pub fn standard_wording(self) -> &'static str {
        match self {
            Self::Create => "Create something of use or beauty",
            Self::Redeem => "Offer redemption for a wrong",
            Self::Give => "Give something of value to those in need",
            Self::Protect => "Protect nature or the innocent",
            Self::Ally => "Forge or strengthen an alliance",
            Self::Resist => "Push back against the Shadow",
        }
    }
}

/// Three deeds that score together.
#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
pub enum DeedGroup {
    First,
    Second,
}

impl DeedGroup {
    /// One point for any deed, and another for all three.
    pub const PAYOUT: Payout = Payout { each: 0, any: 1, all: 1 };

    pub fn title(self) -> &'static str {
        match self {
            Self::First => "Generosity",
            Self::Second => "Guardianship",
        }
    }
    pub fn deeds(self) -> &'static [Deed] {
        &Deed::VARIANTS[self as usize * 3..][..3]
    }
}

/// The deeds that the group agrees were done.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Deeds([bool; 6]);

impl Deeds {
    pub fn contains(self, deed: Deed) -> bool {
        self.0[deed as usize]
    }

    pub fn without(mut self, deed: Deed) -> Self {
        self.0[deed as usize] = false;
        self
    }

    pub fn progress(self, group: DeedGroup) -> GroupProgress {
        GroupProgress { done: group.deeds().iter().filter(|&&deed| self.contains(deed)).count() }
    }

    pub fn points(self) -> i64 {
        DeedGroup::VARIANTS.iter().map(|&group| self.progress(group).points()).sum()
    }
}

impl FromIterator<Deed> for Deeds {
    fn from_iter<I: IntoIterator<Item = Deed>>(done: I) -> Self {
        let mut deeds = Self::default();
        done.into_iter().for_each(|deed| deeds.0[deed as usize] = true);
        deeds
    }
}

/// Why a group of deeds gave the points that it did.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct GroupProgress {
    pub done: usize,
}

impl GroupProgress {
    pub fn points(self) -> i64 {
        DeedGroup::PAYOUT.points(self.done, 3)
    }

    /// The reason, once no more can be done.
    pub fn verdict(self) -> &'static str {
        ["none was done", "one of the three was done", "two of the three were done"]
            .get(self.done)
            .unwrap_or(&self.reason())
    }

    pub fn reason(self) -> &'static str {
        match self.done {
            0 => "any one of the three earns 1",
            1 => "two more would earn another",
            2 => "one more would earn another",
            _ => "all three were done",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_64_states_score_by_the_rule() {
        let by_ticks = |bits: u8| [0, 1, 1, 2][bits.count_ones() as usize];
        for state in 0..64_u8 {
            let done = Deed::VARIANTS.iter().filter(|deed| state >> (deed.number() - 1) & 1 == 1);
            let deeds: Deeds = done.copied().collect();
            assert_eq!(deeds.points(), by_ticks(state & 7) + by_ticks(state >> 3), "{state:06b}");
        }
    }
}
