//! The ranks that a hero has, and the price of the next.

use std::sync::Arc;

use crate::campaign::{Campaign, Editor, Event, HeroId, Rank, Talent};
use crate::rules::Price;
use crate::rules::one_ring::Ability;

/// A hero's rank in each talent that they brought or bought. Clones share their list.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Ranks(Arc<Vec<(Talent, i64)>>);

impl Ranks {
    pub fn brought(ranks: &[(Talent, Rank)]) -> Self {
        Self(Arc::new(ranks.iter().map(|(talent, rank)| (talent.clone(), rank.get())).collect()))
    }

    pub fn of(&self, talent: &Talent) -> i64 {
        let known = self.iter().find(|(known, _)| known.is(talent));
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

/// A talent's rank, and what the next one would take.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NextRank {
    pub talent: Talent,
    /// The rank that the hero has now.
    pub rank: i64,
    /// None at the top rank.
    pub price: Option<Price>,
    /// How far off the price is; 0 if the hero can pay.
    pub shortfall: i64,
}

impl Campaign {
    /// A hero's purchases, oldest first: the session's index, the talent and the rank.
    pub fn purchases(&self, buyer: HeroId) -> impl Iterator<Item = (usize, &Talent, i64)> {
        self.sessions.iter().enumerate().flat_map(move |(index, session)| {
            session.events().filter_map(move |event| match event {
                Event::Buy { hero, talent, rank, .. } if *hero == buyer => {
                    Some((index, talent, rank.get()))
                }
                _ => None,
            })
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

impl Editor {
    /// The first bonus in a HOW skill or spell that the hero has yet to name; none if HOW is off.
    pub fn new_skill(&self, hero: HeroId) -> Option<NextRank> {
        let talent = Talent::How("New skill".parse().ok()?);
        self.campaign().games().how().then(|| self.next_rank(hero, talent, 0))
    }

    fn next_rank(&self, hero: HeroId, talent: Talent, rank: i64) -> NextRank {
        let price = talent.price(rank + 1, self.campaign().open().options.step_cost);
        let balance = self.ledger().account(hero).balance();
        NextRank {
            talent,
            rank,
            price,
            shortfall: price.map_or(0, |price| price.shortfall(balance)),
        }
    }

    /// Everything that a hero could raise in the games now played: HOW skills, then the One Ring sheet.
    pub fn next_ranks(&self, hero: HeroId) -> Vec<NextRank> {
        let options = &self.campaign().open().options;
        let ranks = self.ledger().ranks(hero);
        let learnt = ranks.iter().map(|(talent, _)| talent.clone());
        let learnt =
            learnt.filter(|talent| options.games.how() && matches!(talent, Talent::How(_)));
        let abilities = Ability::all().filter(|_| options.games.one_ring()).map(Talent::OneRing);
        let next_rank = |talent: Talent| {
            let rank = ranks.of(&talent);
            self.next_rank(hero, talent, rank)
        };
        learnt.chain(abilities).map(next_rank).collect()
    }
}
