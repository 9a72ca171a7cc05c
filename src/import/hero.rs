//! A hero as a source gives them, checked against the games' limits.

use std::collections::HashSet;

use itertools::Itertools;
use strum::VariantArray;

use super::error::excerpt;
use super::heading::Field;
use super::{Problem, limits, number};
use crate::campaign::{Campaign, EditError, Hero, HeroId, Ranks, Talent, check_rank};
use crate::rules::{Currency, Games, Options, Points};
use crate::text::{Name, counted, fold};

#[derive(Debug, Clone)]
pub struct ImportedHero {
    /// Where they were read, such as "party.csv, row 3 (Arn)".
    pub place: String,
    /// Their opening points, and only the ranks above those that every hero starts with.
    pub hero: Hero,
    pub retired: bool,
    /// The fields that the source has, blank or not. It says nothing about the others.
    pub(super) fields: HashSet<Field>,
    /// The talents that it has given a rank, by [`Talent::identity`].
    given: HashSet<(bool, String)>,
}

/// A field's name, a known hero's value, and the source's.
type Difference = (String, i64, i64);

impl ImportedHero {
    pub(super) fn new(place: &str, name: &str) -> Result<Self, Problem> {
        let name: Name = name.parse()?;
        // A campaign of one checks the name by the usual rules, while its row is still known.
        Campaign::new("Import".parse()?, Options::default(), vec![name.clone()])?;
        let (retired, fields, given) = Default::default();
        let (place, hero) = (format!("{place} ({name})"), Hero::new(HeroId(0), name));
        Ok(Self { place, hero, retired, fields, given })
    }

    /// Sets a field that holds one number.
    pub(super) fn set(&mut self, field: Field, number: i64) -> Result<(), Problem> {
        let (opening, refused) =
            (&mut self.hero.opening, |cause| Problem::OutOfRange(number, cause));
        self.fields.insert(field);
        match field {
            Field::Points(one) => *opening.amount_mut(one) = number.try_into().map_err(refused)?,
            Field::Marks => opening.marks = number.try_into().map_err(refused)?,
            Field::Rank(ability) => self.add_rank(Talent::OneRing(ability), number)?,
            Field::Name | Field::Skills | Field::Spells | Field::Retired | Field::Player => {}
        }
        Ok(())
    }

    pub(super) fn set_player(&mut self, text: &str) -> Result<(), Problem> {
        self.hero.player = text.parse()?;
        Ok(())
    }

    pub(super) fn set_retired(&mut self, text: &str) -> Result<(), Problem> {
        self.retired = match fold(text).as_str() {
            "yes" | "y" | "true" | "x" | "1" => true,
            "no" | "n" | "false" | "0" => false,
            blank if number::is_blank(blank) => false,
            _ => return Err(Problem::NotYesOrNo(excerpt(text))),
        };
        Ok(())
    }

    pub(super) fn add_skill(&mut self, name: &str, bonus: i64) -> Result<(), Problem> {
        let skills = self.hero.ranks.iter().filter(|(talent, _)| matches!(talent, Talent::How(_)));
        limits::SKILLS.check(skills.count() + 1)?;
        self.add_rank(Talent::How(name.parse()?), bonus)
    }

    /// A 0 is a box that was never filled in, even for Valour and Wisdom, which start at 1.
    fn add_rank(&mut self, talent: Talent, rank: i64) -> Result<(), Problem> {
        if rank == 0 {
            return Ok(());
        }
        check_rank(&talent, rank, talent.lowest_rank())
            .map_err(|cause| Problem::BadRank(talent.at(rank), cause))?;
        if !self.given.insert(talent.identity()) {
            return Err(EditError::Duplicate(talent.to_string()).into());
        }
        if rank > talent.lowest_rank() {
            let rank = rank.try_into().map_err(|cause| Problem::OutOfRange(rank, cause))?;
            self.hero.ranks.push((talent, rank));
        }
        Ok(())
    }

    fn states(&self, talent: &Talent) -> bool {
        let has = |field| self.fields.contains(&field);
        match talent {
            Talent::OneRing(ability) => has(Field::Rank(*ability)),
            Talent::How(_) => has(Field::Skills) || has(Field::Spells),
        }
    }

    /// Each field of the source in which a hero with these values differs.
    pub(super) fn differences(&self, points: Points, marks: i64, ranks: &Ranks) -> Vec<Difference> {
        let (opening, own) = (self.hero.opening, Ranks::brought(&self.hero.ranks));
        let stated =
            Currency::VARIANTS.iter().filter(|&&one| self.fields.contains(&Field::Points(one)));
        let points = stated.map(|&one| (one.to_string(), points[one], opening.points()[one]));
        let marks =
            self.fields.get(&Field::Marks).map(|_| ("Marks".into(), marks, opening.marks.get()));
        let talents = own.iter().chain(ranks.iter()).map(|(talent, _)| talent);
        let talents =
            talents.filter(|talent| self.states(talent)).unique_by(|talent| talent.identity());
        let ranks = talents.map(|talent| (talent.to_string(), ranks.of(talent), own.of(talent)));
        points.chain(marks).chain(ranks).filter(|(_, other, own)| other != own).collect()
    }

    /// Whether a hero began with every value that the source has.
    pub(super) fn agrees_with(&self, Hero { opening, ranks, .. }: &Hero) -> bool {
        self.differences(opening.points(), opening.marks.get(), &Ranks::brought(ranks)).is_empty()
    }

    /// A hero with each value that the source has in the place of their own.
    pub(super) fn applied_to(&self, known: &Hero) -> Hero {
        let (mut hero, Hero { mut opening, ranks, player, .. }) =
            (known.clone(), self.hero.clone());
        for &field in &self.fields {
            match field {
                Field::Points(one) => *hero.opening.amount_mut(one) = *opening.amount_mut(one),
                Field::Marks => hero.opening.marks = opening.marks,
                _ => {}
            }
        }
        hero.ranks.retain(|(talent, _)| !self.states(talent));
        hero.ranks.extend(ranks);
        if player.is_empty() { hero } else { Hero { player, ..hero } }
    }

    /// Adds what another listing of this hero has, unless the two disagree.
    pub(super) fn take_in(&mut self, other: &Self) -> Result<(), Problem> {
        let both = other.applied_to(&self.hero);
        if !self.agrees_with(&both) {
            return Err(Problem::Repeated(self.place.clone()));
        }
        (self.hero, self.retired) = (both, self.retired || other.retired);
        self.fields.extend(&other.fields);
        Ok(())
    }

    pub fn has_values_in(&self, games: Games) -> bool {
        self.hero.opening.points().nonzero().any(|(currency, _)| games.uses(currency))
            || games.how() && self.hero.opening.marks.get() > 0
            || self.hero.ranks.iter().any(|(talent, _)| games.uses(talent.currency()))
    }

    /// "5 SP, 3 marks, Awe 2, Sword +1".
    pub fn summary(&self) -> String {
        let Hero { opening, ranks, player, .. } = &self.hero;
        let summary = (opening.points().nonzero())
            .map(|(currency, amount)| format!("{amount} {currency}"))
            .chain((opening.marks.get() > 0).then(|| counted(opening.marks.get(), "mark")))
            .chain(ranks.iter().map(|(talent, rank)| talent.at(rank.get())))
            .chain(self.retired.then(|| "retired".into()))
            .chain((!player.is_empty()).then(|| format!("played by {player}")))
            .join(", ");
        if summary.is_empty() { "no points or ranks".into() } else { summary }
    }
}
