//! How fast the heroes earn, and what each HOW method makes of their tests.

use std::collections::BTreeMap;

use strum::VariantArray;

use crate::campaign::{Books, Campaign, HeroId, NextRank};
use crate::rules::how::{Method, Test, three_dice};
use crate::rules::{Currency, Options};

/// What a hero earned of one currency in the ended sessions.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pace {
    pub hero: HeroId,
    pub currency: Currency,
    pub earned: i64,
    pub attended: i64,
    /// The cheapest rank that the currency buys. Marks on the card count towards it.
    pub next: Option<NextRank>,
}

impl Pace {
    /// The pace of each active hero, in each currency that is played.
    pub fn all(books: &Books) -> Vec<Self> {
        let (campaign, ended) = (books.campaign(), books.campaign().open_index());
        let mut attended = BTreeMap::<HeroId, i64>::new();
        for hero in campaign.sessions()[..ended].iter().flat_map(|session| session.present()) {
            *attended.entry(hero).or_default() += 1;
        }
        let mut paces = Vec::new();
        for hero in campaign.open().staying() {
            let ranks: Vec<_> =
                books.next_ranks(hero).into_iter().chain(books.new_skill(hero)).collect();
            let on_card = campaign.open().options.cash(books.ledger().account(hero).marks);
            for &currency in campaign.games().currencies() {
                let priced = ranks
                    .iter()
                    .filter(|next| next.price.is_some_and(|price| price.currency == currency));
                let mut next =
                    priced.min_by_key(|next| next.price.map(|price| price.amount)).cloned();
                if let Some(next) = next.as_mut().filter(|_| currency == Currency::XP) {
                    next.shortfall = (next.shortfall - on_card).max(0);
                }
                paces.push(Self {
                    hero,
                    currency,
                    earned: books.earned(hero, 0..ended)[currency],
                    attended: attended.get(&hero).copied().unwrap_or(0),
                    next,
                });
            }
        }
        paces
    }

    pub fn per_evening(&self) -> Option<f64> {
        (self.attended > 0).then(|| self.earned as f64 / self.attended as f64)
    }

    /// How many more evenings the next rank takes; none if there is no pace to go by.
    pub fn evenings_to_go(&self) -> Option<i64> {
        match self.next.as_ref()?.shortfall {
            0 => Some(0),
            short => (self.earned > 0 && self.attended > 0)
                .then(|| (short * self.attended + self.earned - 1) / self.earned),
        }
    }
}

/// The tests of the ended sessions, scored by every method at the open session's numbers.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct MethodComparison {
    /// Each hero's XP, in the order of `Method::VARIANTS`.
    pub heroes: BTreeMap<HeroId, [i64; Method::VARIANTS.len()]>,
    pub tests: usize,
    /// The passes with no margin, which goal-roll cannot score.
    pub unscored: usize,
}

impl MethodComparison {
    pub fn of(campaign: &Campaign) -> Self {
        let (mut comparison, options) = (Self::default(), &campaign.open().options);
        let ended = &campaign.sessions()[..campaign.open_index()];
        for event in ended.iter().flat_map(|session| session.events()) {
            let Some((hero, test)) = event.hero().zip(event.test()) else { continue };
            comparison.tests += 1;
            comparison.unscored += usize::from(event.lacks_margin());
            let totals = comparison.heroes.entry(hero).or_default();
            for (total, &method) in totals.iter_mut().zip(Method::VARIANTS) {
                *total += options.worth(method, test);
            }
        }
        comparison
    }
}

impl Options {
    /// A test's XP under a method, once any marks are cashed.
    fn worth(&self, method: Method, test: Test) -> i64 {
        let earning = method.score_with(test, self.xp_per_die.get());
        earning.xp() + self.cash(earning.marks())
    }

    /// What a test on three dice is worth on average.
    pub fn average_worth(&self, method: Method, goal: i64) -> f64 {
        let worths: Vec<_> = three_dice(goal).map(|test| self.worth(method, test)).collect();
        worths.iter().sum::<i64>() as f64 / worths.len().max(1) as f64
    }
}
