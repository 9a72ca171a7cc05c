//! How the fellowship's award has gone over the ended sessions.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::campaign::Campaign;
use crate::rules::Points;
use crate::rules::one_ring::{BOOK_AWARD, Category, Cell};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Trends {
    /// The awards of the sessions that played The One Ring, and what the book would have given.
    pub total: Points,
    pub book_total: Points,
    /// Every box and every deed of the party's lists, most often missed first.
    pub missed: Vec<Missed>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Missed {
    /// A deed is known by its wording, since its number changes with the lists.
    pub label: String,
    /// None for a deed.
    pub row: Option<Category>,
    pub misses: usize,
    /// The ended sessions in which it could have been ticked.
    pub chances: usize,
}

impl Trends {
    pub fn of(campaign: &Campaign) -> Self {
        let unseen = |label, row| Missed { label, row, misses: 0, chances: 0 };
        let boxes = Cell::all().map(|cell| unseen(cell.to_string(), Some(cell.category)));
        let mut trends = Self { missed: boxes.collect(), ..Self::default() };
        let mut places = HashMap::new();
        for session in &campaign.sessions()[..campaign.open_index()] {
            let (options, award) = (&session.options, session.award(None));
            if options.games.one_ring() {
                trends.total = trends.total + award.total();
                trends.book_total = trends.book_total + BOOK_AWARD;
            }
            for (cell, missed) in Cell::all().zip(&mut trends.missed).filter(|_| options.has_grid())
            {
                missed.count(award.grid.is_ticked(cell));
            }
            for deed in options.deeds_in_play().filter(|deed| !deed.list.per_hero) {
                let place = *places.entry(deed.wording).or_insert_with(|| {
                    trends.missed.push(unseen(deed.wording.into(), None));
                    trends.missed.len() - 1
                });
                trends.missed[place].count(session.is_ticked(deed.number, None));
            }
        }
        trends.missed.sort_by_key(|missed| Reverse(missed.misses));
        trends
    }
}

impl Missed {
    fn count(&mut self, ticked: bool) {
        self.chances += 1;
        self.misses += usize::from(!ticked);
    }
}
