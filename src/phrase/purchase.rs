//! The phrases that buy a rank.

use itertools::Itertools;

use super::ParseError;
use super::error::{Edits, Parse};
use super::reader::Reader;
use super::vocabulary::{self, Term};
use super::words::{self, QUOTES, Word};
use crate::campaign::{Event, HeroId, Rank, Ranks, Talent};
use crate::rules::one_ring::Ability;
use crate::text::{Name, clean, fold};

/// "Sword 2", "Sword +2" and "Sword+2" name a bonus; "R2" does not.
pub fn split_bonus(text: &str) -> Option<(&str, i64)> {
    let name = text.trim_end_matches(|c: char| c.is_ascii_digit());
    let digits = Some(&text[name.len()..])
        .filter(|digits| !digits.is_empty() && name.ends_with([' ', '+']))?;
    Some((name.trim_end_matches([' ', '+']), digits.parse().unwrap_or(i64::MAX)))
}

pub fn to_rank(rank: i64) -> Parse<Rank> {
    rank.try_into().map_err(|range| ParseError::Range { what: "the rank", range })
}

impl<'a> Reader<'a> {
    /// Reads what follows "buy" or "learn": one purchase, or a list of them.
    pub(super) fn purchases(&mut self, hero: HeroId, verb: Term) -> Edits {
        let (mut ranks, mut edits) = (self.scope.campaign.ranks(hero), Vec::new());
        while edits.is_empty() || self.skip_joiners() || !self.unread().is_empty() {
            let (talent, rank, reward) = self.purchase(hero, verb)?;
            let mut event = self.purchase_of(hero, talent, rank, &ranks)?;
            if let Event::Buy { with, talent, rank, .. } = &mut event {
                *with = reward;
                ranks.raise(talent, rank.get());
            }
            edits.push(self.record(event));
        }
        Ok(edits)
    }

    /// The position after the next item of a list.
    fn end_of_item(&self) -> usize {
        let last = self.unread().iter().position(|word| word.raw.ends_with([',', ';']));
        last.map_or(self.words.len(), |last| self.next + last + 1)
    }

    fn take_item(&mut self) -> &'a str {
        self.take_until(self.end_of_item()).trim_end_matches([',', ';', ' '])
    }

    /// A talent, with its rank and its Reward or Virtue if they are given.
    fn purchase(&mut self, hero: HeroId, verb: Term) -> Parse<(Talent, Option<i64>, Name)> {
        let typed =
            self.words[self.next..self.end_of_item()].iter().map(|word| &word.folded).join(" ");
        let typed = split_bonus(&typed).map_or(typed.as_str(), |(name, _)| name);
        if verb != Term::Buy || !self.options().games.one_ring() || self.is_own_skill(hero, typed) {
            let (talent, rank) = self.skill_and_bonus(hero)?;
            return Ok((talent, rank, Name::default()));
        }
        let end = self.end_of_item();
        let (talent, rank) = (self.ability()?, self.optional_rank()?);
        if !self.scope.campaign.ranks(hero).has_one_ring() {
            let name = self.scope.campaign.name_of(hero);
            self.warning = Some(format!("{name} has no ranks yet, so this is a beginner's price"));
        }
        // Only Valour and Wisdom bring a Reward or a Virtue, and an ability's name is neither.
        let rest = self.words[self.next.min(end)..end].iter().filter(|word| !word.is_joiner());
        let is_ability = |word: &Word| {
            vocabulary::abilities().iter().any(|ability| ability.spelling == word.folded)
        };
        let has_reward = matches!(talent, Talent::OneRing(Ability::Valour | Ability::Wisdom))
            && !rest.filter(|word| !word.is_numeric()).all(is_ability);
        let reward = match has_reward {
            true => self.take_quoted().unwrap_or_else(|| self.take_item().into()).parse()?,
            false => Name::default(),
        };
        Ok((talent, rank, reward))
    }

    /// "buy sword" means the hero's own Sword, not the start of the One Ring's Swords.
    pub(super) fn is_own_skill(&self, hero: HeroId, folded: &str) -> bool {
        !Ability::all().any(|ability| fold(&ability.to_string()) == folded)
            && self.how_skills(hero).iter().any(|name| fold(name) == folded)
    }

    fn how_skills(&self, hero: HeroId) -> Vec<Name> {
        let ranks = self.scope.campaign.ranks(hero);
        ranks.iter().filter_map(|(talent, _)| how_name(talent)).cloned().collect()
    }

    pub(super) fn ability(&mut self) -> Parse<Talent> {
        const EXPECTED: &str = "a One Ring skill, proficiency, Valour or Wisdom (HOW uses “learn”)";
        match self.keyword(&vocabulary::abilities(), EXPECTED)? {
            Term::Ability(ability) => Ok(Talent::OneRing(ability)),
            _ => Err(ParseError::Incomplete(EXPECTED)),
        }
    }

    fn optional_rank(&mut self) -> Parse<Option<i64>> {
        let rank = self.peek().is_some_and(Word::is_numeric).then(|| self.next_number("the rank"));
        Ok(rank.transpose()?.map(Rank::get))
    }

    fn skill_and_bonus(&mut self, hero: HeroId) -> Parse<(Talent, Option<i64>)> {
        let start = self.peek().map_or(self.line.len(), |word| word.start);
        if let Some(name) = self.take_quoted() {
            return Ok((self.how_skill(hero, &name, false)?, self.optional_rank()?));
        }
        let (known, whole) = (self.how_skills(hero), fold(&self.line[start..]));
        // A skill that the hero has may have a comma in its name.
        let is_known = known.iter().any(|known| fold(known) == whole);
        let rest = clean(if is_known { self.take_rest() } else { self.take_item() });
        let begun = known.iter().filter(|known| fold(known).starts_with(&fold(&rest)));
        let spell = |name: &Name| {
            if name.starts_with(QUOTES) { words::quote(name) } else { name.to_string() }
        };
        self.completions = Some((start, begun.map(spell).collect()));

        let (name, bonus) = match split_bonus(&rest) {
            Some((name, bonus)) if !known.iter().any(|known| fold(known) == fold(&rest)) => {
                (name, Some(bonus))
            }
            _ => (rest.as_str(), None),
        };
        // "+1" can only be a new skill, so it is how to name one that starts like another.
        Ok((self.how_skill(hero, name, bonus != Some(1))?, bonus))
    }

    /// A HOW skill may have any name, so one that fits none of the hero's is new.
    pub(super) fn how_skill(
        &mut self,
        hero: HeroId,
        name: &str,
        may_abbreviate: bool,
    ) -> Parse<Talent> {
        let typed: Name = name.parse()?;
        if typed.is_empty() {
            return Err(ParseError::Incomplete("the name of the skill or spell"));
        }
        let known = self.how_skills(hero);
        let squeezed = |name: &str| fold(name).replace(' ', "");
        let begun = known
            .iter()
            .filter(|known| may_abbreviate && squeezed(known).starts_with(&squeezed(name)));
        let exact = known.iter().find(|known| fold(known) == fold(name));
        let name = match (exact, begun.collect_vec().as_slice()) {
            (Some(known), _) | (None, &[known]) => known.clone(),
            (None, []) => self.new_skill(typed),
            (None, several) => {
                let candidates = several.iter().map(ToString::to_string).collect();
                return Err(ParseError::Ambiguous { word: name.into(), candidates });
            }
        };
        Ok(Talent::How(name))
    }

    /// A skill that another hero has keeps that spelling. One that nobody has may be a slip.
    fn new_skill(&mut self, name: Name) -> Name {
        let campaign = self.scope.campaign;
        let brought = campaign.heroes.iter().flat_map(|hero| &hero.ranks).map(|(talent, _)| talent);
        let bought = campaign.events_back().filter_map(Event::bought).map(|(_, talent, _)| talent);
        let known = brought.chain(bought).filter_map(how_name).unique().collect_vec();
        let folded = fold(&name);
        if let Some(&same) = known.iter().find(|known| fold(known) == folded) {
            return same.clone();
        }
        let near = known.iter().find(|known| words::is_slip(&folded, &fold(known)));
        let is_verb = |word: &Word| matches!(word.folded.as_str(), "learn" | "has");
        let doubt = match near {
            Some(near) => Some(format!("“{name}” is a new skill; did you mean “{near}”?")),
            None => words::split(&name)
                .iter()
                .skip(1)
                .any(is_verb)
                .then(|| format!("is “{name}” one skill?")),
        };
        self.warning = self.warning.take().or(doubt);
        name
    }

    /// Without a rank, it is the next one, or else the very purchase that is being corrected.
    fn purchase_of(
        &self,
        hero: HeroId,
        talent: Talent,
        rank: Option<i64>,
        ranks: &Ranks,
    ) -> Parse<Event> {
        if let Some(same @ Event::Buy { hero: buyer, talent: bought, rank: old, .. }) =
            self.scope.replaced()
            && *buyer == hero
            && bought.is(&talent)
            && rank.is_none_or(|rank| rank == old.get())
        {
            return Ok(same.clone());
        }
        let rank = rank.unwrap_or_else(|| ranks.of(&talent) + 1);
        Ok(Event::purchase(hero, talent, to_rank(rank)?))
    }
}

fn how_name(talent: &Talent) -> Option<&Name> {
    if let Talent::How(name) = talent { Some(name) } else { None }
}
