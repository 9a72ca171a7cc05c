//! The games and house rules that a session is played under.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::{Name, is_default};
use crate::rules::Currency;
use crate::rules::how::{Method, STANDARD_STEP_COST, StepCost};
use crate::rules::one_ring::{Deed, Scheme};

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray,
)]
pub enum Games {
    #[default]
    #[strum(to_string = "Both games")]
    Both,
    #[strum(to_string = "The One Ring")]
    OneRing,
    #[strum(to_string = "Heroes & Other Worlds")]
    How,
}

impl Games {
    pub fn one_ring(self) -> bool {
        self != Self::How
    }

    pub fn how(self) -> bool {
        self != Self::OneRing
    }

    pub fn overlap(self, other: Self) -> bool {
        self == other || self == Self::Both || other == Self::Both
    }

    pub fn currencies(self) -> &'static [Currency] {
        match self {
            Self::Both => Currency::VARIANTS,
            Self::OneRing => &[Currency::SP, Currency::AP],
            Self::How => &[Currency::XP],
        }
    }

    pub fn uses(self, currency: Currency) -> bool {
        self.currencies().contains(&currency)
    }
}

/// The house rules that a session is played under. The defaults are part of the save format.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    #[serde(skip_serializing_if = "is_default")]
    pub games: Games,
    #[serde(skip_serializing_if = "is_default")]
    pub scheme: Scheme,
    #[serde(skip_serializing_if = "is_default")]
    pub great_ticks_success: bool,
    /// Only the deeds whose wording the group has changed.
    #[serde(skip_serializing_if = "is_default")]
    pub wording: Vec<(Deed, Name)>,
    #[serde(skip_serializing_if = "is_default")]
    pub method: Method,
    #[serde(skip_serializing_if = "is_standard")]
    pub step_cost: StepCost,
}

fn is_standard(step_cost: &StepCost) -> bool {
    *step_cost == STANDARD_STEP_COST
}

impl Default for Options {
    fn default() -> Self {
        Self {
            games: Games::default(),
            scheme: Scheme::default(),
            great_ticks_success: false,
            wording: Vec::new(),
            method: Method::default(),
            step_cost: STANDARD_STEP_COST,
        }
    }
}

impl Options {
    /// Whether the grid and the deeds are in play.
    pub fn checklists(&self) -> bool {
        self.games.one_ring() && self.scheme == Scheme::Checklists
    }

    /// Whether the book's flat award is in play.
    pub fn book_award(&self) -> bool {
        self.games.one_ring() && self.scheme == Scheme::Book
    }

    pub fn wording_of(&self, deed: Deed) -> &str {
        let custom = self.wording.iter().find(|(reworded, _)| *reworded == deed);
        custom.map_or(deed.standard_wording(), |(_, wording)| wording)
    }

    /// Empty words bring the standard wording back.
    pub fn reword(&mut self, deed: Deed, wording: Name) {
        self.wording.retain(|(reworded, _)| *reworded != deed);
        if !wording.is_empty() && &*wording != deed.standard_wording() {
            self.wording.push((deed, wording));
            self.wording.sort_by_key(|(deed, _)| deed.number());
        }
    }
}
