//! Tries the readings of a line until one fits.

use itertools::Itertools;

use super::scope::Scope;
use super::words::Word;
use super::{joining, words};
use crate::campaign::{Campaign, Edit, Event};
use crate::phrase::reader::{Reader, Tie};
use crate::phrase::{Destination, ParseError};
use crate::text::clean;

/// Bounds the work on a line that is full of words with two meanings.
const MAX_READINGS: usize = 64;

/// What a line asks for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Parsed {
    pub edit: Edit,
    /// A doubt for the preview, which does not stop the edit.
    pub warning: Option<String>,
}

/// Reads a line. Whether the rules allow the edit is for the editor to say.
pub fn parse(
    line: &str,
    campaign: &Campaign,
    destination: Destination,
) -> Result<Parsed, ParseError> {
    let scope = Scope::new(campaign, destination);
    let known = parse_known(line, &scope).map(|whole| match destination.replacing {
        None => with_note_apart(line, &whole, &scope).unwrap_or(whole),
        Some(_) => whole,
    });
    // Nothing is known of a newcomer's name, so it is the last reading to be tried.
    known.or_else(|error| {
        let edit = scope.combine(vec![joining::read(line, campaign).unwrap_or(Err(error))?])?;
        Ok(Parsed { edit, warning: None })
    })
}

/// Everyone sees a reason or a story, so `note` inside one begins a note: its Enter was forgotten.
/// The thing itself, as in "found a note from the duke", stays.
fn with_note_apart(line: &str, whole: &Parsed, scope: &Scope) -> Option<Parsed> {
    const THING_AFTER: [&str; 12] = [
        "a ", "the ", "his ", "her ", "their ", "'s ", "of ", "ransom ", "foot", "bank", "key",
        " de",
    ];
    let lower = line.to_ascii_lowercase();
    let is_thing = |at: usize| {
        THING_AFTER.iter().any(|lead| {
            lower[..at].strip_suffix(lead).is_some_and(|before| {
                !lead.ends_with(' ') || lead.starts_with('\'') || before.ends_with(' ')
            })
        })
    };
    let typed = ["note ", "note:"].into_iter().flat_map(|word| lower.match_indices(word));
    let slips = words::split(line).into_iter().filter(Word::is_slip_for_note);
    let starts = typed.chain(slips.map(|word| (word.start, word.raw))).sorted();
    let is_public = |at: usize, event: &Event| matches!(event, Event::Deed { what: words, .. } | Event::Grant { reason: words, .. } if words.ends_with(&clean(&line[at..])));
    let events = || whole.edit.parts().iter().filter_map(Edit::event);
    starts.filter(|&(at, _)| !is_thing(at) && events().any(|event| is_public(at, event))).find_map(
        |(at, opener)| {
            let entry = parse_known(line[..at].trim_end_matches(['(', ' ']), scope).ok()?;
            let note = parse_known(&format!("note {}", &line[at + opener.len()..]), scope).ok()?;
            Some(Parsed {
                edit: Edit::Several([entry.edit.parts(), note.edit.parts()].concat()),
                ..entry
            })
        },
    )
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
