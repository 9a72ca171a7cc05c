use super::{Account, Campaign, Card, HeroId, Ledger, Source};
use crate::rules::{Currency, Points};

/// What a session gives a hero, or would give if it ended now.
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

    /// Every hero's share. `ledger` holds the accounts as the session opened.
    pub(super) fn all(mut ledger: Ledger, campaign: &Campaign, index: usize) -> Vec<Self> {
        let session = &campaign.sessions()[index];
        let (present, cards) = (session.present(), Card::all(session));
        let blank = |hero| Share {
            hero,
            present: present.contains(&hero),
            award: Points::default(),
            spent: Points::default(),
            after: Account::default(),
            reasons: cards.get(&hero).map(Card::reasons).unwrap_or_default(),
        };
        let mut shares: Vec<Share> = session.roster().into_iter().map(blank).collect();
        ledger.post(index, session, true, &mut |line| {
            let cashed = matches!(line.source, Source::Cashed(_));
            // A retired hero's card is cashed with the rest, so they can have a share off the roster.
            if cashed && !shares.iter().any(|share| share.hero == line.hero) {
                shares.push(blank(line.hero));
            }
            let Some(share) = shares.iter_mut().find(|share| share.hero == line.hero) else {
                return;
            };
            if line.source == Source::Award || line.currency == Currency::XP {
                let side = if line.amount > 0 { &mut share.award } else { &mut share.spent };
                side[line.currency] += line.amount.abs();
            }
            share.reasons.extend(cashed.then(|| line.reason(campaign)));
        });
        shares.iter_mut().for_each(|share| share.after = ledger.account(share.hero));
        shares
    }
}
