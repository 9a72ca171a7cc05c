//! The phrases that say who is at the table, and who leaves the campaign.

use super::ParseError;
use super::error::Edits;
use super::heroes::Who;
use super::reader::Reader;
use super::vocabulary::{self, Term};
use crate::campaign::{Edit, Event, HeroId};

impl Reader<'_> {
    pub(super) fn set_presence(&self, who: &Who, present: bool) -> Edits {
        let heroes = match who {
            Who::All => self.scope.session.roster(),
            Who::Heroes(heroes) => heroes.clone(),
        };
        if heroes.is_empty() {
            return Err(ParseError::NobodyPresent);
        }
        let session = self.scope.place.session;
        Ok(heroes.into_iter().map(|hero| Edit::SetPresence { session, hero, present }).collect())
    }

    pub(super) fn leave(&self, who: &Who, how: fn(HeroId) -> Event) -> Edits {
        match who {
            Who::All => Err(ParseError::NeedsNames),
            Who::Heroes(_) => Ok(self.record_each(&self.each_of(who)?, how)),
        }
    }

    pub(super) fn table(&mut self) -> Edits {
        if self.unread().is_empty() {
            return Err(ParseError::Incomplete("tonight's heroes, in the order of their digits"));
        }
        let first = self.hero_or_keyword(&vocabulary::everyone(), "a hero")?;
        let Term::Hero(first) = first else {
            return Ok(vec![self.record(Event::Table(self.scope.session.staying()))]);
        };
        let mut heroes = vec![first];
        self.more_heroes(&mut heroes, &[])?;
        Ok(vec![self.record(Event::Table(self.each_of(&Who::Heroes(heroes))?))])
    }
}
