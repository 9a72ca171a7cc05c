//! Applies edits to a campaign, with undo and up-to-date balances.

use super::patch::Patch;
use super::transaction::Transaction;
use super::{Applied, Change, Edit, Occasion};
use crate::campaign::parts::{differences, identify, stamp};
use crate::campaign::{Books, Campaign, EditError, Event, Gap, Key, Moment, Stamp, random_seed};

/// A campaign that is being edited, with its balances and its undo history.
#[derive(Debug, Clone)]
pub struct Editor {
    books: Books,
    undo: Vec<Step>,
    redo: Vec<Step>,
    revision: u64,
    /// Every stamp from now on is later than this one.
    latest: Stamp,
    seed: u64,
    /// Another copy's changes have arrived, so undo may no longer fit.
    has_received: bool,
    /// Gaps that began up to this moment are ones that the GM has accepted.
    accepted_gap: Option<Moment>,
}

/// One edit, with the patch that reverses it.
#[derive(Debug, Clone)]
struct Step {
    change: Change,
    patch: Patch,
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
        Self::seeded(campaign, random_seed())
    }

    /// The same edits then give the same ids, so no two copies may share a seed.
    pub fn seeded(campaign: Campaign, seed: u64) -> Self {
        let (latest, books) = (campaign.latest_stamp(), Books::new(campaign));
        let (undo, redo, revision, has_received, accepted_gap) = Default::default();
        Self { books, undo, redo, revision, latest, seed, has_received, accepted_gap }
    }

    /// Goes up with every change, so that a caller knows when to save.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Takes a version that has another copy's changes in it. Undo passes over those.
    pub fn receive(&mut self, campaign: Campaign) {
        (self.latest, self.has_received) = (self.latest.max(campaign.latest_stamp()), true);
        self.books.replace(campaign);
        self.revision += 1;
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
        let open = self.campaign().open_index();
        let is_table = |edit: &Edit| matches!(*edit, Edit::Record { session, event: Event::Table(_) } if session == open);
        let mut transaction = Transaction {
            campaign: self.campaign().clone(),
            books: &self.books,
            occasion,
            gap: self.gap(occasion.now),
            done: Vec::new(),
            chose_table: is_table(&edit) && self.history().any(|(edit, _)| is_table(edit)),
        };
        transaction.make(self.with_stories(edit))?;
        transaction.check_gap()?;
        let Transaction { campaign, done: edits, .. } = transaction;
        let (step, applied) =
            self.commit(campaign, Change { edits, name: String::new() }, occasion.now);
        self.undo.push(step);
        self.redo.clear();
        Ok(applied)
    }

    /// Puts words to the last edit, for undo and redo to hand back.
    pub fn name_last(&mut self, name: String) {
        self.undo.last_mut().into_iter().for_each(|step| step.change.name.clone_from(&name));
    }

    /// The edits that can be undone, newest first, each with the patch that does so.
    fn history(&self) -> impl Iterator<Item = (&Edit, &Patch)> {
        let steps = self.undo.iter().rev();
        steps.flat_map(|step| step.change.edits.iter().map(|edit| (edit, &step.patch)))
    }

    /// A deed that is ticked again gets back the stories that went with its tick.
    fn with_stories(&self, edit: Edit) -> Edit {
        let (session, number, hero) = match edit {
            Edit::ToggleDeed { session, number, hero } => (session, number, hero),
            Edit::Record { session, event: Event::Deed { number, hero, ref what } }
                if what.is_empty() =>
            {
                (session, number, hero)
            }
            _ => return edit,
        };
        // New options may have given the number to another deed.
        let mut history =
            self.history().take_while(|(edit, _)| !matches!(edit, Edit::SetOptions(_)));
        let untick = history.find(|(edit, _)| **edit == Edit::ToggleDeed { session, number, hero });
        let is_ticked = self.campaign().sessions()[session].is_ticked(number, hero);
        let lost = untick.filter(|_| !is_ticked).into_iter().flat_map(|(_, patch)| patch.events());
        let told = lost.filter_map(|event| match event.clone() {
            Event::Deed { hero: whose, what, .. } if whose == hero && !what.is_empty() => {
                Some(Edit::Record { session, event: Event::Deed { number, hero, what } })
            }
            _ => None,
        });
        Some(Vec::from_iter(told)).filter(|edits| !edits.is_empty()).map_or(edit, Edit::together)
    }

    /// What an edit would do, and the editor as it would then be.
    pub fn preview(&self, edit: Edit, occasion: Occasion) -> Result<(Applied, Self), EditError> {
        let is_about_table = matches!(edit.event(), Some(Event::Table(_)));
        let undo = if is_about_table { self.undo.clone() } else { Vec::new() };
        let mut copy = Self { books: self.books.clone(), undo, redo: Vec::new(), ..*self };
        Ok((copy.apply(edit, occasion)?, copy))
    }

    pub fn undo(&mut self, now: Moment) -> Result<Applied, EditError> {
        let step = self.undo.pop().ok_or(EditError::NoHistory("undo"))?;
        let (step, applied) = self.reverse(step, now)?;
        self.redo.push(step);
        Ok(applied)
    }

    pub fn redo(&mut self, now: Moment) -> Result<Applied, EditError> {
        let step = self.redo.pop().ok_or(EditError::NoHistory("redo"))?;
        let (step, applied) = self.reverse(step, now)?;
        self.undo.push(step);
        Ok(applied)
    }

    fn reverse(&mut self, step: Step, now: Moment) -> Result<(Step, Applied), EditError> {
        let campaign = step.patch.apply(self.campaign());
        let loses_entries = || {
            differences(self.campaign(), &campaign)
                .iter()
                .any(|one| matches!(one.key, Key::Entry(_)) && !step.patch.has(one.key))
        };
        if self.has_received && (campaign.validate().is_err() || loses_entries()) {
            return Err(EditError::BuiltOn);
        }
        Ok(self.commit(campaign, step.change, now))
    }

    /// Every change passes through here, and gets one stamp for all that it touched.
    fn commit(&mut self, mut campaign: Campaign, change: Change, now: Moment) -> (Step, Applied) {
        let mut fresh = || {
            self.latest = self.latest.later(now, self.seed);
            self.latest
        };
        identify(&self.books.campaign, &mut campaign, &mut fresh);
        let (changed, later) = (differences(&self.books.campaign, &campaign), fresh());
        stamp(&mut campaign, &changed, |_| later);
        let (before, after) = (self.campaign().clone(), campaign.clone());
        let accounts = self.books.replace(campaign);
        self.revision += 1;
        let effects = self.ledger().changes_since(&accounts, &after);
        let step = Step { change: change.clone(), patch: Patch::reversing(changed) };
        (step, Applied { change, before, after, effects })
    }
}
