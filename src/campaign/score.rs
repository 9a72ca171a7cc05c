//! What a session's grid and checklists pay, and why.

use itertools::Itertools;

use super::{DeedNumber, Event, HeroId, NumberedList, Options, Session};
use crate::rules::one_ring::{BOOK_AWARD, Grid, Set};
use crate::rules::{Currency, Points};

/// A session's ticks, under its options. Where a method takes a hero, none means the party alone.
#[derive(Debug, Clone)]
pub struct Score<'a> {
    options: &'a Options,
    pub grid: Grid,
    ticks: Vec<(DeedNumber, Option<HeroId>)>,
}

impl Session {
    pub fn score(&self) -> Score<'_> {
        let ticks = self.events().filter_map(|event| match event {
            Event::Deed { number, hero, .. } => Some((*number, *hero)),
            _ => None,
        });
        let grid =
            Grid::of(self.events().filter_map(Event::roll), self.options.great_ticks_success);
        Score { options: &self.options, grid, ticks: ticks.collect() }
    }

    /// What each hero present gets when the session ends, besides what their own lists pay.
    pub fn award(&self) -> Points {
        self.score().award(None)
    }
}

impl Options {
    /// What completing a set of the grid pays.
    pub fn set_points(&self, set: Set) -> i64 {
        match set {
            Set::Row(_) => self.row_points.get(),
            Set::Supported => self.support_points.get(),
        }
    }

    pub fn most_grid_points(&self) -> i64 {
        Set::ALL.into_iter().map(|set| self.set_points(set)).sum()
    }

    /// The most that the party's lists can pay.
    pub fn most_deed_points(&self) -> Points {
        let lists =
            self.lists_in_play().map(|numbered| numbered.list).filter(|list| !list.per_hero);
        lists
            .map(|list| {
                Points::of(list.currency, list.payout().points(list.items.len(), list.items.len()))
            })
            .sum()
    }
}

impl Score<'_> {
    pub fn is_ticked(&self, number: DeedNumber, hero: Option<HeroId>) -> bool {
        self.ticks.contains(&(number, hero))
    }

    /// The deeds of a list that count for a hero.
    pub fn done(&self, list: NumberedList, hero: Option<HeroId>) -> Vec<DeedNumber> {
        let owner = hero.filter(|_| list.list.per_hero);
        list.deeds()
            .map(|deed| deed.number)
            .filter(|&number| self.is_ticked(number, owner))
            .collect()
    }

    pub fn list_points(&self, list: NumberedList, hero: Option<HeroId>) -> i64 {
        list.list.payout().points(self.done(list, hero).len(), list.list.items.len())
    }

    pub fn deed_points(&self, hero: Option<HeroId>) -> Points {
        self.options
            .paying_lists()
            .map(|list| Points::of(list.list.currency, self.list_points(list, hero)))
            .sum()
    }

    fn complete_sets(&self) -> impl Iterator<Item = Set> {
        Set::ALL
            .into_iter()
            .filter(|set| set.cells().into_iter().all(|cell| self.grid.is_ticked(cell)))
    }

    pub fn grid_points(&self) -> i64 {
        self.complete_sets().map(|set| self.options.set_points(set)).sum()
    }

    /// What a hero who was present gets. What was ticked counts even if its game is then turned off.
    pub fn award(&self, hero: Option<HeroId>) -> Points {
        let rolls = if self.options.book_award() {
            BOOK_AWARD
        } else {
            Points::of(Currency::SP, self.grid_points())
        };
        rolls + self.deed_points(hero)
    }

    /// Why the award has what it has of one currency.
    pub fn reason(&self, currency: Currency, hero: Option<HeroId>) -> String {
        if self.options.book_award() && currency != Currency::XP {
            return "The book's flat award".into();
        }
        let rolls = (currency == Currency::SP && self.grid_points() > 0)
            .then(|| format!("Completed {}", self.complete_sets().join(", ")));
        let lists = self.options.paying_lists().filter(|list| list.list.currency == currency);
        let deeds = match lists.flat_map(|list| self.done(list, hero)).collect_vec()[..] {
            [] => None,
            [only] => Some(format!("Deed {only}")),
            ref several => Some(format!("Deeds {}", several.iter().join(", "))),
        };
        rolls.into_iter().chain(deeds).join("; ")
    }
}
