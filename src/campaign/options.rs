//! The games and house rules that a session is played under.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::{Checklist, is_default};
use crate::rules::how::{Method, STANDARD_STEP_COST, StepCost, XP_PER_DIE, XP_PER_MARK};
use crate::rules::one_ring::Scheme;
use crate::rules::{Bounded, Currency};

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, Display, VariantArray,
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

/// What a house rule pays for one thing.
pub type Rate = Bounded<0, 1000>;

const ONE_POINT: Rate = Rate::of::<1>();
const STANDARD_XP_PER_MARK: Rate = Rate::of::<{ XP_PER_MARK as i32 }>();
const STANDARD_XP_PER_DIE: Rate = Rate::of::<{ XP_PER_DIE as i32 }>();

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
    /// SP for a complete row of the grid.
    #[serde(skip_serializing_if = "is_one_point")]
    pub row_points: Rate,
    /// SP for Supported in every row.
    #[serde(skip_serializing_if = "is_one_point")]
    pub support_points: Rate,
    #[serde(skip_serializing_if = "Checklist::are_standard")]
    pub checklists: Vec<Checklist>,
    #[serde(skip_serializing_if = "is_default")]
    pub method: Method,
    #[serde(skip_serializing_if = "is_standard_xp_per_mark")]
    pub xp_per_mark: Rate,
    #[serde(skip_serializing_if = "is_standard_xp_per_die")]
    pub xp_per_die: Rate,
    #[serde(skip_serializing_if = "is_standard_step_cost")]
    pub step_cost: StepCost,
}

fn is_one_point(rate: &Rate) -> bool {
    *rate == ONE_POINT
}

fn is_standard_xp_per_mark(rate: &Rate) -> bool {
    *rate == STANDARD_XP_PER_MARK
}

fn is_standard_xp_per_die(rate: &Rate) -> bool {
    *rate == STANDARD_XP_PER_DIE
}

fn is_standard_step_cost(cost: &StepCost) -> bool {
    *cost == STANDARD_STEP_COST
}

impl Default for Options {
    fn default() -> Self {
        Self {
            games: Games::default(),
            scheme: Scheme::default(),
            great_ticks_success: false,
            row_points: ONE_POINT,
            support_points: ONE_POINT,
            checklists: Checklist::standard(),
            method: Method::default(),
            xp_per_mark: STANDARD_XP_PER_MARK,
            xp_per_die: STANDARD_XP_PER_DIE,
            step_cost: STANDARD_STEP_COST,
        }
    }
}

impl Options {
    /// Whether the grid of skill rolls is in play.
    pub fn has_grid(&self) -> bool {
        self.games.one_ring() && self.scheme == Scheme::Checklists
    }

    /// Whether the book's flat award is in play.
    pub fn book_award(&self) -> bool {
        self.games.one_ring() && self.scheme == Scheme::Book
    }

    /// What this many marks bring when they are cashed.
    pub fn cash(&self, marks: i64) -> i64 {
        marks * self.xp_per_mark.get()
    }
}
