//! What must hold of any campaign, whether it was edited here or in a text editor.
//!
//! Balances are not checked: a purchase that was legal when it was made always loads.

use itertools::Itertools;

use super::{
    Campaign, EditError, Event, Hero, HeroId, MAX_HEROES, Name, Recipient, Session, Talent, fold,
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

impl Campaign {
    pub fn validate(&self) -> Result<(), ValidationError> {
        at(|| "name".into(), self.check_name())?;
        at(
            || "heroes".into(),
            require(self.heroes.len() <= MAX_HEROES, || EditError::TooManyHeroes),
        )?;
        at(|| "sessions".into(), require(!self.sessions.is_empty(), || EditError::NoSessions))?;
        for (index, hero) in self.heroes.iter().enumerate().rev() {
            at(|| format!("hero {} ({})", index + 1, hero.name), self.check_hero(hero))?;
        }
        for (index, session) in self.sessions.iter().enumerate() {
            let number = self.number(index);
            at(|| format!("session {number}"), self.check_session(index, session))?;
            for (position, entry) in session.entries.iter().enumerate() {
                let place =
                    || format!("session {number}, entry {} (\"{}\")", position + 1, entry.at);
                at(place, self.check_event(&entry.event))?;
            }
        }
        Ok(())
    }

    pub(super) fn check_name(&self) -> Result<(), EditError> {
        require(!self.name.is_empty(), || EditError::Unnamed("the campaign"))
    }

    /// Typed entry must be able to tell this hero from every other.
    pub(super) fn check_hero_name(&self, id: HeroId, name: &Name) -> Result<(), EditError> {
        let folded = fold(name);
        require(!name.is_empty(), || EditError::Unnamed("a hero"))?;
        require(folded != "all" && folded != "note", || EditError::NameReserved(name.to_string()))?;
        match self.heroes.iter().find(|other| other.id != id && fold(&other.name) == folded) {
            Some(other) => Err(EditError::NameTaken(other.name.to_string())),
            None => Ok(()),
        }
    }

    pub(super) fn check_hero(&self, hero: &Hero) -> Result<(), EditError> {
        let namesakes = self.heroes.iter().filter(|other| other.id == hero.id).count();
        require(namesakes == 1, || EditError::Duplicate(format!("the id {}", hero.id.0)))?;
        self.check_hero_name(hero.id, &hero.name)?;
        hero.ranks
            .iter()
            .try_for_each(|(talent, rank)| check_rank(talent, rank.get(), talent.lowest_rank()))?;
        let mut repeated = hero.ranks.iter().duplicates_by(|(talent, _)| talent.identity());
        repeated.next().map_or(Ok(()), |(talent, _)| Err(EditError::Duplicate(talent.to_string())))
    }

    fn check_session(&self, index: usize, session: &Session) -> Result<(), EditError> {
        require(session.ended.is_none() == (index == self.open_index()), || EditError::BadEnding)?;
        session.party.iter().try_for_each(|&hero| self.check_known(hero))?;
        let heroes =
            session.party.iter().map(|hero| hero.0).duplicates().map(|id| format!("hero {id}"));
        let deeds = session.options.wording.iter().map(|(deed, _)| deed.number()).duplicates();
        let mut repeated =
            heroes.chain(deeds.map(|number| format!("the wording of deed {number}")));
        repeated.next().map_or(Ok(()), |what| Err(EditError::Duplicate(what)))
    }

    fn check_known(&self, hero: HeroId) -> Result<(), EditError> {
        require(self.hero(hero).is_some(), || EditError::UnknownHero(hero.0))
    }

    pub(super) fn check_event(&self, event: &Event) -> Result<(), EditError> {
        if let Some(Recipient::Hero(hero)) = event.recipient() {
            self.check_known(hero)?;
        }
        match event {
            Event::Roll { result: None, supported: false, .. } => Err(EditError::EmptyRoll),
            Event::Test { result, dice, .. } => Ok(Test::new(*dice, *result).map(drop)?),
            Event::Buy { talent, rank, .. } => {
                check_rank(talent, rank.get(), talent.lowest_rank() + 1)
            }
            _ => Ok(()),
        }
    }
}

pub(super) fn check_rank(talent: &Talent, rank: i64, lowest: i64) -> Result<(), EditError> {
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
