//! The phrases: which terms may follow which, and the event that they make.

use super::ParseError;
use super::reader::{Reader, Word};
use super::vocabulary::{self, FAIL, Term};
use crate::campaign::{Event, HeroId, Note, Options, Recipient};
use crate::rules::how::{Dice, Feat, Pips, STANDARD_DICE, Throw};
use crate::rules::one_ring::Outcome;
use crate::rules::{Bounded, Currency};

pub(super) type Parsed = Result<Event, ParseError>;

const GOAL_AND_ROLL: &str = "the goal and the roll, as in “10 7”, or “pass”";

pub(super) fn number<const MIN: i32, const MAX: i32>(
    digits: &str,
    word: &Word,
    what: &'static str,
) -> Result<Bounded<MIN, MAX>, ParseError> {
    let unsigned = digits.strip_prefix(['+', '-']).unwrap_or(digits);
    if unsigned.is_empty() || !unsigned.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(ParseError::Unknown { word: word.raw.into(), expected: "a whole number" });
    }
    // Only a number too long for any range fails to parse here.
    digits.parse().unwrap_or(i64::MAX).try_into().map_err(|range| ParseError::Range { what, range })
}

/// Fills a slot that a phrase may fill only once.
fn once<T>(slot: &mut Option<T>, value: T, word: &str) -> Result<(), ParseError> {
    slot.replace(value).map_or(Ok(()), |_| Err(ParseError::ExtraWord(word.into())))
}

impl<'a> Reader<'a> {
    pub fn phrase(&mut self) -> Parsed {
        let mut keywords = [vocabulary::everyone(), vocabulary::note()].concat();
        // No number follows a word of a skill roll, so "b 10 7" needs no more of Bera's name.
        if !self.unread().get(1).is_some_and(Word::is_numeric) {
            keywords.extend(vocabulary::roll(self.options()));
        }
        match self.term(&keywords, true, "a hero, a skill, “all” or “note”")? {
            Term::Note => match self.take_rest().1.parse::<Note>()? {
                note if note.is_empty() => Err(ParseError::Incomplete("the words of the note")),
                note => Ok(Event::Note(note)),
            },
            Term::All if self.at_grant() => self.grant(Recipient::All),
            Term::All => {
                self.put_feat_first();
                let keywords = vocabulary::feat(self.options());
                let term = self.term(&keywords, false, "a grant, as in “+1 sp”, or “hours”")?;
                self.feat(Recipient::All, term)
            }
            Term::Hero(hero) => self.after_hero(hero),
            term => self.roll(None, term),
        }
    }

    pub(super) fn options(&self) -> &'a Options {
        &self.scope.session().options
    }

    fn after_hero(&mut self, hero: HeroId) -> Parsed {
        if self.at_grant() {
            return self.grant(Recipient::Hero(hero));
        }
        self.put_feat_first();
        if self.unread().first().is_some_and(Word::is_numeric) {
            return self.test(hero, None);
        }
        let games = self.options().games;
        let expected = match (games.one_ring(), games.how()) {
            (_, true) if self.options().method.rewards_feats() => {
                "a test such as “pass 4d”, “damage 7”, “spell 3” or a grant"
            }
            (true, true) => "a goal and a roll, “pass”, a skill or a grant",
            (true, false) => "a skill, a grant or “buy”",
            (false, _) => "a goal and a roll, “pass” or a grant",
        };
        let term = self.term(&vocabulary::after_hero(self.options()), false, expected)?;
        let only_numbers_left =
            self.unread().first().is_none_or(|word| word.is_numeric() || word.folded == "by");
        match term {
            Term::By => self.test(hero, Some(term)),
            Term::Pass | FAIL if games.how() && only_numbers_left => self.test(hero, Some(term)),
            Term::Damage | Term::Spell | Term::Hours => self.feat(Recipient::Hero(hero), term),
            Term::Buy if games.one_ring() && !self.names_a_how_skill(hero) => self.buy(hero),
            Term::Buy | Term::Learn => self.learn(hero),
            _ => self.roll(Some(hero), term),
        }
    }

    /// The words of a skill roll come in any order.
    fn roll(&mut self, mut hero: Option<HeroId>, first: Term) -> Parsed {
        let keywords = vocabulary::roll(self.options());
        let (mut subject, mut result, mut supported) = (None, None, None);
        let (mut term, mut word) = (first, "");
        loop {
            match term {
                Term::Hero(named) => hero = Some(named),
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
            let Some(next) = self.unread().first() else { break };
            word = next.raw;
            term = self.term(&keywords, hero.is_none(), "a skill, a result or a hero")?;
        }
        let on = subject.ok_or(ParseError::Incomplete("the skill, or Strength, Heart or Wits"))?;
        if result.is_none() && supported.is_none() {
            return Err(ParseError::Incomplete("the result: fail, success, great or supported"));
        }
        Ok(Event::Roll { on, result, supported: supported.is_some(), hero })
    }

    fn test(&mut self, hero: HeroId, mut pending: Option<Term>) -> Parsed {
        let keywords = vocabulary::test(self.options());
        let (mut goal, mut roll, mut margin, mut verdict) = (None, None, None::<Pips>, None);
        let mut dice = None::<Dice>;
        let mut raw = "";
        loop {
            match pending.take() {
                Some(Term::By) => once(&mut margin, self.next_number("the margin")?, raw)?,
                Some(term) => once(&mut verdict, term, raw)?,
                None => {}
            }
            let Some(word) = self.unread().first().cloned() else { break };
            raw = word.raw;
            if !word.is_numeric() {
                pending = Some(self.term(
                    &keywords,
                    false,
                    "a number, “pass”, “fail” or dice such as “4d”",
                )?);
            } else if let Some(count) =
                word.folded.strip_suffix("d6").or(word.folded.strip_suffix('d'))
            {
                once(&mut dice, number(count, &word, "the number of dice")?, raw)?;
                self.take();
            } else if self.unread().get(1).is_some_and(|next| next.folded == "dice") {
                once(&mut dice, self.next_number("the number of dice")?, raw)?;
                self.take();
            } else if let Some((first, second)) = word.folded.split_once('/') {
                once(&mut goal, number(first, &word, "the goal")?, raw)?;
                once(&mut roll, number(second, &word, "the roll")?, raw)?;
                self.take();
            } else if goal.is_none() {
                goal = Some(self.next_number("the goal")?);
            } else {
                once(&mut roll, self.next_number("the roll")?, raw)?;
            }
        }
        let result = match (goal, roll, margin, verdict) {
            (Some(_), _, Some(_), _) => return Err(ParseError::ExtraWord("by".into())),
            (Some(goal), Some(roll), _, None) => Throw::Rolled { goal, roll },
            (Some(goal), Some(roll), _, Some(FAIL)) => Throw::AutoFail { goal, roll },
            (Some(goal), Some(roll), _, Some(_)) => Throw::AutoPass { goal, roll },
            (Some(_), None, ..) => return Err(ParseError::Incomplete("the roll after the goal")),
            (None, _, _, Some(FAIL)) => Throw::Fail,
            (None, _, Some(margin), _) => Throw::By(margin),
            (None, _, None, Some(_)) => Throw::Pass,
            (None, _, None, None) => return Err(ParseError::Incomplete(GOAL_AND_ROLL)),
        };
        let dice = dice.unwrap_or(STANDARD_DICE);
        // A mark that is being corrected stays a mark, whatever the method has become.
        let marks = self.options().method.uses_marks()
            || matches!(self.replaced(), Some(Event::Mark { .. }));
        Ok(if result == Throw::Pass && marks {
            Event::Mark { hero, dice }
        } else {
            Event::Test { hero, result, dice }
        })
    }

    fn feat(&mut self, to: Recipient, term: Term) -> Parsed {
        let what = match term {
            Term::Damage => Feat::Damage(self.next_number("the points of damage")?),
            Term::Spell => Feat::Spell(self.next_number("the ST spent")?),
            Term::Hours => {
                let word = self.take().ok_or(ParseError::Incomplete("the hours played"))?;
                // Only whole hours earn, so 3.5, 3,5 and 3:30 are all 3.
                let whole = match word.folded.split_once(['.', ',', ':']) {
                    Some((whole, part)) if part.bytes().all(|byte| byte.is_ascii_digit()) => whole,
                    _ => &word.folded,
                };
                Feat::Hours(number(whole, &word, "the whole hours played")?)
            }
            _ => return Err(ParseError::Incomplete("“damage”, “spell” or “hours”")),
        };
        self.finish(Event::Feat { to, what })
    }

    fn at_grant(&self) -> bool {
        self.unread().first().is_some_and(|word| word.folded.starts_with(['+', '-']))
            || self.at_amount_with_currency()
    }

    fn at_amount_with_currency(&self) -> bool {
        let has_currency = |word: &Word| {
            ["sp", "ap", "xp"]
                .contains(&word.folded.trim_start_matches(|c: char| !c.is_alphabetic()))
        };
        self.unread().first().is_some_and(Word::is_numeric)
            && self.unread().iter().take(2).any(has_currency)
    }

    fn grant(&mut self, to: Recipient) -> Parsed {
        const EXPECTED: &str = "SP, AP or XP";
        let mut word = self.take().ok_or(ParseError::Incomplete("the amount"))?;
        if word.folded.len() == 1 && !word.is_numeric() {
            word.folded += &self.take().ok_or(ParseError::Incomplete("the amount"))?.folded;
        }
        let (digits, unit) = word
            .folded
            .split_at(word.folded.find(char::is_alphabetic).unwrap_or(word.folded.len()));
        let amount = number(digits, &word, "the amount")?;
        let named = self.unread().first().filter(|_| unit.is_empty()).map_or(unit, |next| next.raw);
        let currency = match unit {
            // In "+25 a map", the "a" is not the start of AP.
            "" if self.unread().len() > 1 => {
                self.take().and_then(|word| word.folded.to_uppercase().parse().ok())
            }
            "" => match self.term(&vocabulary::currencies(), false, EXPECTED)? {
                Term::Currency(currency) => Some(currency),
                _ => None,
            },
            unit => unit.to_uppercase().parse::<Currency>().ok(),
        };
        let currency = currency
            .ok_or_else(|| ParseError::Unknown { word: named.into(), expected: EXPECTED })?;
        if amount == Bounded::default() {
            return Err(ParseError::ZeroGrant);
        }
        if self.at_amount_with_currency() {
            return Err(ParseError::SecondGrant);
        }
        Ok(Event::Grant { to, amount, currency, reason: self.take_rest().1.parse()? })
    }

    pub(super) fn replaced(&self) -> Option<&'a Event> {
        self.scope.place.replacing.map(|position| &self.scope.session().entries[position].event)
    }

    pub(super) fn next_number<const MIN: i32, const MAX: i32>(
        &mut self,
        what: &'static str,
    ) -> Result<Bounded<MIN, MAX>, ParseError> {
        let word = self.take().ok_or(ParseError::Incomplete(what))?;
        number(&word.folded, &word, what)
    }

    pub(super) fn finish(&mut self, event: Event) -> Parsed {
        self.take().map_or(Ok(event), |word| Err(ParseError::ExtraWord(word.raw.into())))
    }
}
