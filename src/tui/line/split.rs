//! Decides when the line acts, and where in it an Enter was forgotten.
//!
//! A pair or a digit acts at once, and everything else waits for Enter. Only text that came after
//! a pause can be a new entry. Nothing here knows of screens, campaigns or clocks.

use crate::phrase::looks_like_note;

/// How many later pauses may fall inside one entry and still let it be recognised.
const PAUSES_AHEAD: usize = 3;
/// A pair has at most this many characters: a letter, a space and a digit.
const LONGEST_PAIR: usize = 3;

/// What some text would be if it were alone on the line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sense {
    Nonsense,
    Unfinished,
    Pair,
    Digit,
    /// Any other key that acts at once, such as `+`.
    Symbol,
    /// A command's whole word.
    Command,
    /// A phrase of known words and numbers.
    Entry,
    /// A phrase that names a skill or a Reward, which could be any words.
    Named,
    /// A phrase with a reason or a story.
    Story,
    Note,
    /// A new hero.
    Newcomer,
}

impl Sense {
    /// Whether a forgotten Enter records it.
    pub fn is_complete(self) -> bool {
        matches!(self, Self::Pair | Self::Digit | Self::Entry | Self::Newcomer)
            || self.takes_any_text()
    }

    fn is_prose(self) -> bool {
        matches!(self, Self::Story | Self::Note)
    }

    fn takes_any_text(self) -> bool {
        matches!(self, Self::Named | Self::Story | Self::Note)
    }
}

/// The keys that a text is made of: one digit, or a pair and any keys after it. Several bare digits are a number.
fn keys_in<'t>(text: &'t str, sense: &impl Fn(&str) -> Sense) -> Option<Vec<&'t str>> {
    let (mut keys, mut rest) = (Vec::new(), text);
    while !rest.is_empty() {
        let is_digit = rest.starts_with(|c: char| c.is_ascii_digit());
        let key;
        (key, rest) = rest.split_at(
            rest.char_indices().nth(if is_digit { 1 } else { 2 }).map_or(rest.len(), |(at, _)| at),
        );
        match sense(key) {
            Sense::Pair => keys.push(key),
            Sense::Digit if is_digit && (!keys.is_empty() || rest.is_empty()) => keys.push(key),
            _ => return None,
        }
    }
    Some(keys).filter(|keys| !keys.is_empty())
}

/// An entry with a slip in it still has its first word right, or else the rest.
fn is_mistyped_entry(text: &str, sense: &impl Fn(&str) -> Sense) -> bool {
    let rest = text.trim_start_matches(|c: char| c.is_alphabetic() || c == ',');
    let first = &text[..text.len() - rest.len()];
    let fits = |word| sense(&format!("{word}{rest}"));
    first.len() > 2 && rest.starts_with(' ') && sense(first) == Sense::Unfinished
        || ["", "all", "awe", "deed"]
            .map(fits)
            .iter()
            .any(|fit| fit.is_complete() && *fit != Sense::Newcomer)
}

/// What has been typed, and where it stopped for a while.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Line {
    text: String,
    /// The offsets at which text followed a pause, in order.
    pauses: Vec<usize>,
}

impl Line {
    /// Takes a character at the end. If that makes a pair or a digit, the line is emptied and its
    /// entries are returned, with the pair or the digit last.
    pub fn push(&mut self, c: char, paused: bool, sense: &impl Fn(&str) -> Sense) -> Vec<String> {
        self.edit(&format!("{}{c}", self.text), paused);
        let recent = &self.pauses[self.pauses.len().saturating_sub(LONGEST_PAIR)..];
        let entries = [0].iter().chain(recent).find_map(|&at| self.acting_from(at, sense));
        entries.inspect(|_| *self = Self::default()).unwrap_or_default()
    }

    /// Takes any other change to the text. It never acts.
    pub fn edit(&mut self, text: &str, paused: bool) {
        let end = self.text.len();
        self.pauses.retain(|&at| text.starts_with(&self.text[..at]));
        let grew = end > 0 && text.len() > end && text.starts_with(&self.text);
        if paused && grew && self.pauses.last() != Some(&end) {
            self.pauses.push(end);
        }
        self.text = text.into();
    }

    /// The entries in order: as Enter would take them, or else if the GM has gone on without it.
    pub fn entries(&self, entered: bool, sense: &impl Fn(&str) -> Sense) -> Vec<&str> {
        self.entries_before(self.text.len(), entered, sense)
    }

    /// Whether a story goes on, after a space and a pause, in words that could be an entry too.
    pub fn is_in_doubt(&self, sense: &impl Fn(&str) -> Sense) -> bool {
        let Some(&at) = self.pauses.last().filter(|&&at| !self.is_tight(at)) else { return false };
        let tail = &self.text[at..];
        let head = || self.entries(true, sense).pop()?.strip_suffix(tail).map(sense);
        matches!(sense(tail), Sense::Entry | Sense::Named | Sense::Story)
            && head().is_some_and(Sense::is_prose)
    }

    /// Whether no space stands on either side of an offset.
    fn is_tight(&self, at: usize) -> bool {
        !self.text[..at].ends_with(' ') && !self.text[at..].starts_with(' ')
    }

    /// The line's entries, if the text from an offset on is a key that acts at once.
    fn acting_from(&self, at: usize, sense: &impl Fn(&str) -> Sense) -> Option<Vec<String>> {
        let keys = self.text[at..].trim_start();
        let kind = Some(keys).filter(|keys| keys.chars().count() <= LONGEST_PAIR).map(sense);
        let kind =
            kind.filter(|kind| matches!(kind, Sense::Pair | Sense::Digit | Sense::Symbol))?;
        let earlier = self.entries_before(at, false, sense);
        let acts = earlier.last().is_none_or(|last| {
            let (head, whole) = (sense(last), sense(&self.text[at - last.len()..]));
            let ends_head = head.is_complete() && whole.takes_any_text();
            match kind {
                Sense::Pair if head.is_prose() => self.is_tight(at),
                Sense::Pair => ends_head || !whole.is_complete(),
                Sense::Digit => self.is_tight(at) && (ends_head || whole == Sense::Nonsense),
                _ => self.is_tight(at) && whole == Sense::Nonsense && head != Sense::Unfinished,
            }
        });
        acts.then(|| earlier.into_iter().chain([keys]).map(String::from).collect())
    }

    /// `entered` says that the text up to `end` was followed by Enter, and not by another pause.
    fn entries_before(
        &self,
        end: usize,
        entered: bool,
        sense: &impl Fn(&str) -> Sense,
    ) -> Vec<&str> {
        let pauses = &self.pauses[..self.pauses.partition_point(|&at| at < end)];
        let (mut entries, mut start) = (Vec::new(), 0);
        for (index, &at) in pauses.iter().enumerate() {
            let later = pauses[index + 1..].iter().take(PAUSES_AHEAD).map(|&stop| (stop, false));
            let stops: Vec<_> = later.chain([(end, entered)]).collect();
            if self.begins_entry(start, at, &stops, sense) {
                entries.push(&self.text[start..at]);
                start = at;
            }
        }
        entries.extend(Some(&self.text[start..end]).filter(|last| !last.trim().is_empty()));
        let keys =
            |(index, entry)| keys_in(entry, sense).filter(|_| index > 0).unwrap_or(vec![entry]);
        entries.into_iter().enumerate().flat_map(keys).collect()
    }

    /// Whether the pause `at` ends the entry that began at `start`. `stops` are the places where
    /// the text after it may end, each with whether Enter was pressed there.
    fn begins_entry(
        &self,
        start: usize,
        at: usize,
        stops: &[(usize, bool)],
        sense: &impl Fn(&str) -> Sense,
    ) -> bool {
        let (rest, tight) = (self.text[at..].trim_start(), self.is_tight(at));
        let head = sense(&self.text[start..at]);
        // Words go on, or end in Enter. So a key with a pause on each side is a key, even after a space.
        let is_key = |&(stop, entered): &(usize, bool)| {
            !entered && self.is_tight(stop) && keys_in(&self.text[at..stop], sense).is_some()
        };
        if head.is_prose() && stops.iter().any(is_key) {
            return true;
        }
        // What the text after the pause is by itself, and what it is as part of the entry.
        let alone = stops.iter().find_map(|&(stop, entered)| {
            Some(sense(&self.text[at..stop])).filter(|&alone| match alone {
                Sense::Command => entered,
                // A digit that was followed by Enter, or by more of a phrase, is part of a number.
                Sense::Digit => !entered && tight && self.is_tight(stop),
                // Many a word ends in "n", which is short for "note".
                Sense::Note => head.is_complete() || looks_like_note(rest),
                Sense::Newcomer => !rest.starts_with(char::is_lowercase),
                alone => alone.is_complete(),
            })
        });
        let mut wholes = stops.iter().rev().filter_map(|&(stop, entered)| {
            Some(sense(&self.text[start..stop])).filter(|&whole| match whole {
                Sense::Unfinished | Sense::Command => entered,
                whole => whole.is_complete(),
            })
        });
        // Words that everyone will see never take in a note. But "ar", "no" is only Arno.
        let is_note = (alone == Some(Sense::Note) || looks_like_note(rest))
            && !(tight && head == Sense::Unfinished);
        let is_slip = |&(stop, _): &(usize, bool)| is_mistyped_entry(&self.text[at..stop], sense);
        let is_entry = || alone.is_some() || stops.iter().any(is_slip);
        let is_public = |whole| matches!(whole, Sense::Named | Sense::Story | Sense::Newcomer);
        match wholes.clone().next() {
            _ if is_note && wholes.any(is_public) => true,
            Some(whole) if whole.takes_any_text() => tight && head.is_complete() && is_entry(),
            None | Some(Sense::Newcomer) if head.is_complete() => {
                alone.is_some() || tight && !rest.starts_with(|c: char| c.is_ascii_digit())
            }
            None | Some(Sense::Newcomer) => {
                tight && alone.is_some_and(|alone| alone != Sense::Digit)
            }
            Some(_) => head.is_complete() && alone == Some(Sense::Digit),
        }
    }
}
