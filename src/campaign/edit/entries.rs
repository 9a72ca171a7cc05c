//! Edits to the entries of a session.

use super::{Done, Transaction, changed};
use crate::campaign::patch::{Patch, Splice};
use crate::campaign::{Change, EditError, Entry, Event, HeroId, Recipient};

use crate::rules::one_ring::{Cell, Deed, Outcome, Tick};

impl Transaction<'_> {
    pub(super) fn record(&mut self, index: usize, event: Event) -> Done {
        self.check_allowed(index, &event)?;
        let session = self.session(index);
        // Between evenings, "all" is the party as it stands: next week's absences must not undo it.
        if event.recipient() == Some(Recipient::All)
            && session.ended.is_none()
            && !session.has_play()
        {
            for hero in session.present() {
                self.append(index, event.clone().addressed_to(hero));
            }
        } else {
            self.append(index, event.clone());
        }
        Ok(Change::Recorded { session: index, event })
    }

    pub(super) fn replace(&mut self, index: usize, position: usize, event: Event) -> Done {
        let old = self.session(index).entries[position].clone();
        changed(&old.event, &event)?;
        // Taken out first, so that a purchase is judged with the old one refunded.
        self.remove(index, position)?;
        self.check_allowed(index, &event)?;
        let entry = Entry { at: old.at, event: event.clone() };
        self.patch(Patch::Entries(index, Splice::insert(position, entry)));
        Ok(Change::Replaced { session: index, old: Box::new(old.event), new: Box::new(event) })
    }

    pub(super) fn remove(&mut self, index: usize, position: usize) -> Done {
        let event = self.session(index).entries[position].event.clone();
        if let Event::Buy { hero, talent, rank, .. } = &event {
            self.forbid_purchases(*hero, talent, |_, bought| bought > rank.get())?;
        }

        self.patch(Patch::Entries(index, Splice::remove(position)));
        if let Event::Retire(hero) = event {
            self.carry_forward(index, hero);
        }
        Ok(Change::Removed { session: index, event })
    }

    /// A supported roll ticks two boxes, so it is kept for the sake of the other one.
    pub(super) fn untick(&mut self, index: usize, cell: Cell) -> Done {
        let positions = self.session(index).rolls_behind(cell);
        for &position in positions.iter().rev() {
            let mut entry = self.session(index).entries[position].clone();
            let Event::Roll { result, supported, .. } = &mut entry.event else { continue };
            match cell.tick {
                Tick::Supported => *supported = false,
                Tick::Success if *result == Some(Outcome::Great) => {
                    return Err(EditError::TickedByGreat);
                }
                _ => *result = None,
            }
            let emptied = result.is_none() && !*supported;
            let splice =
                if emptied { Splice::remove(position) } else { Splice::replace(position, entry) };
            self.patch(Patch::Entries(index, splice));
        }
        Ok(Change::Unticked { session: index, cell, rolls: positions.len() })
    }

    pub(super) fn add_die(&mut self, card: Option<HeroId>) -> Done {
        let index = self.campaign.open_index();
        let session = self.session(index);
        let position = card
            .map_or(session.entries.len().checked_sub(1), |hero| session.newest_on_card(hero))
            .ok_or(EditError::NoPass)?;
        let mut entry = session.entries[position].clone();
        let passed = entry.event.test().is_some_and(|test| test.passed());
        match &mut entry.event {
            Event::Mark { dice, .. } | Event::Test { dice, .. } if passed => {
                *dice = (dice.get() + 1).try_into().map_err(|_| EditError::TooManyDice)?;
            }
            _ => return Err(EditError::NoPass),
        }
        self.check_allowed(index, &entry.event)?;
        let change = Change::DieAdded(entry.event.clone());
        self.patch(Patch::Entries(index, Splice::replace(position, entry)));
        Ok(change)
    }

    pub(super) fn toggle_deed(&mut self, index: usize, deed: Deed) -> Done {
        let event = Event::Deed(deed);
        self.check_allowed(index, &event)?;
        let unticked = self.remove_all(index, &event);
        if !unticked {
            self.append(index, event);
        }
        Ok(Change::DeedSet { session: index, deed, ticked: !unticked })
    }

    /// Whether an event makes sense in a session, under that session's options.
    fn check_allowed(&self, index: usize, event: &Event) -> Result<(), EditError> {
        let session = self.session(index);
        let options = &session.options;
        if !options.games.overlap(event.game()) {
            return Err(EditError::GameOff(event.game()));
        }
        self.campaign.check_event(event)?;
        match event {
            Event::Roll { .. } | Event::Deed(_) if !options.checklists() => {
                Err(EditError::NoChecklists)
            }
            Event::Feat { .. } if !options.method.rewards_feats() => Err(EditError::NotTft),
            Event::Buy { hero, talent, rank, .. } => {
                self.check_purchase(index, *hero, talent, rank.get())
            }
            _ if event.recipient() == Some(Recipient::All) && session.present().is_empty() => {
                Err(EditError::NobodyPresent)
            }
            _ => Ok(()),
        }
    }
}
