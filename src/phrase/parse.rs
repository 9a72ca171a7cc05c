//! Tries the readings of a line until one fits.

use itertools::Itertools;

use super::scope::Scope;
use super::words::{QUOTES, Word};
use super::{joining, words};
use crate::campaign::{Campaign, Edit, Event};
use crate::phrase::reader::{Reader, Tie};
use crate::phrase::{Destination, ParseError};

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
    let apart = destination.replacing.is_none().then(|| with_note_apart(line, &scope)).flatten();
    apart.map_or_else(|| parse_one(line, &scope), Ok)
}

/// Everyone sees a reason, a story or a name, so `note` after a whole entry begins a note: its Enter
/// was forgotten. It is only a word in quotes, or where no entry could end.
fn with_note_apart(line: &str, scope: &Scope) -> Option<Parsed> {
    const NO_ENDS: [&str; 7] = [" a ", " the ", " their ", " foot", " bank", " key", " de"];
    let (lower, words) = (line.to_ascii_lowercase(), words::split(line));
    let is_name =
        |at| scope.names.candidates(line, &words[at..]).iter().any(|it| it.fit.is_whole());
    let slips = words.iter().positions(Word::is_slip_for_note).filter(|&at| !is_name(at));
    let typed = ["note ", "note:"].into_iter().flat_map(|word| lower.match_indices(word));
    typed.chain(slips.map(|at| (words[at].start, words[at].raw))).sorted().find_map(|(at, word)| {
        let (head, rest) = (&line[..at], &line[at + word.len()..]);
        let is_quoted = head.matches(QUOTES).count() % 2 == 1 && rest.contains(QUOTES);
        let is_word = is_quoted || NO_ENDS.iter().any(|lead| lower[..at].ends_with(lead));
        let head = (!is_word).then_some(head.trim_end_matches(['(', ' ']))?;
        let entry = parse_one(head, scope).ok()?;
        let note = parse_known(&format!("note {rest}"), scope).ok()?;
        let edit = Edit::Several([entry.edit.parts(), note.edit.parts()].concat());
        let is_in_note = matches!(entry.edit.event(), Some(Event::Note(_)));
        (!is_in_note).then_some(Parsed { edit, ..entry })
    })
}

/// Nothing is known of a newcomer's name, so it is the last reading to be tried.
fn parse_one(line: &str, scope: &Scope) -> Result<Parsed, ParseError> {
    parse_known(line, scope).or_else(|error| {
        let edit =
            scope.combine(vec![joining::read(line, scope.campaign).unwrap_or(Err(error))?])?;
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
