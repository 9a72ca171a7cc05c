//! Finds what the next words of a line stand for.

use itertools::Itertools;

use super::vocabulary::{self, Keyword, Term};
use super::{ParseError, Scope};
use crate::campaign::{Hero, fold};

/// Who wins when a word is exactly both a hero's name and a keyword.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tie {
    Hero,
    Keyword,
}

#[derive(Debug, Clone)]
pub struct Word<'a> {
    pub raw: &'a str,
    pub folded: String,
    start: usize,
}

impl Word<'_> {
    pub fn is_numeric(&self) -> bool {
        self.folded.trim_start_matches(['+', '-']).starts_with(|c: char| c.is_ascii_digit())
    }
}

fn words_of(line: &str) -> Vec<Word<'_>> {
    let word = |raw: &'_ str| {
        let folded = fold(raw);
        // People punctuate what they would say: "Arn: stealth, fail".
        let bare = folded.trim_end_matches([',', ':', ';', '.']);
        if bare.is_empty() { folded } else { bare.to_owned() }
    };
    let start = |raw: &str| raw.as_ptr().addr() - line.as_ptr().addr();
    line.split_whitespace().map(|raw| Word { raw, folded: word(raw), start: start(raw) }).collect()
}

/// How well a candidate fits, worst first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    SecondaryPrefix,
    Prefix,
    /// Whole words of a longer name.
    Words,
    Exact,
}

struct Candidate {
    /// The number of words taken, then the fit: the greatest wins.
    strength: (usize, Fit),
    term: Term,
    spelling: String,
}

pub struct Reader<'a> {
    pub scope: Scope<'a>,
    line: &'a str,
    words: Vec<Word<'a>>,
    next: usize,
    tie: Tie,
    /// A word that was both a hero and a keyword.
    pub tied: Option<String>,
    /// Where the last term of the line starts, and what it could become.
    pub completions: Option<(usize, Vec<String>)>,
}

impl<'a> Reader<'a> {
    pub fn new(line: &'a str, scope: Scope<'a>, tie: Tie) -> Self {
        Self { scope, line, words: words_of(line), next: 0, tie, tied: None, completions: None }
    }

    /// Reads a closing "7 damage" or "3 hours" as "damage 7" or "hours 3".
    pub fn put_feat_first(&mut self) {
        let feats = vocabulary::feat(&self.scope.session().options);
        if let [number, noun] = &mut self.words[self.next..]
            && number.is_numeric()
            && feats.iter().any(|feat| feat.spelling == noun.folded)
        {
            std::mem::swap(number, noun);
        }
    }

    pub fn unread(&self) -> &[Word<'a>] {
        &self.words[self.next..]
    }

    pub fn take(&mut self) -> Option<Word<'a>> {
        let word = self.unread().first().cloned()?;
        self.next += 1;
        Some(word)
    }

    /// Takes the rest of the line as it was typed, with where it starts.
    pub fn take_rest(&mut self) -> (usize, &'a str) {
        let start = self.unread().first().map_or(self.line.len(), |word| word.start);
        self.next = self.words.len();
        (start, &self.line[start..])
    }

    /// Takes the words that stand for one of these keywords or, if allowed, for a hero.
    pub fn term(
        &mut self,
        keywords: &[Keyword],
        or_hero: bool,
        expected: &'static str,
    ) -> Result<Term, ParseError> {
        let word = self.unread().first().cloned().ok_or(ParseError::Incomplete(expected))?;
        let campaign = self.scope.campaign;
        let roster = self.scope.session().roster();
        let heroes = campaign.heroes.iter().filter(|_| or_hero);
        let heroes = heroes.filter_map(|hero| self.hero_candidate(hero, roster.contains(&hero.id)));
        let matches = keywords.iter().filter_map(|keyword| keyword_candidate(keyword, &word));
        let mut best = heroes.chain(matches).max_set_by_key(|candidate| candidate.strength);
        best.dedup_by_key(|candidate| candidate.term);

        let Some(&Candidate { strength: (taken, fit), .. }) = best.first() else {
            let names = roster.iter().filter(|_| or_hero).map(|&hero| campaign.name_of(hero));
            let spellings = keywords
                .iter()
                .filter(|keyword| !keyword.secondary)
                .map(|keyword| keyword.spelling.as_str());
            let is_near = |spelling: &&str| {
                word.folded.len() > 3
                    && strsim::damerau_levenshtein(&fold(spelling), &word.folded) == 1
            };
            return Err(match names.chain(spellings).find(is_near) {
                Some(nearest) => {
                    ParseError::Misspelt { word: word.raw.into(), nearest: nearest.into() }
                }
                None => ParseError::Unknown { word: word.raw.into(), expected },
            });
        };
        let is_hero = |candidate: &Candidate| matches!(candidate.term, Term::Hero(_));
        if fit == Fit::Exact && !best.iter().map(is_hero).all_equal() {
            self.tied = Some(word.raw.into());
            best.retain(|candidate| is_hero(candidate) == (self.tie == Tie::Hero));
        }
        let candidates =
            best.iter().map(|candidate| candidate.spelling.clone()).unique().collect_vec();
        self.next += taken;
        if self.unread().is_empty() {
            self.completions = Some((word.start, candidates.clone()));
        }
        match best[0].term {
            _ if candidates.len() > 1 => {
                Err(ParseError::Ambiguous { word: word.raw.into(), candidates })
            }
            Term::Hero(hero) if !roster.contains(&hero) => Err(ParseError::NotInSession {
                hero: campaign.name_of(hero).into(),
                session: campaign.number(self.scope.place.session),
            }),
            term => Ok(term),
        }
    }

    fn hero_candidate(&self, hero: &Hero, in_session: bool) -> Option<Candidate> {
        let (name, typed) = (words_of(&hero.name), self.unread());
        let whole =
            name.iter().zip(typed).take_while(|(name, typed)| name.folded == typed.folded).count();
        let begun = name.get(whole).zip(typed.get(whole)).is_some_and(|(name, word)| {
            name.folded.starts_with(&word.folded) && (whole == 0 || self.continues_a_name(whole))
        });
        let strength = match (whole, begun) {
            _ if whole == name.len() => (whole, Fit::Exact),
            (0, false) => return None,
            // A hero who has left is recognised, but never competes with one who is here.
            _ if !in_session => (1, Fit::SecondaryPrefix),
            (_, true) => (whole + 1, Fit::Prefix),
            (_, false) => (whole, Fit::Words),
        };
        Some(Candidate { strength, term: Term::Hero(hero.id), spelling: hero.name.to_string() })
    }

    /// "arn ste fail" is a Stealth roll, even by Arn Steadfast.
    fn continues_a_name(&self, ahead: usize) -> bool {
        let word = &self.unread()[ahead];
        let keywords = vocabulary::after_hero(&self.scope.session().options);
        !word.is_numeric()
            && !keywords.iter().any(|keyword| keyword.spelling.starts_with(&word.folded))
    }
}

fn keyword_candidate(keyword: &Keyword, word: &Word) -> Option<Candidate> {
    let fit = match keyword.spelling.strip_prefix(&word.folded)? {
        "" => Fit::Exact,
        _ if keyword.secondary => Fit::SecondaryPrefix,
        _ => Fit::Prefix,
    };
    Some(Candidate { strength: (1, fit), term: keyword.term, spelling: keyword.spelling.clone() })
}
