//! What HOW skills and spells cost.

use crate::rules::{Bounded, Currency, Price};

/// The XP that each step of a new bonus costs.
pub type StepCost = Bounded<1, 100_000>;

/// The game sets no ceiling; this one is far above play.
pub const TOP_BONUS: i64 = 99;

/// What the step up to `bonus` in a skill or spell costs, if there is such a step.
pub fn price(bonus: i64, step_cost: StepCost) -> Option<Price> {
    (1..=TOP_BONUS)
        .contains(&bonus)
        .then(|| Price { amount: bonus * step_cost.get(), currency: Currency::XP })
}

/// Attributes can never be raised with XP.
pub fn is_attribute(name: &str) -> bool {
    ["ST", "DX", "IQ", "EN", "Strength", "Dexterity", "Intelligence", "Endurance"]
        .iter()
        .any(|attribute| attribute.eq_ignore_ascii_case(name))
}
