//! Exact odds, from every way in which the dice can fall.

use itertools::iproduct;

use super::{STANDARD_DICE, Test, Throw};

/// The 216 equally likely tests on three dice against a goal.
///
/// ```
/// use tallymark::rules::how::three_dice;
///
/// let passes = |goal| three_dice(goal).filter(|test| test.passed()).count();
/// assert_eq!([10, 12, 13].map(passes), [108, 160, 181]);
/// ```
pub fn three_dice(goal: i64) -> impl Iterator<Item = Test> {
    iproduct!(1..=6_i64, 1..=6, 1..=6).filter_map(move |(a, b, c)| {
        let throw =
            Throw::Rolled { goal: goal.try_into().ok()?, roll: (a + b + c).try_into().ok()? };
        Some(Test { dice: STANDARD_DICE, throw })
    })
}
