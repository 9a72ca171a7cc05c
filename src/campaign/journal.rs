use std::sync::Arc;

use itertools::Itertools;

use super::step::Step;
use super::{Campaign, Edit, HeroId, Ledger, Line, Moment, Refusal, Share};
use crate::rules::{Currency, counted, how};

/// A campaign that is being edited, with its balances and its undo history.
#[derive(Debug, Clone)]
pub struct Journal {
    campaign: Campaign,
    /// The accounts as each session began. With them, a key replays only from the session that it
    /// touches, which keeps it as quick in the tenth year as in the first.
    openings: Vec<Arc<Ledger>>,
    ledger: Ledger,
    undo: Vec<Turn>,
    redo: Vec<Turn>,
    revision: u64,
}

/// One edit, as the steps that reverse it.
#[derive(Debug, Clone)]
struct Turn {
    summary: String,
    steps: Box<[Step]>,
}

/// What an edit, an undo or a redo did.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Change {
    pub summary: String,
    /// Who gained or lost what: "Arn, Bera +3 SP +2 AP". Empty if no balance or card moved.
    pub effects: Vec<String>,
}

impl Journal {
    pub fn new(campaign: Campaign) -> Self {
        let mut journal = Self {
            openings: Vec::new(),
            campaign,
            ledger: Ledger::default(),
            undo: Vec::new(),
            redo: Vec::new(),
            revision: 0,
        };
        journal.replay();
        journal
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
        self.openings.get(index).map_or(&self.ledger, Arc::as_ref)
    }

    pub fn shares(&self, index: usize) -> Vec<Share> {
        Share::all(self.ledger_before(index).clone(), &self.campaign, index)
    }

    /// A hero's gains and costs in the games that are played, newest first, less the `skip` newest.
    /// Only the sessions that are read are replayed.
    pub fn history(&self, hero: HeroId, skip: usize) -> impl Iterator<Item = Line<'_>> {
        let games = self.campaign.games();
        let count = |ledger: &Ledger| ledger.account(hero).line_count(games);
        let wanted = count(&self.ledger).saturating_sub(skip);
        let end = self.openings.partition_point(|opening| count(opening) < wanted);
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
    pub fn apply(&mut self, edit: Edit, now: Moment) -> Result<Change, Refusal> {
        let (summary, steps) = edit.apply(&mut self.campaign, now)?;
        let turn = Turn { summary, steps: steps.into() };
        let change = self.rebalance(&turn);
        self.undo.push(turn);
        self.redo.clear();
        Ok(change)
    }

    /// What an edit would do, and the journal as it would then be, without its history.
    pub fn preview(&self, edit: Edit, now: Moment) -> Result<(Change, Self), Refusal> {
        let mut copy = Self {
            campaign: self.campaign.clone(),
            openings: self.openings.clone(),
            ledger: self.ledger.clone(),
            undo: Vec::new(),
            redo: Vec::new(),
            revision: 0,
        };
        Ok((copy.apply(edit, now)?, copy))
    }

    pub fn undo(&mut self) -> Option<Change> {
        let turn = self.undo.pop()?;
        let (turn, change) = self.reverse(turn);
        self.redo.push(turn);
        Some(change)
    }

    pub fn redo(&mut self) -> Option<Change> {
        let turn = self.redo.pop()?;
        let (turn, change) = self.reverse(turn);
        self.undo.push(turn);
        Some(change)
    }

    fn reverse(&mut self, turn: Turn) -> (Turn, Change) {
        let turn =
            Turn { steps: Step::revert(turn.steps.into(), &mut self.campaign).into(), ..turn };
        let change = self.rebalance(&turn);
        (turn, change)
    }

    /// Books every session from the last opening that is known, and returns the accounts as they were.
    fn replay(&mut self) -> Ledger {
        let known = self.openings.pop().map(Arc::unwrap_or_clone);
        let mut ledger = known.unwrap_or_else(|| Ledger::after(&self.campaign, 0));
        for (index, session) in
            self.campaign.sessions().iter().enumerate().skip(self.openings.len())
        {
            self.openings.push(Arc::new(ledger.clone()));
            ledger.post(index, session, session.ended.is_some(), &mut |_| ());
        }
        std::mem::replace(&mut self.ledger, ledger)
    }

    fn rebalance(&mut self, turn: &Turn) -> Change {
        let intact = turn.steps.iter().map(Step::openings_left_intact).min().unwrap_or(0);
        self.openings.truncate(intact.min(self.campaign.sessions().len()));
        let before = self.replay();
        self.revision += 1;
        Change { summary: turn.summary.clone(), effects: self.effects_since(&before) }
    }

    fn effects_since(&self, before: &Ledger) -> Vec<String> {
        let mut groups: Vec<(String, Vec<&str>)> = Vec::new();
        for hero in &self.campaign.heroes {
            let (was, is) = (before.account(hero.id), self.ledger.account(hero.id));
            let points = (is.left() - was.left()).nonzero().map(|(currency, amount)| {
                let left = is.left()[currency];
                let debt = if left < 0 { format!(" ({} in debt)", -left) } else { String::new() };
                format!("{amount:+} {currency}{debt}")
            });
            let marks = is.marks - was.marks;
            let count = counted(marks.abs(), "mark", "marks");
            let cashed = marks < 0 && (is.left() - was.left())[Currency::XP] == how::cash(-marks);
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
