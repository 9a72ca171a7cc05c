//! The rules for buying a rank.

use itertools::Itertools;

use super::Transaction;
use crate::campaign::{EditError, HeroId, Ledger, Talent};

impl Transaction<'_> {
    /// Every purchase, by whatever route, passes through here.
    pub(super) fn check_purchase(
        &self,
        index: usize,
        hero: HeroId,
        talent: &Talent,
        rank: i64,
    ) -> Result<(), EditError> {
        let campaign = &*self.campaign;
        self.forbid_purchases(hero, talent, |session, _| session > index)?;
        let next = campaign.ranks(hero).of(talent) + 1;
        let price =
            talent.price(rank, self.session(index).options.step_cost).filter(|_| rank == next);
        let price = price.ok_or_else(|| EditError::NotNextRank {
            hero: self.name(hero),
            next: talent.at(next),
        })?;

        // A purchase put into the past must have been affordable then, and must leave no debt now.
        let then_and_now = [index + 1, campaign.sessions.len()].into_iter().dedup();
        let balances =
            then_and_now.map(|count| Ledger::after(campaign, count).account(hero).balance());
        let shortfall = balances.map(|balance| price.shortfall(balance)).max().unwrap_or(0);
        if shortfall > 0 {
            return Err(EditError::CannotAfford {
                hero: self.name(hero),
                purchase: talent.at(rank),
                price,
                shortfall,
            });
        }

        let same_phase =
            campaign.purchases(hero).find(|&(session, earlier, _)| match (earlier, talent) {
                (Talent::OneRing(earlier), Talent::OneRing(ability)) => {
                    session == index && earlier.shares_limit_with(*ability)
                }
                _ => false,
            });
        match same_phase {
            Some((_, earlier, rank)) if !self.past_limit => {
                Err(EditError::PastPhaseLimit { hero: self.name(hero), earlier: earlier.at(rank) })
            }
            _ => Ok(()),
        }
    }

    /// Keeps a talent's purchases in order: refuses if one, by session and rank, is `in_the_way`.
    pub(super) fn forbid_purchases(
        &self,
        hero: HeroId,
        talent: &Talent,
        in_the_way: impl Fn(usize, i64) -> bool,
    ) -> Result<(), EditError> {
        let purchases = self.campaign.purchases(hero);
        match purchases
            .filter(|&(session, bought, rank)| bought.is(talent) && in_the_way(session, rank))
            .last()
        {
            Some((session, bought, rank)) => Err(EditError::PurchaseInTheWay {
                hero: self.name(hero),
                purchase: bought.at(rank),
                session: self.campaign.number(session),
            }),
            None => Ok(()),
        }
    }
}
