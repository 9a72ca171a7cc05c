//! The entries of a session's log.

use serde::{Deserialize, Serialize, Serializer};

use crate::campaign::{Event, Moment};
use crate::rules::is_default;

/// One line of a session's log.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(from = "Saved<Event>")]
pub struct Entry {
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

/// An entry is saved as a tuple, to keep its line short.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Entry")]
struct Saved<E>(Moment, E, #[serde(default, skip_serializing_if = "is_default")] Phase);

impl From<Saved<Event>> for Entry {
    fn from(Saved(at, event, phase): Saved<Event>) -> Self {
        Self { at, event, phase }
    }
}

impl Entry {
    pub fn new(at: Moment, event: Event) -> Self {
        Self { at, event, phase: Phase::Play }
    }
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Saved(self.at, &self.event, self.phase).serialize(serializer)
    }
}
