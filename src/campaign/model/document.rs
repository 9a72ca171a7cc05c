//! The campaign: its heroes and its sessions.

use std::sync::Arc;

use itertools::Itertools;

use crate::campaign::{
    Entry, Event, Gap, Hero, HeroId, Id, LONGEST_BREAK, Moment, Seats, Session, Stamp, Stamps,
};
use crate::rules::{Bounded, Games};
use crate::text::Name;

pub type SessionNumber = Bounded<0, 100_000>;

/// Where the numbering starts, unless the group says otherwise.
pub const FIRST_SESSION: SessionNumber = SessionNumber::of::<1>();

/// A group's whole history. Clones share their sessions, so a snapshot for saving is cheap.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Campaign {
    /// None for a campaign that began in an older format.
    pub id: Id,
    pub name: Name,

    pub first_session: SessionNumber,
    pub heroes: Vec<Hero>,
    /// The party as the first session opened. Entries say who has joined and left since.
    pub(crate) founders: Seats,
    /// Never empty: every session has ended but the last, which is open.
    pub(crate) sessions: Vec<Arc<Session>>,
    /// Sessions that other laptops are playing tonight. Each is paid when it ends.
    pub(crate) other_tables: Vec<Arc<Session>>,
    pub stamps: Arc<Stamps>,
}

impl Campaign {
    pub(crate) fn update_all_parties(&mut self) {
        (0..self.sessions.len()).for_each(|index| _ = self.update_party(index));
        let party = self.open().party.clone();
        self.other_tables.iter_mut().for_each(|table| Arc::make_mut(table).party = party.clone());
    }

    /// Works out the party of each session from this one on, as far as it changes.
    pub(crate) fn update_parties(&mut self, from: usize) {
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

    pub fn other_tables(&self) -> &[Arc<Session>] {
        &self.other_tables
    }

    /// The sessions, and then the other tables.
    pub fn all_sessions(&self) -> impl DoubleEndedIterator<Item = &Arc<Session>> + Clone {
        self.sessions.iter().chain(&self.other_tables)
    }

    /// The same in the order that every copy has, whichever table it is at.
    pub fn sessions_in_order(&self) -> Vec<&Arc<Session>> {
        let mut sessions: Vec<_> = self.all_sessions().collect();
        sessions[self.open_index()..].sort_by_key(|session| session.id);
        sessions
    }

    /// The open session that began last, whose rules are the current ones.
    pub fn newest(&self) -> &Session {
        self.other_tables
            .last()
            .filter(|table| table.id > self.open().id)
            .map_or(self.open(), Arc::as_ref)
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.all_sessions().flat_map(|session| &session.entries)
    }

    /// Whether two copies would be saved as the same bytes.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let saved = |one: &Self| {
            let sessions = one.sessions_in_order().into_iter().cloned().collect();
            Self { sessions, other_tables: Vec::new(), ..one.clone() }
        };
        saved(self) == saved(other)
    }

    /// No stamp or id in the campaign is later.
    pub fn latest_stamp(&self) -> Stamp {
        let places = self.entries().map(|entry| entry.place.max(entry.id));
        let sessions = self.all_sessions().map(|session| session.place);
        places.chain(sessions).chain(self.stamps.values().copied()).max().unwrap_or_default()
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

    /// The open session's first long pause, up to `now`, that began after the moment `accepted`.
    pub fn gap(&self, now: Moment, accepted: Option<Moment>) -> Option<Gap> {
        let entries = &self.open().entries;
        // A time before an earlier one comes from a clock that was wrong, and starts no pause.
        let last_ending = self.last_ended().and_then(|last| self.sessions()[last].ended);
        let mut latest = last_ending.map(|ending| ending.at.plus(-LONGEST_BREAK));
        let plays = entries.iter().enumerate().filter(|(_, entry)| entry.event.is_play());
        let plays = plays.filter_map(|(index, entry)| {
            latest = latest.max(Some(entry.at));
            (latest == Some(entry.at)).then_some((index, entry.at))
        });
        let times = plays.chain([(entries.len(), now)]);
        let ((last, since), _) = times.tuple_windows().find(|&((_, before), (_, after))| {
            Some(before) > accepted && after.since(before) > LONGEST_BREAK
        })?;
        let same_evening = |entry: &&Entry| entry.at.since(since) <= LONGEST_BREAK;
        let resumes_at = last + entries[last..].iter().take_while(same_evening).count();
        Some(Gap { since, resumes_at })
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
        self.events_back().find_map(|event| match event {
            Event::Table(heroes) => Some(&heroes[..]),
            _ => None,
        })
    }

    /// Whether the hero's leaving was a death.
    pub fn has_died(&self, hero: HeroId) -> bool {
        let is_leaving = |event: &&Event| [Event::Retire(hero), Event::Die(hero)].contains(event);
        self.is_retired(hero) && self.events_back().find(is_leaving) == Some(&Event::Die(hero))
    }

    /// Every event, newest first.
    pub fn events_back(&self) -> impl Iterator<Item = &Event> {
        self.sessions.iter().rev().flat_map(|session| session.events().rev())
    }
}
