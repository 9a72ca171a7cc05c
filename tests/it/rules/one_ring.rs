//! The skills, the grid and the price of ranks.

use itertools::Itertools;
use tallymark::rules::one_ring::{
    Ability, Category, Cell, Grid, Outcome, Proficiency, Roll, Set, Skill,
};

#[test]
fn skills_follow_the_second_edition() {
    for (category, names) in [
        (Category::Strength, "Awe Athletics Awareness Hunting Song Craft"),
        (Category::Heart, "Enhearten Travel Insight Healing Courtesy Battle"),
        (Category::Wits, "Persuade Stealth Scan Explore Riddle Lore"),
    ] {
        assert_eq!(category.skills().iter().join(" "), names);
        assert!(category.skills().iter().all(|skill| skill.category() == category));
    }
}

/// Bit `4 × row + column` is a box.
fn grid_of(state: u16) -> Grid {
    let ticked = Cell::all().enumerate().filter(|(bit, _)| state >> bit & 1 == 1);
    Grid::of(ticked.map(|(_, cell)| cell.into()), false)
}

#[test]
fn great_ticks_success_only_as_an_option() {
    let rolls = [Roll::of(Skill::Lore, Outcome::Fail), Roll::of(Skill::Scan, Outcome::Great)];
    assert_eq!(Grid::of(rolls, false).points(), 0);
    assert_eq!(Grid::of(rolls, true).points(), 1);
}

#[test]
fn a_supported_failure_ticks_two_boxes() {
    let roll = Roll { supported: true, ..Roll::of(Skill::Travel, Outcome::Fail) };
    assert_eq!(roll.cells(true).join(" + "), "Heart fail + Heart supported");
}

#[test]
fn a_box_ticked_twice_scores_once() {
    let row = Set::Row(Category::Wits).cells().map(Roll::from);
    assert_eq!(Grid::of(row.repeat(2), false).points(), 1);
}

#[test]
fn reasons_name_what_is_missing() {
    let reasons = Set::ALL.map(|set| grid_of(0xa3f).progress(set).reason());
    assert_eq!(
        reasons,
        ["fail, success and great", "needs a great success", "needs fail, great", "needs Heart"]
    );
}

#[test]
fn prices_follow_the_table() {
    let prices = |ability: Ability| (0..=7).filter_map(|rank| ability.price(rank)).join(", ");
    assert_eq!(prices(Ability::Skill(Skill::Awe)), "4 SP, 8 SP, 12 SP, 20 SP, 26 SP, 30 SP");
    assert_eq!(
        prices(Ability::Combat(Proficiency::Bows)),
        "4 AP, 8 AP, 12 AP, 20 AP, 26 AP, 30 AP"
    );
    assert_eq!(prices(Ability::Wisdom), "8 AP, 12 AP, 20 AP, 26 AP, 30 AP");
}

#[test]
fn valour_and_wisdom_share_a_limit() {
    let awe = Ability::Skill(Skill::Awe);
    assert!(Ability::Valour.shares_limit_with(Ability::Wisdom));
    assert!(awe.shares_limit_with(awe));
    assert!(!awe.shares_limit_with(Ability::Skill(Skill::Song)));
}
