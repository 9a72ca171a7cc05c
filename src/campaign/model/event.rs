//! What can happen at the table.

use crate::rules::how::{Dice, Earning, Feat, Method, STANDARD_DICE, StepCost, Test, Throw};
use serde::{Deserialize, Serialize};

use crate::campaign::{Amount, HeroId, Rank, Seats, Talent};
use crate::rules::one_ring::{Outcome, Roll, Subject};
use crate::rules::{Currency, DeedNumber, Games, Options, Price, is_default};
use crate::text::{Name, Note, Reason};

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
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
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
    /// A ticked item of a checklist.
    Deed {
        number: DeedNumber,
        /// Whose it is, on a list that is per hero.
        #[serde(default, skip_serializing_if = "is_default")]
        hero: Option<HeroId>,
        /// What happened.
        #[serde(default, skip_serializing_if = "is_default")]
        what: Reason,
    },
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
        /// The Reward or Virtue that came with it.
        #[serde(default, skip_serializing_if = "is_default")]
        with: Name,
    },
    /// Marks copied from a paper card or, below zero, forfeited.
    Marks {
        hero: HeroId,
        count: Amount,
    },
    /// One hero's card is cashed.
    Cash(HeroId),
    /// For the GM's eyes only.
    Note(Note),
    /// The hero is in the party from this session on.
    Join(HeroId),
    /// The party's digits from now on.
    Order(Seats),
    /// Tonight's heroes, in the order of their digits. The rest of the party is away.
    Table(Vec<HeroId>),
    Absent(HeroId),
    /// The hero is present, although they were absent, away or not in the party.
    Here(HeroId),
    /// The hero earns this session and is left out of the next.
    Retire(HeroId),
    /// As retiring, and the card takes no more marks.
    Die(HeroId),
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

    pub fn deed(number: DeedNumber, hero: Option<HeroId>) -> Self {
        Self::Deed { number, hero, what: Reason::default() }
    }

    pub fn purchase(hero: HeroId, talent: Talent, rank: Rank) -> Self {
        Self::Buy { hero, talent, rank, step_cost: None, with: Name::default() }
    }

    /// The hero, the talent and the rank of a purchase.
    pub fn bought(&self) -> Option<(HeroId, &Talent, i64)> {
        let Self::Buy { hero, talent, rank, .. } = self else { return None };
        Some((*hero, talent, rank.get()))
    }

    /// Whether this is a tick of that deed, by anyone.
    pub fn is_deed(&self, deed: DeedNumber) -> bool {
        matches!(self, Self::Deed { number, .. } if *number == deed)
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

    /// Whether this is a pass that was recorded with no numbers.
    pub fn lacks_margin(&self) -> bool {
        self.test().is_some_and(|test| test.throw == Throw::Pass)
    }

    /// What a test, mark or feat earns.
    pub fn earning(&self, options: &Options) -> Option<Earning> {
        match *self {
            // It has no goal or roll to score, so it is a mark under every method.
            Self::Mark { .. } => self.test().map(|test| Method::HashMarks.score(test)),
            Self::Feat { what, .. } => Some(what.earning()),
            Self::Marks { count, .. } => Some(Earning::Marks(count.get())),
            _ => self.test().map(|test| options.method.score_with(test, options.xp_per_die)),
        }
    }

    /// Whom this is about, if anyone.
    pub fn recipient(&self) -> Option<Recipient> {
        match *self {
            Self::Roll { hero, .. } | Self::Deed { hero, .. } => hero.map(Recipient::Hero),
            Self::Mark { hero, .. }
            | Self::Test { hero, .. }
            | Self::Buy { hero, .. }
            | Self::Join(hero)
            | Self::Absent(hero)
            | Self::Marks { hero, .. }
            | Self::Cash(hero)
            | Self::Here(hero)
            | Self::Die(hero)
            | Self::Retire(hero) => Some(Recipient::Hero(hero)),
            Self::Feat { to, .. } | Self::Grant { to, .. } => Some(to),
            Self::Note(_) | Self::Order(_) | Self::Table(_) => None,
        }
    }

    /// The one hero whom this is about, if there is one.
    pub fn hero(&self) -> Option<HeroId> {
        if let Some(Recipient::Hero(hero)) = self.recipient() { Some(hero) } else { None }
    }

    /// Every hero whom this names.
    pub fn heroes(&self) -> Vec<HeroId> {
        match self {
            Self::Order(seats) => seats.heroes().collect(),
            Self::Table(heroes) => heroes.clone(),
            _ => self.hero().into_iter().collect(),
        }
    }

    /// The same event, with other ids for the heroes whom it names.
    pub(crate) fn with_heroes(&self, new_id: impl Fn(HeroId) -> HeroId) -> Self {
        let mut event = self.clone();
        match &mut event {
            Self::Roll { hero, .. } | Self::Deed { hero, .. } => *hero = hero.map(&new_id),
            Self::Mark { hero, .. }
            | Self::Test { hero, .. }
            | Self::Buy { hero, .. }
            | Self::Marks { hero, .. }
            | Self::Feat { to: Recipient::Hero(hero), .. }
            | Self::Grant { to: Recipient::Hero(hero), .. }
            | Self::Cash(hero)
            | Self::Join(hero)
            | Self::Absent(hero)
            | Self::Here(hero)
            | Self::Retire(hero)
            | Self::Die(hero) => *hero = new_id(*hero),
            Self::Order(seats) => seats.heroes_mut().for_each(|hero| *hero = new_id(*hero)),
            Self::Table(heroes) => heroes.iter_mut().for_each(|hero| *hero = new_id(*hero)),
            Self::Feat { to: Recipient::All, .. }
            | Self::Grant { to: Recipient::All, .. }
            | Self::Note(_) => {}
        }
        event
    }

    /// Whether this says who is at the table on one evening.
    pub fn is_attendance(&self) -> bool {
        matches!(self, Self::Table(_) | Self::Absent(_) | Self::Here(_))
    }

    /// Whether this shows that anyone has sat down to play.
    pub fn begins_evening(&self) -> bool {
        self.is_play() || self.is_attendance()
    }

    /// Whether this can be done between evenings.
    pub fn is_bookkeeping(&self) -> bool {
        matches!(
            self,
            Self::Grant { .. }
                | Self::Buy { .. }
                | Self::Marks { .. }
                | Self::Cash(_)
                | Self::Retire(_)
                | Self::Die(_)
        )
    }

    pub(crate) fn addressed_to(mut self, hero: HeroId) -> Self {
        if let Self::Feat { to, .. } | Self::Grant { to, .. } = &mut self {
            *to = Recipient::Hero(hero);
        }
        self
    }

    /// An event for all as one for each of these heroes; any other as it is.
    pub(crate) fn shared_among(&self, heroes: Vec<HeroId>) -> Vec<Self> {
        match self.recipient() {
            Some(Recipient::All) => {
                heroes.iter().map(|&one| self.clone().addressed_to(one)).collect()
            }
            _ => vec![self.clone()],
        }
    }

    /// The game that this belongs to; both for notes and attendance.
    pub fn game(&self, options: &Options) -> Games {
        let currency = match self {
            Self::Deed { number, .. } => options.deed(*number).map(|deed| deed.list.currency),
            Self::Grant { currency, .. } => Some(*currency),
            Self::Buy { talent, .. } => Some(talent.currency()),
            Self::Roll { .. } => Some(Currency::SP),
            Self::Cash(_) => Some(Currency::XP),
            _ => self.earning(options).map(|_| Currency::XP),
        };
        currency.map_or(Games::Both, Currency::game)
    }

    /// Whether this shows that the group was playing, rather than doing its books.
    pub fn is_play(&self) -> bool {
        match self {
            Self::Roll { .. } | Self::Deed { .. } | Self::Mark { .. } | Self::Test { .. } => true,
            Self::Feat { what, .. } => !matches!(what, Feat::Hours(_)),
            _ => false,
        }
    }
}
