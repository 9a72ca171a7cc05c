//! Heroes in the order of their digits.

use serde::{Deserialize, Serialize};

use crate::campaign::HeroId;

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

    pub(crate) fn heroes_mut(&mut self) -> impl Iterator<Item = &mut HeroId> {
        self.0.iter_mut().flatten()
    }

    /// Each hero with their digit less one.
    pub fn numbered(&self) -> impl Iterator<Item = (usize, HeroId)> {
        self.0.iter().enumerate().filter_map(|(seat, hero)| Some((seat, (*hero)?)))
    }

    /// The highest digit that anyone has.
    pub fn digits(&self) -> usize {
        self.0.iter().rposition(Option::is_some).map_or(0, |last| last + 1)
    }

    pub fn at(&self, seat: usize) -> Option<HeroId> {
        *self.0.get(seat)?
    }

    pub fn seat_of(&self, hero: HeroId) -> Option<usize> {
        self.0.iter().position(|&seated| seated == Some(hero))
    }

    pub fn contains(&self, hero: HeroId) -> bool {
        self.seat_of(hero).is_some()
    }

    /// Gives a hero the first free seat, unless they have one.
    pub(crate) fn add(&mut self, hero: HeroId) {
        match (self.contains(hero), self.0.iter_mut().find(|seat| seat.is_none())) {
            (true, _) => {}
            (false, Some(free)) => *free = Some(hero),
            (false, None) => self.0.push(Some(hero)),
        }
    }

    /// Frees a hero's seat, for the first hero who has no digit.
    pub(crate) fn remove(&mut self, hero: HeroId) {
        if let Some(seat) = self.seat_of(hero) {
            if seat >= DIGITS {
                self.0.remove(seat);
            } else {
                self.0[seat] = if self.0.len() > DIGITS { self.0.remove(DIGITS) } else { None };
            }
            self.trim();
        }
    }

    pub(crate) fn swap(&mut self, one: usize, other: usize) {
        self.0.swap(one, other);
        self.trim();
    }

    fn trim(&mut self) {
        while self.0.pop_if(|seat| seat.is_none()).is_some() {}
    }

    /// These heroes, in the seats that `order` gives them. Those it leaves out come last.
    pub(super) fn arranged(&self, order: &Self) -> Self {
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
