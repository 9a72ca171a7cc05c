//! Figures over many sessions, for the charts.

use std::collections::BTreeMap;

use crate::campaign::Campaign;
use crate::rules::one_ring::{BOOK_AWARD, Cell};
use crate::rules::{Currency, Points};

/// How the fellowship's award has gone over the ended sessions.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Trends {
    /// The award of each ended session.
    pub awards: Vec<Points>,
    /// The awards of the sessions that played The One Ring, and what the book would have given.
    pub total: Points,
    pub book_total: Points,
    /// Every box and every deed of the party's lists, most often missed first.
    pub missed: Vec<Missed>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Missed {
    pub item: Item,
    pub misses: usize,
    /// The ended sessions in which it could have been ticked.
    pub chances: usize,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Item {
    Box(Cell),
    /// A deed is known by its wording, since its number changes with the lists.
    Deed(String, Currency),
}

impl Trends {
    pub fn of(campaign: &Campaign) -> Self {
        let mut trends = Self {
            awards: Vec::new(),
            total: Points::default(),
            book_total: Points::default(),
            missed: Vec::new(),
        };
        let unseen = |item| Missed { item, misses: 0, chances: 0 };
        let mut boxes: Vec<_> = Cell::all().map(|cell| (cell, unseen(Item::Box(cell)))).collect();
        let (mut deeds, mut places) = (Vec::new(), BTreeMap::new());
        for session in &campaign.sessions()[..campaign.open_index()] {
            let (options, score) = (&session.options, session.award(None));
            let award = score.total();
            trends.awards.push(award);
            if options.games.one_ring() {
                trends.total = trends.total + award;
                trends.book_total = trends.book_total + BOOK_AWARD;
            }
            for (cell, missed) in boxes.iter_mut().filter(|_| options.has_grid()) {
                missed.count(score.grid.is_ticked(*cell));
            }
            for deed in options.deeds_in_play().filter(|deed| !deed.list.per_hero) {
                let place = *places.entry(deed.wording).or_insert_with(|| {
                    deeds.push(unseen(Item::Deed(deed.wording.into(), deed.list.currency)));
                    deeds.len() - 1
                });
                deeds[place].count(session.is_ticked(deed.number, None));
            }
        }
        trends.missed = boxes.into_iter().map(|(_, missed)| missed).chain(deeds).collect();
        trends.missed.sort_by_key(|missed| std::cmp::Reverse(missed.misses));
        trends
    }
}

impl Missed {
    fn count(&mut self, ticked: bool) {
        self.chances += 1;
        self.misses += usize::from(!ticked);
    }
}
