//! The phrase for a One Ring skill roll.

use strum::VariantArray;

use super::ParseError;
use super::error::Edits;
use super::heroes::Who;
use super::reader::{Reader, once};
use super::vocabulary::{self, Term};
use crate::campaign::{Event, HeroId};
use crate::rules::one_ring::{Outcome, Tick};

const EXPECTED: &str = "a skill, a result or a hero";

/// The result that a digit stands for on the grid.
fn column(word: &str) -> Option<Term> {
    let tick = Tick::VARIANTS
        .get(word.parse::<u8>().ok().filter(|_| word.len() == 1)?.checked_sub(1)? as usize)?;
    Some(tick.outcome().map_or(Term::Supported, Term::Outcome))
}

impl Reader<'_> {
    /// The words of a skill roll come in any order.
    pub(super) fn roll(&mut self, mut heroes: Vec<HeroId>, first: Term) -> Edits {
        let keywords = vocabulary::roll(self.options());
        let (mut subject, mut result, mut supported) = (None, None, None);
        let (mut term, mut word) = (first, "");
        loop {
            match term {
                Term::Hero(named) => heroes.push(named),
                Term::Pass => once(&mut result, Outcome::Success, word)?,
                Term::Subject(named) => once(&mut subject, named, word)?,
                // People say "a great success".
                Term::Outcome(named @ (Outcome::Great | Outcome::Success))
                    if result.is_some_and(|said| said != named && said != Outcome::Fail) =>
                {
                    result = Some(Outcome::Great)
                }
                Term::Outcome(named) => once(&mut result, named, word)?,
                _ => once(&mut supported, (), word)?,
            }
            // Names stay together: in "arn awe supported bera", Bera did not roll.
            if matches!(term, Term::Hero(_)) {
                self.more_heroes(&mut heroes, &keywords)?;
            }
            let Some(next) = self.peek() else { break };
            word = next.raw;
            term = match column(&next.folded) {
                Some(column) => {
                    self.take();
                    column
                }
                None if heroes.is_empty() => self.hero_or_keyword(&keywords, EXPECTED)?,
                None => self.keyword(&keywords, "a skill or a result")?,
            };
        }
        let heroes = self.each_of(&Who::Heroes(heroes))?;
        let on = subject.ok_or(ParseError::Incomplete(match self.options().games.one_ring() {
            true => "the skill, or Strength, Heart or Wits",
            false => "the hero's name before the result",
        }))?;
        if result.is_none() && supported.is_none() {
            return Err(ParseError::Incomplete("the result: fail, success, great or supported"));
        }
        let roll = |hero| Event::Roll { on, result, supported: supported.is_some(), hero };
        Ok(match heroes.is_empty() {
            true => vec![self.record(roll(None))],
            false => self.record_each(&heroes, |hero| roll(Some(hero))),
        })
    }
}
