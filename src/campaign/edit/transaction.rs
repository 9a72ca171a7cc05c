//! An edit in progress, which is made whole or taken back.

use std::sync::Arc;

use crate::campaign::{
    Books, Campaign, Doubt, Edit, EditError, Entry, Event, Gap, HeroId, Id, Ledger, Moment, Phase,
    Session, checksum,
};

/// When and how an edit is asked for.
#[derive(Debug, Clone, Copy)]
pub struct Occasion {
    pub now: Moment,
    /// The books are being done. Between evenings, purchases and grants go after the last award,
    /// and `all` is the whole party.
    pub bookkeeping: bool,
    /// The GM has answered any [`Doubt`].
    pub confirmed: bool,
}

impl From<Moment> for Occasion {
    fn from(now: Moment) -> Self {
        Self { now, bookkeeping: false, confirmed: false }
    }
}

/// It works on a copy, which shares every session that it leaves alone.
pub(super) struct Transaction<'a> {
    pub campaign: Campaign,
    /// The books from before this edit.
    pub books: &'a Books,
    pub occasion: Occasion,
    /// A pause in the open session that the GM has yet to split or accept.
    pub gap: Option<Gap>,
    /// The edits so far, as they turned out.
    pub done: Vec<Edit>,
    /// This GM chose the open session's table, rather than another laptop's.
    pub chose_table: bool,
}

impl Transaction<'_> {
    /// Changes a session, and works out the party of those after it.
    pub fn change<T>(&mut self, index: usize, change: impl FnOnce(&mut Session) -> T) -> T {
        let outcome = change(Arc::make_mut(&mut self.campaign.sessions[index]));
        self.campaign.update_parties(index + 1);
        outcome
    }

    pub fn session(&self, index: usize) -> &Session {
        &self.campaign.sessions[index]
    }

    pub fn name(&self, hero: HeroId) -> String {
        self.campaign.name_of(hero).to_owned()
    }

    /// Stops the edit, unless the GM has said to go ahead.
    pub fn doubt(&self, doubt: Doubt) -> EditResult {
        self.occasion.confirmed.ok_or(doubt.into())
    }

    /// The accounts as a session begins, with this edit so far; past the last, as they stand now.
    pub fn ledger_before(&self, index: usize) -> Ledger {
        let mut books = self.books.clone();
        books.replace(self.campaign.clone());
        books.ledger_before(index).clone()
    }

    /// Adds an entry. One added to an ended session is stamped with that evening, not with today.
    pub fn append(&mut self, index: usize, event: Event) {
        let session = self.session(index);
        let at = session.ended.map_or(self.occasion.now, |ending| {
            session.plays().next_back().map_or(ending.at, |entry| entry.at)
        });
        self.append_entry(index, Entry::new(at, event));
    }

    pub fn append_afterwards(&mut self, index: usize, at: Moment, event: Event) {
        self.append_entry(index, Entry { phase: Phase::Afterwards, ..Entry::new(at, event) });
    }

    pub fn append_entry(&mut self, index: usize, entry: Entry) {
        self.change(index, |session| session.entries.push(entry));
    }

    /// Puts what `rewrite` gives in the place of each entry for which it gives anything.
    /// Says whether there was one.
    pub fn rewrite(
        &mut self,
        index: usize,
        rewrite: impl Fn(usize, &Entry) -> Option<Vec<Event>>,
    ) -> bool {
        let mut found = false;
        for position in (0..self.session(index).entries.len()).rev() {
            let entry = &self.session(index).entries[position];
            if let Some(events) = rewrite(position, entry) {
                // Where one entry becomes several, their ids follow from its own, alike in every copy.
                let id = |nth, event: &Event| {
                    if nth == 0 { entry.id } else { Id::at(entry.at, checksum((entry.id, event))) }
                };
                let entries = events.into_iter().enumerate().map(|(nth, event)| Entry {
                    id: id(nth, &event),
                    event,
                    ..*entry
                });
                let entries: Vec<_> = entries.collect();
                self.change(index, |session| {
                    drop(session.entries.splice(position..=position, entries))
                });
                found = true;
            }
        }
        found
    }

    /// Rewrites events in every session.
    pub fn rewrite_all(&mut self, rewrite: impl Fn(&Event) -> Option<Vec<Event>>) {
        for index in 0..self.campaign.sessions.len() {
            self.rewrite(index, |_, entry| rewrite(&entry.event));
        }
    }

    /// Removes a session's matching entries, and says whether there was one.
    pub fn remove_all(&mut self, index: usize, matches: impl Fn(&Event) -> bool) -> bool {
        self.rewrite(index, |_, entry| matches(&entry.event).then(Vec::new))
    }
}

pub(super) fn require_change<T: PartialEq>(old: &T, new: &T) -> EditResult {
    (old != new).ok_or(EditError::Unchanged)
}

/// Gives something a value that it does not have yet.
pub(super) fn set<T: PartialEq>(place: &mut T, new: T) -> EditResult {
    require_change(&std::mem::replace(place, new), place)
}

pub(super) type EditResult = Result<(), EditError>;
