//! Matches typed words against the names of heroes.

use itertools::Itertools;

use super::candidate::{Candidate, Fit};
use super::vocabulary::{self, Keyword, Priority, Term};
use super::words::{self, QUOTES, Word};
use crate::campaign::{Campaign, Hero, HeroId, Session};
use crate::text::{clean, fold};

/// Too common in a reason to count as a whole name there.
const PARTICLES: [&str; 4] = ["of", "the", "a", "and"];

struct HeroName<'a> {
    id: HeroId,
    text: &'a str,
    words: Vec<String>,
    /// The words, split again at hyphens.
    parts: Vec<String>,
    in_session: bool,
    /// The words of the player's name, if that stands for this hero.
    player: Vec<String>,
}

/// Every hero's name, folded once for a whole line.
pub struct Names<'a> {
    heroes: Vec<HeroName<'a>>,
    keywords: Vec<Keyword>,
}

/// The pieces of a name that can each stand for it: "Jean-Luc (Lucky)" has three.
pub fn parts(name: &str) -> impl Iterator<Item = &str> {
    let is_break =
        |c: char| c.is_whitespace() || matches!(c, '-' | '\u{2010}'..='\u{2015}' | ',' | '・');
    let is_edge =
        |c: char| c.is_ascii_punctuation() || QUOTES.contains(&c) || matches!(c, '‘' | '’');
    name.split(is_break).map(move |part| part.trim_matches(is_edge)).filter(|part| !part.is_empty())
}

impl<'a> Names<'a> {
    pub fn new(campaign: &'a Campaign, session: &Session) -> Self {
        let (roster, present) = (session.members(), session.present());
        // A player's name stands for their hero at the table, or else for their absent one.
        let is_meant = |hero: &Hero| {
            let is_same_player =
                |id: &HeroId| campaign.hero(*id).is_some_and(|other| other.player == hero.player);
            !hero.player.is_empty()
                && (present.contains(&hero.id)
                    || roster.contains(&hero.id) && !present.iter().any(is_same_player))
        };
        let folded = |name| words::split(name).into_iter().map(|word| word.folded).collect();
        let heroes = campaign.heroes.iter().map(|hero| HeroName {
            id: hero.id,
            text: &hero.name,
            words: folded(&hero.name),
            parts: parts(&hero.name).map(fold).collect(),
            in_session: roster.contains(&hero.id),
            player: folded(if is_meant(hero) { &hero.player } else { "" }),
        });
        let keywords = vocabulary::after_hero(&session.options);
        Self { heroes: heroes.collect(), keywords }
    }

    /// Every way in which the first of `typed` could name a hero.
    pub fn candidates(&self, line: &str, typed: &[Word]) -> Vec<Candidate> {
        if typed.first().is_none_or(|word| word.folded == "all") {
            return Vec::new();
        }
        let quoted = words::unquote(line, typed).map(|(text, taken)| self.quoted(&text, taken));
        quoted.filter(|found| !found.is_empty()).unwrap_or_else(|| {
            self.heroes.iter().flat_map(|hero| self.unquoted(hero, typed)).collect()
        })
    }

    /// The heroes spelt exactly so; failing that, but for case and accents; failing that, in part.
    fn quoted(&self, text: &str, taken: usize) -> Vec<Candidate> {
        let (text, folded) = (clean(text), fold(text));
        let tests: [&dyn Fn(&HeroName) -> bool; 3] =
            [&|hero| hero.text == text, &|hero| fold(hero.text) == folded, &|hero| {
                hero.in_session && hero.parts.contains(&folded)
            }];
        let mut found = tests.iter().map(|test| {
            let heroes = self.heroes.iter().filter(|hero| test(hero));
            heroes.map(|hero| hero.candidate(taken, Fit::Quoted)).collect_vec()
        });
        found.find(|found| !found.is_empty()).unwrap_or_default()
    }

    fn unquoted(&self, hero: &HeroName, typed: &[Word]) -> Vec<Candidate> {
        // It ties with the start of a hero's name or of a keyword, so that such a clash is asked about.
        let (by_player, _) = self.overlap(&hero.player, typed);
        let mut found =
            Vec::from_iter((by_player > 0).then(|| hero.candidate(by_player, Fit::Prefix)));
        for (pieces, are_words) in [(&hero.words, true), (&hero.parts, false)] {
            for skipped in 0..pieces.len() {
                // A bare number is far more often a goal than the 3 of Guard 3.
                if skipped > 0 && typed[0].is_numeric() {
                    break;
                }
                let (whole, begun) = self.overlap(&pieces[skipped..], typed);
                let from_start = skipped == 0 && (are_words || whole > 1);
                let fit = match from_start {
                    true if are_words && whole == pieces.len() => Fit::Exact,
                    // A hero who has left is recognised, but never competes with one who is here.
                    _ if !hero.in_session => Fit::Departed,
                    true => Fit::Words,
                    false if whole == 1 && PARTICLES.contains(&typed[0].folded.as_str()) => {
                        Fit::InnerPrefix
                    }
                    false => Fit::InnerWords,
                };
                if whole > 0 {
                    found.push(hero.candidate(whole, fit));
                }
                if begun {
                    let fit = match fit {
                        Fit::Departed => fit,
                        _ if from_start => Fit::Prefix,
                        _ => Fit::InnerPrefix,
                    };
                    found.push(hero.candidate(whole + 1, fit));
                }
            }
        }
        found
    }

    /// How many words of a name were typed whole, and whether the next was begun.
    fn overlap(&self, name: &[String], typed: &[Word]) -> (usize, bool) {
        let whole =
            name.iter().zip(typed).take_while(|(name, typed)| **name == typed.folded).count();
        let begun = name.get(whole).zip(typed.get(whole)).is_some_and(|(name, word)| {
            name.starts_with(&word.folded) && (whole == 0 || !self.opens_predicate(&word.folded))
        });
        (whole, begun)
    }

    /// "arn ste fail" is a Stealth roll, even by Arn Steadfast.
    pub fn opens_predicate(&self, word: &str) -> bool {
        let mut keywords = self.keywords.iter();
        words::is_numeric(word)
            || keywords.any(|keyword| match keyword.priority {
                Priority::Primary => keyword.spelling.starts_with(word),
                Priority::Secondary | Priority::Whole => keyword.spelling == word,
            })
    }

    /// A hero's whole name, in quotes if some phrase could otherwise be misread.
    pub fn spell(&self, id: HeroId, opens_line: bool) -> String {
        let Some(hero) = self.heroes.iter().find(|hero| hero.id == id) else {
            return String::new();
        };
        let is_extended = |other: &HeroName| {
            let rest = other.words.strip_prefix(hero.words.as_slice()).filter(|_| other.id != id);
            rest.is_some_and(|rest| {
                rest.first().is_none_or(|next| self.opens_predicate(next) || self.is_reserved(next))
            })
        };
        let first = hero.words.first().map_or("", String::as_str);
        let unsafe_bare = self.is_reserved(first)
            || !opens_line && self.opens_predicate(first)
            || self.heroes.iter().any(is_extended);
        if unsafe_bare { words::quote(hero.text) } else { hero.text.into() }
    }

    /// The first word of a hero's name if that is enough, in lower case; or else all of it.
    pub fn shortest(&self, id: HeroId) -> String {
        let whole = self.spell(id, false).to_lowercase();
        let typed = words::split(&whole);
        let first = &typed[..typed.len().min(1)];
        let rivals = self.candidates(&whole, first);
        match first {
            [word]
                if !whole.starts_with(QUOTES)
                    && rivals
                        .iter()
                        .all(|rival| rival.term == Term::Hero(id) || rival.fit < Fit::Words) =>
            {
                words::without_punctuation(word.raw).into()
            }
            _ => whole.clone(),
        }
    }

    fn is_reserved(&self, word: &str) -> bool {
        let openers = vocabulary::openers();
        word == "and"
            || word.starts_with(|c: char| c.is_ascii_punctuation() || c.is_ascii_digit())
            || self.keywords.iter().chain(&openers).any(|keyword| keyword.spelling == word)
    }
}

impl HeroName<'_> {
    fn candidate(&self, taken: usize, fit: Fit) -> Candidate {
        Candidate { taken, fit, term: Term::Hero(self.id), spelling: self.text.into() }
    }
}
