//! A hero, and the talents that points can raise.

use serde::{Deserialize, Serialize};

use crate::campaign::checksum;
use crate::rules::one_ring::{self, Ability};
use crate::rules::{Bounded, Currency, Points, Price, how, is_default};
use crate::text::{Name, fold, transliterate};

pub const MAX_HEROES: usize = 500;

/// Entries name a hero by id, so renaming is safe.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct HeroId(pub u32);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hero {
    pub id: HeroId,
    pub name: Name,
    /// Who plays the hero; it may be empty.
    pub player: Name,
    pub opening: OpeningPoints,
    /// Ranks brought from earlier play, free of charge.
    pub ranks: Vec<(Talent, Rank)>,
}

impl Hero {
    pub fn new(id: HeroId, name: Name) -> Self {
        let (player, opening, ranks) = Default::default();
        Self { id, name, player, opening, ranks }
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
    pub fn amount_mut(&mut self, currency: Currency) -> &mut Amount {
        match currency {
            Currency::SP => &mut self.sp,
            Currency::AP => &mut self.ap,
            Currency::XP => &mut self.xp,
        }
    }

    pub fn points(self) -> Points {
        Points::new(self.sp.get(), self.ap.get(), self.xp.get())
    }
}

pub type Amount = Bounded<-1_000_000, 1_000_000>;

/// A One Ring rank or a HOW bonus.
pub type Rank = Bounded<0, 99>;

/// Anything that has a rank, in either game.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
pub enum Talent {
    #[strum(transparent)]
    OneRing(Ability),
    /// A skill or spell, under any name.
    #[strum(transparent)]
    How(Name),
}

impl Talent {
    /// What tells talents apart: "Sword" and "sword" are one skill, but each game has its own Stealth.
    pub(crate) fn identity(&self) -> (bool, String) {
        (matches!(self, Self::How(_)), fold(&self.to_string()))
    }

    /// The same for every spelling of one talent. Old files may hold two that only transliteration tells apart.
    pub fn checksum(&self) -> u32 {
        checksum((self.identity(), transliterate(&self.to_string())))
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

    pub fn currency(&self) -> Currency {
        match self {
            Self::OneRing(ability) => ability.currency(),
            Self::How(_) => Currency::XP,
        }
    }

    /// A rank as a character sheet shows it: what the hero has, and what they lack.
    pub fn pips(&self, rank: i64) -> [String; 2] {
        match self {
            Self::OneRing(_) => {
                ["◆".repeat(rank as usize), "◇".repeat((self.top_rank() - rank) as usize)]
            }
            Self::How(_) if rank == 0 => Default::default(),
            Self::How(_) => [format!("{rank:+}"), String::new()],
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

    /// "Awe 3" or "Sword +2".
    pub fn at(&self, rank: i64) -> String {
        match self {
            Self::OneRing(_) => format!("{self} {rank}"),
            Self::How(_) => format!("{self} {rank:+}"),
        }
    }
}
