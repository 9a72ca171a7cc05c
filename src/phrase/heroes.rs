//! Whom a phrase is about: one hero, a list of them, or everyone.

use itertools::Itertools;

use super::ParseError;
use super::candidate::{Fit, keyword_candidates, strongest};
use super::error::{Edits, Parse};
use super::reader::Reader;
use super::vocabulary::{self, Keyword, Term};
use crate::campaign::{Event, HeroId, Recipient};

#[derive(Debug, Clone)]
pub enum Who {
    All,
    Heroes(Vec<HeroId>),
}

impl Reader<'_> {
    /// Takes the rest of the list that `first` began.
    pub(super) fn who(&mut self, first: Term) -> Parse<Who> {
        let Term::Hero(first) = first else { return Ok(Who::All) };
        let mut heroes = vec![first];
        self.more_heroes(&mut heroes, &vocabulary::after_hero(self.options()))?;
        Ok(Who::Heroes(heroes))
    }

    /// Takes names until one of `keywords`, a number or an unknown word comes.
    pub(super) fn more_heroes(
        &mut self,
        heroes: &mut Vec<HeroId>,
        keywords: &[Keyword],
    ) -> Parse<()> {
        while self.at_another_hero(keywords) {
            let Term::Hero(hero) = self.hero_or_keyword(&[], "a hero")? else { break };
            if heroes.contains(&hero) {
                return Err(ParseError::NamedTwice(self.scope.campaign.name_of(hero).into()));
            }
            heroes.push(hero);
        }
        Ok(())
    }

    fn at_another_hero(&mut self, keywords: &[Keyword]) -> bool {
        if self.skip_joiners() {
            return true;
        }
        let Some(word) = self.peek() else { return false };
        let Some(hero) = strongest(&self.heroes_at(self.next)).pop() else { return false };
        // A keyword keeps its abbreviations, and gives way only to a name that is typed whole.
        match strongest(&keyword_candidates(keywords, word)).pop() {
            _ if hero.fit == Fit::Quoted => true,
            _ if word.is_numeric() || self.amount_at(self.next) => {
                hero.fit == Fit::Exact && self.choose(2) == 1
            }
            None => true,
            Some(keyword) if keyword.fit == Fit::SecondaryPrefix => self.choose(2) == 0,
            Some(_) => hero.fit.is_whole() && self.choose(2) == 1,
        }
    }

    /// Takes some heroes, by name or by their digits.
    pub(super) fn names_or_digits(&mut self) -> Parse<Vec<HeroId>> {
        const EXPECTED: &str = "the heroes who did it, by name or digit";
        let seats = self.scope.session.attendance().seats;
        let seated = |digit: char| seats.at(digit.to_digit(10)?.checked_sub(1)? as usize);
        let mut heroes = Vec::new();
        while let Some(named) =
            self.peek().and_then(|word| word.folded.chars().map(seated).collect::<Option<Vec<_>>>())
        {
            heroes.extend(named);
            self.take();
        }
        if !heroes.is_empty() {
            return Ok(heroes.into_iter().unique().collect());
        }
        let first = self.hero_or_keyword(&vocabulary::everyone(), EXPECTED)?;
        let who = self.who(first)?;
        self.each_of(&who)
    }

    /// For entries that can be addressed to everyone at once.
    pub(super) fn recipients(&self, who: &Who) -> Parse<Vec<Recipient>> {
        match who {
            Who::All => Ok(vec![Recipient::All]),
            Who::Heroes(_) => Ok(self.each_of(who)?.into_iter().map(Recipient::Hero).collect()),
        }
    }

    /// The heroes meant, who must be in the session. "all" is those present.
    pub(super) fn each_of(&self, who: &Who) -> Parse<Vec<HeroId>> {
        let scope = self.scope;
        let Who::Heroes(heroes) = who else {
            let present = Some(scope.session.everyone()).filter(|present| !present.is_empty());
            return present.ok_or(ParseError::NobodyPresent);
        };
        // An entry can be corrected even if its hero has since been taken out of the session.
        let (roster, owner) =
            (scope.session.members(), scope.replaced().and_then(Event::recipient));
        let is_known =
            |hero: &&HeroId| roster.contains(hero) || owner == Some(Recipient::Hero(**hero));
        let Some(&hero) = heroes.iter().find(|hero| !is_known(hero)) else {
            return Ok(heroes.clone());
        };
        let (hero, session) = (scope.campaign.name_of(hero).into(), scope.place.session);
        Err(ParseError::NotInSession { hero, session: scope.campaign.number(session) })
    }

    /// Reads the same words once for each hero, since skills and ranks differ between them.
    pub(super) fn for_each(
        &mut self,
        who: &Who,
        read: impl Fn(&mut Self, HeroId) -> Edits,
    ) -> Edits {
        let (start, mut edits) = (self.next, Vec::new());
        for hero in self.each_of(who)? {
            self.next = start;
            edits.extend(read(self, hero)?);
        }
        Ok(edits)
    }
}
