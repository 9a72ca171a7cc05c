//! The lists of deeds that a group goes through when a session ends.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Name, Options, Rate, is_default};
use crate::rules::one_ring::DeedGroup;
use crate::rules::{Bounded, Currency, Payout};

pub const MAX_CHECKLISTS: usize = 30;
pub const MAX_DEEDS: usize = 200;

/// A deed's number, counted straight through the session's lists.
pub type DeedNumber = Bounded<1, { MAX_DEEDS as i32 }>;

pub const FIRST_DEED: DeedNumber = DeedNumber::of::<1>();

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Checklist {
    pub title: Name,
    pub currency: Currency,
    #[serde(default, skip_serializing_if = "is_default")]
    pub each: Rate,
    #[serde(default, skip_serializing_if = "is_default")]
    pub any: Rate,
    #[serde(default, skip_serializing_if = "is_default")]
    pub all: Rate,
    /// Ticked and paid for each hero alone, rather than for the party.
    #[serde(default, skip_serializing_if = "is_default")]
    pub per_hero: bool,
    pub items: Vec<Name>,
}

impl Checklist {
    /// The house rule's two groups of three deeds.
    pub fn standard() -> Vec<Self> {
        let name = |text: &str| text.parse().unwrap_or_default();
        let rate = |amount: i64| amount.try_into().unwrap_or_default();
        let Payout { each, any, all } = DeedGroup::PAYOUT;
        let list = |group: &DeedGroup| Self {
            title: name(group.title()),
            currency: Currency::AP,
            each: rate(each),
            any: rate(any),
            all: rate(all),
            per_hero: false,
            items: group.deeds().iter().map(|deed| name(deed.standard_wording())).collect(),
        };
        DeedGroup::VARIANTS.iter().map(list).collect()
    }

    pub(super) fn are_standard(lists: &[Self]) -> bool {
        lists == Self::standard()
    }

    pub fn payout(&self) -> Payout {
        Payout { each: self.each.get(), any: self.any.get(), all: self.all.get() }
    }
}

/// A checklist in its place among a session's lists.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct NumberedList<'a> {
    pub list: &'a Checklist,
    /// How many deeds come before it.
    offset: usize,
}

/// One item of a checklist.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Deed<'a> {
    pub number: DeedNumber,
    pub wording: &'a str,
    pub list: &'a Checklist,
}

impl<'a> NumberedList<'a> {
    pub fn deeds(self) -> impl Iterator<Item = Deed<'a>> {
        let numbers = (self.offset as i64 + 1..).map_while(|number| number.try_into().ok());
        numbers.zip(&self.list.items).map(move |(number, wording)| Deed {
            number,
            wording,
            list: self.list,
        })
    }
}

impl Options {
    fn numbered_lists(&self) -> impl Iterator<Item = NumberedList<'_>> {
        self.checklists.iter().scan(0, |count, list| {
            let offset = std::mem::replace(count, *count + list.items.len());
            Some(NumberedList { list, offset })
        })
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
    pub(super) fn paying_lists(&self) -> impl Iterator<Item = NumberedList<'_>> {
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

    /// The index of a deed's list, and its own in that list.
    pub fn place_of(&self, number: DeedNumber) -> Option<(usize, usize)> {
        let lists = self.checklists.iter().enumerate();
        let mut places =
            lists.flat_map(|(index, list)| (0..list.items.len()).map(move |item| (index, item)));
        places.nth(number.get() as usize - 1)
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
