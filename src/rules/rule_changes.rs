//! Some of the options, to be laid over others. This is what a rules file holds.

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::rules::how::{Method, StepCost};
use crate::rules::one_ring::Scheme;
use crate::rules::{Checklist, Games, InvalidRules, Options, Rate};

/// Each option that is none stays as it is.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Rules", default, deny_unknown_fields)]
pub struct RuleChanges {
    pub games: Option<Games>,
    pub scheme: Option<Scheme>,
    pub great_ticks_success: Option<bool>,
    pub row_points: Option<Rate>,
    pub support_points: Option<Rate>,
    pub method: Option<Method>,
    pub xp_per_mark: Option<Rate>,
    pub xp_per_die: Option<Rate>,
    pub step_cost: Option<StepCost>,
    #[serde(deserialize_with = "checked_lists")]
    pub checklists: Option<Vec<Checklist>>,
}

/// A list that is checked as it is read, so that the parser can say where a fault is.
#[derive(Deserialize)]
#[serde(try_from = "Checklist")]
struct CheckedList(Checklist);

impl TryFrom<Checklist> for CheckedList {
    type Error = InvalidRules;

    fn try_from(list: Checklist) -> Result<Self, InvalidRules> {
        Options { checklists: vec![list.clone()], ..Options::default() }.validate()?;
        Ok(Self(list))
    }
}

fn checked_lists<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Vec<Checklist>>, D::Error> {
    let lists = Vec::<CheckedList>::deserialize(input)?.into_iter().map(|checked| checked.0);
    let options = Options { checklists: lists.collect(), ..Options::default() };
    options.validate().map_err(de::Error::custom)?;
    Ok(Some(options.checklists))
}

impl RuleChanges {
    /// Every option, so that nothing is left of those that it is laid over.
    pub fn all(options: &Options) -> Self {
        Self::picked(None, options)
    }

    /// Each option but the lists, by itself. Saved files know them by their places here.
    pub fn each(options: &Options) -> Vec<Self> {
        macro_rules! each { ($($field:ident),*) => { vec![$(Self { $field: Some(options.$field), ..Self::default() }),*] }; }
        each!(
            games,
            scheme,
            great_ticks_success,
            row_points,
            support_points,
            method,
            xp_per_mark,
            xp_per_die,
            step_cost
        )
    }

    /// The options in which `new` differs.
    pub fn between(old: &Options, new: &Options) -> Self {
        Self::picked(Some(old), new)
    }

    fn picked(old: Option<&Options>, new: &Options) -> Self {
        macro_rules! changed {
            ($($field:ident),*) => {
                Self { $($field: old
                    .is_none_or(|old| old.$field != new.$field)
                    .then(|| Clone::clone(&new.$field))),* }
            };
        }
        changed!(
            games,
            scheme,
            great_ticks_success,
            row_points,
            support_points,
            method,
            xp_per_mark,
            xp_per_die,
            step_cost,
            checklists
        )
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn applied_to(&self, old: &Options) -> Options {
        Options {
            games: self.games.unwrap_or(old.games),
            scheme: self.scheme.unwrap_or(old.scheme),
            great_ticks_success: self.great_ticks_success.unwrap_or(old.great_ticks_success),
            row_points: self.row_points.unwrap_or(old.row_points),
            support_points: self.support_points.unwrap_or(old.support_points),
            method: self.method.unwrap_or(old.method),
            xp_per_mark: self.xp_per_mark.unwrap_or(old.xp_per_mark),
            xp_per_die: self.xp_per_die.unwrap_or(old.xp_per_die),
            step_cost: self.step_cost.unwrap_or(old.step_cost),
            checklists: self.checklists.as_ref().unwrap_or(&old.checklists).clone(),
        }
    }
}
