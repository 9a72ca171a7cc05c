//! A hero, and the talents that points can raise.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::campaign::Fingerprint;
use crate::rules::one_ring::{self, Ability};
use crate::rules::{Bounded, Points, Price, how, is_default};
use crate::text::{Name, fold};

pub const MAX_HEROES: usize = 500;

/// Entries name a hero by id, so renaming is safe.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct HeroId(pub u16);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hero {
    pub id: HeroId,
    /// Tells a hero who joined later from one to whom another copy gave the same id.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tag: Option<Fingerprint>,
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub opening: OpeningPoints,
    /// Ranks brought from earlier play, free of charge.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ranks: Vec<(Talent, Rank)>,
}

impl Hero {
    /// The same in every copy of the campaign, whatever the hero is renamed to.
    pub(crate) fn identity(&self) -> Fingerprint {
        self.tag.unwrap_or(self.id.into())
    }
}

/// Unspent points brought from earlier play.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OpeningPoints {
    #[serde(skip_serializing_if = "is_default")]
    pub sp: Amount,
    #[serde(skip_serializing_if = "is_default")]
    pub ap: Amount,
    #[serde(skip_serializing_if = "is_default")]
    pub xp: Amount,
    /// Marks that were on the HOW card, not yet cashed.
    #[serde(skip_serializing_if = "is_default")]
    pub marks: Bounded<0, 1_000_000>,
}

impl OpeningPoints {
    pub fn points(self) -> Points {
        Points::new(self.sp.get(), self.ap.get(), self.xp.get())
    }
}

pub type Amount = Bounded<-1_000_000, 1_000_000>;

/// A One Ring rank or a HOW bonus.
pub type Rank = Bounded<0, 99>;

/// Anything that has a rank, in either game.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Talent {
    OneRing(Ability),
    /// A skill or spell, under any name.
    How(Name),
}

impl Talent {
    /// What tells talents apart: "Sword" and "sword" are one skill, but each game has its own Stealth.
    pub(crate) fn identity(&self) -> (bool, String) {
        (matches!(self, Self::How(_)), fold(&self.to_string()))
    }

    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::How(_), Self::How(_)) => self == other || self.identity() == other.identity(),
            _ => self == other,
        }
    }

    /// The part of a character sheet that it stands in.
    pub fn heading(&self) -> String {
        match self {
            Self::OneRing(Ability::Skill(skill)) => skill.category().to_string(),
            Self::OneRing(Ability::Combat(_)) => "Combat".into(),
            Self::OneRing(Ability::Valour | Ability::Wisdom) => "Stature".into(),
            Self::How(_) => "Skills and spells".into(),
        }
    }

    pub fn lowest_rank(&self) -> i64 {
        match self {
            Self::OneRing(ability) => ability.lowest_rank(),
            Self::How(_) => 0,
        }
    }

    pub fn top_rank(&self) -> i64 {
        match self {
            Self::OneRing(_) => one_ring::TOP_RANK,
            Self::How(_) => how::TOP_BONUS,
        }
    }

    /// What the step up to `rank` costs, if there is such a step.
    pub fn price(&self, rank: i64, step_cost: how::StepCost) -> Option<Price> {
        match self {
            Self::OneRing(ability) => ability.price(rank),
            Self::How(_) => how::price(rank, step_cost),
        }
    }

    /// A rank as its game writes it: "3" or "+3".
    pub fn rank_label(&self, rank: i64) -> String {
        match self {
            Self::OneRing(_) => rank.to_string(),
            Self::How(_) => format!("{rank:+}"),
        }
    }

    /// "Awe 3" or "Sword +2".
    pub fn at(&self, rank: i64) -> String {
        format!("{self} {}", self.rank_label(rank))
    }
}

impl fmt::Display for Talent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OneRing(ability) => ability.fmt(f),
            Self::How(name) => name.fmt(f),
        }
    }
}
