//! The ranks that a hero has.

use std::sync::Arc;

use crate::campaign::{Campaign, Event, HeroId, Rank, Talent};

/// A hero's rank in each talent that they brought or bought. Clones share their list.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Ranks(Arc<Vec<(Talent, i64)>>);

impl Ranks {
    pub fn brought(ranks: &[(Talent, Rank)]) -> Self {
        Self(Arc::new(ranks.iter().map(|(talent, rank)| (talent.clone(), rank.get())).collect()))
    }

    pub fn of(&self, talent: &Talent) -> i64 {
        // The same spelling is far quicker to find.
        let same = self.iter().find(|(known, _)| known == talent);
        let known = same.or_else(|| self.iter().find(|(known, _)| known.is(talent)));
        known.map_or(talent.lowest_rank(), |&(_, rank)| rank)
    }

    /// Whether any One Ring rank has been entered or bought.
    pub fn has_one_ring(&self) -> bool {
        self.iter().any(|(talent, _)| matches!(talent, Talent::OneRing(_)))
    }

    /// In the order in which the hero came by them.
    pub fn iter(&self) -> impl Iterator<Item = &(Talent, i64)> {
        self.0.iter()
    }

    pub fn raise(&mut self, talent: &Talent, rank: i64) {
        let ranks = Arc::make_mut(&mut self.0);
        match ranks.iter_mut().find(|(known, _)| known.is(talent)) {
            Some((_, highest)) => *highest = rank.max(*highest),
            None => ranks.push((talent.clone(), rank)),
        }
    }
}

impl Campaign {
    /// A hero's purchases, oldest first: the session's index, the talent and the rank.
    pub fn purchases(&self, buyer: HeroId) -> impl Iterator<Item = (usize, &Talent, i64)> {
        self.sessions.iter().enumerate().flat_map(move |(index, session)| {
            let own = session.events().filter_map(Event::bought).filter(move |one| one.0 == buyer);
            own.map(move |(_, talent, rank)| (index, talent, rank))
        })
    }

    /// The ranks that a hero had before any purchase.
    pub fn opening_ranks(&self, hero: HeroId) -> Ranks {
        Ranks::brought(self.hero(hero).map_or(&[], |hero| &hero.ranks))
    }

    /// The ranks that a hero has now. This reads every session; a [`Ledger`](super::Ledger) has them ready.
    pub fn ranks(&self, hero: HeroId) -> Ranks {
        let mut ranks = self.opening_ranks(hero);
        self.purchases(hero).for_each(|(_, talent, rank)| ranks.raise(talent, rank));
        ranks
    }
}
