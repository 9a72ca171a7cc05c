//! Ending, splitting and reopening sessions, and changing their details.

use std::sync::Arc;

use jiff::SignedDuration;

use super::{Done, Transaction, changed};

use crate::campaign::patch::{Patch, Splice};
use crate::campaign::{
    Change, EditError, Ending, Entry, Event, Gap, Moment, Name, Options, Session, Talent,
};
use crate::rules::Points;

/// An empty session that is ended sooner than this is a repeated confirmation, not an evening.
const SHORTEST_EVENING: SignedDuration = SignedDuration::from_hours(1);

impl Transaction<'_> {
    pub(super) fn end(&mut self, adventure: bool) -> Done {
        let open = self.campaign.open_index();
        let session = self.session(open);
        if let Some(last) = self.campaign.last_ended()
            && let Some(ending) = self.session(last).ended
            && session.entries.is_empty()
            && session.title.is_empty()
        {
            let just_opened = self.now.since(ending.at).abs() < SHORTEST_EVENING;
            let gives_nothing = session.award() == Points::default();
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
        let (later, moved) = (entries[gap.resumes_at..].to_vec(), gap.resumes_at..entries.len());
        self.patch(Patch::Entries(open, Splice(moved, Vec::new())));
        self.close(gap.since, adventure, later);
        Change::Split { session: open }
    }

    /// Ends the open session, and opens the next with these entries.
    fn close(&mut self, at: Moment, adventure: bool, entries: Vec<Entry>) {
        let open = self.campaign.open_index();
        self.change_details(open, |session| session.ended = Some(Ending { at, adventure }));
        let ended = self.session(open);
        let next = Session {
            options: ended.options.clone(),
            party: ended.staying(),
            entries,
            ..Session::default()
        };
        self.patch(Patch::Sessions(Splice::insert(open + 1, Arc::new(next))));
    }

    /// Whatever was logged since the mistaken ending moves into the reopened session.
    pub(super) fn reopen(&mut self) -> Done {
        let last = self.campaign.last_ended().ok_or(EditError::NothingEnded)?;
        let next = Arc::clone(&self.campaign.sessions[last + 1]);
        let options_differ = next.options != self.session(last).options;
        if options_differ && !next.entries.is_empty() {
            return Err(EditError::OptionsDiffer(self.campaign.number(last + 1)));
        }
        self.patch(Patch::Sessions(Splice::remove(last + 1)));
        self.change_details(last, |session| session.ended = None);
        self.absorb(last, &next);
        Ok(Change::Reopened { session: last, options_reverted: options_differ })
    }

    fn absorb(&mut self, index: usize, next: &Session) {
        let session = self.session(index);
        // Without play, those who joined or were marked absent were so for the next evening.
        let roster = session.roster();
        let too_early =
            next.roster().into_iter().filter(|hero| !next.has_play() && !roster.contains(hero));
        // Rosters are settled below, and a deed or an absence counts once.
        let is_news = |entry: &&Entry| match &entry.event {
            Event::Join(hero) => !roster.contains(hero),
            Event::Absent(_) if !next.has_play() => false,
            event @ (Event::Deed(_) | Event::Absent(_)) => session.position(event).is_none(),
            _ => true,
        };
        let entries = next.entries.iter().filter(is_news).cloned().collect();
        let end = session.entries.len();
        self.patch(Patch::Entries(index, Splice(end..end, entries)));

        too_early.for_each(|hero| self.append(index, Event::Absent(hero)));
        let staying = next.staying();
        for &hero in &staying {
            self.bring_back(hero);
        }
        for hero in self.session(index).staying().into_iter().filter(|hero| !staying.contains(hero))
        {
            self.append(index, Event::Retire(hero));
        }
        if self.session(index).title.is_empty() {
            self.change_details(index, |session| session.title = next.title.clone());
        } else if !next.title.is_empty() {
            self.append(index, Event::Note(next.title.clone().into()));
        }
    }

    pub(super) fn toggle_adventure_end(&mut self, index: usize) -> Done {
        let number = self.campaign.number(index);
        let mut ending = self.session(index).ended.ok_or(EditError::StillOpen(number))?;
        ending.adventure = !ending.adventure;
        self.change_details(index, |session| session.ended = Some(ending));
        Ok(Change::AdventureEndSet { session: index, ends: ending.adventure })
    }

    pub(super) fn retitle(&mut self, index: usize, title: Name) -> Done {
        changed(&self.session(index).title, &title)?;

        self.change_details(index, |session| session.title = title.clone());
        Ok(Change::Retitled { session: index, title })
    }

    pub(super) fn set_options(&mut self, options: Options) -> Done {
        changed(&self.campaign.open().options, &options)?;
        let (open, old_cost) = (self.campaign.open_index(), self.campaign.open().options.step_cost);
        // What has been paid stays paid, even within the open session.
        for position in 0..self.session(open).entries.len() {
            let mut entry = self.session(open).entries[position].clone();
            if let Event::Buy { talent: Talent::How(_), step_cost: paid @ None, .. } =
                &mut entry.event
                && options.step_cost != old_cost
            {
                *paid = Some(old_cost);
                self.patch(Patch::Entries(open, Splice::replace(position, entry)));
            }
        }
        let old = Box::new(self.session(open).options.clone());
        self.change_details(open, |session| session.options = options.clone());
        Ok(Change::OptionsSet { session: open, old, new: Box::new(options) })
    }
}
