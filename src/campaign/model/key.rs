//! The name of each thing in a campaign that can change by itself.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{HeroId, Id, Stamp};
use crate::rules::Currency;

/// When each thing was last changed. A thing that has a stamp and is not there was removed.
pub type Stamps = BTreeMap<Key, Stamp>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Key {
    Name,
    FirstSession,
    Founders,
    HeroOrder,
    Hero(HeroId, HeroField),
    Session(Id, SessionField),
    /// One of a session's house rules. With no id, one of the campaign's current rules.
    Rule(Id, Rule),
    Entry(Id),
    /// Where an entry stands, which a correction leaves alone.
    Place(Id),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum HeroField {
    Exists,
    Name,
    Player,
    Opening(Currency),
    Marks,
    /// By the checksum of the talent, so that a removal keeps none of its words.
    Rank(u32),
    RankOrder,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum SessionField {
    Title,
    Date,
    Ending,
    Adventure,
    /// Another copy began the same evening under this id.
    Joined(Id),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Rule {
    /// By its place in [`RuleChanges::each`](crate::rules::RuleChanges::each).
    Option(u8),
    List(u32),
    Deed(u32),
    Order,
}
