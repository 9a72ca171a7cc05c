//! One evening of play.

use std::cell::LazyCell;
use std::sync::Arc;

use itertools::Itertools;
use jiff::SignedDuration;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::campaign::{
    Attendance, Entry, Event, HeroId, Id, Moment, Phase, Recipient, RuleIds, Seats, Stamp,
};
use crate::rules::how::Earning;
use crate::rules::one_ring::Cell;
use crate::rules::{Award, DeedNumber, Options, is_default};
use crate::text::{Name, Reason};

/// A longer pause than this suggests that nobody ended the last evening.
pub const LONGEST_BREAK: SignedDuration = SignedDuration::from_hours(12);

/// One evening of play.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Session {
    /// None until it has begun.
    pub id: Id,
    /// Sessions that have ended are in the order of their places. It is nearly always the id.
    pub place: Stamp,
    /// The ids under which other copies began the same evening.
    pub joined: Vec<Id>,
    pub title: Name,
    /// The day of play, if the GM has set one.
    pub date: Option<Date>,
    /// Shared with the sessions around it that have the same.
    pub options: Arc<Options>,
    pub rule_ids: RuleIds,
    pub entries: Vec<Entry>,
    pub ended: Option<Ending>,
    /// The party as the session opened. It is never saved: the campaign works it out.
    pub party: Seats,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ending {
    pub at: Moment,
    /// The adventure ended too, which cashes the cards.
    #[serde(default, skip_serializing_if = "is_default")]
    pub adventure: bool,
}

/// A long pause in the middle of a session.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Gap {
    /// The last play before the pause.
    pub since: Moment,
    /// The position of the first entry after it.
    pub resumes_at: usize,
}

impl Session {
    pub fn attendance(&self) -> Attendance {
        Attendance::of(&self.party, &self.entries)
    }

    /// Those at the table, present or not, in the order of their digits.
    pub fn roster(&self) -> Vec<HeroId> {
        self.attendance().seats.heroes().collect()
    }

    pub fn present(&self) -> Vec<HeroId> {
        self.attendance().present()
    }

    /// Those present who have not died: whom an entry for everyone would reach now.
    pub fn everyone(&self) -> Vec<HeroId> {
        let attendance = self.attendance();
        attendance.present().into_iter().filter(|hero| !attendance.dead.contains(hero)).collect()
    }

    /// Everyone whom an entry can name: the roster, and the rest of the party.
    pub fn members(&self) -> Vec<HeroId> {
        let attendance = self.attendance();
        let away = attendance.away();
        attendance
            .seats
            .followed_by(away)
            .followed_by(attendance.staying.heroes())
            .heroes()
            .collect()
    }

    /// The party that the next session starts with.
    pub fn staying(&self) -> Vec<HeroId> {
        self.attendance().staying.heroes().collect()
    }

    /// The empty session that follows this one, under the same rules.
    pub fn next(&self) -> Self {
        Self {
            options: Arc::clone(&self.options),
            rule_ids: self.rule_ids.clone(),
            party: self.attendance().staying,
            ..Self::default()
        }
    }

    /// Whether anyone has sat down to it.
    pub fn has_begun(&self) -> bool {
        self.ended.is_some() || self.events().any(Event::begins_evening)
    }

    pub fn is_known_as(&self, id: Id) -> bool {
        self.id == id || self.joined.contains(&id)
    }

    /// With no heroes yet, there is nothing to tell two tables by.
    pub fn shares_a_hero_with(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.present(), other.present());
        ours.is_empty() || theirs.is_empty() || ours.iter().any(|hero| theirs.contains(hero))
    }

    pub fn is_another_table(&self, other: &Self) -> bool {
        self.has_begun() && !self.shares_a_hero_with(other)
    }

    /// Gives the entries, and the session after one at the place `earlier`, places that keep them in order.
    pub(crate) fn keep_order(&mut self, earlier: Option<Stamp>) {
        let mut last = (Stamp::NONE, Id::NONE);
        for entry in &mut self.entries {
            if entry.place == Stamp::NONE {
                entry.place = entry.id;
            }
            if (entry.place, entry.id) < last {
                entry.place = last.0.next();
            }
            last = (entry.place, entry.id);
        }
        self.place = match (self.ended, earlier) {
            (None, _) => self.id,
            (_, Some(earlier)) if self.place.max(self.id) < earlier => earlier.next(),
            _ => self.place.max(self.id),
        };
    }

    pub fn entries_in(&self, phase: Phase) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.phase == phase)
    }

    pub fn events(&self) -> impl DoubleEndedIterator<Item = &Event> + ExactSizeIterator {
        self.entries.iter().map(|entry| &entry.event)
    }

    /// The positions of the rolls that tick a box, oldest first.
    pub fn rolls_behind(&self, cell: Cell) -> Vec<usize> {
        let both = self.options.great_ticks_success;
        let ticks =
            |event: &Event| event.roll().is_some_and(|roll| roll.cells(both).contains(&cell));
        self.events().positions(ticks).collect()
    }

    /// What a hero who is present gets when the session ends. Without a hero, nobody's own lists count.
    pub fn award(&self, hero: Option<HeroId>) -> Award<'_> {
        let deeds = self.events().filter_map(|event| match *event {
            Event::Deed { number, hero: whose, .. } if whose.is_none() || whose == hero => {
                Some(number)
            }
            _ => None,
        });
        Award::of(&self.options, self.events().filter_map(Event::roll), &deeds.collect_vec())
    }

    pub fn is_ticked(&self, deed: DeedNumber, whose: Option<HeroId>) -> bool {
        self.stories(deed, whose).next().is_some()
    }

    /// What each tick of a deed says happened, which may be nothing.
    pub fn stories(
        &self,
        deed: DeedNumber,
        whose: Option<HeroId>,
    ) -> impl Iterator<Item = &Reason> {
        self.ticks(deed).filter(move |tick| tick.0 == whose).map(|(_, what)| what)
    }

    /// Whose each tick of a deed is, if anyone's, and what it says happened.
    pub fn ticks(&self, deed: DeedNumber) -> impl Iterator<Item = (Option<HeroId>, &Reason)> {
        self.events().filter_map(move |event| match event {
            Event::Deed { number, hero, what } if *number == deed => Some((*hero, what)),
            _ => None,
        })
    }

    /// A hero's tests, marks and feats, oldest first, each with what it earned.
    pub fn card(&self, hero: HeroId) -> Vec<(&Event, Earning)> {
        let present = LazyCell::new(|| self.present());
        let is_own =
            |to| to == Recipient::Hero(hero) || to == Recipient::All && present.contains(&hero);
        let own = self.events().filter(|event| event.recipient().is_some_and(is_own));
        own.filter_map(|event| Some((event, event.earning(&self.options)?))).collect()
    }

    /// The position of the newest entry on a hero's card.
    pub fn newest_on_card(&self, hero: HeroId) -> Option<usize> {
        self.events().rposition(|event| {
            event.recipient() == Some(Recipient::Hero(hero))
                && event.earning(&self.options).is_some()
        })
    }

    pub fn plays(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.event.is_play())
    }

    pub fn passes(&self) -> usize {
        self.events().filter_map(Event::test).filter(|test| test.passed()).count()
    }

    pub fn has_play(&self) -> bool {
        self.plays().next().is_some()
    }

    /// The day that the GM set; or else that of the first roll, test or deed; or else of the ending.
    pub fn date(&self) -> Option<Date> {
        let first = self.plays().next().map(|entry| entry.at);
        self.date
            .or(first.or(self.ended.map(|ending| ending.at)).map(|moment| moment.local().date()))
    }

    pub fn ends_adventure(&self) -> bool {
        self.ended.is_some_and(|ending| ending.adventure)
    }
}
