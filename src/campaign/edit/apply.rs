//! Makes an edit whole, or not at all.

use std::collections::BTreeSet;

use crate::campaign::edit::transaction::{EditResult, Transaction};
use crate::campaign::{
    Books, Campaign, Change, Edit, EditError, Gap, Occasion, Recipient, Session,
};

impl Edit {
    /// Returns what was done, and the campaign after it.
    ///
    /// `gap` is a pause in the open session that the GM has yet to split or accept. Until then,
    /// no edit may alter the evening before it: the key was probably meant for tonight.
    pub(super) fn apply(
        self,
        books: &Books,
        occasion: Occasion,
        gap: Option<Gap>,
        chose_table: bool,
    ) -> Result<(Change, Campaign), EditError> {
        let mut transaction = Transaction::begin(books, occasion, gap, chose_table);
        let change = transaction.make(self)?;
        let (before, after) = (
            books.campaign().open(),
            transaction.campaign.sessions.get(books.campaign().open_index()),
        );
        let intact =
            gap.is_none_or(|gap| after.is_some_and(|after| keeps_evening(before, after, gap)));
        if intact { Ok((change, transaction.campaign)) } else { Err(EditError::BeforeGap) }
    }
}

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
    fn make(&mut self, edit: Edit) -> EditResult {
        match edit {
            Edit::Record { session, event } => self.record(session, event),
            Edit::Replace { session, position, event } => self.replace(session, position, event),
            Edit::Remove { session, position } => self.remove(session, position),
            Edit::Untick { session, cell } => self.untick(session, cell),
            Edit::AddDie(card) => self.add_die(card),
            Edit::ToggleDeed { session, number, hero } => self.toggle_deed(session, number, hero),
            Edit::SetPresence { session, hero, present } => {
                self.set_presence(session, hero, present)
            }
            Edit::AddHero(name) => self.add_hero(name),
            Edit::BringIn { heroes, retired } => self.bring_in(heroes, &retired),
            Edit::SetPlayer { hero, player } => self.set_player(hero, player),
            Edit::ChangeHero { hero, name, opening } => self.change_hero(hero, name, opening),
            Edit::SetOpeningRank { hero, talent, rank } => {
                self.set_opening_rank(hero, talent, rank)
            }
            Edit::Retire { hero, played } => self.retire(hero, played),
            Edit::DeleteHero(hero) => self.delete_hero(hero),
            Edit::MoveHero { hero, later } => self.move_hero(hero, later),
            Edit::RenameSkill { hero, old, new } => self.rename_skill(hero, old, new),
            Edit::Redate { session, date } => self.redate(session, date),
            Edit::BringBack(hero) => Ok(self.bring_back(hero)),
            Edit::End { adventure, at_gap: None } => self.end(adventure),
            Edit::End { adventure, at_gap: Some(gap) } => Ok(self.split(gap, adventure)),
            Edit::Reopen => self.reopen(),
            Edit::ToggleAdventureEnd(session) => self.toggle_adventure_end(session),
            Edit::Retitle { session, title } => self.retitle(session, title),
            Edit::SetOptions(options) => self.set_options(options),
            Edit::Rename(name) => {
                self.set_name_and_numbering(name.clone(), self.campaign.first_session)?;
                Ok(Change::Renamed(name))
            }
            Edit::Renumber(first) => {
                self.set_name_and_numbering(self.campaign.name.clone(), first)?;
                Ok(Change::Renumbered(first))
            }
            Edit::Several(edits) => edits
                .into_iter()
                .map(|edit| self.make(edit))
                .collect::<Result<_, _>>()
                .map(Change::Several),
        }
    }
}
