//! The things that a word could stand for, and which of them fits best.

use itertools::Itertools;

use crate::phrase::vocabulary::{Keyword, Priority, Term};
use crate::phrase::words::Word;

/// How well a candidate fits, worst first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// Part of the name of a hero who is not in the session.
    Departed,
    /// The start of a later word of a name.
    InnerPrefix,
    /// Whole words from later in a name.
    InnerWords,
    SecondaryPrefix,
    Prefix,
    /// The first words of a longer name.
    Words,
    Exact,
    Quoted,
}

impl Fit {
    pub fn is_whole(self) -> bool {
        self == Self::InnerWords || self >= Self::Words
    }
}

#[derive(Debug, Clone)]
pub struct Candidate {
    /// The number of words that it takes.
    pub taken: usize,
    pub fit: Fit,
    pub term: Term,
    pub spelling: String,
}

impl Candidate {
    /// The greatest wins. Taking more words counts for most, but never lifts a weak fit over a strong one.
    pub fn strength(&self) -> (bool, bool, usize, Fit) {
        (self.fit > Fit::InnerWords, self.fit > Fit::Departed, self.taken, self.fit)
    }

    pub fn is_hero(&self) -> bool {
        matches!(self.term, Term::Hero(_))
    }
}

pub fn keyword_candidates(keywords: &[Keyword], word: &Word) -> Vec<Candidate> {
    let candidate = |keyword: &Keyword| {
        let fit = match (keyword.spelling.strip_prefix(&word.folded)?, keyword.priority) {
            ("", _) => Fit::Exact,
            (_, Priority::Whole) => return None,
            (_, Priority::Secondary) => Fit::SecondaryPrefix,
            (_, Priority::Primary) => Fit::Prefix,
        };
        let (term, spelling) = (keyword.term, keyword.spelling.to_string());
        Some(Candidate { taken: 1, fit, term, spelling })
    };
    keywords.iter().filter_map(candidate).collect()
}

/// The candidates that tie for first place, each meaning once.
pub fn strongest<'c>(candidates: impl IntoIterator<Item = &'c Candidate>) -> Vec<Candidate> {
    let mut best = candidates.into_iter().cloned().max_set_by_key(Candidate::strength);
    best.dedup_by_key(|candidate| candidate.term);
    best
}
