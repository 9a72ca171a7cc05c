//! Edits to who is in the party, and who is at the table.

use std::sync::Arc;

use itertools::Itertools;

use super::transaction::{EditResult, Transaction, require_change};
use crate::campaign::{Doubt, EditError, Event, HeroId, Session};

impl Transaction<'_> {
    pub(super) fn seat(&mut self, index: usize, hero: HeroId, present: bool) -> EditResult {
        self.campaign.check_event(&Event::Here(hero), &self.session(index).options)?;
        require_change(&self.session(index).present().contains(&hero), &present)?;
        let is_open = index == self.campaign.open_index();
        if is_open {
            self.begin_evening();
        }
        // Taking back the entry that said otherwise leaves no trace of a slip. But the evening before
        // a gap keeps its entries, and a hero who turned up tonight keeps the digit.
        let (undone, kept_before) = match (present, self.gap) {
            (true, gap) => {
                (Event::Absent(hero), gap.filter(|_| is_open).map_or(0, |gap| gap.resumes_at))
            }
            (false, _) => (Event::Here(hero), if is_open { usize::MAX } else { 0 }),
        };
        self.rewrite(index, |position, entry| {
            (position >= kept_before && entry.event == undone).then(Vec::new)
        });
        if self.session(index).present().contains(&hero) != present {
            self.append(index, if present { Event::Here(hero) } else { Event::Absent(hero) });
        }
        Ok(())
    }

    /// On a shared file, the open session may be another laptop's. A table of other heroes begins its own.
    pub(super) fn leave_other_table(&mut self, heroes: &[HeroId]) -> EditResult {
        let (open, attendance) = (self.campaign.open_index(), self.campaign.open().attendance());
        let present = attendance.present();
        let is_theirs =
            attendance.chosen && !self.chose_table && self.gap.is_none() && !present.is_empty();
        if is_theirs && !heroes.iter().any(|hero| present.contains(hero)) {
            self.doubt(Doubt::SecondTable(present.iter().map(|&hero| self.name(hero)).join(", ")))?;
            let own = Arc::new(Session {
                party: self.session(open).party.clone(),
                ..self.session(open).next()
            });
            let theirs = std::mem::replace(&mut self.campaign.sessions[open], own);
            // Heroes who joined in that session are in this one's party too.
            for &hero in heroes.iter().filter(|&&hero| !theirs.party.contains(hero)) {
                self.append(open, Event::Join(hero));
            }
            self.campaign.other_tables.push(theirs);
        }
        Ok(())
    }

    pub(super) fn retire(&mut self, hero: HeroId, played: bool) -> EditResult {
        let open = self.campaign.open_index();
        if played {
            self.check_allowed(open, &Event::Retire(hero))?;
            self.append(open, Event::Retire(hero));
        } else {
            self.remove_all(open, |event| {
                [Event::Join(hero), Event::Absent(hero), Event::Here(hero)].contains(event)
            });
            match self.campaign.last_ended() {
                _ if self.campaign.is_retired(hero) => {}
                Some(last) => self.append_afterwards(last, self.occasion.now, Event::Retire(hero)),
                None => self.remove_founder(hero),
            }
            self.rewrite(open, |_, entry| {
                entry.event.without(hero).filter(|_| entry.event.is_attendance())
            });
        }
        Ok(())
    }

    pub(super) fn remove_founder(&mut self, hero: HeroId) {
        self.campaign.founders.remove(hero);
        self.campaign.update_parties(0);
    }

    pub(super) fn bring_back(&mut self, hero: HeroId) -> EditResult {
        let open = self.campaign.open_index();
        self.remove_all(open, |event| [Event::Retire(hero), Event::Die(hero)].contains(event));
        if self.campaign.is_retired(hero) {
            self.append(open, Event::Join(hero));
        }
        Ok(())
    }

    pub(super) fn move_hero(&mut self, hero: HeroId, later: bool) -> EditResult {
        let open = self.campaign.open_index();
        let attendance = self.session(open).attendance();
        // With a table chosen, the digits on screen are tonight's, so those are what move.
        let mut seats = if attendance.chosen { attendance.seats } else { attendance.party };
        let from = seats.seat_of(hero).ok_or(EditError::Unchanged)?;
        let seat = if later { (from + 1).min(seats.digits() - 1) } else { from.saturating_sub(1) };
        require_change(&from, &seat)?;
        seats.swap(from, seat);
        if attendance.chosen {
            let newest =
                self.session(open).events().rposition(|event| matches!(event, Event::Table(_)));
            let table = Event::Table(seats.heroes().collect());
            self.rewrite(open, |position, _| {
                (Some(position) == newest).then(|| vec![table.clone()])
            });
        } else {
            // A run of moves is one entry.
            let since = self.gap.map_or(0, |gap| gap.resumes_at);
            self.change(open, |Session { entries, .. }| {
                let is_recent = entries.len() > since;
                entries.pop_if(|last| is_recent && matches!(last.event, Event::Order(_)))
            });
            self.append(open, Event::Order(seats));
        }
        Ok(())
    }
}

impl Event {
    /// What is left of this without a hero; none if it does not name them. A roll still ticks its box.
    pub(super) fn without(&self, hero: HeroId) -> Option<Vec<Self>> {
        self.heroes().contains(&hero).then(|| match self.clone() {
            Self::Roll { on, result, supported, .. } => {
                vec![Self::Roll { on, result, supported, hero: None }]
            }
            Self::Table(mut heroes) => {
                heroes.retain(|&other| other != hero);
                vec![Self::Table(heroes)]
            }
            Self::Order(mut seats) => {
                seats.remove(hero);
                vec![Self::Order(seats)]
            }
            _ => Vec::new(),
        })
    }
}
