//! A typed line becomes an edit, or a reason why not.

mod examples;
mod grammar;
mod purchase;
mod reader;
mod retype;
mod vocabulary;

pub use examples::{Example, examples};
use reader::{Reader, Tie};
pub use retype::retype;

use crate::campaign::{Campaign, Edit, Event, Session, TooLong, fold};
use crate::rules::OutOfRange;

/// Where a typed line will go.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Destination {
    pub session: usize,
    /// The position of the entry that it replaces.
    pub replacing: Option<usize>,
}

/// Why a line records nothing.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    #[error("“{word}” is not {expected}")]
    Unknown { word: String, expected: &'static str },
    #[error("“{word}” is not a word here; did you mean “{nearest}”?")]
    Misspelt { word: String, nearest: String },
    #[error("“{word}” could be {}", .candidates.join(", "))]
    Ambiguous { word: String, candidates: Vec<String> },
    #[error("add {0}")]
    Incomplete(&'static str),
    #[error("“{0}” is one word too many")]
    ExtraWord(String),
    #[error("{what} must be from {} to {}", .range.min, .range.max)]
    Range { what: &'static str, range: OutOfRange },
    #[error("{hero} is not in session {session}")]
    NotInSession { hero: String, session: i64 },
    #[error("a grant of 0 changes nothing")]
    ZeroGrant,
    #[error("a line holds one grant; type the other after it")]
    SecondGrant,
    #[error(transparent)]
    TooLong(#[from] TooLong),
}

#[derive(Debug, Clone, Copy)]
struct Scope<'a> {
    campaign: &'a Campaign,
    place: Destination,
}

impl<'a> Scope<'a> {
    fn session(self) -> &'a Session {
        &self.campaign.sessions()[self.place.session]
    }
}

impl Destination {
    pub fn edit(self, event: Event) -> Edit {
        match self.replacing {
            Some(position) => Edit::Replace { session: self.session, position, event },
            None => Edit::Record { session: self.session, event },
        }
    }
}

/// Reads a line. Whether the rules allow the event is for [`Destination::edit`]'s edit to say.
pub fn parse(line: &str, campaign: &Campaign, place: Destination) -> Result<Event, ParseError> {
    let read = |tie| {
        let mut reader = Reader::new(line, Scope { campaign, place }, tie);
        (reader.phrase(), reader.tied)
    };
    let (as_hero, tied) = read(Tie::Hero);
    // A hero may share a name with a word of the game, such as Song. Only one reading may fit.
    let Some(word) = tied else { return as_hero };
    match (as_hero, read(Tie::Keyword).0) {
        (Ok(_), Ok(_)) => {
            let candidates = vec![format!("the hero {word}"), format!("the game's word {word}")];
            Err(ParseError::Ambiguous { word, candidates })
        }
        (Err(_), Ok(event)) => Ok(event),
        (as_hero, Err(_)) => as_hero,
    }
}

/// The line with its last word finished, or extended as far as its candidates agree.
pub fn complete(line: &str, campaign: &Campaign, place: Destination) -> Option<String> {
    let mut reader = Reader::new(line, Scope { campaign, place }, Tie::Hero);
    // An unfinished line fails to parse; only the candidates matter.
    let _ = reader.phrase();
    let (start, candidates) =
        reader.completions.filter(|_| !line.ends_with(char::is_whitespace))?;
    let (head, typed) = line.split_at(start);
    let first = candidates.first()?;
    if candidates.len() == 1 {
        return Some(format!("{head}{first} "));
    }
    let stems = first.char_indices().map(|(end, _)| &first[..end]).chain([first.as_str()]);
    let shared = stems
        .rev()
        .find(|stem| candidates.iter().all(|other| fold(other).starts_with(&fold(stem))))?;
    (fold(shared).len() > fold(typed).len()).then(|| format!("{head}{shared}"))
}

#[cfg(test)]
mod tests;
