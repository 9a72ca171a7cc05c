//! Every way in which a campaign can change.

mod entries;
mod heroes;
mod purchases;
mod sessions;

use std::sync::Arc;

use super::patch::{Patch, Splice};
use super::{
    Campaign, Change, EditError, Entry, Event, Gap, HeroId, Moment, Name, OpeningPoints, Options,
    Rank, Session, SessionNumber, Talent,
};
use crate::rules::one_ring::{Cell, Deed};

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
        deed: Deed,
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
    SetOptions(Options),
    Rename(Name),
    Renumber(SessionNumber),
    /// The edit, even though it passes the book's limit on ranks per Fellowship phase.
    Anyway(Box<Edit>),
    /// All of these or none, undone together.
    Several(Vec<Edit>),
}

type Done = Result<Change, EditError>;

impl Edit {
    /// Whether this removes something that was recorded, or a hero's share of the session.
    pub fn takes_away(&self) -> bool {
        matches!(
            self,
            Self::Remove { .. } | Self::Untick { .. } | Self::SetPresence { present: false, .. }
        )
    }
    /// Returns what was done and the patches that take it back. A refused edit changes nothing.
    ///
    /// `gap` is a pause in the open session that the GM has yet to split or accept. Until then,
    /// no edit may alter the evening before it: the key was probably meant for tonight.
    pub(super) fn apply(
        self,
        campaign: &mut Campaign,
        now: Moment,
        gap: Option<Gap>,
    ) -> Result<(Change, Vec<Patch>), EditError> {
        let open = campaign.open_index();
        let before = gap.map(|gap| (Arc::clone(&campaign.sessions[open]), gap));
        let mut transaction =
            Transaction { campaign, now, inverses: Vec::new(), past_limit: false };
        let done = transaction.make(self).and_then(|change| {
            let after = transaction.campaign.sessions.get(open);
            let intact = before.is_none_or(|(before, gap)| {
                after.is_some_and(|after| {
                    after.options == before.options
                        && after.entries.starts_with(&before.entries[..gap.resumes_at])
                })
            });
            if intact { Ok(change) } else { Err(EditError::BeforeGap) }
        });
        match done {
            Ok(change) => Ok((change, transaction.inverses)),
            Err(error) => {
                Patch::revert(transaction.inverses, transaction.campaign);
                Err(error)
            }
        }
    }
}

/// An edit in progress.
struct Transaction<'a> {
    campaign: &'a mut Campaign,
    now: Moment,
    inverses: Vec<Patch>,
    past_limit: bool,
}

impl Transaction<'_> {
    fn make(&mut self, edit: Edit) -> Done {
        match edit {
            Edit::Record { session, event } => self.record(session, event),
            Edit::Replace { session, position, event } => self.replace(session, position, event),
            Edit::Remove { session, position } => self.remove(session, position),
            Edit::Untick { session, cell } => self.untick(session, cell),
            Edit::AddDie(card) => self.add_die(card),
            Edit::ToggleDeed { session, deed } => self.toggle_deed(session, deed),
            Edit::SetPresence { session, hero, present } => {
                self.set_presence(session, hero, present)
            }
            Edit::AddHero(name) => self.add_hero(name),
            Edit::ChangeHero { hero, name, opening } => self.change_hero(hero, name, opening),
            Edit::SetOpeningRank { hero, talent, rank } => {
                self.set_opening_rank(hero, talent, rank)
            }
            Edit::Retire { hero, played } => Ok(self.retire(hero, played)),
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
                self.past_limit = true;
                self.make(*edit)
            }
            Edit::Several(edits) => edits
                .into_iter()
                .map(|edit| self.make(edit))
                .collect::<Result<_, _>>()
                .map(Change::Several),
        }
    }

    fn set_name_and_numbering(
        &mut self,
        name: Name,
        first: SessionNumber,
    ) -> Result<(), EditError> {
        changed(&(&self.campaign.name, self.campaign.first_session), &(&name, first))?;
        self.patch(Patch::NameAndNumbering(name, first));
        self.campaign.check_name()
    }

    fn patch(&mut self, patch: Patch) {
        self.inverses.push(patch.apply(self.campaign));
    }

    fn session(&self, index: usize) -> &Session {
        &self.campaign.sessions[index]
    }

    fn name(&self, hero: HeroId) -> String {
        self.campaign.name_of(hero).to_owned()
    }

    fn change_details(&mut self, index: usize, change: impl FnOnce(&mut Session)) {
        let mut details = self.session(index).details();
        change(&mut details);
        self.patch(Patch::Details(index, Box::new(details)));
    }

    /// Adds an entry. One added to an ended session is stamped with that evening, not with today.
    fn append(&mut self, index: usize, event: Event) {
        let session = self.session(index);
        let at = session.ended.map_or(self.now, |ending| {
            session.plays().next_back().map_or(ending.at, |entry| entry.at)
        });
        self.patch(Patch::Entries(
            index,
            Splice::insert(session.entries.len(), Entry { at, event }),
        ));
    }

    /// Removes every entry of exactly this event, and says whether there was one.
    fn remove_all(&mut self, index: usize, event: &Event) -> bool {
        let steps_before = self.inverses.len();
        while let Some(position) = self.session(index).position(event) {
            self.patch(Patch::Entries(index, Splice::remove(position)));
        }
        self.inverses.len() > steps_before
    }
}

fn changed<T: PartialEq>(old: &T, new: &T) -> Result<(), EditError> {
    if old == new { Err(EditError::Unchanged) } else { Ok(()) }
}
