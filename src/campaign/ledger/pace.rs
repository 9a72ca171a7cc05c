//! How fast the heroes earn XP, and what each HOW method makes of their tests.

use strum::VariantArray;

use crate::campaign::{Books, HeroId};
use crate::rules::Currency;
use crate::rules::how::Method;

/// The ended sessions, for each hero who still plays.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Paces {
    pub heroes: Vec<Pace>,
    pub tests: usize,
    /// The passes with no margin, which goal-roll cannot score.
    pub unscored: usize,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pace {
    pub hero: HeroId,
    pub earned: i64,
    pub attended: i64,
    pub xp_to_bonus: i64,
    /// What the hero's tests are worth at today's numbers, in the order of `Method::VARIANTS`.
    pub by_method: [i64; Method::VARIANTS.len()],
}

impl Paces {
    pub fn of(books: &Books) -> Self {
        let (campaign, ended) = (books.campaign(), books.campaign().open_index());
        let options = &campaign.open().options;
        let pace = |hero| {
            let earned = books.earned(hero, 0..ended)[Currency::XP];
            let xp_to_bonus = books.ledger().account(hero).xp_to_bonus(options);
            Pace { hero, earned, attended: 0, xp_to_bonus, by_method: Default::default() }
        };
        let heroes = campaign.open().staying().into_iter().map(pace).collect();
        let mut paces = Self { heroes, ..Self::default() };
        for session in &campaign.sessions()[..ended] {
            let present = session.present();
            for pace in &mut paces.heroes {
                pace.attended += i64::from(present.contains(&pace.hero));
            }
            for (event, test) in session.events().filter_map(|event| Some((event, event.test()?))) {
                paces.tests += 1;
                paces.unscored += usize::from(event.lacks_margin());
                let own = paces.heroes.iter_mut().filter(|pace| event.hero() == Some(pace.hero));
                for (total, &method) in
                    own.flat_map(|pace| &mut pace.by_method).zip(Method::VARIANTS)
                {
                    *total += options.worth(method, test);
                }
            }
        }
        paces
    }
}

impl Pace {
    pub fn per_evening(&self) -> Option<f64> {
        (self.attended > 0).then(|| self.earned as f64 / self.attended as f64)
    }

    /// How many more evenings the next bonus takes; none if there is no pace to go by.
    pub fn evenings_to_go(&self) -> Option<i64> {
        match self.xp_to_bonus {
            0 => Some(0),
            _ if self.earned <= 0 || self.attended == 0 => None,
            short => Some((short * self.attended + self.earned - 1) / self.earned),
        }
    }
}
