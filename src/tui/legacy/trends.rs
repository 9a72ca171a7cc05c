//! Figures over many sessions, for the charts.

use strum::VariantArray;

use crate::campaign::{Editor, HeroId};
use crate::rules::Points;
use crate::rules::one_ring::{BOOK_AWARD, Cell, Deed};

/// The figures behind the charts.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Trends {
    /// The fellowship's award in each ended session.
    pub awards: Vec<Points>,
    /// The awards of the sessions that played The One Ring, and what the book would have given.
    pub total: Points,
    pub book_total: Points,
    /// What each hero had earned by the end of each session, the open one included.
    pub earned: Vec<(HeroId, Vec<Points>)>,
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
    pub fn of(editor: &Editor) -> Self {
        let campaign = editor.campaign();
        let deeds = Deed::VARIANTS.iter().copied().map(Missed::Deed);
        let mut trends = Self {
            awards: Vec::new(),
            total: Points::default(),
            book_total: Points::default(),
            earned: campaign.heroes.iter().map(|hero| (hero.id, Vec::new())).collect(),
            checklist_sessions: 0,
            missed: Cell::all().map(Missed::Box).chain(deeds).map(|item| (item, 0)).collect(),
        };

        for (index, session) in campaign.sessions().iter().enumerate() {
            let ledger = editor.ledger_before(index + 1);
            for (hero, series) in &mut trends.earned {
                series.push(ledger.account(*hero).earned);
            }
            if session.ended.is_none() {
                continue;
            }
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
