//! What a session's grid and checklists pay, and why.

use itertools::Itertools;

use super::one_ring::{BOOK_AWARD, Grid, Progress, Roll, Set};
use super::{Checklist, Currency, Deed, DeedNumber, Options, Points};

/// What a hero who was present receives when a session ends, item by item.
#[derive(Debug, Clone)]
pub struct Award<'a> {
    pub grid: Grid,
    /// The three rows, and Supported.
    pub sets: [SetAward; 4],
    pub lists: Vec<ListAward<'a>>,
    /// The book's flat award stands in for the sets, and for the SP and AP lists.
    pub is_flat: bool,
}

#[derive(Debug, Clone)]
pub struct SetAward {
    pub progress: Progress,
    /// The SP that it pays, and what it pays once complete.
    pub points: i64,
    pub most: i64,
}

#[derive(Debug, Clone)]
pub struct ListAward<'a> {
    pub list: &'a Checklist,
    pub deeds: Vec<Deed<'a>>,
    pub done: Vec<DeedNumber>,
    /// What it pays, in the list's currency.
    pub points: i64,
}

impl<'a> Award<'a> {
    /// The only place where rolls and deeds become points. `deeds` are the party's ticks and the
    /// hero's own. What was ticked counts even if its game is then turned off.
    pub fn of(
        options: &'a Options,
        rolls: impl IntoIterator<Item = Roll>,
        deeds: &[DeedNumber],
    ) -> Self {
        let grid = Grid::of(rolls, options.great_ticks_success);
        let sets = Set::ALL.map(|set| {
            let (progress, most) = (grid.progress(set), options.set_points(set));
            SetAward { points: if progress.is_complete() { most } else { 0 }, progress, most }
        });
        let (mut numbered, mut lists) = (options.deeds(), Vec::new());
        for list in &options.checklists {
            let own = numbered.by_ref().take(list.items.len()).collect_vec();
            let done = own
                .iter()
                .map(|deed| deed.number)
                .filter(|number| deeds.contains(number))
                .collect_vec();
            lists.push(ListAward { list, deeds: own, points: list.pays(done.len()), done });
        }
        lists.retain(|one| one.list.currency == Currency::XP || !options.book_award());
        Self { grid, sets, lists, is_flat: options.book_award() }
    }

    pub fn total(&self) -> Points {
        let rolls =
            if self.is_flat { BOOK_AWARD } else { Points::of(Currency::SP, self.grid_points()) };
        rolls + self.deed_points()
    }

    pub fn grid_points(&self) -> i64 {
        self.sets.iter().map(|set| set.points).sum()
    }

    pub fn most_grid_points(&self) -> i64 {
        self.sets.iter().map(|set| set.most).sum()
    }

    pub fn deed_points(&self) -> Points {
        self.lists.iter().map(|one| Points::of(one.list.currency, one.points)).sum()
    }

    /// The most that the party's lists can pay.
    pub fn most_deed_points(&self) -> Points {
        let shared = self.lists.iter().filter(|one| !one.list.per_hero);
        shared.map(|one| Points::of(one.list.currency, one.list.pays(one.deeds.len()))).sum()
    }

    /// The list that has a deed.
    pub fn list_with(&self, number: DeedNumber) -> Option<&ListAward<'a>> {
        self.lists.iter().find(|one| one.deeds.iter().any(|deed| deed.number == number))
    }

    /// Why the award has what it has of one currency, with the deeds by number.
    pub fn reason(&self, currency: Currency) -> String {
        self.explain(currency, |lists| {
            match lists.iter().flat_map(|one| &one.done).collect_vec()[..] {
                [only] => format!("Deed {only}"),
                ref several => format!("Deeds {}", several.iter().join(", ")),
            }
        })
    }

    /// The same, with the deeds by their lists: "Generosity, 2 of 3".
    pub fn reason_in_words(&self, currency: Currency) -> String {
        let words = |one: &&ListAward| {
            format!("{}, {} of {}", one.list.title, one.done.len(), one.list.items.len())
        };
        self.explain(currency, |lists| lists.iter().map(words).join("; "))
    }

    /// "Completed Heart, Wits", if any set is complete.
    pub fn completed(&self) -> Option<String> {
        let complete = self.sets.iter().filter(|set| set.progress.is_complete());
        let names = complete.map(|set| set.progress.set).join(", ");
        (!names.is_empty()).then(|| format!("Completed {names}"))
    }

    fn explain(&self, currency: Currency, deeds: impl Fn(&[&ListAward]) -> String) -> String {
        if self.is_flat && currency != Currency::XP {
            return "The book's flat award".into();
        }
        let rolls = self.completed().filter(|_| currency == Currency::SP && self.grid_points() > 0);
        let lists = self
            .lists
            .iter()
            .filter(|one| one.list.currency == currency && !one.done.is_empty())
            .collect_vec();
        rolls.into_iter().chain((!lists.is_empty()).then(|| deeds(&lists))).join("; ")
    }
}
