//! The ranks that a hero has, and the price of the next.

use std::collections::HashMap;

use super::{Campaign, Event, HeroId, Talent};
use crate::rules::one_ring::Ability;
use crate::rules::{Points, Price};

/// A talent's rank, and what the next one would take.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NextRank {
    pub talent: Talent,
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

    /// The rank of every talent that a hero brought or bought.
    pub fn ranks(&self, hero: HeroId) -> Vec<(Talent, i64)> {
        let brought = self.hero(hero).into_iter().flat_map(|hero| &hero.ranks);
        let brought = brought.map(|(talent, rank)| (talent, rank.get()));
        let bought = self.purchases(hero).map(|(_, talent, rank)| (talent, rank));
        let mut ranks: Vec<(Talent, i64)> = Vec::new();
        let mut places = HashMap::new();
        for (talent, rank) in brought.chain(bought) {
            let place = *places.entry(talent.identity()).or_insert(ranks.len());
            match ranks.get_mut(place) {
                Some((_, highest)) => *highest = rank.max(*highest),
                None => ranks.push((talent.clone(), rank)),
            }
        }
        ranks
    }

    pub fn rank(&self, hero: HeroId, talent: &Talent) -> i64 {
        rank_among(&self.ranks(hero), talent)
    }

    /// The rank that a hero had before any purchase.
    pub fn opening_rank(&self, hero: HeroId, talent: &Talent) -> i64 {
        rank_among(self.hero(hero).map_or(&[], |hero| &hero.ranks), talent)
    }

    /// Everything that a hero with this balance could raise in the games now played.
    pub fn next_ranks(&self, hero: HeroId, balance: Points) -> Vec<NextRank> {
        let options = &self.open().options;
        let ranks = self.ranks(hero);
        let learnt = ranks
            .iter()
            .filter(|(talent, _)| options.games.how() && matches!(talent, Talent::How(_)))
            .cloned();
        let abilities = Ability::all().filter(|_| options.games.one_ring()).map(Talent::OneRing);
        let abilities = abilities.map(|talent| (talent.clone(), rank_among(&ranks, &talent)));
        let offer = |(talent, rank): (Talent, i64)| {
            let price = talent.price(rank + 1, options.step_cost);
            NextRank {
                talent,
                rank,
                price,
                shortfall: price.map_or(0, |price| price.shortfall(balance)),
            }
        };
        learnt.chain(abilities).map(offer).collect()
    }
}

fn rank_among<R: Copy + Into<i64>>(ranks: &[(Talent, R)], talent: &Talent) -> i64 {
    let known = ranks.iter().find(|(known, _)| known.is(talent));
    known.map_or(talent.lowest_rank(), |&(_, rank)| rank.into())
}
