//! The entries of a session's log.

use serde::{Deserialize, Serialize, Serializer};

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
#[derive(Deserialize)]
#[serde(try_from = "&str")]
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

impl TryFrom<&str> for Label {
    type Error = String;

    fn try_from(text: &str) -> Result<Self, String> {
        let (time, id) = text.split_once('#').unwrap_or((text, "0"));
        let (id, place) = id.split_once('@').unwrap_or((id, id));
        let stamp =
            |text| Stamp::try_from(text).or(Err("the id after # is damaged; it can be left out"));
        let at = time.trim_end().parse::<Moment>().map_err(|error| error.to_string())?;
        Ok(Self(at, stamp(id)?, stamp(place)?))
    }
}
