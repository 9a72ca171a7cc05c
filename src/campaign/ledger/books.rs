//! A campaign with its balances, session by session.

use std::sync::Arc;

use crate::campaign::{Campaign, HeroId, Ledger, LedgerLine};
use crate::rules::Points;

/// An edit replays only from the session that it touches, so it takes no longer in a long campaign.
#[derive(Debug, Clone)]
pub struct Books {
    pub(in crate::campaign) campaign: Campaign,
    /// The accounts as each session began.
    session_starts: Vec<Arc<Ledger>>,
    ledger: Ledger,
}

impl Books {
    pub fn new(campaign: Campaign) -> Self {
        let mut books = Self { campaign, session_starts: Vec::new(), ledger: Ledger::default() };
        books.replay(0);
        books
    }

    /// Takes another version of the campaign, and returns the accounts as they were.
    pub(in crate::campaign) fn replace(&mut self, campaign: Campaign) -> Ledger {
        let pairs = self.campaign.sessions().iter().zip(campaign.sessions());
        let shared = pairs.take_while(|(one, other)| Arc::ptr_eq(one, other)).count();
        let intact = if self.campaign.heroes == campaign.heroes { shared + 1 } else { 0 };
        self.campaign = campaign;
        self.replay(intact)
    }

    pub fn campaign(&self) -> &Campaign {
        &self.campaign
    }

    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// The accounts as a session began; past the last, as they stand now.
    pub fn ledger_before(&self, index: usize) -> &Ledger {
        self.session_starts.get(index).map_or(&self.ledger, Arc::as_ref)
    }

    pub fn history_len(&self, hero: HeroId) -> usize {
        self.ledger.account(hero).line_count(self.campaign.games())
    }

    /// A hero's gains and costs in the games that are played, newest first, less the `skip` newest.
    /// Only the sessions that are read are replayed.
    pub fn history(&self, hero: HeroId, skip: usize) -> impl Iterator<Item = LedgerLine<'_>> {
        let games = self.campaign.games();
        let count = |ledger: &Ledger| ledger.account(hero).line_count(games);
        let wanted = count(&self.ledger).saturating_sub(skip);
        let end = self.session_starts.partition_point(|start| count(start) < wanted);
        let sessions = self.campaign.sessions()[..end].iter().enumerate().rev().flat_map(
            |(index, session)| {
                let (mut ledger, mut lines) = (self.ledger_before(index).clone(), Vec::new());
                ledger.post(index, session, &mut |line| lines.push(line));
                lines.into_iter().rev()
            },
        );
        let mut opening = Vec::new();
        Ledger::opening(&self.campaign, &mut |line| opening.push(line));
        let lines = sessions.chain(opening.into_iter().rev());
        lines
            .filter(move |line| line.hero == hero && games.uses(line.currency))
            .skip(count(self.ledger_before(end)) - wanted)
    }

    /// Books every session after the first `intact` starts, and returns the accounts as they were.
    fn replay(&mut self, intact: usize) -> Ledger {
        self.session_starts.truncate(intact.min(self.campaign.sessions().len()));
        let known = self.session_starts.pop().map(Arc::unwrap_or_clone);
        let mut ledger = known.unwrap_or_else(|| Ledger::opening(&self.campaign, &mut |_| ()));
        for (index, session) in
            self.campaign.sessions().iter().enumerate().skip(self.session_starts.len())
        {
            self.session_starts.push(Arc::new(ledger.clone()));
            ledger.post(index, session, &mut |_| ());
        }
        std::mem::replace(&mut self.ledger, ledger)
    }

    /// What all the heroes earned in one session.
    pub fn earned_by_all(&self, index: usize) -> Points {
        self.campaign.heroes.iter().map(|hero| self.earned(hero.id, index..index + 1)).sum()
    }

    /// What a hero earned over a run of sessions. Marks count when they are made, not when they
    /// are cashed, and opening points do not count.
    pub fn earned(&self, hero: HeroId, sessions: std::ops::Range<usize>) -> Points {
        let so_far = |index: usize| {
            // Marks are valued at the rate of the session that they are waiting in.
            let session = &self.campaign().sessions()[index.saturating_sub(1)];
            self.ledger_before(index).account(hero).earned_with_card(&session.options)
        };
        so_far(sessions.end) - so_far(sessions.start)
    }
}
