//! Save format 2.

use std::borrow::Cow;
use std::num::NonZeroU32;
use std::sync::Arc;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::campaign::{
    Campaign, Ending, Entry, FIRST_SESSION, Hero, Removal, Seats, Session, SessionNumber,
    ValidationError,
};
use crate::rules::Options;
use crate::text::Name;

/// The save format that this release writes.
pub const FORMAT: NonZeroU32 = NonZeroU32::MIN.saturating_add(1);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Campaign", deny_unknown_fields)]
pub struct Document<'a> {
    pub format: NonZeroU32,
    pub name: Name,
    #[serde(default = "first_session", skip_serializing_if = "is_first_session")]
    pub first_session: SessionNumber,
    pub heroes: Cow<'a, [Hero]>,
    /// The party as the first session opened.
    pub party: Seats,
    pub sessions: Vec<SavedSession<'a>>,
    #[serde(default, skip_serializing_if = "<[Removal]>::is_empty")]
    pub removed: Cow<'a, [Removal]>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Session", default, deny_unknown_fields)]
pub struct SavedSession<'a> {
    #[serde(skip_serializing_if = "str::is_empty")]
    pub title: Name,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<Date>,
    /// None where they are those of the session before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub options: Option<Arc<Options>>,
    #[serde(skip_serializing_if = "<[Entry]>::is_empty")]
    pub entries: Cow<'a, [Entry]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended: Option<Ending>,
}

fn is_first_session(number: &SessionNumber) -> bool {
    *number == first_session()
}

impl<'a> Document<'a> {
    pub fn of(campaign: &'a Campaign) -> Self {
        let mut inherited = Arc::default();
        let saved = |session: &'a Arc<Session>| {
            let before = std::mem::replace(&mut inherited, Arc::clone(&session.options));
            SavedSession {
                title: session.title.clone(),
                date: session.date,
                options: (before != session.options).then(|| Arc::clone(&session.options)),
                entries: Cow::Borrowed(&session.entries),
                ended: session.ended,
            }
        };
        Self {
            format: FORMAT,
            name: campaign.name.clone(),
            first_session: campaign.first_session,
            heroes: Cow::Borrowed(&campaign.heroes),
            party: campaign.founders().clone(),
            sessions: campaign.sessions().iter().map(saved).collect(),
            removed: Cow::Borrowed(campaign.removals()),
        }
    }

    pub fn into_campaign(self) -> Result<Campaign, ValidationError> {
        let mut options = Arc::default();
        let sessions = self.sessions.into_iter().map(|saved| {
            options =
                saved.options.filter(|own| *own != options).unwrap_or_else(|| Arc::clone(&options));
            Session::new(
                saved.title,
                saved.date,
                Arc::clone(&options),
                saved.entries.into_owned(),
                saved.ended,
            )
        });
        Campaign::from_parts(
            self.name,
            self.first_session,
            self.heroes.into_owned(),
            self.party,
            sessions.collect(),
        )
        .map(|campaign| campaign.with_removals(self.removed.into_owned()))
    }
}

pub fn first_session() -> SessionNumber {
    FIRST_SESSION
}
