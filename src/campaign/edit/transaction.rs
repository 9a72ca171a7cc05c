//! An edit in progress, which is made whole or taken back.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Edit;
use crate::campaign::patch::{Patch, Splice};
use crate::campaign::{
    Campaign, Change, Doubt, EditError, Entry, Event, Gap, HeroId, Ledger, Moment, Phase,
    Recipient, Session, SessionNumber,
};
use crate::text::Name;

pub(super) struct Transaction<'a> {
    pub campaign: &'a mut Campaign,
    pub now: Moment,
    pub gap: Option<Gap>,
    /// The GM has answered any doubt.
    pub confirmed: bool,
    pub bookkeeping: bool,
    /// The ledger as each session began, before this edit.
    session_starts: &'a [Arc<Ledger>],
    inverses: Vec<Patch>,
}

impl Edit {
    /// Returns what was done and the patches that take it back. A refused edit changes nothing.
    ///
    /// `gap` is a pause in the open session that the GM has yet to split or accept. Until then,
    /// no edit may alter the evening before it: the key was probably meant for tonight.
    pub(in crate::campaign) fn apply(
        self,
        campaign: &mut Campaign,
        session_starts: &[Arc<Ledger>],
        now: Moment,
        gap: Option<Gap>,
    ) -> Result<(Change, Vec<Patch>), EditError> {
        let open = campaign.open_index();
        let before = gap.map(|gap| (Arc::clone(&campaign.sessions[open]), gap));
        let mut transaction = Transaction {
            campaign,
            now,
            gap,
            confirmed: false,
            bookkeeping: false,
            session_starts,
            inverses: Vec::new(),
        };
        let done = transaction.make(self).and_then(|change| {
            let after = transaction.campaign.sessions.get(open);
            let intact = before.is_none_or(|(before, gap)| {
                after.is_some_and(|after| keeps_evening(&before, after, gap))
            });
            if intact { Ok(change) } else { Err(EditError::BeforeGap) }
        });
        match done {
            Ok(change) => Ok((change, transaction.inverses)),
            Err(error) => {
                Patch::revert(transaction.inverses, transaction.campaign);
                Err(error)
            }
        }
    }
}

/// Whether the part of a session before a gap still says, and pays, what it did.
fn keeps_evening(before: &Session, after: &Session, gap: Gap) -> bool {
    let evening = &before.entries[..gap.resumes_at];
    let has_shares = evening.iter().any(|entry| entry.event.recipient() == Some(Recipient::All));
    // A latecomer's roll is never refused, and a split gives each evening its own heroes.
    let may_reseat = after.ended.is_some() || after.plays().count() > before.plays().count();
    let present = |session: &Session| session.present().into_iter().collect::<BTreeSet<_>>();
    after.options == before.options
        && after.entries.starts_with(evening)
        && (!has_shares || may_reseat || present(before) == present(after))
}

impl Transaction<'_> {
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
