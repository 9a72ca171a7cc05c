//! The games and house rules that a session is played under.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::bounded::is_default;
use super::checklist::{Checklist, Deed, DeedNumber, Rate, checked_lists};
use super::how::{Method, StepCost, Test, XP_PER_DIE};
use super::one_ring::{Scheme, Set};
use super::points::Currency;

#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    VariantArray,
    ValueEnum,
)]
pub enum Games {
    #[default]
    #[strum(to_string = "Both games")]
    Both,
    #[strum(to_string = "The One Ring")]
    OneRing,
    #[strum(to_string = "Heroes & Other Worlds")]
    How,
}

impl Games {
    pub fn one_ring(self) -> bool {
        self != Self::How
    }

    pub fn how(self) -> bool {
        self != Self::OneRing
    }

    pub fn overlap(self, other: Self) -> bool {
        self == other || self == Self::Both || other == Self::Both
    }

    /// The games that this stands for, one by one.
    pub fn each(self) -> impl Iterator<Item = Self> {
        [Self::OneRing, Self::How].into_iter().filter(move |&game| self.overlap(game))
    }

    pub fn currencies(self) -> &'static [Currency] {
        match self {
            Self::Both => Currency::VARIANTS,
            Self::OneRing => &[Currency::SP, Currency::AP],
            Self::How => &[Currency::XP],
        }
    }

    pub fn uses(self, currency: Currency) -> bool {
        self.currencies().contains(&currency)
    }
}

impl Currency {
    pub fn game(self) -> Games {
        if self == Self::XP { Games::How } else { Games::OneRing }
    }
}

/// Declares each option once, with its standard value.
macro_rules! options {
    ($($(#[$doc:meta])* $option:ident: $kind:ty = $standard:expr;)*) => {
        /// The house rules that a session is played under. Only those that are not standard are saved.
        #[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields, into = "RuleChanges")]
        pub struct Options {
            $($(#[$doc])* pub $option: $kind,)*
            pub checklists: Vec<Checklist>,
        }

        impl Default for Options {
            fn default() -> Self {
                Self { $($option: $standard,)* checklists: Checklist::standard() }
            }
        }

        /// Some of the options, to be laid over others. This is what a rules file holds.
        #[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename = "Rules", default, deny_unknown_fields)]
        pub struct RuleChanges {
            $(#[serde(skip_serializing_if = "is_default")] pub $option: Option<$kind>,)*
            #[serde(skip_serializing_if = "is_default", deserialize_with = "checked_lists")]
            pub checklists: Option<Vec<Checklist>>,
        }

        impl RuleChanges {
            /// Every option, so that nothing is left of those that it is laid over.
            pub fn all(options: &Options) -> Self {
                Self { $($option: Some(options.$option),)* checklists: Some(options.checklists.clone()) }
            }

            /// Each option but the lists, by itself.
            pub fn each(options: &Options) -> Vec<Self> {
                vec![$(Self { $option: Some(options.$option), ..Self::default() }),*]
            }

            /// The options in which `new` differs.
            pub fn between(old: &Options, new: &Options) -> Self {
                let checklists = (old.checklists != new.checklists).then(|| new.checklists.clone());
                Self { $($option: (old.$option != new.$option).then_some(new.$option),)* checklists }
            }

            pub fn applied_to(&self, old: &Options) -> Options {
                let checklists = self.checklists.as_ref().unwrap_or(&old.checklists).clone();
                Options { $($option: self.$option.unwrap_or(old.$option),)* checklists }
            }
        }
    };
}

// The order and the standard values are part of the save format.
options! {
    games: Games = Games::Both;
    scheme: Scheme = Scheme::Checklists;
    great_ticks_success: bool = false;
    /// SP for a complete row of the grid.
    row_points: Rate = Rate::of::<1>();
    /// SP for Supported in every row.
    support_points: Rate = Rate::of::<1>();
    method: Method = Method::HashMarks;
    xp_per_mark: Rate = Rate::of::<3>();
    xp_per_die: Rate = XP_PER_DIE;
    step_cost: StepCost = StepCost::of::<100>();
}

impl From<Options> for RuleChanges {
    fn from(options: Options) -> Self {
        Self::between(&Options::default(), &options)
    }
}

impl Options {
    /// Whether the grid of skill rolls is in play.
    pub fn has_grid(&self) -> bool {
        self.games.one_ring() && self.scheme == Scheme::Checklists
    }

    /// Whether the book's flat award is in play.
    pub fn book_award(&self) -> bool {
        self.games.one_ring() && self.scheme == Scheme::Book
    }

    /// What completing a set of the grid pays.
    pub fn set_points(&self, set: Set) -> i64 {
        match set {
            Set::Row(_) => self.row_points.get(),
            Set::Supported => self.support_points.get(),
        }
    }

    /// What this many marks bring when they are cashed.
    pub fn cash(&self, marks: i64) -> i64 {
        marks * self.xp_per_mark.get()
    }

    /// A test's XP under a method, once any marks are cashed.
    pub fn worth(&self, method: Method, test: Test) -> i64 {
        let earning = method.score_with(test, self.xp_per_die);
        earning.xp() + self.cash(earning.marks())
    }

    /// The currencies whose lists are shown and pay.
    pub fn list_currencies(&self) -> Vec<Currency> {
        let all = self.games.currencies().iter().copied();
        all.filter(|&currency| currency == Currency::XP || self.has_grid()).collect()
    }

    /// Whether a list is shown, and can be ticked.
    pub fn is_in_play(&self, list: &Checklist) -> bool {
        !list.items.is_empty()
            && if list.currency == Currency::XP { self.games.how() } else { self.has_grid() }
    }

    pub fn has_deeds(&self) -> bool {
        self.checklists.iter().any(|list| self.is_in_play(list))
    }

    /// Every deed, in play or not.
    pub fn deeds(&self) -> impl Iterator<Item = Deed<'_>> {
        let items =
            self.checklists.iter().flat_map(|list| list.items.iter().map(move |item| (list, item)));
        let numbers = (1..).map_while(|number: i64| number.try_into().ok());
        numbers.zip(items).map(|(number, (list, wording))| Deed { number, wording, list })
    }

    pub fn deeds_in_play(&self) -> impl Iterator<Item = Deed<'_>> {
        self.deeds().filter(|deed| self.is_in_play(deed.list))
    }

    pub fn deed(&self, number: DeedNumber) -> Option<Deed<'_>> {
        self.deeds().nth(number.get() as usize - 1)
    }

    /// Where a deed of these options stands in `new` ones: with the same words, reworded in the same
    /// place of the same list, or moved to another list. None if it was removed.
    pub fn find_deed_in<'a>(&self, number: DeedNumber, new: &'a Self) -> Option<Deed<'a>> {
        let deed = self.deed(number)?;
        let is_new = |other: &Deed| {
            self.deeds()
                .all(|old| (old.wording, &old.list.title) != (other.wording, &other.list.title))
        };
        let same_words = || new.deeds().filter(|other| other.wording == deed.wording);
        let in_same_list = || same_words().filter(|other| other.list.title == deed.list.title);
        let reworded = || {
            new.deed(number).filter(|other| {
                self.deeds().count() == new.deeds().count()
                    && other.list.title == deed.list.title
                    && is_new(other)
            })
        };
        let unmoved = in_same_list().find(|other| other.number == number);
        unmoved
            .or_else(|| in_same_list().next())
            .or_else(|| same_words().find(is_new))
            .or_else(reworded)
    }
}
