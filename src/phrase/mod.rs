//! A typed line becomes an edit, or a reason why not.

mod attendance;
mod completion;
mod examples;
mod grammar;
mod grants;
mod heroes;
mod how;
mod joining;
mod names;
mod purchase;
mod reader;
mod retype;
mod rolls;
mod sheet;
mod terms;
mod vocabulary;
mod words;

pub use completion::{address, complete, completed, completions, could_begin_name, heroes_called};
pub use examples::{Example, examples};
use names::Names;
use reader::{Reader, Tie};
pub use retype::retype;
pub use words::looks_like_note;

use crate::campaign::{Campaign, Edit, Event, Session};
use crate::rules::OutOfRange;
use crate::text::TooLong;

/// Bounds the work on a line that is full of words with two meanings.
const MAX_READINGS: usize = 64;

/// What a line asks for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Parsed {
    pub edit: Edit,
    /// A doubt for the preview, which does not stop the edit.
    pub warning: Option<String>,
}

/// What a phrase does, in order.
type Edits = Result<Vec<Edit>, ParseError>;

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
    #[error("attacks, Valour and Wisdom do not count; only skill rolls tick a box")]
    NotASkillRoll,
    #[error("write a new hero's name with its capitals, or in quotes after a /")]
    DoubtfulName,
    #[error("nobody is present")]
    NobodyPresent,
    #[error("a grant of 0 changes nothing")]
    ZeroGrant,
    #[error("{0} is named twice")]
    NamedTwice(String),
    #[error("a failure has no margin; type “fail”, or “by” for a pass")]
    MarginOfFailure,
    #[error("no hero has the name in quotes")]
    UnknownQuotedName,
    #[error("heroes retire and die by name, not all at once")]
    NeedsNames,
    #[error("attendance and earlier ranks cannot replace an entry")]
    NotAnEntry,
    #[error(transparent)]
    TooLong(#[from] TooLong),
}

impl ParseError {
    /// Whether more typing could mend it.
    pub fn is_unfinished(&self) -> bool {
        matches!(self, Self::Incomplete(_) | Self::Ambiguous { .. })
    }
}

/// What a line is read against.
struct Scope<'a> {
    campaign: &'a Campaign,
    session: &'a Session,
    place: Destination,
    names: Names<'a>,
}

impl<'a> Scope<'a> {
    fn new(campaign: &'a Campaign, place: Destination) -> Self {
        let session = &*campaign.sessions()[place.session];
        Self { campaign, session, place, names: Names::new(campaign, session) }
    }

    fn replaced(&self) -> Option<&'a Event> {
        self.place.replacing.map(|position| &self.session.entries[position].event)
    }

    /// One edit for the whole line, whose first event takes the place of the entry being replaced.
    fn combine(&self, mut edits: Vec<Edit>) -> Result<Edit, ParseError> {
        if let Some(old) = self.replaced() {
            let Some(Edit::Record { event, .. }) = edits.first() else {
                return Err(ParseError::NotAnEntry);
            };
            // Replacing an entry with itself is refused, and would take the additions with it.
            if event == old && edits.len() > 1 {
                edits.remove(0);
            } else {
                edits[0] = self.place.edit(event.clone());
            }
        }
        Ok(Edit::together(edits))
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

/// Reads a line. Whether the rules allow the edit is for the editor to say.
pub fn parse(
    line: &str,
    campaign: &Campaign,
    destination: Destination,
) -> Result<Parsed, ParseError> {
    let scope = Scope::new(campaign, destination);
    let known = parse_known(line, &scope);
    // Nothing is known of a newcomer's name, so it is the last reading to be tried.
    known.or_else(|error| {
        let edit = scope.combine(vec![joining::read(line, campaign).unwrap_or(Err(error))?])?;
        Ok(Parsed { edit, warning: None })
    })
}

fn parse_known(line: &str, scope: &Scope) -> Result<Parsed, ParseError> {
    let (as_hero, tied) = first_reading(line, scope, Tie::Hero);
    // A hero may share a name with a word of the game, such as Song. Only one reading may fit.
    let Some(hero) = tied else { return as_hero };
    match (as_hero, first_reading(line, scope, Tie::Keyword).0) {
        (Ok(one), Ok(other)) if one.edit != other.edit => {
            let word = words::split(line).first().map_or("", |word| word.raw);
            let rest = line.trim_start()[word.len()..].trim();
            let candidates = vec![
                format!("the hero (type /{} {rest})", words::quote(hero)),
                format!("the game's word (type {rest} {word})"),
            ];
            Err(ParseError::Ambiguous { word: word.into(), candidates })
        }
        (Err(_), Ok(parsed)) => Ok(parsed),
        (as_hero, _) => as_hero,
    }
}

/// The most natural reading that fits the whole line, or else the error of the one that got
/// furthest. With it comes the hero whose name is the first word, if that is also a keyword.
fn first_reading<'a>(
    line: &'a str,
    scope: &'a Scope<'a>,
    tie: Tie,
) -> (Result<Parsed, ParseError>, Option<&'a str>) {
    let read = |choices| {
        let mut reader = Reader::new(line, scope, tie, choices);
        let edit = reader.phrase().and_then(|edits| scope.combine(edits));
        (edit.map(|edit| Parsed { edit, warning: reader.warning.take() }), reader)
    };
    let (mut best, mut reader) = read(Vec::new());
    let (tied, mut furthest) = (reader.tied, reader.next);
    for _ in 1..MAX_READINGS {
        let Some(choices) = reader.next_choices().filter(|_| best.is_err()) else { break };
        let result;
        (result, reader) = read(choices);
        if result.is_ok() || reader.next > furthest {
            (best, furthest) = (result, reader.next);
        }
    }
    (best, tied)
}

#[cfg(test)]
mod tests;
