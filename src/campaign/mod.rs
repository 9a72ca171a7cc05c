//! The campaign document, the edits to it, and everything that is derived from it.
//!
//! The document holds what happened and never a total, so mending one entry mends every balance.

mod card;
mod change;
mod describe;
mod edit;
mod editor;
mod entry;
mod error;
mod hero;
mod ledger;
mod moment;
mod options;
mod patch;
mod ranks;
mod session;
mod summary;
mod text;
mod time_shift;
mod trends;
mod validate;

use std::sync::Arc;

pub use card::Card;
pub use change::{Applied, BalanceChange, Change};
pub use edit::Edit;
pub use editor::Editor;
pub use entry::{Amount, Entry, Event, Recipient};
pub use error::EditError;
pub use hero::{Hero, HeroId, OpeningPoints, Rank, Talent};
pub use ledger::{Account, Ledger, LedgerLine, Source};
pub use moment::Moment;
pub use options::{Games, Options};
pub use ranks::{NextRank, Ranks};

pub use session::{Ending, Gap, Session};
pub use summary::HeroSummary;
pub use text::{
    BoundedText, Name, Note, Reason, TooLong, clean, fold, is_unprintable, transliterate,
};
pub use trends::{Missed, Trends};
pub use validate::{ValidationError, check_rank};

use crate::rules::Bounded;

pub const MAX_HEROES: usize = 500;

pub type SessionNumber = Bounded<0, 100_000>;

/// Where the numbering starts, unless the group says otherwise.
pub const FIRST_SESSION: SessionNumber = SessionNumber::of::<1>();

/// A group's whole history. Clones share their sessions, so a snapshot for saving is cheap.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Campaign {
    pub name: Name,

    pub first_session: SessionNumber,
    pub heroes: Vec<Hero>,
    /// Never empty: every session has ended but the last, which is open.
    sessions: Vec<Arc<Session>>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Campaign {
    /// A campaign with its first session open.
    pub fn new(name: Name, options: Options, names: Vec<Name>) -> Result<Self, EditError> {
        let mut campaign =
            Self { name, first_session: FIRST_SESSION, heroes: Vec::new(), sessions: Vec::new() };
        campaign.check_name()?;
        for name in names {
            campaign.heroes.push(campaign.next_hero(name)?);
        }
        let party = campaign.heroes.iter().map(|hero| hero.id).collect();
        campaign.sessions.push(Arc::new(Session { options, party, ..Session::default() }));
        Ok(campaign)
    }

    /// A campaign that was read from elsewhere, provided that it is possible.
    pub fn from_parts(
        name: Name,
        first_session: SessionNumber,
        heroes: Vec<Hero>,
        sessions: Vec<Arc<Session>>,
    ) -> Result<Self, ValidationError> {
        let campaign = Self { name, first_session, heroes, sessions };
        campaign.validate().map(|()| campaign)
    }

    pub fn sessions(&self) -> &[Arc<Session>] {
        &self.sessions
    }

    pub fn open_index(&self) -> usize {
        self.sessions.len() - 1
    }

    pub fn open(&self) -> &Session {
        &self.sessions[self.open_index()]
    }

    pub fn last_ended(&self) -> Option<usize> {
        self.open_index().checked_sub(1)
    }

    /// The games that are played now.
    pub fn games(&self) -> Games {
        self.open().options.games
    }

    /// The number that the group knows a session by.
    pub fn number(&self, index: usize) -> i64 {
        self.first_session.get() + index as i64
    }

    pub fn open_number(&self) -> i64 {
        self.number(self.open_index())
    }

    pub fn index_of(&self, number: i64) -> Option<usize> {
        let index = usize::try_from(number.checked_sub(self.first_session.get())?).ok()?;
        (index < self.sessions.len()).then_some(index)
    }

    pub fn hero(&self, id: HeroId) -> Option<&Hero> {
        self.heroes.iter().find(|hero| hero.id == id)
    }

    pub fn name_of(&self, id: HeroId) -> &str {
        self.hero(id).map_or("", |hero| &hero.name)
    }

    /// Whether the hero has left, or leaves when the open session ends.
    pub fn is_retired(&self, id: HeroId) -> bool {
        !self.open().staying().contains(&id)
    }

    /// A session's roster, followed by the heroes who could be added to it.
    pub fn roster_and_rest(&self, index: usize) -> Vec<HeroId> {
        let roster = self.sessions[index].roster();
        let rest = self.heroes.iter().map(|hero| hero.id).filter(|id| !roster.contains(id));
        roster.iter().copied().chain(rest).collect()
    }

    fn next_hero(&self, name: Name) -> Result<Hero, EditError> {
        if self.heroes.len() >= MAX_HEROES {
            return Err(EditError::TooManyHeroes);
        }
        let id = (1..).map(HeroId).find(|&id| self.hero(id).is_none());
        let id = id.ok_or(EditError::TooManyHeroes)?;
        self.check_hero_name(id, &name)?;
        Ok(Hero { id, name, opening: OpeningPoints::default(), ranks: Vec::new() })
    }
}
