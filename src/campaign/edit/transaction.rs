//! An edit in progress, which is made whole or taken back.

use std::sync::Arc;

use crate::campaign::edit::patch::{Patch, Splice};
use crate::campaign::{
    Campaign, Change, Doubt, EditError, Entry, Event, Gap, HeroId, Ledger, Moment, Phase, Session,
    SessionNumber,
};
use crate::text::Name;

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

pub(super) struct Transaction<'a> {
    pub campaign: &'a mut Campaign,
    pub now: Moment,
    pub gap: Option<Gap>,
    /// The GM has answered any doubt.
    pub confirmed: bool,
    pub bookkeeping: bool,
    /// The ledger as each session began, before this edit.
    session_starts: &'a [Arc<Ledger>],
    pub inverses: Vec<Patch>,
}

impl<'a> Transaction<'a> {
    pub fn begin(
        campaign: &'a mut Campaign,
        session_starts: &'a [Arc<Ledger>],
        occasion: Occasion,
        gap: Option<Gap>,
    ) -> Self {
        let Occasion { now, bookkeeping, confirmed } = occasion;
        Self { campaign, now, gap, confirmed, bookkeeping, session_starts, inverses: Vec::new() }
    }

    pub fn patch(&mut self, patch: Patch) {
        self.inverses.push(patch.apply(self.campaign));
    }

    pub fn session(&self, index: usize) -> &Session {
        &self.campaign.sessions[index]
    }

    pub fn name(&self, hero: HeroId) -> String {
        self.campaign.name_of(hero).to_owned()
    }

    /// Stops the edit, unless the GM has said to go ahead.
    pub fn doubt(&self, doubt: Doubt) -> Result<(), EditError> {
        if self.confirmed { Ok(()) } else { Err(doubt.into()) }
    }

    /// The accounts as a session begins, with this edit so far; past the last, as they stand now.
    pub fn ledger_before(&self, index: usize) -> Ledger {
        let unaffected = self.inverses.iter().map(Patch::unaffected_session_starts).min();
        let known = unaffected.unwrap_or(usize::MAX).min(self.session_starts.len()).min(index + 1);
        let Some(from) = known.checked_sub(1) else { return Ledger::after(self.campaign, index) };
        let mut ledger = Ledger::clone(&self.session_starts[from]);
        for index in from..index {
            ledger.post(
                index,
                self.session(index),
                self.session(index).ended.is_some(),
                &mut |_| (),
            );
        }
        ledger
    }

    pub fn set_name_and_numbering(
        &mut self,
        name: Name,
        first: SessionNumber,
    ) -> Result<(), EditError> {
        require_change(&(&self.campaign.name, self.campaign.first_session), &(&name, first))?;
        self.patch(Patch::NameAndNumbering(name, first));
        self.campaign.check_name()
    }

    pub fn change_details(&mut self, index: usize, change: impl FnOnce(&mut Session)) {
        let mut details = self.session(index).details();
        change(&mut details);
        self.patch(Patch::Details(index, Box::new(details)));
    }

    /// Adds an entry. One added to an ended session is stamped with that evening, not with today.
    pub fn append(&mut self, index: usize, event: Event) {
        let session = self.session(index);
        let at = session.ended.map_or(self.now, |ending| {
            session.plays().next_back().map_or(ending.at, |entry| entry.at)
        });
        self.append_entry(index, Entry::new(at, event));
    }

    pub fn append_afterwards(&mut self, index: usize, at: Moment, event: Event) {
        self.append_entry(index, Entry { at, event, phase: Phase::Afterwards });
    }

    pub fn append_entry(&mut self, index: usize, entry: Entry) {
        self.patch(Patch::Entries(index, Splice::insert(self.session(index).entries.len(), entry)));
    }

    /// Puts what `rewrite` gives in the place of each entry for which it gives anything.
    /// Says whether there was one.
    pub fn rewrite(
        &mut self,
        index: usize,
        rewrite: impl Fn(usize, &Entry) -> Option<Vec<Event>>,
    ) -> bool {
        let before = self.inverses.len();
        for position in (0..self.session(index).entries.len()).rev() {
            let entry = &self.session(index).entries[position];
            if let Some(events) = rewrite(position, entry) {
                let entries = events.into_iter().map(|event| Entry { event, ..*entry }).collect();
                self.patch(Patch::Entries(index, Splice(position..position + 1, entries)));
            }
        }
        self.inverses.len() > before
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

pub(super) fn require_change<T: PartialEq>(old: &T, new: &T) -> Result<(), EditError> {
    if old == new { Err(EditError::Unchanged) } else { Ok(()) }
}

pub(super) type EditResult = Result<Change, EditError>;
