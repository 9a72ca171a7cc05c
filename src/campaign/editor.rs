//! Applies edits to a campaign, with undo and up-to-date balances.

use std::sync::Arc;

use itertools::Itertools;

use super::patch::Patch;
use super::{Campaign, Edit, EditError, HeroId, HeroSummary, Ledger, LedgerLine, Moment};
use crate::rules::{Currency, counted, how};

/// A campaign that is being edited, with its balances and its undo history.
#[derive(Debug, Clone)]
pub struct Editor {
    campaign: Campaign,
    /// The accounts as each session began. With them, a key replays only from the session that it
    /// touches, which keeps it as quick in the tenth year as in the first.
    session_starts: Vec<Arc<Ledger>>,
    ledger: Ledger,
    undo: Vec<UndoEntry>,
    redo: Vec<UndoEntry>,
    revision: u64,
}

/// One edit, as the patches that reverse it.
#[derive(Debug, Clone)]
struct UndoEntry {
    summary: String,
    patches: Box<[Patch]>,
}

/// What an edit, an undo or a redo did.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Change {
    pub summary: String,
    /// Who gained or lost what: "Arn, Bera +3 SP +2 AP". Empty if no balance or card moved.
    pub effects: Vec<String>,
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
        let end = self.session_starts.partition_point(|opening| count(opening) < wanted);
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

    /// Makes an edit whole, or not at all.
    pub fn apply(&mut self, edit: Edit, now: Moment) -> Result<Change, EditError> {
        let (summary, patches) = edit.apply(&mut self.campaign, now)?;
        let entry = UndoEntry { summary, patches: patches.into() };
        let change = self.rebalance(&entry);
        self.undo.push(entry);
        self.redo.clear();
        Ok(change)
    }

    /// What an edit would do, and the editor as it would then be, without its history.
    pub fn preview(&self, edit: Edit, now: Moment) -> Result<(Change, Self), EditError> {
        let mut copy = Self {
            campaign: self.campaign.clone(),
            session_starts: self.session_starts.clone(),
            ledger: self.ledger.clone(),
            undo: Vec::new(),
            redo: Vec::new(),
            revision: 0,
        };
        Ok((copy.apply(edit, now)?, copy))
    }

    pub fn undo(&mut self) -> Option<Change> {
        let entry = self.undo.pop()?;
        let (entry, change) = self.reverse(entry);
        self.redo.push(entry);
        Some(change)
    }

    pub fn redo(&mut self) -> Option<Change> {
        let entry = self.redo.pop()?;
        let (entry, change) = self.reverse(entry);
        self.undo.push(entry);
        Some(change)
    }

    fn reverse(&mut self, entry: UndoEntry) -> (UndoEntry, Change) {
        let entry = UndoEntry {
            patches: Patch::revert(entry.patches.into(), &mut self.campaign).into(),
            ..entry
        };
        let change = self.rebalance(&entry);
        (entry, change)
    }

    /// Books every session from the last opening that is known, and returns the accounts as they were.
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

    fn rebalance(&mut self, entry: &UndoEntry) -> Change {
        let intact = entry.patches.iter().map(Patch::unaffected_session_starts).min().unwrap_or(0);
        self.session_starts.truncate(intact.min(self.campaign.sessions().len()));
        let before = self.replay();
        self.revision += 1;
        Change { summary: entry.summary.clone(), effects: self.effects_since(&before) }
    }

    fn effects_since(&self, before: &Ledger) -> Vec<String> {
        let mut groups: Vec<(String, Vec<&str>)> = Vec::new();
        for hero in &self.campaign.heroes {
            let (was, is) = (before.account(hero.id), self.ledger.account(hero.id));
            let points = (is.balance() - was.balance()).nonzero().map(|(currency, amount)| {
                let left = is.balance()[currency];
                let debt = if left < 0 { format!(" ({} in debt)", -left) } else { String::new() };
                format!("{amount:+} {currency}{debt}")
            });
            let marks = is.marks - was.marks;
            let count = counted(marks.abs(), "mark", "marks");
            let cashed =
                marks < 0 && (is.balance() - was.balance())[Currency::XP] == how::cash(-marks);
            let marks = (marks != 0).then(|| match marks {
                _ if cashed => format!("for {count}"),
                ..0 => format!("-{count}"),
                _ => format!("+{count}"),
            });
            let effect = points.chain(marks).join(" ");
            match groups.iter_mut().find(|(same, _)| *same == effect) {
                Some((_, names)) => names.push(&hero.name),
                None if effect.is_empty() => {}
                None => groups.push((effect, vec![&hero.name])),
            }
        }
        groups.into_iter().map(|(effect, names)| format!("{} {effect}", names.join(", "))).collect()
    }
}
