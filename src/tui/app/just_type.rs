//! Lets a phrase be typed straight onto a screen, while every key still acts at once.
//!
//! Each letter that could begin a word is remembered with the state from before it. When the keys
//! since then turn out to be that word, the state is put back and typed entry takes them instead.

use jiff::SignedDuration;

use crate::campaign::{Moment, fold};
use crate::phrase;

/// A longer pause than this ends a word.
pub const LONGEST_PAUSE: SignedDuration = SignedDuration::from_secs(4);
/// This many letters are a word, even if each is a key.
const SURE_LENGTH: usize = 3;

/// What a character would do if it were not part of a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KeyUse {
    Nothing,
    Acts,
    /// It goes into a form, which an earlier letter may have opened.
    FillsForm,
    /// It goes into typed entry.
    Types,
}

/// Some keys that could be the start of a word.
struct Start<S> {
    text: String,
    before: S,
}

/// `S` is the state to put back.
pub struct JustType<S> {
    /// Oldest, and so longest, first.
    starts: Vec<Start<S>>,
    last_key: Option<Moment>,
    /// Typed entry already has the oldest start.
    in_line: bool,
}

impl<S> Default for JustType<S> {
    fn default() -> Self {
        Self { starts: Vec::new(), last_key: None, in_line: false }
    }
}

/// An accent may be left out, but one that is typed must match: on some layouts é is a digit.
fn begins(word: &str, typed: &str) -> bool {
    let typed = typed.to_lowercase();
    word.starts_with(&typed) || fold(&typed) == typed && fold(word).starts_with(&typed)
}

/// Whether a form's first letter and what was typed into it were meant as one word. After a small
/// letter, a capital starts a name: `n`, `Ori` is not Nori.
fn is_one_word(text: &str, words: &[String]) -> bool {
    let mut letters = text.chars();
    let starts_name = letters.next().is_some_and(char::is_lowercase)
        && letters.next().is_none_or(char::is_uppercase);
    !starts_name
        && words.iter().any(|word| begins(word, text) || phrase::is_slip(&fold(text), &fold(word)))
}

impl<S: Clone> JustType<S> {
    pub fn forget(&mut self) {
        self.starts.clear();
        self.in_line = false;
    }

    /// Whether the keys so far could still become a word.
    pub fn is_pending(&self) -> bool {
        !self.starts.is_empty()
    }

    /// Whether a key that comes now follows the last one closely.
    pub fn follows_closely(&self, now: Moment) -> bool {
        self.last_key.is_some_and(|last| now.since(last).abs() <= LONGEST_PAUSE)
    }

    /// Takes a character. If it shows that a phrase is being typed, returns the state to put back and
    /// the line so far. `state` is the present one, if a phrase could begin in it.
    pub fn push(
        &mut self,
        c: char,
        usage: KeyUse,
        now: Moment,
        state: Option<S>,
        words: impl FnOnce() -> Vec<String>,
    ) -> Option<(S, String)> {
        if !self.follows_closely(now) {
            self.forget();
        }
        self.last_key = Some(now);
        // A digit is a tick, and a tick is never the start of a word.
        let state = state.filter(|_| !c.is_ascii_digit() && c != ' ');
        if state.is_none() && self.starts.is_empty() {
            return None;
        }
        let words = words();
        self.in_line &= usage == KeyUse::Types;
        if c == ' ' {
            return self.end_word(usage, &words);
        }
        let continued = self.starts.first().map(|start| start.text.chars().count() + 1);
        self.starts.extend(state.clone().map(|before| Start { text: String::new(), before }));
        self.starts.iter_mut().for_each(|start| start.text.push(c));
        if usage == KeyUse::FillsForm {
            return None;
        }
        self.starts.retain(|start| words.iter().any(|word| begins(word, &start.text)));

        let longest = self.starts.first();
        let length = longest.map(|start| start.text.chars().count());
        let is_phrase = match usage {
            KeyUse::Nothing => true,
            // The word may turn out to have begun a key later: `r`, then `insight`, is not `riddle`.
            KeyUse::Types if self.in_line => length != continued,
            KeyUse::Acts | KeyUse::FillsForm | KeyUse::Types => length >= Some(SURE_LENGTH),
        };
        self.in_line |= is_phrase;
        match longest {
            Some(start) => is_phrase.then(|| (start.before.clone(), start.text.clone())),
            // Any other unused letter opens the line too, so the rest of a misspelt word is harmless.
            None => state
                .filter(|_| usage == KeyUse::Nothing && (c.is_alphabetic() || !c.is_ascii()))
                .map(|state| (state, c.into())),
        }
    }

    fn end_word(&mut self, usage: KeyUse, words: &[String]) -> Option<(S, String)> {
        let is_word = |start: &Start<S>| match usage {
            KeyUse::Nothing => true,
            KeyUse::Types if self.in_line => false,
            KeyUse::Acts | KeyUse::Types => start.text.chars().count() > 1,
            KeyUse::FillsForm => is_one_word(&start.text, words),
        };
        let start = std::mem::take(&mut self.starts).into_iter().find(is_word)?;
        Some((start.before, start.text + " "))
    }
}
