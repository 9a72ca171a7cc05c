//! What a hero could buy next.

use crate::campaign::{Books, HeroId, Talent};
use crate::rules::Price;
use crate::rules::one_ring::Ability;
use crate::text::Name;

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

impl NextRank {
    /// Whether it stands for a HOW skill or spell that the hero has yet to name.
    pub fn is_new_skill(&self) -> bool {
        matches!(self.talent, Talent::How(_)) && self.rank == 0
    }
}

impl Books {
    /// Everything that a hero could raise in the games now played: a new HOW skill, those that they
    /// have, and then the One Ring sheet.
    pub fn next_ranks(&self, hero: HeroId) -> Vec<NextRank> {
        let options = &self.campaign().open().options;
        let (ranks, balance) = (self.ledger().ranks(hero), self.ledger().account(hero).balance());
        let learnt =
            ranks.iter().filter(|(talent, rank)| matches!(talent, Talent::How(_)) && *rank > 0);
        let skills =
            [(Talent::How(Name::truncated("New skill")), 0)].into_iter().chain(learnt.cloned());
        let abilities =
            Ability::all().map(Talent::OneRing).map(|one| (one.clone(), ranks.of(&one)));
        let next_rank = |(talent, rank): (Talent, i64)| {
            let price = talent.price(rank + 1, options.step_cost);
            let shortfall = price.map_or(0, |price| price.shortfall(balance));
            NextRank { talent, rank, price, shortfall }
        };
        let played =
            skills.chain(abilities).filter(|(talent, _)| options.games.uses(talent.currency()));
        played.map(next_rank).collect()
    }
}
