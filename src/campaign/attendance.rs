//! Who is in a session, and with which digit.
//!
//! It has one source: the party that the campaign began with, and the entries since.

use serde::{Deserialize, Serialize};

use crate::campaign::{Entry, Event, HeroId, Phase, Session};

/// The seats that have a digit.
pub const DIGITS: usize = 9;

/// Heroes in the order of their digits. A seat stays empty when its hero leaves, so nobody else moves.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seats(Vec<Option<HeroId>>);

impl FromIterator<HeroId> for Seats {
    fn from_iter<I: IntoIterator<Item = HeroId>>(heroes: I) -> Self {
        Self(heroes.into_iter().map(Some).collect())
    }
}

impl Seats {
    pub fn heroes(&self) -> impl Iterator<Item = HeroId> {
        self.0.iter().flatten().copied()
    }

    pub(super) fn heroes_mut(&mut self) -> impl Iterator<Item = &mut HeroId> {
        self.0.iter_mut().flatten()
    }

    /// Each hero with their digit less one.
    pub fn numbered(&self) -> impl Iterator<Item = (usize, HeroId)> {
        self.0.iter().enumerate().filter_map(|(seat, hero)| Some((seat, (*hero)?)))
    }

    pub fn seat_of(&self, hero: HeroId) -> Option<usize> {
        self.0.iter().position(|&seated| seated == Some(hero))
    }

    pub fn contains(&self, hero: HeroId) -> bool {
        self.seat_of(hero).is_some()
    }

    /// Gives a hero the first free seat, unless they have one.
    pub(super) fn add(&mut self, hero: HeroId) {
        match (self.contains(hero), self.0.iter_mut().find(|seat| seat.is_none())) {
            (true, _) => {}
            (false, Some(free)) => *free = Some(hero),
            (false, None) => self.0.push(Some(hero)),
        }
    }

    /// Frees a hero's seat, for the first hero who has no digit.
    pub(super) fn remove(&mut self, hero: HeroId) {
        if let Some(seat) = self.seat_of(hero) {
            if seat >= DIGITS {
                self.0.remove(seat);
            } else {
                self.0[seat] = if self.0.len() > DIGITS { self.0.remove(DIGITS) } else { None };
            }
            self.trim();
        }
    }

    pub(super) fn swap(&mut self, one: usize, other: usize) {
        self.0.swap(one, other);
        self.trim();
    }

    fn trim(&mut self) {
        while self.0.pop_if(|seat| seat.is_none()).is_some() {}
    }

    /// These heroes, in the seats that `order` gives them. Those it leaves out come last.
    fn arranged(&self, order: &Self) -> Self {
        let mut seats =
            Self(order.0.iter().map(|seat| seat.filter(|&hero| self.contains(hero))).collect());
        seats.trim();
        seats.0.extend(self.heroes().filter(|&hero| !order.contains(hero)).map(Some));
        seats
    }

    /// These seats, and then any of `others` who have none.
    pub fn followed_by(mut self, others: impl IntoIterator<Item = HeroId>) -> Self {
        let others: Vec<_> = others.into_iter().filter(|&hero| !self.contains(hero)).collect();
        self.0.extend(others.into_iter().map(Some));
        self
    }
}

#[derive(Debug, Clone, Default)]
pub struct Attendance {
    /// Those at the table, present or marked absent.
    pub seats: Seats,
    /// The same, without those who got a seat only by turning up.
    pub expected: Seats,
    /// The whole party during the session.
    pub(super) party: Seats,
    /// Whether the GM chose tonight's table.
    pub chosen: bool,
    absent: Vec<HeroId>,
    leaving: Vec<HeroId>,
    pub dead: Vec<HeroId>,
    /// The party that the next session opens with.
    pub staying: Seats,
}

impl Attendance {
    /// What a session's entries make of the party that it opened with.
    pub fn of(party: &Seats, entries: &[Entry]) -> Self {
        let mut during = Self {
            seats: party.clone(),
            expected: party.clone(),
            party: party.clone(),
            ..Self::default()
        };
        // Most entries are play, which seats nobody.
        let in_phase = |phase| {
            entries.iter().filter(move |entry| entry.phase == phase && !entry.event.is_play())
        };
        in_phase(Phase::Play).for_each(|entry| during.apply(&entry.event));
        // What is entered afterwards bears only on the next session.
        let mut next = Self {
            party: during.party.clone(),
            leaving: during.leaving.clone(),
            ..Self::default()
        };
        in_phase(Phase::Afterwards).for_each(|entry| next.apply(&entry.event));
        next.leaving.iter().for_each(|&hero| next.party.remove(hero));
        Self { staying: next.party, ..during }
    }

    pub fn present(&self) -> Vec<HeroId> {
        self.seats.heroes().filter(|hero| !self.absent.contains(hero)).collect()
    }

    /// Members of the party who are not at tonight's table.
    pub fn away(&self) -> Vec<HeroId> {
        self.party.heroes().filter(|&hero| !self.seats.contains(hero)).collect()
    }

    fn apply(&mut self, event: &Event) {
        match *event {
            Event::Join(hero) => {
                self.leaving.retain(|&other| other != hero);
                self.dead.retain(|&other| other != hero);
                [&mut self.party, &mut self.seats, &mut self.expected]
                    .into_iter()
                    .for_each(|seats| seats.add(hero));
            }
            Event::Here(hero) => {
                self.absent.retain(|&other| other != hero);
                self.seats.add(hero);
            }
            Event::Absent(hero) => self.absent.push(hero),
            Event::Retire(hero) => self.leaving.push(hero),
            Event::Die(hero) => {
                self.leaving.push(hero);
                self.dead.push(hero);
            }
            Event::Table(ref heroes) => {
                self.seats = heroes.iter().copied().collect();
                (self.expected, self.chosen) = (self.seats.clone(), true);
                self.absent.clear();
            }
            Event::Order(ref order) => {
                self.party = self.party.arranged(order);
                if !self.chosen {
                    (self.seats, self.expected) =
                        (self.seats.arranged(order), self.expected.arranged(order));
                }
            }
            _ => {}
        }
    }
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
}
