//! The phrases that buy a rank.

use itertools::Itertools;

use super::ParseError;
use super::grammar::Parsed;
use super::reader::Reader;
use super::vocabulary::{self, Term};
use crate::campaign::{Event, HeroId, Name, Rank, Talent, clean, fold};
use crate::rules::one_ring::Ability;

/// "Sword 2", "Sword +2" and "Sword+2" name a bonus; "R2" does not.
fn split_bonus(text: &str) -> Option<(&str, i64)> {
    let name = text.trim_end_matches(|c: char| c.is_ascii_digit());
    let digits = Some(&text[name.len()..])
        .filter(|digits| !digits.is_empty() && name.ends_with([' ', '+']))?;
    Some((name.trim_end_matches([' ', '+']), digits.parse().unwrap_or(i64::MAX)))
}

impl Reader<'_> {
    /// "buy sword" means the hero's own Sword, not the start of the One Ring's Swords.
    pub(super) fn names_a_how_skill(&self, hero: HeroId) -> bool {
        let typed = self.unread().iter().map(|word| &word.folded).join(" ");
        let typed = split_bonus(&typed).map_or(typed.as_str(), |(name, _)| name);
        !Ability::all().any(|ability| fold(&ability.to_string()) == typed)
            && self.how_skills(hero).iter().any(|name| fold(name) == typed)
    }

    fn how_skills(&self, hero: HeroId) -> Vec<Name> {
        let ranks = self.scope.campaign.ranks(hero);
        let names = ranks.iter().filter_map(|(talent, _)| match talent {
            Talent::How(name) => Some(name.clone()),
            Talent::OneRing(_) => None,
        });
        names.collect()
    }

    pub(super) fn buy(&mut self, hero: HeroId) -> Parsed {
        const EXPECTED: &str = "a One Ring skill, proficiency, Valour or Wisdom (HOW uses “learn”)";
        let Term::Ability(ability) = self.term(&vocabulary::abilities(), false, EXPECTED)? else {
            return Err(ParseError::Incomplete(EXPECTED));
        };
        let rank: Option<Rank> =
            if self.unread().is_empty() { None } else { Some(self.next_number("the rank")?) };
        let purchase = self.purchase(hero, Talent::OneRing(ability), rank.map(Rank::get))?;
        self.finish(purchase)
    }

    /// A HOW skill may have any name, so one that fits none of the hero's is new.
    pub(super) fn learn(&mut self, hero: HeroId) -> Parsed {
        let (start, rest) = self.take_rest();
        let (rest, known) = (clean(rest), self.how_skills(hero));
        let begun = known.iter().filter(|known| fold(known).starts_with(&fold(&rest)));
        self.completions = Some((start, begun.map(ToString::to_string).collect()));

        let find = |name: &str| known.iter().find(|known| fold(known) == fold(name)).cloned();
        let (name, bonus) = match split_bonus(&rest) {
            Some((name, bonus)) if find(&rest).is_none() => (name, Some(bonus)),
            _ => (rest.as_str(), None),
        };
        if name.is_empty() {
            return Err(ParseError::Incomplete("the name of the skill or spell"));
        }
        // "+1" can only be a new skill, so it is how to name one that starts like another.
        let squeezed = |name: &str| fold(name).replace(' ', "");
        let begun = known
            .iter()
            .filter(|known| bonus != Some(1) && squeezed(known).starts_with(&squeezed(name)))
            .collect_vec();
        let name = match (find(name), begun.as_slice()) {
            (Some(exact), _) => exact,
            (None, []) => name.parse()?,
            (None, &[only]) => only.clone(),
            (None, several) => {
                let candidates = several.iter().map(ToString::to_string).collect();
                return Err(ParseError::Ambiguous { word: name.into(), candidates });
            }
        };
        self.purchase(hero, Talent::How(name), bonus)
    }

    /// Without a rank, it is the next one, or else the very purchase that is being corrected.
    fn purchase(&self, hero: HeroId, talent: Talent, rank: Option<i64>) -> Parsed {
        if let Some(same @ Event::Buy { hero: buyer, talent: bought, rank: old, .. }) =
            self.replaced()
            && *buyer == hero
            && bought.is(&talent)
            && rank.is_none_or(|rank| rank == old.get())
        {
            return Ok(same.clone());
        }
        let rank = rank.unwrap_or_else(|| self.scope.campaign.ranks(hero).of(&talent) + 1);
        let rank =
            rank.try_into().map_err(|range| ParseError::Range { what: "the rank", range })?;
        Ok(Event::purchase(hero, talent, rank))
    }
}
