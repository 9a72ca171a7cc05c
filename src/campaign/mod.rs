//! The campaign document, the edits to it, and everything that is derived from it.
//!
//! The document holds what happened and never a total, so mending one entry mends every balance.

mod attendance;
mod card;
mod change;
mod combine;
mod describe;
mod edit;
mod editor;
mod entry;
mod error;
mod fact;
mod hero;
mod ledger;
mod moment;
mod pace;
mod patch;
mod ranks;
mod removal;
mod session;
mod summary;
mod time_shift;
mod trends;
mod validate;
mod what_if;

use std::collections::HashSet;
use std::sync::Arc;

pub use attendance::{Attendance, DIGITS, Seats};
pub use card::Card;
pub use change::{Applied, BalanceChange, Change};
pub use combine::{Arrivals, CombineError, Combined, Conflict, Kept, Removed, combine};
pub use edit::Edit;
pub use editor::Editor;
pub use entry::{Amount, Entry, Event, Phase, Recipient};
pub use error::{Doubt, EditError};
pub use fact::Fingerprint;
pub use hero::{Hero, HeroId, OpeningPoints, Rank, Talent};
pub use ledger::{Account, Ledger, LedgerLine, Source};
pub use moment::Moment;
pub use pace::{MethodComparison, Pace};
pub use ranks::{NextRank, Ranks};
pub use removal::Removal;
pub use what_if::{Earnings, WhatIf};

pub use session::{Ending, Gap, LONGEST_BREAK, Session};
pub use summary::HeroSummary;
pub use trends::{Item, Missed, Trends};
pub use validate::{ValidationError, check_rank};

use crate::rules::{Bounded, Games, Options};
use crate::text::Name;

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
    /// The party as the first session opened. Entries say who has joined and left since.
    founders: Seats,
    /// Never empty: every session has ended but the last, which is open.
    sessions: Vec<Arc<Session>>,
    removals: Arc<Vec<Removal>>,
}

impl Campaign {
    /// A campaign with its first session open.
    pub fn new(name: Name, options: Options, names: Vec<Name>) -> Result<Self, EditError> {
        let mut campaign = Self {
            name,
            first_session: FIRST_SESSION,
            heroes: Vec::new(),
            founders: Seats::default(),
            sessions: Vec::new(),
            removals: Arc::default(),
        };
        campaign.check_name()?;
        for name in names {
            campaign.heroes.push(campaign.next_hero(name)?);
        }
        campaign.founders = campaign.heroes.iter().map(|hero| hero.id).collect();
        campaign.sessions.push(Arc::new(Session { options: options.into(), ..Session::default() }));
        campaign.update_parties(0);
        Ok(campaign)
    }

    /// A campaign that was read from elsewhere, provided that it is possible.
    pub fn from_parts(
        name: Name,
        first_session: SessionNumber,
        heroes: Vec<Hero>,
        founders: Seats,
        sessions: Vec<Session>,
    ) -> Result<Self, ValidationError> {
        let sessions = sessions.into_iter().map(Arc::new).collect();
        let mut campaign =
            Self { name, first_session, heroes, founders, sessions, removals: Arc::default() };
        campaign.validate()?;
        campaign.update_all_parties();
        Ok(campaign)
    }

    pub fn founders(&self) -> &Seats {
        &self.founders
    }

    fn update_all_parties(&mut self) {
        (0..self.sessions.len()).for_each(|index| _ = self.update_party(index));
    }

    /// Works out the party of each session from this one on, as far as it changes.
    fn update_parties(&mut self, from: usize) {
        let _ = (from..self.sessions.len()).find(|&index| !self.update_party(index));
    }

    /// Says whether the session's party changed.
    fn update_party(&mut self, index: usize) -> bool {
        let party = index
            .checked_sub(1)
            .map_or_else(|| self.founders.clone(), |last| self.sessions[last].attendance().staying);
        let changed = self.sessions[index].party != party;
        if changed {
            Arc::make_mut(&mut self.sessions[index]).party = party;
        }
        changed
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

    /// Every hero, with a session's digits first. Correcting who was there moves none of them.
    pub fn seats_and_rest(&self, index: usize) -> Seats {
        let attendance = self.sessions[index].attendance();
        let seats = if index == self.open_index() { attendance.seats } else { attendance.expected };
        seats
            .followed_by(attendance.staying.heroes())
            .followed_by(self.heroes.iter().map(|hero| hero.id))
    }

    /// The table that was last chosen.
    pub fn last_table(&self) -> Option<&[HeroId]> {
        let mut events = self.sessions.iter().rev().flat_map(|session| session.events().rev());
        events.find_map(
            |event| if let Event::Table(heroes) = event { Some(&heroes[..]) } else { None },
        )
    }

    /// Whether the hero's leaving was a death.
    pub fn has_died(&self, hero: HeroId) -> bool {
        let mut events = self.sessions.iter().rev().flat_map(|session| session.events().rev());
        self.is_retired(hero)
            && events
                .find(|event| matches!(event, Event::Retire(id) | Event::Die(id) if *id == hero))
                .is_some_and(|event| matches!(event, Event::Die(_)))
    }

    fn next_hero(&self, name: Name) -> Result<Hero, EditError> {
        if self.heroes.len() >= MAX_HEROES {
            return Err(EditError::TooManyHeroes);
        }
        let taken: HashSet<HeroId> = self.heroes.iter().map(|hero| hero.id).collect();
        let id = (1..).map(HeroId).find(|id| !taken.contains(id));
        let id = id.ok_or(EditError::TooManyHeroes)?;
        self.check_hero_name(id, &name)?;
        Ok(Hero { id, tag: None, name, opening: OpeningPoints::default(), ranks: Vec::new() })
    }
}
