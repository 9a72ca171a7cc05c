//! Edits to the entries of a session.

use super::transaction::{EditResult, Transaction, require_change};
use crate::campaign::{Doubt, Edit, EditError, Entry, Event, HeroId, Phase, Recipient, Talent};
use crate::rules::DeedNumber;
use crate::rules::how::Throw;
use crate::rules::one_ring::{Cell, Outcome, Tick};

const LOWEST_LIKELY_GOAL: i64 = 6;

impl Transaction<'_> {
    pub(super) fn record(&mut self, index: usize, mut event: Event) -> EditResult {
        let (open, between) = (self.campaign.open_index(), self.evening_just_played(&event));
        // Between evenings, the house rules are the ones that the GM sees: those of the open session.
        self.check_allowed(if between.is_some() { open } else { index }, &event)?;
        let index = between.unwrap_or(index);
        if let (Event::Table(heroes), true) = (&event, index == open) {
            self.leave_other_table(heroes)?;
        }
        if let Event::Buy { talent: Talent::How(_), step_cost, .. } = &mut event
            && between.is_some()
        {
            let cost = self.session(open).options.step_cost;
            *step_cost = Some(cost).filter(|&cost| cost != self.session(index).options.step_cost);
        }
        if index == open && event.begins_evening() {
            self.begin_evening();
        }
        let is_early =
            self.occasion.bookkeeping && event.is_bookkeeping() && !self.session(open).has_play();
        let events = if between.is_some() || is_early {
            self.for_whole_party(&event)
        } else {
            vec![event.clone()]
        };

        for event in events {
            match (between, self.session(index).ended) {
                (Some(_), _) => self.append_afterwards(index, self.occasion.now, event.clone()),
                // Spending follows the award, in a past session too.
                (None, Some(ending)) if matches!(event, Event::Buy { .. }) => {
                    self.append_afterwards(index, ending.at, event.clone())
                }
                (None, _) => self.append(index, event.clone()),
            }
            self.check_paid(index, self.session(index).entries.len() - 1)?;
            self.done.push(Edit::Record { session: index, event });
        }
        self.welcome_latecomer(index, &event)
    }

    /// A hero who rolls is there, whatever was marked before. Late counts in full.
    fn welcome_latecomer(&mut self, session: usize, event: &Event) -> EditResult {
        let is_late =
            |hero: &HeroId| event.is_play() && !self.session(session).present().contains(hero);
        let late = event.hero().filter(is_late);
        late.map_or(Ok(()), |hero| self.make(Edit::SetPresence { session, hero, present: true }))
    }

    pub(super) fn replace(
        &mut self,
        index: usize,
        position: usize,
        mut event: Event,
    ) -> EditResult {
        let old = self.session(index).entries[position].clone();
        if let Event::Buy { step_cost: paid, .. } = &old.event
            && let Event::Buy { talent: Talent::How(_), step_cost, .. } = &mut event
        {
            *step_cost = *paid;
        }
        require_change(&old.event, &event)?;
        // A purchase whose Reward alone is changed keeps its place under later ones.
        let is_another = event.bought().is_none() || event.bought() != old.event.bought();
        if is_another {
            self.remove(index, position)?;
            self.check_allowed(index, &event)?;
        }
        let phase = if event.is_bookkeeping() { old.phase } else { Phase::Play };
        let entry = Entry { event: event.clone(), phase, ..old };
        let place = position..position + usize::from(!is_another);
        self.change(index, |session| drop(session.entries.splice(place, [entry])));
        if is_another {
            self.check_paid(index, position)?;
        }
        if old.event.hero() == event.hero() {
            Ok(())
        } else {
            self.welcome_latecomer(index, &event)
        }
    }

    pub(super) fn remove(&mut self, index: usize, position: usize) -> EditResult {
        let event = self.session(index).entries[position].event.clone();
        if let Event::Buy { hero, talent, rank, .. } = &event {
            self.forbid_purchases(*hero, talent, |_, bought| bought > rank.get())?;
        }

        self.change(index, |session| session.entries.remove(position));
        if let Event::Join(hero) = event
            && index < self.campaign.open_index()
            && !self.session(index).staying().contains(&hero)
        {
            return Err(EditError::JoinIsNeeded(self.name(hero)));
        }
        Ok(())
    }

    /// A supported roll ticks two boxes, so it is kept for the sake of the other one.
    pub(super) fn untick(&mut self, index: usize, cell: Cell) -> EditResult {
        for position in self.session(index).rolls_behind(cell).into_iter().rev() {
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
            self.change(index, |session| {
                drop(session.entries.splice(position..=position, (!emptied).then_some(entry)))
            });
        }
        Ok(())
    }

    pub(super) fn add_die(&mut self, card: Option<HeroId>) -> EditResult {
        let index = self.campaign.open_index();
        let session = self.session(index);
        // A latecomer's pass is followed by their arrival.
        let newest = session.events().rposition(|event| !matches!(event, Event::Here(_)));
        let position =
            card.map_or(newest, |hero| session.newest_on_card(hero)).ok_or(EditError::NoPass)?;
        let mut entry = session.entries[position].clone();
        let passed = entry.event.test().is_some_and(|test| test.passed());
        match &mut entry.event {
            Event::Mark { dice, .. } | Event::Test { dice, .. } if passed => {
                *dice = (dice.get() + 1).try_into().map_err(|_| EditError::TooManyDice)?;
            }
            _ => return Err(EditError::NoPass),
        }
        // The goal was queried when the test was recorded.
        self.occasion.confirmed = true;
        self.check_allowed(index, &entry.event)?;

        self.change(index, |session| session.entries[position] = entry);
        Ok(())
    }

    pub(super) fn toggle_deed(
        &mut self,
        session: usize,
        deed: DeedNumber,
        hero: Option<HeroId>,
    ) -> EditResult {
        let event = Event::deed(deed, hero);
        self.check_allowed(session, &event)?;
        let unticked =
            self.remove_all(session, |other| other.is_deed(deed) && other.hero() == hero);
        if unticked { Ok(()) } else { self.make_instead(Edit::Record { session, event }) }
    }

    /// A hero who leaves in a past session loses the awards of those since.
    fn check_no_later_evenings(&self, index: usize, hero: HeroId) -> EditResult {
        let mut later = self.campaign.sessions[index + 1..].iter();
        if later.any(|one| (one.ended.is_some() || one.has_play()) && one.present().contains(&hero))
        {
            self.doubt(Doubt::LeavesLaterSessions(self.name(hero)))?;
        }
        Ok(())
    }

    /// Whether an event makes sense in a session, under that session's options.
    pub(super) fn check_allowed(&self, index: usize, event: &Event) -> EditResult {
        let session = self.session(index);
        let options = &session.options;
        if !options.games.overlap(event.game(options)) {
            return Err(EditError::GameOff(event.game(options)));
        }
        self.campaign.check_event(event, options)?;
        let has_died =
            |hero: &HeroId| session.ended.is_none() && session.attendance().dead.contains(hero);
        match *event {
            Event::Roll { .. } if !options.has_grid() => Err(EditError::NoChecklists),
            Event::Deed { number, .. }
                if options.deed(number).is_some_and(|deed| !options.is_in_play(deed.list)) =>
            {
                Err(EditError::NoChecklists)
            }
            Event::Feat { .. } if !options.method.rewards_feats() => Err(EditError::NotTft),
            Event::Mark { hero, .. } | Event::Test { hero, .. } if has_died(&hero) => {
                Err(EditError::CardClosed(self.name(hero)))
            }
            // With the digit forgotten, "12 9" reads as hero 1 against a goal of 2.
            Event::Test { result: Throw::Rolled { goal, .. }, .. }
                if goal.get() < LOWEST_LIKELY_GOAL =>
            {
                self.doubt(Doubt::LowGoal(goal.get()))
            }
            Event::Buy { .. } => self.check_next_rank(index, event),
            Event::Retire(hero) | Event::Die(hero) if !session.staying().contains(&hero) => {
                Err(EditError::AlreadyLeft(self.name(hero)))
            }
            Event::Retire(hero) | Event::Die(hero) => self.check_no_later_evenings(index, hero),
            _ if event.recipient() == Some(Recipient::All) && session.everyone().is_empty() => {
                Err(EditError::NobodyPresent)
            }
            _ => Ok(()),
        }
    }
}
