//! The entries of a session's log.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Event, Id, Moment, Stamp};
use crate::rules::is_default;

/// One line of a session's log.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(from = "Saved<Event>")]
pub struct Entry {
    pub id: Id,
    /// A session's entries are in the order of their places. It is the id, unless the entry was moved.
    pub place: Stamp,
    pub at: Moment,
    pub event: Event,
    pub phase: Phase,
}

/// Where an entry stands in its session's books.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    #[default]
    Play,
    /// After the award, between this evening and the next.
    Afterwards,
}

impl Entry {
    /// It gets its id when it enters a campaign.
    pub fn new(at: Moment, event: Event) -> Self {
        Self { id: Id::NONE, place: Stamp::NONE, at, event, phase: Phase::Play }
    }
}

/// An entry is saved as a tuple, to keep its line short.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Entry")]
struct Saved<E>(Label, E, #[serde(default, skip_serializing_if = "is_default")] Phase);

/// The time, the id and the place, in one string. An entry that is written by hand has only its time.
struct Label(Moment, Id, Stamp);

impl From<Saved<Event>> for Entry {
    fn from(Saved(Label(at, id, place), event, phase): Saved<Event>) -> Self {
        Self { id, place, at, event, phase }
    }
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Saved(Label(self.at, self.id, self.place), &self.event, self.phase).serialize(serializer)
    }
}

impl Serialize for Label {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self(at, id, place) if id == place => {
                serializer.collect_str(&format_args!("{at} #{id}"))
            }
            Self(at, id, place) => serializer.collect_str(&format_args!("{at} #{id}@{place}")),
        }
    }
}

impl<'de> Deserialize<'de> for Label {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(LabelVisitor)
    }
}

/// Reads a label where it stands in the file, since a copy of each would slow the start.
struct LabelVisitor;

impl de::Visitor<'_> for LabelVisitor {
    type Value = Label;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a time in quotes")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Label, E> {
        let (time, id) = text.split_once('#').unwrap_or((text, "0"));
        let (id, place) = id.split_once('@').unwrap_or((id, id));
        let stamp = |text: &str| {
            text.parse().map_err(|_| E::custom("the id after # is damaged; it can be left out"))
        };
        Ok(Label(time.trim_end().parse().map_err(E::custom)?, stamp(id)?, stamp(place)?))
    }
}
