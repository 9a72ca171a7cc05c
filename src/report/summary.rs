//! What one session did for each hero.

use crate::campaign::{Account, Books, HeroId, Source};
use crate::report::Card;
use crate::rules::{Currency, Points};

/// What a session gives a hero, or would give if it ended now.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HeroSummary {
    pub hero: HeroId,
    pub present: bool,
    pub died: bool,
    /// The fellowship's SP and AP, and all the XP that the session brought.
    pub award: Points,
    /// What was spent meanwhile. Grants of SP and AP count in `before`.
    pub spent: Points,
    pub after: Account,
    /// Where the XP and the marks came from.
    pub reasons: Vec<String>,
}

impl HeroSummary {
    pub fn before(&self) -> Points {
        self.after.balance() - self.award + self.spent
    }

    pub fn all(books: &Books, index: usize) -> Vec<Self> {
        let (mut ledger, campaign) = (books.ledger_before(index).clone(), books.campaign());
        let session = &campaign.sessions()[index];
        let (present, cards) = (session.present(), Card::all(session));

        let dead = session.attendance().dead;
        let blank = |hero| HeroSummary {
            hero,
            present: present.contains(&hero),
            died: dead.contains(&hero),
            award: Points::default(),
            spent: Points::default(),
            after: Account::default(),
            reasons: cards.get(&hero).map(Card::reasons).unwrap_or_default(),
        };
        let mut summaries: Vec<HeroSummary> = session.roster().into_iter().map(blank).collect();
        ledger.post(index, session, true, &mut |line| {
            let cashed = matches!(line.source, Source::Cashed(_));
            // A hero who has retired or is away gets a summary if their card is cashed.
            if cashed && !summaries.iter().any(|summary| summary.hero == line.hero) {
                summaries.push(blank(line.hero));
            }
            let Some(summary) = summaries.iter_mut().find(|summary| summary.hero == line.hero)
            else {
                return;
            };
            if line.source == Source::Award || line.currency == Currency::XP || line.amount < 0 {
                let side = if line.amount > 0 { &mut summary.award } else { &mut summary.spent };
                side[line.currency] += line.amount.abs();
            }
            let paid_xp = line.source == Source::Award && line.currency == Currency::XP;
            summary.reasons.extend((cashed || paid_xp).then(|| line.reason(campaign)));
        });
        summaries.iter_mut().for_each(|summary| summary.after = ledger.account(summary.hero));
        summaries
    }
}
