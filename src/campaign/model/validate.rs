//! What must hold of any campaign, whether it was edited here or in a text editor.
//!
//! Balances are not checked: a purchase that was legal when it was made always loads.

use crate::rules::{Checklist, Options};
use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::mem::discriminant;
use std::sync::Arc;

use itertools::Itertools;

use crate::campaign::{
    Campaign, EditError, Entry, Event, FIRST_SESSION, Hero, HeroId, Id, MAX_HEROES, Moment,
    RuleIds, Seats, Session, SessionNumber, Stamp, Talent, checksum, random_seed,
};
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

fn at(place: impl Display) -> impl FnOnce(EditError) -> ValidationError {
    move |cause| ValidationError { place: place.to_string(), cause, entry: None }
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
        let founders = heroes.iter().map(|hero| hero.id).collect();
        let session = Session { options: options.into(), ..Session::default() };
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
        let (id, stamps) = Default::default();
        let mut campaign =
            Self { id, name, first_session, heroes, founders, sessions, other_tables, stamps };
        campaign.validate()?;
        campaign.update_all_parties();
        Ok(campaign)
    }

    /// The id comes from the name, so that a hero who is added to two copies is one hero.
    pub(crate) fn next_hero(&self, name: Name) -> Result<Hero, EditError> {
        (self.heroes.len() < MAX_HEROES).ok_or(EditError::TooManyHeroes)?;
        let mut id = HeroId(checksum(fold(&name)));
        while self.hero(id).is_some() {
            id = HeroId(checksum(id));
        }
        self.check_hero_name(id, &name)?;
        Ok(Hero::new(id, name))
    }

    pub fn validate(&self) -> Result<(), ValidationError> {
        self.check_name().map_err(at("name"))?;
        (self.heroes.len() <= MAX_HEROES).ok_or(EditError::TooManyHeroes).map_err(at("heroes"))?;
        (!self.sessions.is_empty()).ok_or(EditError::NoSessions).map_err(at("sessions"))?;
        let (mut ids, mut names) = (HashSet::new(), HashMap::new());
        for (number, hero @ Hero { id, name, .. }) in (1..).zip(&self.heroes) {
            ids.insert(*id)
                .ok_or_else(|| EditError::Duplicate(format!("the id {}", id.0)))
                .and(check_name_is_free(name, names.insert(clash_key(name), hero)))
                .and(check_opening_ranks(hero))
                .map_err(at(format_args!("hero {number} ({name})")))?;
        }
        self.check_seats(&self.founders.heroes().collect_vec()).map_err(at("party"))?;
        let bought = self.entries().filter_map(|entry| entry.event.bought());
        let bought = bought.map(|(hero, talent, rank)| (hero, talent.identity(), rank)).collect();
        for (index, session) in self.all_sessions().enumerate() {
            let number = self.number(index);
            self.check_session(index, session).map_err(at(format_args!("session {number}")))?;
            for (position, entry @ Entry { at, event, .. }) in session.entries.iter().enumerate() {
                let checked = self.check_event(event, &session.options);
                let Err(cause) = checked.and(self.check_rank_below(event, &bought)) else {
                    continue;
                };
                let is_alike =
                    |one: &&Entry| one.at == *at && discriminant(&one.event) == discriminant(event);
                let nth = session.entries[..position].iter().filter(is_alike).count();
                let place = format!("session {number}, entry {} (\"{at}\")", position + 1);
                return Err(ValidationError {
                    place,
                    cause,
                    entry: Some((entry.clone(), nth).into()),
                });
            }
        }
        Ok(())
    }

    pub(crate) fn check_name(&self) -> Result<(), EditError> {
        (!self.name.is_empty()).ok_or(EditError::Unnamed("the campaign"))
    }

    /// Typed entry must be able to tell this hero from every other.
    pub(crate) fn check_hero_name(&self, id: HeroId, name: &Name) -> Result<(), EditError> {
        let key = clash_key(name);
        let mut others = self.heroes.iter().filter(|other| other.id != id);
        check_name_is_free(name, others.find(|other| clash_key(&other.name) == key))
    }

    fn check_session(&self, index: usize, session: &Session) -> Result<(), EditError> {
        (session.ended.is_none() == (index >= self.open_index())).ok_or(EditError::BadEnding)?;
        Ok(Checklist::validate(&session.options.checklists)?)
    }

    /// The rank below a purchase must have been brought or bought, though not necessarily earlier.
    fn check_rank_below(&self, event: &Event, bought: &BoughtRanks) -> Result<(), EditError> {
        let Some((hero, talent, rank)) = event.bought() else { return Ok(()) };
        let has_it = bought.contains(&(hero, talent.identity(), rank - 1))
            || self.opening_ranks(hero).of(talent) >= rank - 1;
        let (hero, talent) = (self.name_of(hero).into(), talent.at(rank - 1));
        has_it.ok_or(EditError::SkippedRank { hero, talent, rank })
    }

    fn check_seats(&self, heroes: &[HeroId]) -> Result<(), EditError> {
        for (seat, &hero) in heroes.iter().enumerate() {
            self.hero(hero).ok_or(EditError::UnknownHero(hero.0))?;
            let twice = || EditError::Duplicate(format!("hero {}", hero.0));
            (!heroes[..seat].contains(&hero)).ok_or_else(twice)?;
        }
        Ok(())
    }

    /// Whether an event is possible at all under some options.
    pub fn check_event(&self, event: &Event, options: &Options) -> Result<(), EditError> {
        self.check_seats(event.hero().as_slice())?;
        match event {
            Event::Order(_) | Event::Table(_) => self.check_seats(&event.heroes()),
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
            Event::Buy { talent, rank, .. } => {
                check_rank(talent, rank.get(), talent.lowest_rank() + 1)
            }
            _ => Ok(()),
        }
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
            let first = session.entries.iter().find(|entry| entry.event.begins_evening());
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
    (!name.is_empty()).ok_or(EditError::Unnamed("a hero"))?;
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

/// Refuses a talent that cannot be raised, and a rank below `lowest` or above the top.
pub fn check_rank(talent: &Talent, rank: i64, lowest: i64) -> Result<(), EditError> {
    if let Talent::How(name) = talent {
        (!name.is_empty()).ok_or(EditError::Unnamed("a skill or spell"))?;
        (!how::is_attribute(&fold(name))).ok_or_else(|| EditError::Attribute(name.to_string()))?;
    }
    let top = talent.top_rank();
    let no_such_rank = || EditError::NoSuchRank { talent: talent.to_string(), lowest, top };
    (lowest..=top).contains(&rank).ok_or_else(no_such_rank)
}
