//! The lists of deeds that a group goes through when a session ends.

use serde::{Deserialize, Serialize};

use crate::rules::{Bounded, Currency, Payout, is_default};
use crate::text::Name;

/// What a house rule pays for one thing.
pub type Rate = Bounded<0, 1000>;

pub const MAX_CHECKLISTS: usize = 30;
pub const MAX_DEEDS: usize = 200;

/// A deed's number, counted straight through the session's lists.
pub type DeedNumber = Bounded<1, { MAX_DEEDS as i32 }>;

pub const FIRST_DEED: DeedNumber = DeedNumber::of::<1>();

const STANDARD_DEEDS: [(&str, [&str; 3]); 2] = [
    (
        "Generosity",
        [
            "Create something of use or beauty",
            "Offer redemption for a wrong",
            "Give something of value to those in need",
        ],
    ),
    (
        "Guardianship",
        [
            "Protect nature or the innocent",
            "Forge or strengthen an alliance",
            "Push back against the Shadow",
        ],
    ),
];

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
        let list = |(title, deeds): (&str, [&str; 3])| Self {
            title: name(title),
            currency: Currency::AP,
            each: Rate::of::<0>(),
            any: Rate::of::<1>(),
            all: Rate::of::<1>(),
            per_hero: false,
            items: deeds.map(name).into(),
        };
        STANDARD_DEEDS.map(list).into()
    }

    pub(super) fn are_standard(lists: &[Self]) -> bool {
        lists == Self::standard()
    }

    /// What this many of its deeds pay.
    pub fn pays(&self, done: usize) -> i64 {
        self.payout().points(done, self.items.len())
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
    pub(super) offset: usize,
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
