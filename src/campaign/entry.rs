//! The entries of a session's log.

use serde::{Deserialize, Serialize, Serializer};

use super::{Games, HeroId, Moment, Note, Options, Rank, Reason, Talent, is_default};
use crate::rules::how::{Dice, Earning, Feat, Method, STANDARD_DICE, StepCost, Test, Throw};
use crate::rules::one_ring::{Deed, Outcome, Roll, Subject};
use crate::rules::{Bounded, Currency, Price};

pub type Amount = Bounded<-1_000_000, 1_000_000>;

/// One line of a session's log. It is saved as a pair, to keep the line short.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(from = "(Moment, Event)")]
pub struct Entry {
    pub at: Moment,
    pub event: Event,
}

impl From<(Moment, Event)> for Entry {
    fn from((at, event): (Moment, Event)) -> Self {
        Self { at, event }
    }
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.at, &self.event).serialize(serializer)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Recipient {
    Hero(HeroId),
    /// Everyone present, so that a correction to attendance carries through.
    All,
}

impl Recipient {
    /// The heroes meant, given who is present.
    pub fn among<'a>(&'a self, present: &'a [HeroId]) -> &'a [HeroId] {
        match self {
            Self::Hero(hero) => std::slice::from_ref(hero),
            Self::All => present,
        }
    }
}

/// Something that happened at the table.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Event {
    /// A One Ring skill roll.
    Roll {
        on: Subject,
        #[serde(default, skip_serializing_if = "is_default")]
        result: Option<Outcome>,
        #[serde(default, skip_serializing_if = "is_default")]
        supported: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        hero: Option<HeroId>,
    },
    Deed(Deed),
    /// A pass under hash marks, with no goal or roll.
    Mark {
        hero: HeroId,
        #[serde(default = "standard_dice", skip_serializing_if = "is_standard")]
        dice: Dice,
    },
    /// A HOW test, scored by the session's method.
    Test {
        hero: HeroId,
        result: Throw,
        #[serde(default = "standard_dice", skip_serializing_if = "is_standard")]
        dice: Dice,
    },
    Feat {
        to: Recipient,
        what: Feat,
    },
    Grant {
        to: Recipient,
        amount: Amount,
        currency: Currency,
        #[serde(default, skip_serializing_if = "is_default")]
        reason: Reason,
    },
    Buy {
        hero: HeroId,
        talent: Talent,
        rank: Rank,
        /// What a HOW step cost at the time, if the session's option has changed since.
        #[serde(default, skip_serializing_if = "is_default")]
        step_cost: Option<StepCost>,
    },
    /// For the GM's eyes only.
    Note(Note),
    /// The hero enters the roster in the middle of the session.
    Join(HeroId),
    Absent(HeroId),
    /// The hero earns this session and is left out of the next.
    Retire(HeroId),
}

fn standard_dice() -> Dice {
    STANDARD_DICE
}

fn is_standard(dice: &Dice) -> bool {
    *dice == STANDARD_DICE
}

impl Event {
    pub fn rolled(roll: Roll) -> Self {
        Self::Roll { on: roll.subject, result: roll.outcome, supported: roll.supported, hero: None }
    }

    pub fn purchase(hero: HeroId, talent: Talent, rank: Rank) -> Self {
        Self::Buy { hero, talent, rank, step_cost: None }
    }

    /// What a purchase cost.
    pub fn price(&self, options: &Options) -> Option<Price> {
        let Self::Buy { talent, rank, step_cost, .. } = self else { return None };
        talent.price(rank.get(), step_cost.unwrap_or(options.step_cost))
    }

    pub fn roll(&self) -> Option<Roll> {
        let &Self::Roll { on, result, supported, .. } = self else {
            return None;
        };
        Some(Roll { subject: on, outcome: result, supported })
    }

    /// The HOW test behind a test or a bare mark.
    pub fn test(&self) -> Option<Test> {
        match *self {
            Self::Mark { dice, .. } => Some(Test { dice, throw: Throw::Pass }),
            Self::Test { dice, result, .. } => Some(Test { dice, throw: result }),
            _ => None,
        }
    }

    /// What a test, mark or feat earns under a method.
    pub fn earning(&self, method: Method) -> Option<Earning> {
        match *self {
            Self::Mark { dice, .. } => Some(Earning::bare_mark(dice)),
            Self::Feat { what, .. } => Some(what.earning()),
            _ => self.test().map(|test| method.score(test)),
        }
    }

    /// Whom this is about, if anyone.
    pub fn recipient(&self) -> Option<Recipient> {
        match *self {
            Self::Roll { hero, .. } => hero.map(Recipient::Hero),
            Self::Mark { hero, .. }
            | Self::Test { hero, .. }
            | Self::Buy { hero, .. }
            | Self::Join(hero)
            | Self::Absent(hero)
            | Self::Retire(hero) => Some(Recipient::Hero(hero)),
            Self::Feat { to, .. } | Self::Grant { to, .. } => Some(to),
            Self::Deed(_) | Self::Note(_) => None,
        }
    }

    pub(super) fn addressed_to(mut self, hero: HeroId) -> Self {
        if let Self::Feat { to, .. } | Self::Grant { to, .. } = &mut self {
            *to = Recipient::Hero(hero);
        }
        self
    }

    /// The game that this belongs to; both for notes and attendance.
    pub fn game(&self) -> Games {
        match self {
            Self::Mark { .. }
            | Self::Test { .. }
            | Self::Feat { .. }
            | Self::Grant { currency: Currency::XP, .. }
            | Self::Buy { talent: Talent::How(_), .. } => Games::How,
            Self::Roll { .. } | Self::Deed(_) | Self::Grant { .. } | Self::Buy { .. } => {
                Games::OneRing
            }
            Self::Note(_) | Self::Join(_) | Self::Absent(_) | Self::Retire(_) => Games::Both,
        }
    }

    /// Whether this shows that the group was playing, rather than doing its books.
    pub fn is_play(&self) -> bool {
        matches!(
            self,
            Self::Roll { .. }
                | Self::Deed(_)
                | Self::Mark { .. }
                | Self::Test { .. }
                | Self::Feat { what: Feat::Damage(_) | Feat::Spell(_), .. }
        )
    }
}
