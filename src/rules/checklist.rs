//! The lists of deeds that a group goes through when a session ends.

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::rules::{Bounded, Currency, is_default};
use crate::text::Name;

/// What a house rule pays for one thing.
pub type Rate = Bounded<0, 1000>;

const MAX_CHECKLISTS: usize = 30;
const MAX_DEEDS: usize = 200;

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
    /// For each item ticked; once, if any is; and once more, if all are.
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

    /// What this many of its deeds pay.
    pub fn pays(&self, done: usize) -> i64 {
        let all = if done == self.items.len() { self.all.get() } else { 0 };
        if done == 0 { 0 } else { self.each.get() * done as i64 + self.any.get() + all }
    }

    /// Why it pays that, once no more can be done.
    pub fn verdict(&self, done: usize) -> String {
        match (done, self.items.len()) {
            (0, _) => "none was done".into(),
            (_, 1) => "it was done".into(),
            (1, len) => format!("one of the {} was done", in_words(len)),
            (_, len) if done == len => format!("all {} were done", in_words(len)),
            (_, len) => format!("{} of the {} were done", in_words(done), in_words(len)),
        }
    }

    /// What it would take to earn more.
    pub fn reason(&self, done: usize) -> String {
        let (len, gain) = (self.items.len(), |more| self.pays(done + more) - self.pays(done));
        match (1..=len.saturating_sub(done)).find(|&more| gain(more) > 0) {
            None => self.verdict(done),
            Some(1) if len == 1 => format!("it earns {}", gain(1)),
            Some(1) if done == 0 => format!("any one of the {} earns {}", in_words(len), gain(1)),
            Some(more) if done == 0 => format!("all {} earn {}", in_words(more), gain(more)),
            Some(more) if gain(more) == 1 => format!("{} more would earn another", in_words(more)),
            Some(more) => format!("{} more would earn {} more", in_words(more), gain(more)),
        }
    }

    pub fn validate(lists: &[Self]) -> Result<(), InvalidRules> {
        let mut items = lists.iter().flat_map(|list| &list.items);
        if lists.len() > MAX_CHECKLISTS || items.clone().count() > MAX_DEEDS {
            Err(InvalidRules::TooManyDeeds)
        } else if lists.iter().any(|list| list.title.is_empty()) {
            Err(InvalidRules::Unnamed("a checklist"))
        } else if items.any(|item| item.is_empty()) {
            Err(InvalidRules::Unnamed("each item of a checklist"))
        } else {
            Ok(())
        }
    }
}

/// One item of a checklist.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Deed<'a> {
    pub number: DeedNumber,
    pub wording: &'a str,
    pub list: &'a Checklist,
}

fn in_words(count: usize) -> String {
    let words = ["none", "one", "two", "three", "four", "five", "six"];
    words.get(count).map_or(count.to_string(), |&word| word.into())
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum InvalidRules {
    #[error("there can be at most {MAX_CHECKLISTS} checklists, with {MAX_DEEDS} items in all")]
    TooManyDeeds,
    #[error("{0} needs a name")]
    Unnamed(&'static str),
}

/// Checks each list as it is read, so that the parser can say where a fault is.
pub(super) fn checked_lists<'de, D: Deserializer<'de>>(
    input: D,
) -> Result<Option<Vec<Checklist>>, D::Error> {
    fn checked<'de, D: Deserializer<'de>>(input: D) -> Result<Checklist, D::Error> {
        let list = Checklist::deserialize(input)?;
        Checklist::validate(std::slice::from_ref(&list)).map(|()| list).map_err(de::Error::custom)
    }
    #[derive(Deserialize)]
    #[serde(transparent)]
    struct Checked(#[serde(deserialize_with = "checked")] Checklist);

    let lists: Vec<_> = Vec::<Checked>::deserialize(input)?.into_iter().map(|one| one.0).collect();
    Checklist::validate(&lists).map(|()| Some(lists)).map_err(de::Error::custom)
}
