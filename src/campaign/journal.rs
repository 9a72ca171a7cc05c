use itertools::Itertools;

use super::step::Step;
use super::{Campaign, Edit, Ledger, Moment, Refusal, Settlement};
use crate::rules::{Currency, counted, how};

/// A campaign that is being edited, with its balances and its undo history.
#[derive(Debug, Clone)]
pub struct Journal {
    campaign: Campaign,
    /// The accounts as the open session began. Without them a tick would replay the whole campaign.
    settled: Ledger,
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
            settled: Ledger::after(&campaign, campaign.open_index()),
            campaign,
            ledger: Ledger::default(),
            undo: Vec::new(),
            redo: Vec::new(),
            revision: 0,
        };
        journal.ledger = journal.with_open_session();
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

    pub fn settlement(&self, index: usize) -> Settlement {
        if index == self.campaign.open_index() {
            Settlement::starting_from(self.settled.clone(), &self.campaign, index)
        } else {
            Settlement::of(&self.campaign, index)
        }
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
            settled: self.settled.clone(),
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

    fn with_open_session(&self) -> Ledger {
        let mut ledger = self.settled.clone();
        ledger.post(self.campaign.open_index(), self.campaign.open(), false, &mut |_| ());
        ledger
    }

    fn rebalance(&mut self, turn: &Turn) -> Change {
        let open = self.campaign.open_index();
        if !turn.steps.iter().all(|step| step.stays_within(open)) {
            self.settled = Ledger::after(&self.campaign, open);
        }
        let after = self.with_open_session();
        let before = std::mem::replace(&mut self.ledger, after);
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
