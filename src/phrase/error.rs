//! Why a line records nothing.

use crate::campaign::Edit;
use crate::rules::OutOfRange;
use crate::text::TooLong;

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

pub(super) type Parse<T> = Result<T, ParseError>;

/// What a phrase does, in order.
pub(super) type Edits = Parse<Vec<Edit>>;
