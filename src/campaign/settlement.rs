use super::{Account, Campaign, Card, HeroId, Ledger, Line, Source};
use crate::rules::{Currency, Points};

/// What a session gives each hero, or would give if it ended now.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Settlement<'a> {
    pub shares: Vec<Share>,
    /// Every gain and cost of the session.
    pub lines: Vec<Line<'a>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Share {
    pub hero: HeroId,
    pub present: bool,
    /// The fellowship's SP and AP, and all the XP that the session brought.
    pub award: Points,
    pub after: Account,
    /// Where the XP and the marks came from.
    pub reasons: Vec<String>,
}

impl Share {
    /// The balance without the award: what was spent during the session is already off it.
    pub fn before(&self) -> Points {
        self.after.left() - self.award
    }
}

impl<'a> Settlement<'a> {
    pub fn of(campaign: &'a Campaign, index: usize) -> Self {
        Self::starting_from(Ledger::after(campaign, index), campaign, index)
    }

    /// `ledger` holds the accounts as the session opened.
    pub(super) fn starting_from(mut ledger: Ledger, campaign: &'a Campaign, index: usize) -> Self {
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
            let mut award = Points::default();
            let mut reasons = Card::of(session, hero).reasons();
            for line in lines.iter().filter(|line| line.hero == hero && line.amount > 0) {
                if line.source == Source::Award || line.currency == Currency::XP {
                    award[line.currency] += line.amount;
                }
                if let Source::Cashed(_) = line.source {
                    reasons.push(line.reason(campaign));
                }
            }
            Share {
                hero,
                present: present.contains(&hero),
                award,
                after: ledger.account(hero),
                reasons,
            }
        };
        Self { shares: heroes.into_iter().map(share).collect(), lines }
    }
}
