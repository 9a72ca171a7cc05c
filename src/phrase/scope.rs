//! Where a line goes, and what it is read against.

use crate::campaign::{Campaign, Edit, Event, Session};
use crate::phrase::ParseError;
use crate::phrase::error::Parse;
use crate::phrase::names::Names;

/// Where a typed line will go.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Destination {
    pub session: usize,
    /// The position of the entry that it replaces.
    pub replacing: Option<usize>,
}

impl Destination {
    pub fn edit(self, event: Event) -> Edit {
        match self.replacing {
            Some(position) => Edit::Replace { session: self.session, position, event },
            None => Edit::Record { session: self.session, event },
        }
    }
}

/// What a line is read against.
pub(super) struct Scope<'a> {
    pub campaign: &'a Campaign,
    pub session: &'a Session,
    pub place: Destination,
    pub names: Names<'a>,
}

impl<'a> Scope<'a> {
    pub fn new(campaign: &'a Campaign, place: Destination) -> Self {
        let session = &*campaign.sessions()[place.session];
        Self { campaign, session, place, names: Names::new(campaign, session) }
    }

    pub fn replaced(&self) -> Option<&'a Event> {
        self.place.replacing.map(|position| &self.session.entries[position].event)
    }

    /// One edit for the whole line, whose first event takes the place of the entry being replaced.
    pub fn combine(&self, mut edits: Vec<Edit>) -> Parse<Edit> {
        if self.place.replacing.is_some() {
            let event = edits.first().and_then(Edit::event).ok_or(ParseError::NotAnEntry)?;
            edits[0] = self.place.edit(event.clone());
        }
        Ok(Edit::together(edits))
    }
}
