//! The phrases for HOW tests, and for The Fantasy Trip's other awards.

use itertools::iproduct;

use super::ParseError;
use super::error::{Edits, Parse};
use super::reader::{Reader, number, once};
use super::vocabulary::{self, FAIL, Term};
use crate::campaign::{Event, HeroId, Recipient};
use crate::rules::how::{Dice, Feat, Pips, STANDARD_DICE, Throw};

const GOAL_AND_ROLL: &str = "the goal and the roll, as in “10 7”, or “pass”";

const FEATS: &str = "“damage”, “spell” or “hours”";
/// A higher goal is probably a slip, such as "121 9" for "12 9".
const HIGHEST_LIKELY_GOAL: i64 = 30;

impl Reader<'_> {
    pub(super) fn test(&mut self, heroes: &[HeroId], mut pending: Option<Term>) -> Edits {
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
            let Some(word) = self.peek().cloned() else { break };
            raw = word.raw;
            if !word.is_numeric() {
                pending =
                    Some(self.keyword(&keywords, "a number, “pass”, “fail” or dice such as “4d”")?);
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
            (None, _, Some(_), Some(FAIL)) => return Err(ParseError::MarginOfFailure),
            (None, _, None, Some(FAIL)) => Throw::Fail,
            (None, _, Some(margin), _) => Throw::By(margin),
            (None, _, None, Some(_)) => Throw::Pass,
            (None, _, None, None) => return Err(ParseError::Incomplete(GOAL_AND_ROLL)),
        };
        if let Some(goal) = goal.filter(|goal: &Pips| goal.get() > HIGHEST_LIKELY_GOAL) {
            self.warning = Some(format!("is the goal really {goal}?"));
        }
        let dice = dice.unwrap_or(STANDARD_DICE);
        // A mark that is being corrected stays a mark, whatever the method has become.
        let marks = self.options().method.uses_marks()
            || matches!(self.scope.replaced(), Some(Event::Mark { .. }));
        Ok(self.record_each(heroes, |hero| {
            if result == Throw::Pass && marks {
                Event::Mark { hero, dice }
            } else {
                Event::Test { hero, result, dice }
            }
        }))
    }

    /// Each kind of award comes at most once: "spell 2 damage 6".
    pub(super) fn feats(&mut self, who: &[Recipient], first: Term) -> Edits {
        let (mut kinds, mut feats) = (vec![first], vec![self.feat(first)?]);
        while self.skip_joiners() || !self.unread().is_empty() {
            self.put_feat_first();
            let word = self.peek().map_or("", |word| word.raw);
            let kind = self.keyword(&vocabulary::feat(self.options()), FEATS)?;
            if kinds.contains(&kind) {
                return Err(ParseError::ExtraWord(word.into()));
            }
            kinds.push(kind);
            feats.push(self.feat(kind)?);
        }
        Ok(iproduct!(who, feats).map(|(&to, what)| self.record(Event::Feat { to, what })).collect())
    }

    fn feat(&mut self, term: Term) -> Parse<Feat> {
        Ok(match term {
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
            _ => return Err(ParseError::Incomplete(FEATS)),
        })
    }
}
