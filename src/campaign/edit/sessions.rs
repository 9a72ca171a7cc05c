//! Ending, splitting and reopening sessions, and changing their details.

use std::sync::Arc;

use jiff::SignedDuration;

use super::transaction::{EditResult, Transaction};
use crate::campaign::{Edit, EditError, Ending, Entry, Event, Gap, Phase, Session};
use crate::rules::Points;

/// An empty session that is ended sooner than this is a repeated confirmation, not an evening.
const SHORTEST_EVENING: SignedDuration = SignedDuration::from_hours(1);

impl Transaction<'_> {
    pub(super) fn end(&mut self, adventure: bool, at_gap: Option<Gap>) -> EditResult {
        let open = self.campaign.open_index();
        let session = self.session(open);
        if let Some(last) = self.campaign.last_ended()
            && let Some(ending) = self.session(last).ended
            && session.entries.is_empty()
            && session.title.is_empty()
        {
            let just_opened = self.occasion.now.since(ending.at).abs() < SHORTEST_EVENING;
            let gives_nothing = session.award(None).total() == Points::default();
            if adventure && !ending.adventure && (just_opened || gives_nothing) {
                return self.make_instead(Edit::ToggleAdventureEnd(last));
            }
            if just_opened {
                return Err(EditError::EmptySession(self.campaign.number(open)));
            }
        }
        // The books that were done during a gap stay with the evening that they followed.
        let (at, resumes_at) = at_gap
            .map_or((self.occasion.now, session.entries.len()), |gap| (gap.since, gap.resumes_at));
        let next = self.change(open, |session| {
            let later = session.entries.extract_if(resumes_at.., |one| one.phase == Phase::Play);
            let entries = later.collect();
            session.ended = Some(Ending { at, adventure });
            Session { entries, ..session.next() }
        });
        self.campaign.sessions.push(Arc::new(next));
        Ok(())
    }

    /// Whatever was logged since the mistaken ending moves into the reopened session.
    pub(super) fn reopen(&mut self) -> EditResult {
        let last = self.campaign.last_ended().ok_or(EditError::NothingEnded)?;
        let next = Arc::clone(&self.campaign.sessions[last + 1]);
        if next.options != self.session(last).options && !next.entries.is_empty() {
            return Err(EditError::OptionsDiffer(self.campaign.number(last + 1)));
        }
        // A table that was playing before this session ended is no part of it.
        let played_before = |ending: Ending| next.plays().any(|entry| entry.at < ending.at);
        let is_apart = next.is_another_table(self.session(last))
            && self.session(last).ended.is_some_and(played_before);
        self.campaign.sessions.pop();
        self.change(last, |session| session.ended = None);
        if is_apart {
            self.campaign.other_tables.push(next)
        } else {
            self.absorb(last, &next)
        }
        Ok(())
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
                let shares = entry.event.shared_among(next.everyone());
                self.rewrite(index, |at, _| (at == position).then(|| shares.clone()));
            }
        }
        if self.session(index).title.is_empty() {
            self.change(index, |session| session.title = next.title.clone());
        } else if !next.title.is_empty() {
            self.append(index, Event::Note(next.title.clone().into()));
        }
    }

    pub(super) fn toggle_adventure_end(&mut self, index: usize) -> EditResult {
        let number = self.campaign.number(index);
        let mut ending = self.session(index).ended.ok_or(EditError::StillOpen(number))?;
        ending.adventure = !ending.adventure;
        self.change(index, |session| session.ended = Some(ending));
        Ok(())
    }
}
