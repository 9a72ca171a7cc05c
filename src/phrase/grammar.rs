//! Picks the kind of phrase from its first word, and from the word after its heroes.

use super::ParseError;
use super::candidate::keyword_candidates;
use super::error::{Edits, Parse};
use super::heroes::Who;
use super::reader::Reader;
use super::vocabulary::{self, FAIL, Keyword, Term};
use super::words::Word;
use crate::campaign::{Event, HeroId};
use crate::text::{Note, Reason};

impl Reader<'_> {
    /// Reads the whole line. A word that no phrase took is an error.
    pub(super) fn phrase(&mut self) -> Edits {
        let expected = match self.options().games.one_ring() {
            true => "a hero, a skill, “deed”, “all” or “note”",
            false => "a hero, “all” or “note”",
        };
        let edits = match self.hero_or_keyword(&self.first_keywords(), expected)? {
            Term::Note => self.note(),
            Term::Deed => self.deed(Vec::new()),
            Term::Table => self.table(),
            first @ (Term::All | Term::Hero(_)) => {
                let who = self.who(first)?;
                self.after_heroes(who)
            }
            term => self.roll(Vec::new(), term),
        }?;
        self.take().map_or(Ok(edits), |word| Err(ParseError::ExtraWord(word.raw.into())))
    }

    /// The keywords that this line could begin with.
    pub(super) fn first_keywords(&self) -> Vec<Keyword> {
        let mut keywords = vocabulary::openers();
        // Before a number a name has first claim, so "b 10 7" needs no more of Bera's.
        if !self.words.get(1).is_some_and(Word::is_numeric) || self.heroes_at(0).is_empty() {
            keywords.extend(vocabulary::roll(self.options()));
        }
        keywords
    }

    fn note(&mut self) -> Edits {
        match self.take_rest().parse::<Note>()? {
            note if note.is_empty() => Err(ParseError::Incomplete("the words of the note")),
            note => Ok(vec![self.record(Event::Note(note))]),
        }
    }

    /// The rest of the line says what happened.
    fn deed(&mut self, mut heroes: Vec<HeroId>) -> Edits {
        let number = self.next_number("the deed's number")?;
        if heroes.is_empty() && self.options().deed(number).is_some_and(|deed| deed.list.per_hero) {
            heroes = self.names_or_digits()?;
        }
        let quoted = self.take_quoted();
        if let Some(word) = self
            .peek()
            .filter(|word| quoted.is_none() && word.is_numeric() && self.unread().len() == 1)
        {
            // In "deed 4 5", the 5 is more likely a second deed than a story.
            return Err(ParseError::ExtraWord(word.raw.into()));
        }
        let what: Reason = quoted.as_deref().unwrap_or_else(|| self.take_rest()).parse()?;
        let deed = |hero| Event::Deed { number, hero, what: what.clone() };
        Ok(match heroes.is_empty() {
            true => vec![self.record(deed(None))],
            false => self.record_each(&heroes, |hero| deed(Some(hero))),
        })
    }

    fn after_heroes(&mut self, who: Who) -> Edits {
        if let Some(count) = self.marks()? {
            return Ok(self.record_each(&self.each_of(&who)?, |hero| Event::Marks { hero, count }));
        }
        if self.amount_at(self.next) {
            return self.grants(who);
        }
        self.put_feat_first();
        if self.peek().is_some_and(Word::is_numeric) {
            return self.test(&self.each_of(&who)?, None);
        }
        let term = self.verb(&who);
        // "here" is how a hero gets into a session, so it alone takes one who is not in it.
        if term == Ok(Term::Here) {
            return self.set_presence(&who, true);
        }
        let recipients = self.recipients(&who)?;
        let games = self.options().games;
        let only_numbers_left =
            self.peek().is_none_or(|word| word.is_numeric() || word.folded == "by");
        match term? {
            Term::By => self.test(&self.each_of(&who)?, Some(Term::By)),
            term @ (Term::Pass | FAIL) if games.how() && only_numbers_left => {
                self.test(&self.each_of(&who)?, Some(term))
            }
            term @ (Term::Damage | Term::Spell | Term::Hours) => self.feats(&recipients, term),
            term @ (Term::Buy | Term::Learn) => {
                self.for_each(&who, |reader, hero| reader.purchases(hero, term))
            }
            Term::Has => self.for_each(&who, Self::sheet),
            Term::Absent => self.set_presence(&who, false),
            Term::Retires => self.leave(&who, Event::Retire),
            Term::Dies => self.leave(&who, Event::Die),
            Term::Cash => Ok(self.record_each(&self.each_of(&who)?, Event::Cash)),
            Term::Deed => self.deed(self.each_of(&who)?),
            term => self.roll(self.each_of(&who)?, term),
        }
    }

    /// Takes the keyword that follows the heroes.
    fn verb(&mut self, who: &Who) -> Parse<Term> {
        let options = self.options();
        let expected = match (options.games.one_ring(), options.games.how()) {
            (_, true) if options.method.rewards_feats() => {
                "a test such as “pass 4d”, “damage 7”, “spell 3” or a grant"
            }
            (true, true) => "a goal and a roll, “pass”, a skill or a grant",
            (true, false) => "a skill, a grant or “buy”",
            (false, _) => "a goal and a roll, “pass” or a grant",
        };
        // After "all", the feats have first claim on an abbreviation: "all h 3" is hours.
        let feats = vocabulary::feat(options);
        let is_feat = |word| !keyword_candidates(&feats, word).is_empty();
        if matches!(who, Who::All) && self.peek().is_some_and(is_feat) {
            return self.keyword(&feats, expected);
        }
        self.keyword(&vocabulary::after_hero(options), expected)
    }

    /// Reads "7 damage" or "3 hours" as "damage 7" or "hours 3".
    pub(super) fn put_feat_first(&mut self) {
        let feats = vocabulary::feat(self.options());
        if let [number, noun, rest @ ..] = &mut self.words[self.next..]
            && number.is_numeric()
            && feats.iter().any(|feat| feat.spelling == noun.folded)
            && rest.len() != 1
        {
            std::mem::swap(number, noun);
        }
    }
}
