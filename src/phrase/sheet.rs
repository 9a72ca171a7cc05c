//! The phrase that copies in ranks from earlier play: "beran has awe 3, song 2".

use super::ParseError;
use super::error::{Edits, Parse};
use super::purchase::{split_bonus, to_rank};
use super::reader::Reader;
use super::words::{Word, without_punctuation};
use crate::campaign::{Edit, HeroId, Rank, Talent};

const RANK: &str = "the rank";

impl Reader<'_> {
    pub(super) fn sheet(&mut self, hero: HeroId) -> Edits {
        let (mut named, mut edits) = (Vec::<Talent>::new(), Vec::new());
        while edits.is_empty() || self.skip_joiners() || !self.unread().is_empty() {
            let (talent, rank) = self.talent_and_rank(hero)?;
            if named.iter().any(|earlier| earlier.is(&talent)) {
                return Err(ParseError::NamedTwice(talent.to_string()));
            }
            named.push(talent.clone());
            edits.push(Edit::SetOpeningRank { hero, talent, rank });
        }
        Ok(edits)
    }

    fn talent_and_rank(&mut self, hero: HeroId) -> Parse<(Talent, Rank)> {
        let games = self.options().games;
        if self.unread().is_empty() {
            return Err(ParseError::Incomplete("a skill and its rank"));
        }
        if games.how()
            && let Some(name) = self.take_quoted()
        {
            return Ok((self.how_skill(hero, &name, false)?, self.next_number(RANK)?));
        }
        let ends_item = |word: &Word| {
            word.is_numeric()
                || word.raw.ends_with([',', ';'])
                || split_bonus(&word.folded).is_some()
        };
        let length =
            self.unread().iter().position(ends_item).map_or(self.unread().len(), |last| last + 1);
        let item = &self.unread()[..length];
        if let Some(verb) = item.iter().find(|word| word.folded == "has") {
            return Err(ParseError::ExtraWord(verb.raw.into()));
        }
        // Where both games are on, the plus sign is what marks a HOW bonus.
        let has_plus = item.iter().any(|word| word.folded.contains('+'));
        let is_own = item.len() == 2 && self.is_own_skill(hero, &item[0].folded);
        if !games.how() || games.one_ring() && !has_plus && !is_own {
            let talent = self.ability().map_err(|error| match error {
                ParseError::Unknown { word, .. } => ParseError::Unknown {
                    word,
                    expected: "a One Ring ability (a HOW bonus has a plus, as in “Axe +2”)",
                },
                error => error,
            })?;
            return Ok((talent, self.next_number(RANK)?));
        }
        let end = self.next + length;
        let (name, rank) = if self.words[end - 1].is_numeric() {
            (self.take_until(end - 1).trim_end_matches([' ', '+', ':']), self.next_number(RANK)?)
        } else {
            let text = without_punctuation(self.take_until(end));
            let (name, bonus) =
                split_bonus(text).ok_or(ParseError::Incomplete("the bonus, as in “Axe +2”"))?;
            (name, to_rank(bonus)?)
        };
        // As with "learn", "+1" names a new skill that starts like another.
        let may_abbreviate = rank.get() != 1;
        Ok((self.how_skill(hero, name, may_abbreviate)?, rank))
    }
}
