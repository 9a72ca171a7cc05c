//! Applies edits to a campaign, with undo and up-to-date balances.

use std::sync::Arc;

use crate::campaign::patch::{Patch, Splice};
use crate::campaign::{
    Applied, BalanceChange, Campaign, Change, Edit, EditError, Event, Gap, HeroId, HeroSummary,
    Ledger, LedgerLine, Moment,
};
use crate::rules::Points;
use crate::text::Reason;

/// A campaign that is being edited, with its balances and its undo history.
#[derive(Debug, Clone)]
pub struct Editor {
    campaign: Campaign,
    /// The accounts as each session began. An edit replays only from the session that it touches,
    /// so it takes no longer in a long campaign.
    session_starts: Vec<Arc<Ledger>>,
    ledger: Ledger,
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

impl Editor {
    pub fn new(campaign: Campaign) -> Self {
        let mut editor = Self {
            session_starts: Vec::new(),
            campaign,
            ledger: Ledger::default(),
            undo: Vec::new(),
            redo: Vec::new(),
            revision: 0,
            accepted_gap: None,
        };
        editor.replay();
        editor
    }

    pub fn campaign(&self) -> &Campaign {
        &self.campaign
    }

    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// Goes up with every change, so that a caller knows when to save.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Starts afresh with another version of the campaign.
    pub fn reload(&mut self, campaign: Campaign) {
        *self = Self { revision: self.revision + 1, ..Self::new(campaign) };
    }

    /// The accounts as a session began; past the last, as they stand now.
    pub fn ledger_before(&self, index: usize) -> &Ledger {
        self.session_starts.get(index).map_or(&self.ledger, Arc::as_ref)
    }

    pub fn summaries(&self, index: usize) -> Vec<HeroSummary> {
        HeroSummary::all(self.ledger_before(index).clone(), &self.campaign, index)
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
                ledger.post(index, session, session.ended.is_some(), &mut |line| lines.push(line));
                lines.into_iter().rev()
            },
        );
        let lines = sessions.chain(Ledger::lines(&self.campaign, 0).into_iter().rev());
        lines
            .filter(move |line| line.hero == hero && games.uses(line.currency))
            .skip(count(self.ledger_before(end)) - wanted)
    }

    /// A long pause in the open session that the GM has neither split nor accepted.
    pub fn gap(&self, now: Moment) -> Option<Gap> {
        self.campaign.gap(now, self.accepted_gap)
    }

    /// Counts the play on both sides of a gap as one session.
    pub fn accept_gap(&mut self, gap: Gap) {
        self.accepted_gap = Some(gap.since);
    }

    /// Makes an edit whole, or not at all.
    pub fn apply(&mut self, edit: Edit, now: Moment) -> Result<Applied, EditError> {
        let (edit, gap) = (self.with_stories(edit), self.gap(now));
        let (change, patches) = edit.apply(&mut self.campaign, &self.session_starts, now, gap)?;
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
        let is_ticked = self.campaign.sessions()[session].is_ticked(number, hero);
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
            Patch::Heroes(Splice(0..self.campaign.heroes.len(), heroes)),
            Patch::Founders(founders),
            Patch::Removals(removals),
            Patch::Sessions(Splice(0..self.campaign.sessions.len(), sessions)),
        ];
        let patches = patches.map(|patch| patch.apply(&mut self.campaign)).into();
        self.record(UndoEntry { change, patches })
    }

    fn record(&mut self, entry: UndoEntry) -> Applied {
        let applied = self.rebalance(&entry);
        self.undo.push(entry);
        self.redo.clear();
        applied
    }

    /// What an edit would do, and the editor as it would then be, without its history.
    pub fn preview(&self, edit: Edit, now: Moment) -> Result<(Applied, Self), EditError> {
        let mut copy = Self {
            campaign: self.campaign.clone(),
            session_starts: self.session_starts.clone(),
            ledger: self.ledger.clone(),
            undo: Vec::new(),
            redo: Vec::new(),
            revision: 0,
            accepted_gap: self.accepted_gap,
        };
        Ok((copy.apply(edit, now)?, copy))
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
            patches: Patch::revert(entry.patches.into(), &mut self.campaign).into(),
            ..entry
        };
        let applied = self.rebalance(&entry);
        (entry, applied)
    }

    /// Books every session from the last start that is known, and returns the accounts as they were.
    fn replay(&mut self) -> Ledger {
        let known = self.session_starts.pop().map(Arc::unwrap_or_clone);
        let mut ledger = known.unwrap_or_else(|| Ledger::after(&self.campaign, 0));
        for (index, session) in
            self.campaign.sessions().iter().enumerate().skip(self.session_starts.len())
        {
            self.session_starts.push(Arc::new(ledger.clone()));
            ledger.post(index, session, session.ended.is_some(), &mut |_| ());
        }
        std::mem::replace(&mut self.ledger, ledger)
    }

    fn rebalance(&mut self, entry: &UndoEntry) -> Applied {
        let intact = entry.patches.iter().map(Patch::unaffected_session_starts).min().unwrap_or(0);
        self.session_starts.truncate(intact.min(self.campaign.sessions().len()));
        let before = self.replay();
        self.record_removals(&entry.patches);
        self.revision += 1;
        Applied { change: entry.change.clone(), effects: self.effects_since(&before) }
    }

    /// `inverses` reverse the change that was just made.
    fn record_removals(&mut self, inverses: &[Patch]) {
        // Going back from another copy's version must not remove that copy's play from it.
        let is_other_version = inverses.iter().any(|patch| matches!(patch, Patch::Removals(_)));
        if !is_other_version && !inverses.iter().all(Patch::only_drops_entries) {
            let mut before = self.campaign.clone();
            Patch::revert(inverses.to_vec(), &mut before);
            self.campaign.record_removals_since(&before);
        }
    }

    fn effects_since(&self, before: &Ledger) -> Vec<BalanceChange> {
        let effects = self.campaign.heroes.iter().map(|hero| {
            let (was, is) = (before.account(hero.id), self.ledger.account(hero.id));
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
