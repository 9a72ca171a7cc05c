//! A hero as a source gives them, checked against the games' limits.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use strum::VariantArray;

use super::error::excerpt;
use super::heading::Field;
use super::{Problem, limits, number};
use crate::campaign::{
    Campaign, EditError, Hero, HeroId, OpeningPoints, Rank, Ranks, Talent, check_rank,
};
use crate::rules::one_ring::Ability;
use crate::rules::{Currency, Games, Options, Points};
use crate::text::{Name, counted, fold};

#[derive(Debug, Clone)]
pub struct ImportedHero {
    /// Where they were read, such as "party.csv, row 3 (Arn)".
    pub place: String,
    pub name: Name,
    pub opening: OpeningPoints,
    /// Only the ranks above those that every hero starts with.
    pub ranks: Vec<(Talent, Rank)>,
    pub retired: bool,
    pub player: Name,
    /// The fields that the source has, blank or not. It says nothing about the others.
    pub(super) fields: HashSet<Field>,
    /// The talents that it has given a rank, by [`Talent::identity`].
    given: HashSet<(bool, String)>,
}

impl ImportedHero {
    pub(super) fn new(place: &str, name: &str) -> Result<Self, Problem> {
        let name: Name = name.parse()?;
        // A campaign of one checks the name by the usual rules, while its row is still known.
        Campaign::new("Import".parse()?, Options::default(), vec![name.clone()])?;
        Ok(Self {
            place: format!("{place} ({name})"),
            name,
            opening: OpeningPoints::default(),
            ranks: Vec::new(),
            retired: false,
            player: Name::default(),
            fields: HashSet::new(),
            given: HashSet::new(),
        })
    }

    /// Sets a field that holds one number.
    pub(super) fn set(&mut self, field: Field, number: i64) -> Result<(), Problem> {
        let out_of_range = |cause| Problem::OutOfRange(number, cause);
        let amount = number.try_into().map_err(out_of_range);
        self.fields.insert(field);
        match field {
            Field::Points(Currency::SP) => self.opening.sp = amount?,
            Field::Points(Currency::AP) => self.opening.ap = amount?,
            Field::Points(Currency::XP) => self.opening.xp = amount?,
            Field::Marks => self.opening.marks = number.try_into().map_err(out_of_range)?,
            Field::Rank(ability) => self.add_rank(Talent::OneRing(ability), number)?,
            Field::Name | Field::Skills | Field::Spells | Field::Retired | Field::Player => {}
        }
        Ok(())
    }

    pub(super) fn set_player(&mut self, text: &str) -> Result<(), Problem> {
        self.player = text.parse()?;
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
        let is_full = self.ranks.len() >= limits::SKILLS
            && self.ranks.iter().filter(|(talent, _)| matches!(talent, Talent::How(_))).count()
                == limits::SKILLS;
        if is_full {
            return Err(Problem::TooManySkills);
        }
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
            self.ranks.push((talent, rank));
        }
        Ok(())
    }

    fn states(&self, talent: &Talent) -> bool {
        match talent {
            Talent::OneRing(ability) => self.fields.contains(&Field::Rank(*ability)),
            Talent::How(_) => {
                self.fields.contains(&Field::Skills) || self.fields.contains(&Field::Spells)
            }
        }
    }

    /// Each field of the source in which a hero with these values differs, with their value and its own.
    pub(super) fn differences(
        &self,
        points: Points,
        marks: i64,
        ranks: &Ranks,
    ) -> Vec<(String, i64, i64)> {
        let currencies = Currency::VARIANTS
            .iter()
            .filter(|&&currency| self.fields.contains(&Field::Points(currency)));
        let mut values = currencies
            .map(|&currency| {
                (currency.to_string(), points[currency], self.opening.points()[currency])
            })
            .collect_vec();
        values.extend(
            self.fields
                .contains(&Field::Marks)
                .then(|| ("Marks".into(), marks, self.opening.marks.get())),
        );
        let own = Ranks::brought(&self.ranks);
        let by_talent = [ranks, &own].map(|ranks| {
            ranks.iter().map(|(talent, rank)| (talent.identity(), *rank)).collect::<HashMap<_, _>>()
        });
        let talents = own
            .iter()
            .chain(ranks.iter())
            .map(|(talent, _)| talent)
            .filter(|talent| self.states(talent));
        for talent in talents.unique_by(|talent| talent.identity()) {
            let [other, own] = by_talent.each_ref().map(|ranks| {
                ranks.get(&talent.identity()).copied().unwrap_or(talent.lowest_rank())
            });
            values.push((talent.to_string(), other, own));
        }
        values.retain(|(_, other, own)| other != own);
        values
    }

    /// A hero with each value that the source has in the place of their own.
    pub(super) fn applied_to(&self, known: &Hero) -> Hero {
        let mut hero = known.clone();
        for &field in &self.fields {
            match field {
                Field::Points(currency) => {
                    *hero.opening.amount_mut(currency) = *self.opening.clone().amount_mut(currency)
                }
                Field::Marks => hero.opening.marks = self.opening.marks,
                _ => {}
            }
        }
        hero.ranks.retain(|(talent, _)| !self.states(talent));
        hero.ranks.extend(self.ranks.iter().cloned());
        if !self.player.is_empty() {
            hero.player = self.player.clone();
        }
        hero
    }

    /// Adds what another listing of this hero has, unless the two disagree.
    pub(super) fn take_in(&mut self, other: &Self) -> Result<(), Problem> {
        let hero = self.applied_to(&Hero::new(HeroId(0), self.name.clone()));
        let both = other.applied_to(&hero);
        if !self
            .differences(
                both.opening.points(),
                both.opening.marks.get(),
                &Ranks::brought(&both.ranks),
            )
            .is_empty()
        {
            return Err(Problem::Repeated(self.place.clone()));
        }
        (self.opening, self.ranks, self.player) = (both.opening, both.ranks, both.player);
        self.retired |= other.retired;
        self.fields.extend(&other.fields);
        Ok(())
    }

    pub(super) fn has_values(&self) -> bool {
        self.has_values_in(Games::OneRing) || self.has_values_in(Games::How)
    }

    pub fn has_values_in(&self, game: Games) -> bool {
        self.opening.points().nonzero().any(|(currency, _)| game.uses(currency))
            || game.how() && self.opening.marks.get() > 0
            || self.ranks.iter().any(|(talent, _)| match talent {
                Talent::OneRing(_) => game.one_ring(),
                Talent::How(_) => game.how(),
            })
    }

    /// "5 SP, 3 marks, Awe 2, Sword +1".
    pub fn summary(&self) -> String {
        let points = self.opening.points().nonzero();
        let marks = self.opening.marks.get();
        let summary = points
            .map(|(currency, amount)| format!("{amount} {currency}"))
            .chain((marks > 0).then(|| counted(marks, "mark")))
            .chain(self.ranks.iter().map(|(talent, rank)| talent.at(rank.get())))
            .chain(self.retired.then(|| "retired".into()))
            .chain((!self.player.is_empty()).then(|| format!("played by {}", self.player)))
            .join(", ");
        if summary.is_empty() { "no points or ranks".into() } else { summary }
    }

    /// Puts the ranks in the order of a character sheet, whatever the order of the columns.
    pub(super) fn sort_ranks(&mut self) {
        self.ranks.sort_by_cached_key(|(talent, _)| {
            let abilities = Ability::all().map(Talent::OneRing);
            abilities.take_while(|ability| ability != talent).count()
        });
    }
}
