//! Heroes & Other Worlds: each hero earns experience alone, from the tests that they pass.

mod advancement;
mod method;
mod test;

pub use advancement::{StepCost, TOP_BONUS, is_attribute, price};
pub use method::{Earning, Feat, Method, XP_PER_DIE};
pub use test::{Dice, ImpossibleRoll, Pips, STANDARD_DICE, Test, Throw};
