//! Makes an edit whole, or not at all.

use std::collections::BTreeSet;

use crate::campaign::edit::transaction::{EditResult, Transaction, require_change, set};
use crate::campaign::{Edit, EditError, Gap, Recipient, Session};

/// Whether the part of a session before a gap still says, and pays, what it did.
fn keeps_evening(before: &Session, after: &Session, gap: Gap) -> bool {
    let evening = &before.entries[..gap.resumes_at];
    let has_shares = evening.iter().any(|entry| entry.event.recipient() == Some(Recipient::All));
    // A latecomer's roll is never refused, and a split gives each evening its own heroes.
    let may_reseat = after.ended.is_some() || after.plays().count() > before.plays().count();
    let present = |session: &Session| session.present().into_iter().collect::<BTreeSet<_>>();
    after.options == before.options
        && after.entries.starts_with(evening)
        && (!has_shares || may_reseat || present(before) == present(after))
}

impl Transaction<'_> {
    /// Until the GM has split or accepted a gap, no edit may alter the evening before it: the key
    /// was probably meant for tonight.
    pub(super) fn check_gap(&self) -> EditResult {
        let before = self.books.campaign();
        let after = self.campaign.sessions.get(before.open_index());
        let is_intact = |gap| after.is_some_and(|after| keeps_evening(before.open(), after, gap));
        self.gap.is_none_or(is_intact).ok_or(EditError::BeforeGap)
    }

    pub(super) fn make(&mut self, edit: Edit) -> EditResult {
        if !matches!(edit, Edit::Record { .. } | Edit::Several(_)) {
            self.done.push(edit.clone());
        }
        match edit {
            Edit::Record { session, event } => self.record(session, event),
            Edit::Replace { session, position, event } => self.replace(session, position, event),
            Edit::Remove { session, position } => self.remove(session, position),
            Edit::Untick { session, cell } => self.untick(session, cell),
            Edit::AddDie(card) => self.add_die(card),
            Edit::ToggleDeed { session, number, hero } => self.toggle_deed(session, number, hero),
            Edit::SetPresence { session, hero, present } => self.seat(session, hero, present),
            Edit::AddHero(name) => self.add_hero(name).map(drop),
            Edit::BringIn { heroes, retired } => self.bring_in(heroes, &retired),
            Edit::ChangeHero(hero) => self.change_hero(hero),
            Edit::SetOpeningRank { hero, talent, rank } => self.bring_rank(hero, talent, rank),
            Edit::Retire { hero, played } => self.retire(hero, played),
            Edit::DeleteHero(hero) => self.delete_hero(hero),
            Edit::MoveHero { hero, later } => self.move_hero(hero, later),
            Edit::RenameSkill { hero, old, new } => self.rename_skill(hero, old, new),
            Edit::BringBack(hero) => self.bring_back(hero),
            Edit::End { adventure, at_gap } => self.end(adventure, at_gap),
            Edit::Reopen => self.reopen(),
            Edit::ToggleAdventureEnd(session) => self.toggle_adventure_end(session),
            Edit::Retitle { session, title } => {
                self.change(session, |it| set(&mut it.title, title))
            }
            Edit::Redate { session, date } => self.change(session, |it| set(&mut it.date, date)),
            Edit::SetOptions(options) => self.set_options(options),
            Edit::Rename(name) => {
                set(&mut self.campaign.name, name).and(self.campaign.check_name())
            }
            Edit::Renumber(first) => set(&mut self.campaign.first_session, first),
            Edit::Several(edits) => self.make_all(edits),
        }
    }

    /// Passes over what is already so, unless all of it is.
    fn make_all(&mut self, edits: Vec<Edit>) -> EditResult {
        for edit in edits {
            match self.make(edit) {
                Err(EditError::Unchanged) => _ = self.done.pop(),
                outcome => outcome?,
            }
        }
        require_change(&self.done.len(), &0)
    }

    /// Makes this edit in the place of the one that was asked for.
    pub(super) fn make_instead(&mut self, edit: Edit) -> EditResult {
        self.done.pop();
        self.make(edit)
    }
}
