//! Why a source cannot be imported.

use std::fmt::Display;

use crate::campaign::EditError;
use crate::rules::OutOfRange;
use crate::text::{TooLong, clean};

/// A problem, and where it is.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {problem}")]
pub struct ImportError {
    /// Such as "party.csv, row 3 (Arn), column Awe".
    pub place: String,
    pub problem: Problem,
}

/// Any text from the source in these is safe to print.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("{0}")]
    Io(String),
    #[error("it holds more than the limit of {0} {1}")]
    PastLimit(usize, &'static str),
    #[error("it {0}; save it as CSV UTF-8, xlsx or ods, with no password")]
    Unsupported(&'static str),

    #[error("it is damaged, or is not an xlsx or ods workbook ({0})")]
    BadWorkbook(String),
    #[error("it is not valid JSON: {0}")]
    BadJson(String),
    #[error(
        "it is not a hero from Foundry VTT's tor2e system, or from `tallymark export --heroes`"
    )]
    UnknownJson,
    #[error("this actor's type is \"{0}\", and only a \"character\" is a hero")]
    NotACharacter(String),
    #[error("a quotation mark in row {0} is never closed in that row; remove it")]
    OpenQuote(u32),
    #[error("no row has a header called Name, Hero or Character")]
    NoHeader,
    #[error("there are no heroes in it")]
    NoHeroes,
    #[error("the headings \"{0}\" and \"{1}\" mean the same; rename or remove one")]
    RepeatedColumn(String, String),
    #[error(
        "\"{0}\" looks like points, but does not say which; call it SP, AP or XP, spell it out, or remove it"
    )]
    Unplaced(String),
    #[error(
        "\"{0}\" may not be what is left to spend; put \"left\" in its heading if it is, or head one column \"total\" and one \"spent\""
    )]
    NotWhatIsLeft(String),
    #[error(
        "this looks like a log of awards, since {0}; import a table with each hero once and what they have left, such as `tallymark export --heroes` writes"
    )]
    Log(String),
    #[error(
        "this looks like a heading and not a hero; put the heroes' names under or beside \"Name\""
    )]
    HeadingAsName,
    #[error(
        "\"{0}\" looks like a heading; put all the headings in one row or one column, with a hero to each of the others"
    )]
    HeadingAsValue(String),
    #[error("it has more cells than the header; put quotes around a value with a separator in it")]
    ExtraCells,
    #[error("the cell holds {0}")]
    Unusable(String),
    #[error("\"{0}\" is not a whole number")]
    NotANumber(String),
    #[error("\"{0}\" is neither yes nor no")]
    NotYesOrNo(String),
    #[error("\"{0}\" could be thousands or a fraction; write a whole number with no dot or comma")]
    AmbiguousNumber(String),
    #[error("\"{0}\" is not a skill and its bonus; write a list such as Sword +2, Blur +1")]
    NotASkill(String),
    #[error("{0} is not a One Ring skill or proficiency, Valour or Wisdom")]
    NotAnAbility(String),
    #[error("{0} will not do: {1}")]
    OutOfRange(i64, OutOfRange),
    #[error("{0} will not do: {1}")]
    BadRank(String, EditError),
    #[error("this hero is also in {0}, with other values")]
    Repeated(String),
    #[error("some heroes have earned or spent, and have other values. Leave them out of the import, or change them in the dashboard:\n  {}", .0.join("\n  "))]
    Differing(Vec<String>),
    #[error(transparent)]
    TooLong(#[from] TooLong),
    #[error(transparent)]
    Refused(#[from] EditError),
}

impl Problem {
    pub const UNKNOWN_FORMAT: Self = Self::Unsupported("is not in a format that can be read");

    pub(super) fn at(self, place: &str) -> ImportError {
        ImportError { place: place.into(), problem: self }
    }

    pub(super) fn workbook(cause: impl Display) -> Self {
        Self::BadWorkbook(excerpt(&cause.to_string()))
    }
}

/// Text from a source, made safe to print and cut to a name's length.
pub(super) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 80;
    let text = clean(text);
    match text.char_indices().nth(LENGTH) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}
