//! Combining two copies of a campaign, as a function.

use tallymark::campaign::{Campaign, CombineError, Games, Kept, Ledger, combine};
use tallymark::report::merge;
use tallymark::rules::Currency;
use tallymark::rules::how::Method;

use crate::table::{Table, campaign, demo};

/// The campaign as it is now, opened on another laptop so many hours later.
pub fn copy_of(table: &Table, hours: i64) -> Table {
    let mut copy = Table::open(table.campaign().clone());
    copy.now = table.now;
    copy.wait(hours).pause(1);
    copy
}

/// The combined campaign, which has the same log either way round.
fn both_ways(one: &Table, other: &Table) -> Campaign {
    let [forth, back] = [(one, other), (other, one)]
        .map(|(ours, theirs)| combine(ours.campaign(), theirs.campaign()).unwrap().campaign);
    assert_eq!(logs(&forth), logs(&back));
    forth
}

pub fn logs(campaign: &Campaign) -> Vec<Vec<String>> {
    let sessions = campaign.sessions().iter();
    sessions.map(|one| one.events().map(|event| campaign.describe(one, event)).collect()).collect()
}

fn balance(campaign: &Campaign, name: &str, currency: Currency) -> i64 {
    let hero = campaign.heroes.iter().find(|hero| &*hero.name == name).unwrap();
    Ledger::of(campaign).account(hero.id).balance()[currency]
}

#[test]
fn different_evenings_become_sessions_in_order_of_date() {
    let mut a = Table::new();
    a.say("note before");
    let mut b = copy_of(&a, 24);
    a.wait(7 * 24).press("h1");
    b.press("s1");
    let combined = both_ways(&a, &b);
    assert_eq!(logs(&combined), [vec!["Note: before", "Strength fail"], vec!["Heart fail"]]);
}

#[test]
fn one_evening_interleaves_and_each_new_hero_keeps_their_own_entries() {
    let mut a = Table::new();
    let mut b = copy_of(&a, 0);
    a.press("s1 n").enter("Dara").pause(60).say("dara +2 sp");
    b.pause(30).press("h1 n").enter("Eri").pause(60).say("eri +5 sp");
    let combined = both_ways(&a, &b);
    let log = ["Strength fail", "Dara joins", "Heart fail", "Eri joins", "Dara +2 SP", "Eri +5 SP"];
    assert_eq!(logs(&combined), [log]);
}

#[test]
fn a_hero_added_to_both_copies_is_one_hero() {
    let mut a = Table::new();
    let mut b = copy_of(&a, 1);
    a.press("n").enter("Dara").pause(9).say("dara +2 sp");
    b.press("n").enter("Eri").pause(9).press("n").enter("Dara").pause(9).say("dara +5 sp");
    let combined = both_ways(&a, &b);
    assert_eq!((combined.heroes.len(), balance(&combined, "Dara", Currency::SP)), (5, 7));
}

#[test]
fn an_evening_pays_only_those_who_were_at_it() {
    let mut a = Table::new();
    let mut b = copy_of(&a, 7 * 24);
    a.press("n").enter("Dara").pause(9).press("h1").end_session();
    b.press("s1").pause(9).say("all +3 ap").end_session();
    let combined = both_ways(&a, &b);
    assert_eq!(["Arn", "Dara"].map(|name| balance(&combined, name, Currency::AP)), [3, 0]);
}

#[test]
fn a_copy_that_never_ended_the_last_evening_has_its_next_one_split_off() {
    let mut a = Table::new();
    a.press("s1");
    let mut b = copy_of(&a, 7 * 24);
    a.end_session();
    b.press("<esc> h1");
    assert_eq!(logs(&both_ways(&a, &b)), [["Strength fail"], ["Heart fail"]]);
}

#[test]
fn equal_entries_in_one_second_are_counted() {
    let mut a = Table::new();
    a.press("c11");
    let mut b = Table::open(a.campaign().clone());
    b.press("c1");
    assert_eq!(both_ways(&a, &b).open().entries.len(), 3);
}

#[test]
fn a_corrected_entry_is_not_doubled_and_the_choice_is_told() {
    let mut a = Table::new();
    a.press("c1");
    let mut b = copy_of(&a, 0);
    b.press("+ s1");
    assert_eq!(logs(&both_ways(&a, &b)), logs(b.campaign()));
    let conflicts = combine(a.campaign(), b.campaign()).unwrap().conflicts;
    assert_eq!(conflicts.iter().map(|one| one.kept).collect::<Vec<_>>(), [Kept::Theirs]);
}

#[test]
fn a_grant_to_all_that_one_copy_has_shared_out_is_paid_once() {
    let mut a = Table::new();
    a.say("all +3 ap");
    let mut b = copy_of(&a, 7 * 24);
    b.press("s1");
    assert_eq!(balance(&both_ways(&a, &b), "Arn", Currency::AP), 3);
}

#[test]
fn a_hero_who_came_late_is_not_made_absent_by_the_older_copy() {
    let mut a = Table::new();
    a.say("arn absent");
    let mut b = copy_of(&a, 1);
    b.say("arn travel great");
    assert_eq!(both_ways(&a, &b).open().present().len(), 3);
}

#[test]
fn a_hero_renamed_in_one_copy_is_the_same_hero() {
    let mut a = Table::new();
    let mut b = copy_of(&a, 1);
    a.say("arn +1 sp");
    let mut theirs = b.say("arn +2 sp").campaign().clone();
    theirs.heroes[0].name = "Arnor".parse().unwrap();
    let combined = combine(a.campaign(), &theirs).unwrap();
    assert_eq!(balance(&combined.campaign, "Arn", Currency::SP), 3);
    assert_eq!(
        combined.conflicts.iter().map(merge::conflict).collect::<Vec<_>>(),
        ["The copies differ in a hero's name: kept this copy's “Arn”, not “Arnor”."]
    );
}

#[test]
fn points_that_both_copies_spent_show_as_a_debt() {
    let mut a = Table::new();
    a.say("arn +4 sp");
    let mut b = copy_of(&a, 1);
    // The first rank of a skill costs 4.
    a.say("arn buy awe");
    b.say("arn buy song");
    let combined = both_ways(&a, &b);
    assert_eq!(balance(&combined, "Arn", Currency::SP), -4);
    assert_eq!(merge::debts(&combined), ["Arn owes 4 SP."]);
}

#[test]
fn a_different_campaign_is_refused_although_it_shares_its_name_or_a_heros() {
    let mut strangers = Table::open(campaign(Games::Both, Method::HashMarks, &["Xan", "Yva"]));
    let mut namesakes = demo();
    namesakes.name = "The Marsh".parse().unwrap();
    for other in [strangers.press("s1").campaign(), &namesakes] {
        let outcome = combine(Table::new().press("h1").campaign(), other);
        assert!(matches!(outcome, Err(CombineError::DifferentCampaign(_))), "{outcome:?}");
    }
}

#[test]
fn the_dashboard_combines_and_undo_takes_it_back() {
    let mut a = Table::new();
    let mut b = copy_of(&a, 1);
    let before = a.press("s1").campaign().clone();
    a.app.receive(b.press("h1 n").enter("Dara").campaign().clone());
    a.shows("Combined with another copy: 2 entries in session 1, the hero Dara.");
    let combined = a.campaign().clone();
    assert_eq!(logs(&combined), [["Strength fail", "Heart fail", "Dara joins"]]);
    assert_eq!(*a.press("<ctrl-z>").campaign(), before);
    assert_eq!(*a.press("<ctrl-y>").campaign(), combined);
}

#[test]
fn the_offer_of_an_older_copy_ends_with_its_notice() {
    let mut table = Table::new();
    let older = table.press("s1").campaign().clone();
    table.press("2").app.receive(older);
    table.shows("This one stands").press("<esc> <ctrl-t>").shows("No other version is waiting");
    assert_eq!(table.campaign().open().entries.len(), 2);
}
