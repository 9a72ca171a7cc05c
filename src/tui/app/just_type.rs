//! Lets a phrase be typed straight onto a screen, while every key still acts at once.
//!
//! Each letter that could begin a word is remembered with the state from before it. When the keys
//! since then turn out to be that word, the state is put back and typed entry takes them instead.
//! If they turn out to be a misspelt word, the whole run of letters is put back.

use jiff::SignedDuration;

use crate::campaign::{Moment, fold};
use crate::phrase;

/// A longer pause than this ends a word.
pub const LONGEST_PAUSE: SignedDuration = SignedDuration::from_secs(4);
/// Keys that are at most this far apart were typed in one go.
const ONE_GO: SignedDuration = SignedDuration::from_secs(1);
/// This many letters are a word, even if each is a key.
const SURE_LENGTH: usize = 3;

/// What a character would do if it were not part of a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KeyUse {
    Nothing,
    Acts,
    /// It answers a question.
    Answers,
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
    /// The letters that were typed in one go, until it is plain whether the first ones were keys.
    run: Option<Start<S>>,
    last_key: Option<Moment>,
    /// Typed entry already has the oldest start.
    in_line: bool,
}

impl<S> Default for JustType<S> {
    fn default() -> Self {
        Self { starts: Vec::new(), run: None, last_key: None, in_line: false }
    }
}

/// An accent may be left out, but one that is typed must match: on some layouts é is a digit.
fn begins_any(words: &[String], typed: &str) -> bool {
    let typed = typed.to_lowercase();
    let mut accented = words.iter().filter(|word| !word.is_ascii());
    words.iter().any(|word| word.starts_with(&typed))
        || fold(&typed) == typed && accented.any(|word| fold(word).starts_with(&typed))
}

/// Whether a form's first letter and what was typed into it were meant as one word. After a small
/// letter, a capital starts a name: `n`, `Ori` is not Nori.
fn is_one_word(text: &str, words: &[String]) -> bool {
    let mut letters = text.chars();
    let starts_name = letters.next().is_some_and(char::is_lowercase)
        && letters.next().is_none_or(char::is_uppercase);
    !starts_name
        && (begins_any(words, text)
            || words.iter().any(|word| phrase::is_slip(&fold(text), &fold(word))))
}

impl<S: Clone> JustType<S> {
    pub fn forget(&mut self) {
        self.starts.clear();
        (self.run, self.in_line) = (None, false);
    }

    /// Whether the keys so far could still become a word.
    pub fn is_pending(&self) -> bool {
        !self.starts.is_empty()
    }

    /// Whether a key that comes now follows the last one closely.
    pub fn follows_closely(&self, now: Moment) -> bool {
        self.last_key.is_some_and(|last| now.since(last).abs() <= LONGEST_PAUSE)
    }

    /// Whether a key that comes now is typed in one go with the last.
    pub fn is_in_one_go(&self, now: Moment) -> bool {
        self.last_key.is_some_and(|last| now.since(last).abs() <= ONE_GO)
    }

    /// Takes a character. If it shows that a phrase is being typed, returns the state to put back and
    /// the line so far. `state` is the present one, if a phrase could begin in it.
    pub fn push(
        &mut self,
        c: char,
        usage: KeyUse,
        now: Moment,
        state: Option<S>,
        words: &[String],
    ) -> Option<(S, String)> {
        if !self.follows_closely(now) {
            self.forget();
        }
        let in_one_go = self.is_in_one_go(now);
        self.last_key = Some(now);
        // A digit is a tick, and a tick is never the start of a word.
        let state = state.filter(|_| !c.is_ascii_digit() && c != ' ');
        self.run = self.run.take().filter(|_| in_one_go);
        self.in_line &= usage == KeyUse::Types;
        if c == ' ' {
            return self.end_word(usage, words);
        }
        self.extend_run(c, usage, state.as_ref());
        let continued = self.starts.first().map(|start| start.text.chars().count() + 1);
        self.starts.extend(state.clone().map(|before| Start { text: String::new(), before }));
        self.starts.iter_mut().for_each(|start| start.text.push(c));
        if usage == KeyUse::FillsForm {
            return None;
        }
        self.starts.retain(|start| begins_any(words, &start.text));

        let longest = self.starts.first();
        let length = longest.map(|start| start.text.chars().count());
        let is_phrase = match usage {
            KeyUse::Nothing => true,
            // The word may turn out to have begun a key later: `r`, then `insight`, is not `riddle`.
            KeyUse::Types if self.in_line => length != continued,
            KeyUse::Acts | KeyUse::Answers | KeyUse::FillsForm | KeyUse::Types => {
                length >= Some(SURE_LENGTH)
            }
        };
        self.in_line |= is_phrase;
        if length >= Some(SURE_LENGTH) {
            self.run = None;
        }
        match longest {
            Some(start) => is_phrase.then(|| (start.before.clone(), start.text.clone())),
            // Any other unused letter opens the line too, so the rest of a misspelt word is harmless.
            None if is_phrase && (c.is_alphabetic() || !c.is_ascii()) => {
                let run = self.run.take().map(|run| (run.before, run.text));
                run.or(state.map(|state| (state, c.into())))
            }
            None => None,
        }
    }

    fn extend_run(&mut self, c: char, usage: KeyUse, state: Option<&S>) {
        // An answer begins no run, so that "yes" does not take back its own `y`.
        let goes_on = c.is_alphabetic()
            && (usage != KeyUse::Answers || self.run.is_some())
            && (state.is_some() || usage == KeyUse::Types);
        let start = || state.cloned().map(|before| Start { text: String::new(), before });
        self.run = self.run.take().or_else(start).filter(|_| goes_on);
        self.run.iter_mut().for_each(|run| run.text.push(c));
    }

    fn end_word(&mut self, usage: KeyUse, words: &[String]) -> Option<(S, String)> {
        let is_word = |start: &Start<S>| match usage {
            KeyUse::Nothing => true,
            KeyUse::Types if self.in_line => false,
            KeyUse::Acts | KeyUse::Answers | KeyUse::Types => start.text.chars().count() > 1,
            KeyUse::FillsForm => is_one_word(&start.text, words),
        };
        let starts = std::mem::take(&mut self.starts);
        let is_whole = |start: &Start<S>| words.contains(&start.text.to_lowercase());
        let is_misspelt = |run: &Start<S>| {
            let is_near = |word: &String| phrase::is_near(&fold(&run.text), &fold(word));
            let has_keys_first = starts.first().is_some_and(|start| start.text != run.text);
            !starts.iter().any(is_whole)
                && (self.in_line && has_keys_first || words.iter().any(is_near))
        };
        let run = self.run.take().filter(is_misspelt);
        let start = run.or_else(|| starts.into_iter().find(is_word))?;
        Some((start.before, start.text + " "))
    }
}
