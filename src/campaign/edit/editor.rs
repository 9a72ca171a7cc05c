//! Applies edits to a campaign, with undo and up-to-date balances.

use crate::campaign::edit::patch::{Patch, Splice};
use crate::campaign::{
    Applied, BalanceChange, Books, Campaign, Change, Edit, EditError, Event, Gap, Ledger, Moment,
    Occasion,
};
use crate::rules::Points;
use crate::text::Reason;

/// A campaign that is being edited, with its balances and its undo history.
#[derive(Debug, Clone)]
pub struct Editor {
    books: Books,
    undo: Vec<UndoEntry>,
    redo: Vec<UndoEntry>,
    revision: u64,
    /// Gaps that began up to this moment are ones that the GM has accepted.
    accepted_gap: Option<Moment>,
}

/// One edit, as the patches that reverse it.
#[derive(Debug, Clone)]
struct UndoEntry {
    change: Change,
    patches: Box<[Patch]>,
}

/// An editor is its books, and their history.
impl std::ops::Deref for Editor {
    type Target = Books;

    fn deref(&self) -> &Books {
        &self.books
    }
}

impl Editor {
    pub fn new(campaign: Campaign) -> Self {
        Self::with(Books::new(campaign), None)
    }

    fn with(books: Books, accepted_gap: Option<Moment>) -> Self {
        Self { books, undo: Vec::new(), redo: Vec::new(), revision: 0, accepted_gap }
    }

    /// Goes up with every change, so that a caller knows when to save.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Starts afresh with another version of the campaign.
    pub fn reload(&mut self, campaign: Campaign) {
        *self = Self { revision: self.revision + 1, ..Self::new(campaign) };
    }

    /// A long pause in the open session that the GM has neither split nor accepted.
    pub fn gap(&self, now: Moment) -> Option<Gap> {
        self.books.campaign.gap(now, self.accepted_gap)
    }

    /// Counts the play on both sides of a gap as one session.
    pub fn accept_gap(&mut self, gap: Gap) {
        self.accepted_gap = Some(gap.since);
    }

    /// Makes an edit whole, or not at all.
    pub fn apply(
        &mut self,
        edit: Edit,
        occasion: impl Into<Occasion>,
    ) -> Result<Applied, EditError> {
        let occasion = occasion.into();
        let (edit, gap) = (self.with_stories(edit), self.gap(occasion.now));
        let (change, patches) =
            edit.apply(&mut self.books.campaign, &self.books.session_starts, occasion, gap)?;
        Ok(self.record(UndoEntry { change, patches: patches.into() }))
    }

    /// A deed that is ticked again gets back the stories that went with its tick.
    fn with_stories(&self, edit: Edit) -> Edit {
        let deed @ (session, number, hero) = match &edit {
            &Edit::ToggleDeed { session, number, hero } => (session, number, hero),
            Edit::Record { session, event: Event::Deed { number, hero, what } }
                if what.is_empty() =>
            {
                (*session, *number, *hero)
            }
            _ => return edit,
        };
        // New options may have given the number to another deed.
        let changes = self.undo.iter().rev().map(|entry| &entry.change);
        let lost = changes
            .take_while(|change| !matches!(change, Change::OptionsSet { .. }))
            .find_map(|change| match change {
                Change::DeedSet { session, number, hero, stories, .. }
                    if (*session, *number, *hero) == deed =>
                {
                    Some(stories)
                }
                _ => None,
            });
        let is_ticked = self.books.campaign.sessions()[session].is_ticked(number, hero);
        let told = lost.into_iter().flatten().filter(|what| !is_ticked && !what.is_empty());
        let record = |what: &Reason| Edit::Record {
            session,
            event: Event::Deed { number, hero, what: what.clone() },
        };
        Some(told.map(record).collect::<Vec<_>>())
            .filter(|edits| !edits.is_empty())
            .map_or(edit, Edit::together)
    }

    /// Puts another version in the campaign's place, as one step that can be undone.
    pub fn replace(&mut self, campaign: Campaign, change: Change) -> Applied {
        let Campaign { name, first_session, heroes, founders, sessions, removals } = campaign;
        let patches = [
            Patch::NameAndNumbering(name, first_session),
            Patch::Heroes(Splice(0..self.books.campaign.heroes.len(), heroes)),
            Patch::Founders(founders),
            Patch::Removals(removals),
            Patch::Sessions(Splice(0..self.books.campaign.sessions.len(), sessions)),
        ];
        let patches = patches.map(|patch| patch.apply(&mut self.books.campaign)).into();
        self.record(UndoEntry { change, patches })
    }

    fn record(&mut self, entry: UndoEntry) -> Applied {
        let applied = self.rebalance(&entry);
        self.undo.push(entry);
        self.redo.clear();
        applied
    }

    /// What an edit would do, and the editor as it would then be, without its history.
    pub fn preview(&self, edit: Edit, occasion: Occasion) -> Result<(Applied, Self), EditError> {
        let mut copy = Self::with(self.books.clone(), self.accepted_gap);
        Ok((copy.apply(edit, occasion)?, copy))
    }

    pub fn undo(&mut self) -> Option<Applied> {
        let entry = self.undo.pop()?;
        let (entry, applied) = self.reverse(entry);
        self.redo.push(entry);
        Some(applied)
    }

    pub fn redo(&mut self) -> Option<Applied> {
        let entry = self.redo.pop()?;
        let (entry, applied) = self.reverse(entry);
        self.undo.push(entry);
        Some(applied)
    }

    fn reverse(&mut self, entry: UndoEntry) -> (UndoEntry, Applied) {
        let entry = UndoEntry {
            patches: Patch::revert(entry.patches.into(), &mut self.books.campaign).into(),
            ..entry
        };
        let applied = self.rebalance(&entry);
        (entry, applied)
    }

    fn rebalance(&mut self, entry: &UndoEntry) -> Applied {
        let intact = entry.patches.iter().map(Patch::unaffected_session_starts).min().unwrap_or(0);
        let before = self.books.replay(intact);
        self.record_removals(&entry.patches);
        self.revision += 1;
        Applied { change: entry.change.clone(), effects: self.effects_since(&before) }
    }

    /// `inverses` reverse the change that was just made.
    fn record_removals(&mut self, inverses: &[Patch]) {
        // Going back from another copy's version must not remove that copy's play from it.
        let is_other_version = inverses.iter().any(|patch| matches!(patch, Patch::Removals(_)));
        if !is_other_version && !inverses.iter().all(Patch::only_drops_entries) {
            let mut before = self.books.campaign.clone();
            Patch::revert(inverses.to_vec(), &mut before);
            self.books.campaign.record_removals_since(&before);
        }
    }

    fn effects_since(&self, before: &Ledger) -> Vec<BalanceChange> {
        let effects = self.books.campaign.heroes.iter().map(|hero| {
            let (was, is) = (before.account(hero.id), self.ledger().account(hero.id));
            BalanceChange {
                hero: hero.id,
                points: is.balance() - was.balance(),
                marks: is.marks - was.marks,
                balance: is.balance(),
            }
        });
        effects.filter(|effect| effect.points != Points::default() || effect.marks != 0).collect()
    }
}
