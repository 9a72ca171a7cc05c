//! What must hold of any campaign, whether it was edited here or in a text editor.
//!
//! Balances are not checked: a purchase that was legal when it was made always loads.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::{
    Campaign, EditError, Event, Hero, HeroId, MAX_HEROES, Name, Recipient, Session, Talent, fold,
    transliterate,
};
use crate::rules::how::{self, Test};

/// Something impossible in a saved campaign.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct ValidationError {
    pub place: String,
    pub cause: EditError,
}

fn at(
    place: impl FnOnce() -> String,
    checked: Result<(), EditError>,
) -> Result<(), ValidationError> {
    checked.map_err(|cause| ValidationError { place: place(), cause })
}

fn require(holds: bool, error: impl FnOnce() -> EditError) -> Result<(), EditError> {
    if holds { Ok(()) } else { Err(error()) }
}

/// Two names clash only if they also transliterate alike, because saved campaigns may hold pairs
/// that differ in that way alone.
fn clash_key(name: &str) -> (String, String) {
    (fold(name), transliterate(name))
}

impl Campaign {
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
        for (index, session) in self.sessions.iter().enumerate() {
            let number = self.number(index);
            at(|| format!("session {number}"), self.check_session(index, session, is_known))?;
            for (position, entry) in session.entries.iter().enumerate() {
                let place =
                    || format!("session {number}, entry {} (\"{}\")", position + 1, entry.at);
                at(place, check_event(&entry.event, is_known))?;
            }
        }
        Ok(())
    }

    pub(super) fn check_name(&self) -> Result<(), EditError> {
        require(!self.name.is_empty(), || EditError::Unnamed("the campaign"))
    }

    /// Typed entry must be able to tell this hero from every other.
    pub(super) fn check_hero_name(&self, id: HeroId, name: &Name) -> Result<(), EditError> {
        let key = clash_key(name);
        let mut others = self.heroes.iter().filter(|other| other.id != id);
        check_name_is_free(name, others.find(|other| clash_key(&other.name) == key))
    }

    fn check_session(
        &self,
        index: usize,
        session: &Session,
        is_known: impl Fn(HeroId) -> bool,
    ) -> Result<(), EditError> {
        require(session.ended.is_none() == (index == self.open_index()), || EditError::BadEnding)?;
        session
            .party
            .iter()
            .try_for_each(|&hero| require(is_known(hero), || EditError::UnknownHero(hero.0)))?;
        let heroes =
            session.party.iter().map(|hero| hero.0).duplicates().map(|id| format!("hero {id}"));
        let deeds = session.options.wording.iter().map(|(deed, _)| deed.number()).duplicates();
        let mut repeated =
            heroes.chain(deeds.map(|number| format!("the wording of deed {number}")));
        repeated.next().map_or(Ok(()), |what| Err(EditError::Duplicate(what)))
    }

    pub(super) fn check_event(&self, event: &Event) -> Result<(), EditError> {
        check_event(event, |hero| self.hero(hero).is_some())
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

fn check_event(event: &Event, is_known: impl Fn(HeroId) -> bool) -> Result<(), EditError> {
    if let Some(Recipient::Hero(hero)) = event.recipient() {
        require(is_known(hero), || EditError::UnknownHero(hero.0))?;
    }
    match event {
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
