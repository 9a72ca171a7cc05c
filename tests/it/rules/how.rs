//! What HOW tests earn, and what bonuses cost.

use tallymark::rules::how::{Earning, Feat, Method, StepCost, Test, Throw, price};
use tallymark::rules::{Bounded, Options, Rate};

fn n<const MIN: i32, const MAX: i32>(value: i64) -> Bounded<MIN, MAX> {
    value.try_into().unwrap()
}

fn on(dice: i64, throw: Throw) -> Test {
    Test::new(n(dice), throw).unwrap()
}

fn rolled(goal: i64, roll: i64) -> Throw {
    Throw::Rolled { goal: n(goal), roll: n(roll) }
}

#[test]
fn goal_roll_worked_cases() {
    for (goal, roll, dice, xp) in [
        (10, 7, 3, 3),
        (10, 10, 3, 0),
        (12, 9, 4, 7),
        (13, 13, 5, 8),
        (11, 14, 4, 0),
        (25, 2, 2, 23),
    ] {
        assert_eq!(Method::GoalRoll.score(on(dice, rolled(goal, roll))).xp(), xp);
    }
}

#[test]
fn hash_marks_worked_case() {
    let evening =
        [(14, 3, Throw::Pass), (3, 4, Throw::Pass), (1, 5, Throw::Pass), (2, 4, Throw::Fail)];
    let marks = evening
        .map(|(times, dice, throw)| times * Method::HashMarks.score(on(dice, throw)).marks());
    assert_eq!(marks.iter().sum::<i64>(), 23);
    assert_eq!(Options::default().cash(23), 69);
}

#[test]
fn tft_worked_case_and_its_table_beyond_six_dice() {
    let by_dice = [2, 3, 4, 5, 6, 7].map(|dice| Method::Tft.score(on(dice, Throw::Pass)).xp());
    assert_eq!(by_dice, [0, 0, 10, 20, 30, 40]);
    let feats = [Feat::Damage(n(17)), Feat::Spell(n(6)), Feat::Hours(n(3))];
    assert_eq!(feats.map(|feat| feat.earning().xp()), [17, 6, 15]);
}

#[test]
fn a_roll_equal_to_the_goal_is_a_pass() {
    let test = on(3, rolled(10, 10));
    assert!(test.passed());
    assert_eq!(Method::HashMarks.score(test), Earning::Marks(1));
}

#[test]
fn automatic_results_overrule_the_numbers() {
    let lucky = on(4, Throw::AutoPass { goal: n(4), roll: n(5) });
    assert_eq!(Method::GoalRoll.score(lucky).to_string(), "0 + 4 = 4 XP");
    let unlucky = on(3, Throw::AutoFail { goal: n(17), roll: n(17) });
    assert_eq!(Method::HashMarks.score(unlucky), Earning::Nothing);
}

#[test]
fn a_roll_must_be_one_that_the_dice_can_show() {
    let possible = [3, 4, 24, 25].map(|roll| Test::new(n(4), rolled(12, roll)).is_ok());
    assert_eq!(possible, [false, true, true, false]);
}

#[test]
fn each_step_costs_the_new_bonus_times_the_step_cost() {
    let amount = |bonus, step_cost| price(bonus, step_cost).map(|price| price.amount);
    assert_eq!(
        [0, 1, 2].map(|bonus| amount(bonus, StepCost::of::<100>())),
        [None, Some(100), Some(200)]
    );
    assert_eq!(amount(3, StepCost::of::<50>()), Some(150));
}

#[test]
fn a_summary_has_the_groups_numbers() {
    let options = Options { xp_per_mark: Rate::of::<7>(), ..Options::default() };
    assert!(options.method_summary().contains("7 XP each"));
}
