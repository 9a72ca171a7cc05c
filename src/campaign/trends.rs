//! Figures over many sessions, for the charts.

use strum::VariantArray;

use super::{Campaign, Editor, HeroId};
use crate::rules::Points;
use crate::rules::one_ring::{BOOK_AWARD, Cell, Deed};

/// How the fellowship's award has gone over the ended sessions.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Trends {
    /// The award of each ended session.
    pub awards: Vec<Points>,
    /// The awards of the sessions that played The One Ring, and what the book would have given.
    pub total: Points,
    pub book_total: Points,
    /// The ended sessions that used the checklists.
    pub checklist_sessions: usize,
    /// Every box and deed with the number of those sessions that missed it, most missed first.
    pub missed: Vec<(Missed, usize)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Missed {
    Box(Cell),
    Deed(Deed),
}

impl Trends {
    pub fn of(campaign: &Campaign) -> Self {
        let deeds = Deed::VARIANTS.iter().copied().map(Missed::Deed);
        let mut trends = Self {
            awards: Vec::new(),
            total: Points::default(),
            book_total: Points::default(),
            checklist_sessions: 0,
            missed: Cell::all().map(Missed::Box).chain(deeds).map(|item| (item, 0)).collect(),
        };
        for session in &campaign.sessions()[..campaign.open_index()] {
            let score = session.score();
            let award = score.award();
            trends.awards.push(award);
            if session.options.games.one_ring() {
                trends.total = trends.total + award;
                trends.book_total = trends.book_total + BOOK_AWARD;
            }
            if session.options.checklists() {
                trends.checklist_sessions += 1;
                for (item, misses) in &mut trends.missed {
                    *misses += usize::from(match *item {
                        Missed::Box(cell) => !score.grid.is_ticked(cell),
                        Missed::Deed(deed) => !score.deeds.contains(deed),
                    });
                }
            }
        }
        trends.missed.sort_by_key(|&(_, misses)| std::cmp::Reverse(misses));
        trends
    }
}

impl Editor {
    /// What a hero earned over a run of sessions. Marks count when they are made, not when they
    /// are cashed, and opening points do not count.
    pub fn earned(&self, hero: HeroId, sessions: std::ops::Range<usize>) -> Points {
        let so_far = |index| {
            let account = self.ledger_before(index).account(hero);
            account.earned + Points::new(0, 0, account.card_value())
        };
        so_far(sessions.end) - so_far(sessions.start)
    }
}
