//! Ending, splitting and reopening sessions, and changing their details.

use std::sync::Arc;

use jiff::SignedDuration;
use jiff::civil::Date;

use super::transaction::{EditResult, Transaction, require_change};
use crate::campaign::{
    Change, EditError, Ending, Entry, Event, Gap, Moment, Phase, Recipient, Session,
};
use crate::rules::Points;
use crate::text::Name;

/// An empty session that is ended sooner than this is a repeated confirmation, not an evening.
const SHORTEST_EVENING: SignedDuration = SignedDuration::from_hours(1);

impl Transaction<'_> {
    pub(super) fn end(&mut self, adventure: bool) -> EditResult {
        let open = self.campaign.open_index();
        let session = self.session(open);
        if let Some(last) = self.campaign.last_ended()
            && let Some(ending) = self.session(last).ended
            && session.entries.is_empty()
            && session.title.is_empty()
        {
            let just_opened = self.now.since(ending.at).abs() < SHORTEST_EVENING;
            let gives_nothing = session.award(None).total() == Points::default();
            if adventure && !ending.adventure && (just_opened || gives_nothing) {
                return self.toggle_adventure_end(last);
            }
            if just_opened {
                return Err(EditError::EmptySession(self.campaign.number(open)));
            }
        }
        self.close(self.now, adventure, Vec::new());
        Ok(Change::Ended { session: open, adventure })
    }

    pub(super) fn split(&mut self, gap: Gap, adventure: bool) -> Change {
        let open = self.campaign.open_index();
        let entries = &self.session(open).entries;
        // The books that were done during the gap stay with the evening that they followed.
        let (kept, later): (Vec<_>, _) = entries[gap.resumes_at..]
            .iter()
            .cloned()
            .partition(|entry| entry.phase == Phase::Afterwards);
        self.change(open, |session| drop(session.entries.splice(gap.resumes_at.., kept)));
        self.close(gap.since, adventure, later);
        Change::Split { session: open }
    }

    /// Ends the open session, and opens the next with these entries.
    fn close(&mut self, at: Moment, adventure: bool, entries: Vec<Entry>) {
        let open = self.campaign.open_index();
        self.change(open, |session| session.ended = Some(Ending { at, adventure }));
        let next = Session { entries, ..self.session(open).next() };
        self.campaign.sessions.push(Arc::new(next));
    }

    /// Whatever was logged since the mistaken ending moves into the reopened session.
    pub(super) fn reopen(&mut self) -> EditResult {
        let last = self.campaign.last_ended().ok_or(EditError::NothingEnded)?;
        let next = Arc::clone(&self.campaign.sessions[last + 1]);
        let options_differ = next.options != self.session(last).options;
        if options_differ && !next.entries.is_empty() {
            return Err(EditError::OptionsDiffer(self.campaign.number(last + 1)));
        }
        if next.is_another_table(self.session(last))
            && self
                .session(last)
                .ended
                .is_some_and(|ending| next.plays().any(|entry| entry.at < ending.at))
        {
            // That table was playing before this session ended, so it is no part of it.
            self.campaign.sessions.pop();
            self.campaign.other_tables.push(next);
            self.change(last, |session| session.ended = None);
            return Ok(Change::Reopened { session: last, options_reverted: false });
        }
        self.campaign.sessions.pop();
        self.change(last, |session| session.ended = None);
        self.absorb(last, &next);
        Ok(Change::Reopened { session: last, options_reverted: options_differ })
    }

    fn absorb(&mut self, index: usize, next: &Session) {
        if next.has_play() {
            // Two halves of one evening: whoever was there for either earns it all.
            let mut present = self.session(index).present();
            present.extend(next.present());
            for entry in next.entries.iter().filter(|entry| !entry.event.is_attendance()) {
                self.append_entry(index, entry.clone());
            }
            let now_present = self.session(index).present();
            for &hero in present.iter().filter(|hero| !now_present.contains(hero)) {
                self.append(index, Event::Here(hero));
            }
            for &hero in now_present.iter().filter(|hero| !present.contains(hero)) {
                self.append(index, Event::Absent(hero));
            }
        } else {
            // Without play, it all came after the evening, and any attendance was for the next one.
            for entry in next.entries.iter().filter(|entry| !entry.event.is_attendance()) {
                let position = self.session(index).entries.len();
                self.append_entry(index, Entry { phase: Phase::Afterwards, ..entry.clone() });
                let shares = || {
                    next.everyone()
                        .into_iter()
                        .map(|hero| entry.event.clone().addressed_to(hero))
                        .collect()
                };
                self.rewrite(index, |at, entry| {
                    (at == position && entry.event.recipient() == Some(Recipient::All)).then(shares)
                });
            }
        }
        if self.session(index).title.is_empty() {
            self.change(index, |session| session.title = next.title.clone());
        } else if !next.title.is_empty() {
            self.append(index, Event::Note(next.title.clone().into()));
        }
    }

    pub(super) fn redate(&mut self, index: usize, date: Option<Date>) -> EditResult {
        require_change(&self.session(index).date, &date)?;
        self.change(index, |session| session.date = date);
        Ok(Change::Redated { session: index, date })
    }

    pub(super) fn toggle_adventure_end(&mut self, index: usize) -> EditResult {
        let number = self.campaign.number(index);
        let mut ending = self.session(index).ended.ok_or(EditError::StillOpen(number))?;
        ending.adventure = !ending.adventure;
        self.change(index, |session| session.ended = Some(ending));
        Ok(Change::AdventureEndSet { session: index, ends: ending.adventure })
    }

    pub(super) fn retitle(&mut self, index: usize, title: Name) -> EditResult {
        require_change(&self.session(index).title, &title)?;

        self.change(index, |session| session.title = title.clone());
        Ok(Change::Retitled { session: index, title })
    }
}
