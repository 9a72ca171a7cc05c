//! What a hero could buy next.

use crate::campaign::{Books, HeroId, Talent};
use crate::rules::Price;
use crate::rules::one_ring::Ability;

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

impl Books {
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
