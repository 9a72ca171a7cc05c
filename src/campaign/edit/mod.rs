//! Every way in which a campaign can change.

mod attendance;
mod between;
mod entries;
mod heroes;
mod options;
mod purchases;
mod sessions;
mod transaction;

use jiff::civil::Date;
use transaction::{Transaction, require_change};

use super::{Change, EditError, Event, Gap, HeroId, OpeningPoints, Rank, SessionNumber, Talent};
use crate::rules::one_ring::Cell;
use crate::rules::{DeedNumber, Options};
use crate::text::Name;

/// A change that the GM asks for. `session` is an index, and `position` is an entry's within it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Edit {
    Record {
        session: usize,
        event: Event,
    },
    Replace {
        session: usize,
        position: usize,
        event: Event,
    },
    Remove {
        session: usize,
        position: usize,
    },
    /// Clears a box, whatever number of rolls is behind it.
    Untick {
        session: usize,
        cell: Cell,
    },
    /// One more die on the open session's newest entry, or the newest on a hero's card.
    AddDie(Option<HeroId>),
    ToggleDeed {
        session: usize,
        number: DeedNumber,
        hero: Option<HeroId>,
    },
    SetPresence {
        session: usize,
        hero: HeroId,
        present: bool,
    },
    AddHero(Name),
    ChangeHero {
        hero: HeroId,
        name: Name,
        opening: OpeningPoints,
    },
    SetOpeningRank {
        hero: HeroId,
        talent: Talent,
        rank: Rank,
    },
    /// A hero who `played` the open session earns it; one who did not leaves at once.
    Retire {
        hero: HeroId,
        played: bool,
    },
    BringBack(HeroId),
    /// Removes a hero and every entry that is theirs.
    DeleteHero(HeroId),
    /// Swaps a hero's digit with the one before or after it.
    MoveHero {
        hero: HeroId,
        later: bool,
    },
    RenameSkill {
        hero: HeroId,
        old: Name,
        new: Name,
    },
    /// Ends the open session: now, or back where a gap began.
    End {
        adventure: bool,
        at_gap: Option<Gap>,
    },
    Reopen,
    ToggleAdventureEnd(usize),
    Retitle {
        session: usize,
        title: Name,
    },
    /// None goes back to the day of the first roll.
    Redate {
        session: usize,
        date: Option<Date>,
    },
    SetOptions(Options),
    Rename(Name),
    Renumber(SessionNumber),
    /// The edit, made while doing the books. Between evenings, its purchases and grants go after
    /// the last award, and `all` is the whole party.
    Bookkeeping(Box<Edit>),
    /// The edit, in spite of any [`Doubt`](super::Doubt).
    Anyway(Box<Edit>),
    /// All of these or none, undone together.
    Several(Vec<Edit>),
}

type EditResult = Result<Change, EditError>;

impl Edit {
    /// The only edit, or else all of them as one.
    pub fn together(edits: Vec<Self>) -> Self {
        <[Self; 1]>::try_from(edits).map_or_else(Self::Several, |[only]| only)
    }

    /// The edits that this is made of, or else itself.
    pub fn parts(&self) -> &[Self] {
        if let Self::Several(edits) = self { edits } else { std::slice::from_ref(self) }
    }

    /// The event that this records.
    pub fn event(&self) -> Option<&Event> {
        if let Self::Record { event, .. } = self { Some(event) } else { None }
    }

    /// Whether this removes something that was recorded, or a hero's share of the session.
    pub fn takes_away(&self) -> bool {
        matches!(
            self,
            Self::Remove { .. } | Self::Untick { .. } | Self::SetPresence { present: false, .. }
        )
    }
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
            Edit::ChangeHero { hero, name, opening } => self.change_hero(hero, name, opening),
            Edit::SetOpeningRank { hero, talent, rank } => {
                self.set_opening_rank(hero, talent, rank)
            }
            Edit::Retire { hero, played } => self.retire(hero, played),
            Edit::DeleteHero(hero) => self.delete_hero(hero),
            Edit::MoveHero { hero, later } => self.move_hero(hero, later),
            Edit::RenameSkill { hero, old, new } => self.rename_skill(hero, old, new),
            Edit::Redate { session, date } => self.redate(session, date),
            Edit::Bookkeeping(edit) => {
                self.bookkeeping = true;
                self.make(*edit)
            }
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
            Edit::Anyway(edit) => {
                self.confirmed = true;
                self.make(*edit)
            }
            Edit::Several(edits) => edits
                .into_iter()
                .map(|edit| self.make(edit))
                .collect::<Result<_, _>>()
                .map(Change::Several),
        }
    }
}
