//! What must hold of any campaign, whether it was edited here or in a text editor.
//!
//! Balances are not checked: a purchase that was legal when it was made always loads.

use itertools::Itertools;

use super::{
    Campaign, Event, Hero, HeroId, MOST_HEROES, Name, Recipient, Refusal, Session, Talent, fold,
};
use crate::rules::how::{self, Test};

/// Something impossible in a saved campaign.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct Flaw {
    pub place: String,
    pub cause: Refusal,
}

fn at(place: impl FnOnce() -> String, checked: Result<(), Refusal>) -> Result<(), Flaw> {
    checked.map_err(|cause| Flaw { place: place(), cause })
}

fn require(holds: bool, refusal: impl FnOnce() -> Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal()) }
}

impl Campaign {
    pub fn validate(&self) -> Result<(), Flaw> {
        at(|| "name".into(), self.check_name())?;
        at(
            || "heroes".into(),
            require(self.heroes.len() <= MOST_HEROES, || Refusal::TooManyHeroes),
        )?;
        at(|| "sessions".into(), require(!self.sessions.is_empty(), || Refusal::NoSessions))?;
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

    pub(super) fn check_name(&self) -> Result<(), Refusal> {
        require(!self.name.is_empty(), || Refusal::Unnamed("the campaign"))
    }

    /// Typed entry must be able to tell this hero from every other.
    pub(super) fn check_hero_name(&self, id: HeroId, name: &Name) -> Result<(), Refusal> {
        let folded = fold(name);
        require(!name.is_empty(), || Refusal::Unnamed("a hero"))?;
        require(folded != "all" && folded != "note", || Refusal::NameReserved(name.to_string()))?;
        match self.heroes.iter().find(|other| other.id != id && fold(&other.name) == folded) {
            Some(other) => Err(Refusal::NameTaken(other.name.to_string())),
            None => Ok(()),
        }
    }

    pub(super) fn check_hero(&self, hero: &Hero) -> Result<(), Refusal> {
        let namesakes = self.heroes.iter().filter(|other| other.id == hero.id).count();
        require(namesakes == 1, || Refusal::Duplicate(format!("the id {}", hero.id.0)))?;
        self.check_hero_name(hero.id, &hero.name)?;
        hero.ranks
            .iter()
            .try_for_each(|(talent, rank)| check_rank(talent, rank.get(), talent.lowest_rank()))?;
        let mut repeated = hero.ranks.iter().duplicates_by(|(talent, _)| talent.identity());
        repeated.next().map_or(Ok(()), |(talent, _)| Err(Refusal::Duplicate(talent.to_string())))
    }

    fn check_session(&self, index: usize, session: &Session) -> Result<(), Refusal> {
        require(session.ended.is_none() == (index == self.open_index()), || Refusal::BadEnding)?;
        session.party.iter().try_for_each(|&hero| self.check_known(hero))?;
        let heroes =
            session.party.iter().map(|hero| hero.0).duplicates().map(|id| format!("hero {id}"));
        let deeds = session.options.wording.iter().map(|(deed, _)| deed.number()).duplicates();
        let mut repeated =
            heroes.chain(deeds.map(|number| format!("the wording of deed {number}")));
        repeated.next().map_or(Ok(()), |what| Err(Refusal::Duplicate(what)))
    }

    fn check_known(&self, hero: HeroId) -> Result<(), Refusal> {
        require(self.hero(hero).is_some(), || Refusal::UnknownHero(hero.0))
    }

    pub(super) fn check_event(&self, event: &Event) -> Result<(), Refusal> {
        if let Some(Recipient::Hero(hero)) = event.recipient() {
            self.check_known(hero)?;
        }
        match event {
            Event::Roll { result: None, supported: false, .. } => Err(Refusal::EmptyRoll),
            Event::Test { result, dice, .. } => Ok(Test::new(*dice, *result).map(drop)?),
            Event::Buy { talent, rank, .. } => {
                check_rank(talent, rank.get(), talent.lowest_rank() + 1)
            }
            _ => Ok(()),
        }
    }
}

pub(super) fn check_rank(talent: &Talent, rank: i64, lowest: i64) -> Result<(), Refusal> {
    if let Talent::How(name) = talent {
        require(!name.is_empty(), || Refusal::Unnamed("a skill or spell"))?;
        require(!how::is_attribute(&fold(name)), || Refusal::Attribute(name.to_string()))?;
    }
    let top = talent.top_rank();
    require((lowest..=top).contains(&rank), || Refusal::NoSuchRank {
        talent: talent.to_string(),
        lowest,
        top,
    })
}
