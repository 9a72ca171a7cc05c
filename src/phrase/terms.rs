//! Decides which hero or keyword the next words stand for.

use itertools::Itertools;

use super::ParseError;
use super::reader::{Reader, Tie};
use super::vocabulary::{Keyword, Priority, Term};
use super::words::{self, QUOTES, Word};
use crate::phrase::candidate::{Candidate, Fit, keyword_candidates, strongest};
use crate::phrase::error::Parse;
use crate::rules::one_ring::Ability;
use crate::text::fold;

impl Reader<'_> {
    /// Takes the word that stands for one of these keywords.
    pub(super) fn keyword(&mut self, keywords: &[Keyword], expected: &'static str) -> Parse<Term> {
        let word = self.peek().ok_or(ParseError::Incomplete(expected))?;
        let best = strongest(&keyword_candidates(keywords, word));
        if best.is_empty() {
            return Err(self.unknown(word, primary_spellings(keywords), expected));
        }
        self.accept(best)
    }

    /// Takes the words that stand for a hero or for one of these keywords.
    pub(super) fn hero_or_keyword(
        &mut self,
        keywords: &[Keyword],
        expected: &'static str,
    ) -> Parse<Term> {
        let word = self.peek().cloned().ok_or(ParseError::Incomplete(expected))?;
        let all = self.candidates(keywords);
        let mut best = strongest(&all);
        let Some(winner) = best.first().cloned() else {
            return Err(self.no_such_hero(&word, keywords, expected));
        };
        if winner.fit == Fit::Exact && !best.iter().map(Candidate::is_hero).all_equal() {
            let hero_wins = self.break_tie(&best, keywords);
            best.retain(|candidate| candidate.is_hero() == hero_wins);
            return self.accept(best);
        }
        // A line that may be a note never becomes anything else, and nothing else becomes a note.
        if winner.fit == Fit::Quoted || best.iter().any(|candidate| candidate.term == Term::Note) {
            return self.accept(best);
        }
        // "tom" is short for Tomas, but may have been meant for Old Tom.
        let rival =
            all.iter().find(|other| other.fit == Fit::InnerWords && other.term != winner.term);
        if let Some(rival) = rival.filter(|rival| {
            winner.is_hero() && winner.fit == Fit::Prefix && rival.taken == winner.taken
        }) {
            self.warning =
                Some(format!("“{}” is {}, not {}", word.raw, winner.spelling, rival.spelling));
        }
        // If the line does not fit the best meaning, it may fit a shorter name or a whole word.
        let others = all.iter().filter(|other| other.fit.is_whole() && other.term != Term::Note);
        let shorter = strongest(others.clone().filter(|other| {
            let drops_abbreviation = other.term == winner.term && !winner.fit.is_whole();
            other.is_hero()
                && other.taken < winner.taken
                && (other.fit == Fit::Exact || drops_abbreviation)
        }));
        let other_kind = strongest(others.filter(|other| other.is_hero() != winner.is_hero()));
        let mut meanings = vec![best, shorter, other_kind];
        meanings.retain(|meaning| !meaning.is_empty());
        let chosen = self.choose(meanings.len());
        self.accept(meanings.swap_remove(chosen))
    }

    /// Every hero and keyword that the next words could stand for.
    pub(super) fn candidates(&self, keywords: &[Keyword]) -> Vec<Candidate> {
        let Some(word) = self.peek() else { return Vec::new() };
        let heroes = if self.next == 0 && word.folded == "note" {
            Vec::new()
        } else {
            self.heroes_at(self.next)
        };
        [heroes, keyword_candidates(keywords, word)].concat()
    }

    pub(super) fn heroes_at(&self, position: usize) -> Vec<Candidate> {
        self.scope.names.candidates(self.line, &self.words[position..])
    }

    /// Whether the hero wins a word that is exactly both a name and a keyword.
    fn break_tie(&mut self, tied: &[Candidate], keywords: &[Keyword]) -> bool {
        let is_primary = primary_spellings(keywords).contains(&self.unread()[0].folded.as_str());
        if !is_primary {
            // "party" can always be typed as "all", so a hero called Party comes first.
            return self.choose(2) == 0;
        }
        if self.next > 0 {
            return self.choose(2) == 1;
        }
        self.tied = tied.iter().find_map(|candidate| match candidate.term {
            Term::Hero(hero) => Some(self.scope.campaign.name_of(hero)),
            _ => None,
        });
        self.tie == Tie::Hero
    }

    /// Takes the candidates' words, which must have one meaning. There is at least one candidate.
    fn accept(&mut self, best: Vec<Candidate>) -> Parse<Term> {
        let (word, opens_line) = (self.unread()[0].clone(), self.next == 0);
        self.next += best[0].taken;
        if self.unread().is_empty() {
            let spellings = match best[..] {
                [Candidate { term: Term::Hero(hero), .. }] => {
                    vec![self.scope.names.spell(hero, opens_line)]
                }
                _ => best.iter().map(|candidate| candidate.spelling.clone()).collect(),
            };
            self.completions = Some((word.start, spellings));
        }
        // Only quotes tell apart names that are typed alike.
        let spell = |candidate: &Candidate| match candidate.fit >= Fit::Exact && candidate.is_hero()
        {
            true => words::quote(&candidate.spelling),
            false => candidate.spelling.clone(),
        };
        match best.iter().map(spell).unique().collect_vec() {
            candidates if candidates.len() > 1 => {
                Err(ParseError::Ambiguous { word: word.raw.into(), candidates })
            }
            _ => Ok(best[0].term),
        }
    }

    fn no_such_hero(
        &mut self,
        word: &Word,
        keywords: &[Keyword],
        expected: &'static str,
    ) -> ParseError {
        let (campaign, roster) = (self.scope.campaign, self.scope.session.members());
        let names = roster.iter().map(|&hero| campaign.name_of(hero));
        let Some(begun) = self.line[word.start..].strip_prefix(QUOTES) else {
            return self.unknown(word, names.chain(primary_spellings(keywords)), expected);
        };
        if begun.contains(QUOTES) {
            return ParseError::UnknownQuotedName;
        }
        let names = names.filter(|name| fold(name).starts_with(&fold(begun)));
        self.completions = Some((word.start, names.map(words::quote).collect()));
        ParseError::Incomplete("the closing quote")
    }

    fn unknown<'s>(
        &self,
        word: &Word,
        mut spellings: impl Iterator<Item = &'s str>,
        expected: &'static str,
    ) -> ParseError {
        let is_other_roll = |ability: &Ability| {
            !matches!(ability, Ability::Skill(_)) && fold(&ability.to_string()) == word.folded
        };
        if self.options().has_grid() && Ability::all().any(|ability| is_other_roll(&ability)) {
            return ParseError::NotASkillRoll;
        }
        match spellings.find(|spelling| words::is_near(&word.folded, &fold(spelling))) {
            Some(nearest) => {
                ParseError::Misspelt { word: word.raw.into(), nearest: nearest.into() }
            }
            None => ParseError::Unknown { word: word.raw.into(), expected },
        }
    }
}

fn primary_spellings(keywords: &[Keyword]) -> impl Iterator<Item = &str> {
    let primary = keywords.iter().filter(|keyword| keyword.priority == Priority::Primary);
    primary.map(|keyword| keyword.spelling.as_ref())
}
