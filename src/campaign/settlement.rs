use super::{Account, Campaign, Card, HeroId, Ledger, Source};
use crate::rules::{Currency, Points};

/// What a session gives each hero, or would give if it ended now.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Settlement {
    pub shares: Vec<Share>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Share {
    pub hero: HeroId,
    pub present: bool,
    /// The fellowship's SP and AP, and all the XP that the session brought.
    pub award: Points,
    /// The XP that was spent meanwhile. SP and AP come only at the end, so they need no such figure.
    pub spent: Points,
    pub after: Account,
    /// Where the XP and the marks came from.
    pub reasons: Vec<String>,
}

impl Share {
    pub fn before(&self) -> Points {
        self.after.left() - self.award + self.spent
    }
}

impl Settlement {
    pub fn of(campaign: &Campaign, index: usize) -> Self {
        Self::starting_from(Ledger::after(campaign, index), campaign, index)
    }

    /// `ledger` holds the accounts as the session opened.
    pub(super) fn starting_from(mut ledger: Ledger, campaign: &Campaign, index: usize) -> Self {
        let session = &campaign.sessions()[index];
        let mut lines = Vec::new();
        ledger.post(index, session, true, &mut |line| lines.push(line));

        // A retired hero's card is cashed with the rest, so they can have a share off the roster.
        let mut heroes = session.roster();
        for line in &lines {
            if !heroes.contains(&line.hero) && matches!(line.source, Source::Cashed(_)) {
                heroes.push(line.hero);
            }
        }
        let present = session.present();
        let share = |hero| {
            let (mut award, mut spent) = (Points::default(), Points::default());
            let mut reasons = Card::of(session, hero).reasons();
            for line in lines.iter().filter(|line| line.hero == hero) {
                if line.source == Source::Award || line.currency == Currency::XP {
                    let side = if line.amount > 0 { &mut award } else { &mut spent };
                    side[line.currency] += line.amount.abs();
                }
                if let Source::Cashed(_) = line.source {
                    reasons.push(line.reason(campaign));
                }
            }
            Share {
                hero,
                present: present.contains(&hero),
                award,
                spent,
                after: ledger.account(hero),
                reasons,
            }
        };
        Self { shares: heroes.into_iter().map(share).collect() }
    }
}
