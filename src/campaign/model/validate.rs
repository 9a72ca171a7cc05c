//! What must hold of any campaign, whether it was edited here or in a text editor.
//!
//! Balances are not checked: a purchase that was legal when it was made always loads.

use crate::rules::Checklist;
use std::collections::{HashMap, HashSet};
use std::mem::discriminant;
use std::sync::Arc;

use itertools::Itertools;

use crate::campaign::{
    Campaign, EditError, Entry, Event, FIRST_SESSION, Hero, HeroId, Id, MAX_HEROES, Moment,
    RuleIds, Seats, Session, SessionNumber, Stamp, Talent, checksum, random_seed,
};
use crate::rules::Options;
use crate::rules::how::{self, Test};
use crate::text::{Name, fold, transliterate};

/// Something impossible in a saved campaign.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct ValidationError {
    pub place: String,
    pub cause: EditError,
    /// The entry at fault, if one is, and how many of its kind and time come before it.
    pub entry: Option<Box<(Entry, usize)>>,
}

fn at(
    place: impl FnOnce() -> String,
    checked: Result<(), EditError>,
) -> Result<(), ValidationError> {
    checked.map_err(|cause| ValidationError { place: place(), cause, entry: None })
}

pub(crate) fn require(holds: bool, error: impl FnOnce() -> EditError) -> Result<(), EditError> {
    if holds { Ok(()) } else { Err(error()) }
}

/// Two names clash only if they also transliterate alike, because saved campaigns may hold pairs
/// that differ in that way alone.
pub fn clash_key(name: &str) -> (String, String) {
    (fold(name), transliterate(name))
}

type BoughtRanks = HashSet<(HeroId, (bool, String), i64)>;

impl Campaign {
    /// A campaign with its first session open.
    pub fn new(name: Name, options: Options, names: Vec<Name>) -> Result<Self, EditError> {
        let heroes: Vec<Hero> =
            (1..).map(HeroId).zip(names).map(|(id, name)| Hero::new(id, name)).collect();
        let (founders, session) = (
            heroes.iter().map(|hero| hero.id).collect(),
            Session { options: options.into(), ..Session::default() },
        );
        let campaign = Self::from_parts(name, FIRST_SESSION, heroes, founders, vec![session])
            .map_err(|error| error.cause)?;
        Ok(Self { id: Id::NONE.later(Moment::now(), random_seed()), ..campaign })
    }

    /// A campaign that was read from elsewhere, provided that it is possible. Whatever lacks an id
    /// gets one from its content, so every copy gives it the same.
    pub fn from_parts(
        name: Name,
        first_session: SessionNumber,
        heroes: Vec<Hero>,
        founders: Seats,
        mut sessions: Vec<Session>,
    ) -> Result<Self, ValidationError> {
        give_ids(&mut sessions);
        let mut sessions: Vec<_> = sessions.into_iter().map(Arc::new).collect();
        let tables =
            sessions.iter().rev().take_while(|one| one.ended.is_none() && one.has_begun()).count();
        let other_tables =
            sessions.drain(sessions.len() - tables..sessions.len() - tables.min(1)).collect();
        let mut campaign = Self {
            id: Id::NONE,
            name,
            first_session,
            heroes,
            founders,
            sessions,
            other_tables,
            stamps: Arc::default(),
        };
        campaign.validate()?;
        campaign.update_all_parties();
        Ok(campaign)
    }

    /// The id comes from the name, so that a hero who is added to two copies is one hero.
    pub(crate) fn next_hero(&self, name: Name) -> Result<Hero, EditError> {
        require(self.heroes.len() < MAX_HEROES, || EditError::TooManyHeroes)?;
        let mut id = HeroId(checksum(fold(&name)));
        while self.hero(id).is_some() {
            id = HeroId(checksum(id));
        }
        self.check_hero_name(id, &name)?;
        Ok(Hero::new(id, name))
    }

    pub fn validate(&self) -> Result<(), ValidationError> {
        at(|| "name".into(), self.check_name())?;
        at(
            || "heroes".into(),
            require(self.heroes.len() <= MAX_HEROES, || EditError::TooManyHeroes),
        )?;
        at(|| "sessions".into(), require(!self.sessions.is_empty(), || EditError::NoSessions))?;
        let (mut ids, mut names) = (HashSet::new(), HashMap::new());
        for (index, hero) in self.heroes.iter().enumerate() {
            let checked = require(ids.insert(hero.id.0), || {
                EditError::Duplicate(format!("the id {}", hero.id.0))
            })
            .and_then(|()| {
                check_name_is_free(&hero.name, names.insert(clash_key(&hero.name), hero))
            })
            .and_then(|()| check_opening_ranks(hero));
            at(|| format!("hero {} ({})", index + 1, hero.name), checked)?;
        }
        let is_known = |hero: HeroId| ids.contains(&hero.0);
        at(|| "party".into(), check_seats(&self.founders.heroes().collect_vec(), is_known))?;
        let bought = self.bought_ranks();
        for (index, session) in self.all_sessions().enumerate() {
            let number = self.number(index);
            at(|| format!("session {number}"), self.check_session(index, session))?;
            for (position, entry) in session.entries.iter().enumerate() {
                let place =
                    || format!("session {number}, entry {} (\"{}\")", position + 1, entry.at);
                let checked = check_event(&entry.event, &session.options, is_known)
                    .and_then(|()| self.check_rank_below(&entry.event, &bought));
                at(place, checked).map_err(|error| {
                    let is_alike = |other: &&Entry| {
                        other.at == entry.at
                            && discriminant(&other.event) == discriminant(&entry.event)
                    };
                    let nth = session.entries[..position].iter().filter(is_alike).count();
                    ValidationError { entry: Some(Box::new((entry.clone(), nth))), ..error }
                })?;
            }
        }
        Ok(())
    }

    pub(crate) fn check_name(&self) -> Result<(), EditError> {
        require(!self.name.is_empty(), || EditError::Unnamed("the campaign"))
    }

    /// Typed entry must be able to tell this hero from every other.
    pub(crate) fn check_hero_name(&self, id: HeroId, name: &Name) -> Result<(), EditError> {
        let key = clash_key(name);
        let mut others = self.heroes.iter().filter(|other| other.id != id);
        check_name_is_free(name, others.find(|other| clash_key(&other.name) == key))
    }

    fn check_session(&self, index: usize, session: &Session) -> Result<(), EditError> {
        require(session.ended.is_none() == (index >= self.open_index()), || EditError::BadEnding)?;
        let is_inherited = self
            .sessions
            .get(index.wrapping_sub(1))
            .is_some_and(|last| Arc::ptr_eq(&session.options, &last.options));
        if is_inherited { Ok(()) } else { Ok(Checklist::validate(&session.options.checklists)?) }
    }

    /// Every purchase in the campaign, as its hero, talent and rank.
    fn bought_ranks(&self) -> BoughtRanks {
        let events = self.all_sessions().flat_map(|session| session.events());
        let purchases = events.filter_map(|event| match event {
            Event::Buy { hero, talent, rank, .. } => Some((*hero, talent.identity(), rank.get())),
            _ => None,
        });
        purchases.collect()
    }

    /// The rank below a purchase must have been brought or bought, though not necessarily earlier.
    fn check_rank_below(&self, event: &Event, bought: &BoughtRanks) -> Result<(), EditError> {
        let Event::Buy { hero, talent, rank, .. } = event else { return Ok(()) };
        let below = rank.get() - 1;
        let has_it = bought.contains(&(*hero, talent.identity(), below))
            || self.opening_ranks(*hero).of(talent) >= below;
        require(has_it, || EditError::SkippedRank {
            hero: self.name_of(*hero).into(),
            talent: talent.at(below),
            rank: rank.get(),
        })
    }

    /// Whether an event is possible at all under some options.
    pub fn check_event(&self, event: &Event, options: &Options) -> Result<(), EditError> {
        check_event(event, options, |hero| self.hero(hero).is_some())
    }
}

/// An id that stands twice was copied along with its line, and counts as none.
fn give_ids(sessions: &mut [Session]) {
    let mut taken = HashSet::with_capacity(sessions.iter().map(|one| one.entries.len()).sum());
    let (mut evenings, mut earlier) = (HashSet::from([Id::NONE]), None);
    let mut last_given = HashMap::new();
    taken.insert(Id::NONE);
    for session in sessions {
        for entry in &mut session.entries {
            if !taken.insert(entry.id) {
                // The search goes on from where the last line like it stopped.
                let first = Id::at(entry.at, checksum(&entry.event));
                let id = last_given.entry(first).or_insert(first);
                while !taken.insert(*id) {
                    *id = id.next();
                }
                (entry.id, entry.place) = (*id, Stamp::NONE);
            }
        }
        if !session.has_begun() {
            session.id = Id::NONE;
        } else if !evenings.insert(session.id) {
            let first = session
                .entries
                .iter()
                .find(|entry| entry.event.is_play() || entry.event.is_attendance());
            session.id = first
                .map(|entry| entry.id)
                .or(session.ended.map(|ending| Id::at(ending.at, 0)))
                .unwrap_or_default();
            while !evenings.insert(session.id) {
                session.id = session.id.next();
            }
        }
        if session.rule_ids.0.len() != session.options.checklists.len() {
            session.rule_ids = RuleIds::of(&session.options);
        }
        session.keep_order(earlier);
        earlier = Some(session.place);
    }
}

fn check_name_is_free(name: &Name, namesake: Option<&Hero>) -> Result<(), EditError> {
    require(!name.is_empty(), || EditError::Unnamed("a hero"))?;
    namesake.map_or(Ok(()), |other| Err(EditError::NameTaken(other.name.to_string())))
}

fn check_opening_ranks(hero: &Hero) -> Result<(), EditError> {
    hero.ranks
        .iter()
        .try_for_each(|(talent, rank)| check_rank(talent, rank.get(), talent.lowest_rank()))?;
    let talents = hero.ranks.iter().map(|(talent, _)| talent);
    let mut repeated =
        talents.duplicates_by(|talent| (talent.identity(), transliterate(&talent.to_string())));
    repeated.next().map_or(Ok(()), |talent| Err(EditError::Duplicate(talent.to_string())))
}

fn check_seats(heroes: &[HeroId], is_known: impl Fn(HeroId) -> bool) -> Result<(), EditError> {
    heroes
        .iter()
        .try_for_each(|&hero| require(is_known(hero), || EditError::UnknownHero(hero.0)))?;
    heroes
        .iter()
        .duplicates()
        .next()
        .map_or(Ok(()), |hero| Err(EditError::Duplicate(format!("hero {}", hero.0))))
}

fn check_event(
    event: &Event,
    options: &Options,
    is_known: impl Fn(HeroId) -> bool,
) -> Result<(), EditError> {
    if let Some(hero) = event.hero() {
        require(is_known(hero), || EditError::UnknownHero(hero.0))?;
    }
    match event {
        Event::Order(_) | Event::Table(_) => check_seats(&event.heroes(), is_known),
        Event::Deed { number, hero, .. } => {
            match (options.deed(*number).map(|deed| deed.list.per_hero), hero) {
                (None, _) => Err(EditError::NoSuchDeed(number.get())),
                (Some(true), None) => Err(EditError::DeedNeedsHero(number.get())),
                (Some(false), Some(_)) => Err(EditError::DeedIsShared(number.get())),
                (Some(_), _) => Ok(()),
            }
        }
        Event::Roll { result: None, supported: false, .. } => Err(EditError::EmptyRoll),
        Event::Test { result, dice, .. } => Ok(Test::new(*dice, *result).map(drop)?),
        Event::Buy { talent, rank, .. } => check_rank(talent, rank.get(), talent.lowest_rank() + 1),
        _ => Ok(()),
    }
}

/// Refuses a talent that cannot be raised, and a rank below `lowest` or above the top.
pub fn check_rank(talent: &Talent, rank: i64, lowest: i64) -> Result<(), EditError> {
    if let Talent::How(name) = talent {
        require(!name.is_empty(), || EditError::Unnamed("a skill or spell"))?;
        require(!how::is_attribute(&fold(name)), || EditError::Attribute(name.to_string()))?;
    }
    let top = talent.top_rank();
    require((lowest..=top).contains(&rank), || EditError::NoSuchRank {
        talent: talent.to_string(),
        lowest,
        top,
    })
}
