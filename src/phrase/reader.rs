//! A cursor over the words of a line, which remembers the choices that it made.

use super::ParseError;
use super::scope::Scope;
use super::words::{self, Word};
use crate::campaign::{Edit, Event, HeroId};
use crate::phrase::error::Parse;
use crate::rules::{Bounded, Options};

/// Who wins when the first word is exactly both a hero's name and a keyword.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tie {
    Hero,
    Keyword,
}

pub(super) struct Reader<'a> {
    pub scope: &'a Scope<'a>,
    pub line: &'a str,
    pub words: Vec<Word<'a>>,
    /// The position of the first unread word.
    pub next: usize,
    pub tie: Tie,
    /// The name of the hero in such a tie.
    pub tied: Option<&'a str>,
    /// Which meaning to take at each word that has several; past its end, the first.
    choices: Vec<usize>,
    /// How many meanings each of those words had.
    forks: Vec<usize>,
    /// Where the last term of the line starts, and what it could become.
    pub completions: Option<(usize, Vec<String>)>,
    pub warning: Option<String>,
}

pub fn number<const MIN: i32, const MAX: i32>(
    digits: &str,
    word: &Word,
    what: &'static str,
) -> Parse<Bounded<MIN, MAX>> {
    let unsigned = digits.trim_prefix(['+', '-']);
    if unsigned.is_empty() || !unsigned.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(ParseError::Unknown { word: word.raw.into(), expected: "a whole number" });
    }
    // Only a number too long for any range fails to parse here.
    digits.parse().unwrap_or(i64::MAX).try_into().map_err(|range| ParseError::Range { what, range })
}

/// Fills a slot that a phrase may fill only once.
pub fn once<T>(slot: &mut Option<T>, value: T, word: &str) -> Parse<()> {
    slot.replace(value).map_or(Ok(()), |_| Err(ParseError::ExtraWord(word.into())))
}

impl<'a> Reader<'a> {
    pub fn new(line: &'a str, scope: &'a Scope<'a>, tie: Tie, choices: Vec<usize>) -> Self {
        let (words, (next, tied, forks, completions, warning)) =
            (words::split(line), Default::default());
        Self { scope, line, words, next, tie, tied, choices, forks, completions, warning }
    }

    /// Picks one of `count` meanings, the most natural being 0. Later readings try the others.
    pub fn choose(&mut self, count: usize) -> usize {
        self.forks.push(count);
        self.choices.resize(self.choices.len().max(self.forks.len()), 0);
        self.choices[self.forks.len() - 1]
    }

    /// The choices of the reading to try after this one, if any is left.
    pub fn next_choices(&self) -> Option<Vec<usize>> {
        let last = self
            .forks
            .iter()
            .zip(&self.choices)
            .rposition(|(count, chosen)| chosen + 1 < *count)?;
        Some([&self.choices[..last], &[self.choices[last] + 1]].concat())
    }

    pub fn options(&self) -> &'a Options {
        &self.scope.session.options
    }

    pub fn unread(&self) -> &[Word<'a>] {
        &self.words[self.next..]
    }

    pub fn peek(&self) -> Option<&Word<'a>> {
        self.words.get(self.next)
    }

    pub fn take(&mut self) -> Option<Word<'a>> {
        let word = self.peek().cloned()?;
        self.next += 1;
        Some(word)
    }

    /// Takes the words before position `end` as they were typed.
    pub fn take_until(&mut self, end: usize) -> &'a str {
        let taken = &self.words[self.next..end];
        self.next = end;
        let ends = taken.first().zip(taken.last());
        ends.map_or("", |(first, last)| &self.line[first.start..last.end()])
    }

    /// Takes the rest of the line as it was typed.
    pub fn take_rest(&mut self) -> &'a str {
        self.take_until(self.words.len())
    }

    /// Takes the text in double quotes that comes next, if any does.
    pub fn take_quoted(&mut self) -> Option<String> {
        let (text, taken) = words::unquote(self.line, self.unread())?;
        self.next += taken;
        Some(text)
    }

    /// Takes any "and" or lone comma, and says whether there was one.
    pub fn skip_joiners(&mut self) -> bool {
        let count = self.unread().iter().take_while(|word| word.is_joiner()).count();
        self.next += count;
        count > 0
    }

    pub fn next_number<const MIN: i32, const MAX: i32>(
        &mut self,
        what: &'static str,
    ) -> Parse<Bounded<MIN, MAX>> {
        let word = self.take().ok_or(ParseError::Incomplete(what))?;
        number(&word.folded, &word, what)
    }

    pub fn record(&self, event: Event) -> Edit {
        Edit::Record { session: self.scope.place.session, event }
    }

    pub fn record_each(&self, heroes: &[HeroId], event: impl Fn(HeroId) -> Event) -> Vec<Edit> {
        heroes.iter().map(|&hero| self.record(event(hero))).collect()
    }
}
