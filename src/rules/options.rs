//! The games and house rules that a session is played under.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::rules::how::{Method, STANDARD_STEP_COST, StepCost, Test, XP_PER_DIE, XP_PER_MARK};
use crate::rules::one_ring::{Scheme, Set};
use crate::rules::{
    Checklist, Currency, Deed, DeedNumber, MAX_CHECKLISTS, MAX_DEEDS, NumberedList, Rate,
    is_default,
};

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

    pub fn validate(&self) -> Result<(), InvalidRules> {
        let mut items = self.checklists.iter().flat_map(|list| &list.items);
        if self.checklists.len() > MAX_CHECKLISTS || items.clone().count() > MAX_DEEDS {
            Err(InvalidRules::TooManyDeeds)
        } else if self.checklists.iter().any(|list| list.title.is_empty()) {
            Err(InvalidRules::Unnamed("a checklist"))
        } else if items.any(|item| item.is_empty()) {
            Err(InvalidRules::Unnamed("each item of a checklist"))
        } else {
            Ok(())
        }
    }

    /// What completing a set of the grid pays.
    pub fn set_points(&self, set: Set) -> i64 {
        match set {
            Set::Row(_) => self.row_points.get(),
            Set::Supported => self.support_points.get(),
        }
    }

    /// What this many marks bring when they are cashed.
    pub fn cash(&self, marks: i64) -> i64 {
        marks * self.xp_per_mark.get()
    }

    /// A test's XP under a method, once any marks are cashed.
    pub fn worth(&self, method: Method, test: Test) -> i64 {
        let earning = method.score_with(test, self.xp_per_die.get());
        earning.xp() + self.cash(earning.marks())
    }

    fn numbered_lists(&self) -> impl Iterator<Item = NumberedList<'_>> {
        self.checklists.iter().scan(0, |count, list| {
            let offset = std::mem::replace(count, *count + list.items.len());
            Some(NumberedList { list, offset })
        })
    }

    /// The currencies whose lists are shown and pay.
    pub fn list_currencies(&self) -> Vec<Currency> {
        let all = self.games.currencies().iter().copied();
        all.filter(|&currency| currency == Currency::XP || self.has_grid()).collect()
    }

    /// Whether a list is shown, and can be ticked.
    pub fn is_in_play(&self, list: &Checklist) -> bool {
        !list.items.is_empty()
            && if list.currency == Currency::XP { self.games.how() } else { self.has_grid() }
    }

    pub fn lists_in_play(&self) -> impl Iterator<Item = NumberedList<'_>> {
        self.numbered_lists().filter(|numbered| self.is_in_play(numbered.list))
    }

    /// A tick pays even if its game is then turned off. The book's flat award stands in for the SP
    /// and AP lists.
    pub fn paying_lists(&self) -> impl Iterator<Item = NumberedList<'_>> {
        self.numbered_lists().filter(|one| one.list.currency == Currency::XP || !self.book_award())
    }

    pub fn has_deeds(&self) -> bool {
        self.lists_in_play().next().is_some()
    }

    /// Every deed, in play or not.
    pub fn deeds(&self) -> impl Iterator<Item = Deed<'_>> {
        self.numbered_lists().flat_map(NumberedList::deeds)
    }

    pub fn deeds_in_play(&self) -> impl Iterator<Item = Deed<'_>> {
        self.lists_in_play().flat_map(NumberedList::deeds)
    }

    pub fn deed(&self, number: DeedNumber) -> Option<Deed<'_>> {
        self.deeds().nth(number.get() as usize - 1)
    }

    /// Where a deed of these options stands in `new` ones: with the same words, reworded in the same
    /// place of the same list, or moved to another list. None if it was removed.
    pub fn find_deed_in<'a>(&self, number: DeedNumber, new: &'a Self) -> Option<Deed<'a>> {
        let deed = self.deed(number)?;
        let is_new = |other: &Deed| {
            self.deeds()
                .all(|old| (old.wording, &old.list.title) != (other.wording, &other.list.title))
        };
        let same_words = || new.deeds().filter(|other| other.wording == deed.wording);
        let in_same_list = || same_words().filter(|other| other.list.title == deed.list.title);
        let reworded = || {
            new.deed(number).filter(|other| {
                self.deeds().count() == new.deeds().count()
                    && other.list.title == deed.list.title
                    && is_new(other)
            })
        };
        let unmoved = in_same_list().find(|other| other.number == number);
        unmoved
            .or_else(|| in_same_list().next())
            .or_else(|| same_words().find(is_new))
            .or_else(reworded)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum InvalidRules {
    #[error("there can be at most {MAX_CHECKLISTS} checklists, with {MAX_DEEDS} items in all")]
    TooManyDeeds,
    #[error("{0} needs a name")]
    Unnamed(&'static str),
}
