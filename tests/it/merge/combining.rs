//! Combining two copies of a campaign, as a function.

use std::path::Path;

use tallymark::campaign::{Campaign, Edit, Editor, Ledger};
use tallymark::merge::{CombineError, Combined, Kept, combine, report as merge};
use tallymark::rules::how::Method;
use tallymark::rules::{Currency, Games};
use tallymark::store::{decode, encode};

use crate::support::table::{Table, campaign, contents, demo};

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

fn edit(table: &mut Table, edit: Edit) {
    let (mut editor, now) = (Editor::new(table.campaign().clone()), table.now);
    editor.apply(edit, now).unwrap();
    *table = Table::open(editor.campaign().clone());
    table.now = now;
}

/// Puts what a phrase records in the place of an entry of the first session.
fn correct(table: &mut Table, position: usize, phrase: &str) {
    let event = Table::new().say(phrase).campaign().open().entries[0].event.clone();
    edit(table, Edit::Replace { session: 0, position, event });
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
    a.press("s1").enter("Dara joins").pause(60).say("dara +2 sp");
    b.pause(30).press("h1").enter("Eri joins").pause(60).say("eri +5 sp");
    let combined = both_ways(&a, &b);
    let log = ["Strength fail", "Dara joins", "Heart fail", "Eri joins", "Dara +2 SP", "Eri +5 SP"];
    assert_eq!(logs(&combined), [log]);
}

#[test]
fn a_hero_added_to_both_copies_is_one_hero() {
    let mut a = Table::new();
    let mut b = copy_of(&a, 1);
    a.enter("Dara joins").pause(9).say("dara +2 sp");
    b.enter("Eri joins").pause(9).enter("Dara joins").pause(9).say("dara +5 sp");
    let combined = both_ways(&a, &b);
    assert_eq!((combined.heroes.len(), balance(&combined, "Dara", Currency::SP)), (5, 7));
}

#[test]
fn an_evening_pays_only_those_who_were_at_it() {
    let mut a = Table::new();
    let mut b = copy_of(&a, 7 * 24);
    a.enter("Dara joins").pause(9).press("h1").end_session();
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
fn an_entry_that_one_copy_corrected_is_corrected_in_both() {
    let mut a = Table::new();
    a.press("c1").pause(9).say("travel fail");
    let mut b = copy_of(&a, 0);
    b.press("c1").pause(9).press("<ctrl-z>");
    correct(&mut b, 0, "arn +1 xp");
    correct(&mut b, 1, "song great");
    a.pause(60).press("w2");
    assert_eq!(logs(&both_ways(&a, &b)), [["Arn +1 XP", "Song great", "Wits success"]]);
    let combined = combine(a.campaign(), b.campaign()).unwrap();
    assert_eq!((combined.removed.entries.len(), combined.conflicts.len()), (2, 0));
}

#[test]
fn an_entry_that_both_copies_corrected_is_kept_once_and_the_choice_is_told() {
    let mut a = Table::new();
    a.say("travel fail");
    let mut b = copy_of(&a, 1);
    correct(&mut a, 0, "song fail");
    correct(&mut a, 0, "song great");
    correct(&mut b, 0, "lore success");
    assert_eq!(logs(&both_ways(&a, b.press("s1"))), [["Lore success", "Strength fail"]]);
    let conflicts = combine(a.campaign(), b.campaign()).unwrap().conflicts;
    let [told] = &conflicts.iter().map(merge::conflict).collect::<Vec<_>>()[..] else { panic!() };
    assert!(told.ends_with("kept the other copy's “Lore success”, not “Song great”."), "{told}");
}

#[test]
fn a_correction_that_left_no_record_is_not_doubled_either() {
    let mut a = Table::new();
    a.press("c1");
    let mut b = copy_of(&a, 0);
    let b = Table::open(contents(b.press("+ s1").campaign()));
    assert_eq!(logs(&both_ways(&a, &b)), logs(b.campaign()));
    let conflicts = combine(a.campaign(), b.campaign()).unwrap().conflicts;
    assert_eq!(conflicts.iter().map(|one| one.kept).collect::<Vec<_>>(), [Kept::Theirs]);
}

#[test]
fn a_removed_entry_stays_removed_until_that_is_undone() {
    let mut a = Table::new();
    a.press("s1").say("note the duke lies");
    let mut b = copy_of(&a, 1);
    a.press("<ctrl-z>");
    b.press("h1");
    assert_eq!(logs(&both_ways(&a, &b)), [["Strength fail", "Heart fail"]]);
    assert!(!String::from_utf8(encode(a.campaign()).unwrap()).unwrap().contains("duke"));

    let b = Table::open(both_ways(&b, &a));
    a.press("<ctrl-y>");
    assert_eq!(logs(&both_ways(&a, &b)), [["Strength fail", "Note: the duke lies", "Heart fail"]]);
}

#[test]
fn each_copy_may_remove_another_share_of_one_grant() {
    let mut a = Table::new();
    a.press("s1").end_session().press("l↵").say("all +3 ap");
    let mut b = copy_of(&a, 1);
    let without = |table: &mut Table, position| edit(table, Edit::Remove { session: 0, position });
    without(&mut a, 1);
    without(&mut b, 2);
    assert_eq!(logs(&both_ways(&a, &b)), [vec!["Strength fail", "Cole +3 AP"], vec![]]);
}

#[test]
fn a_deleted_hero_stays_deleted_unless_the_other_copy_has_played_them_since() {
    let mut a = Table::new();
    let bera = a.say("bera +2 sp").campaign().heroes[1].id;
    let mut b = copy_of(&a, 1);
    edit(&mut a, Edit::DeleteHero(bera));
    assert_eq!(both_ways(&a, b.press("s1")).heroes.len(), 2);
    assert_eq!(balance(&both_ways(&a, b.say("bera +5 sp")), "Bera", Currency::SP), 7);
}

#[test]
fn a_removed_purchase_stays_under_one_that_the_other_copy_has_added() {
    let mut a = Table::new();
    a.say("arn +300 xp").pause(9).say("arn learn sword");
    let mut b = copy_of(&a, 1);
    a.press("<ctrl-z>");
    // The first step costs 100 and the second 200.
    assert_eq!(balance(&both_ways(&a, b.say("arn buy sword")), "Arn", Currency::XP), 0);
}

#[test]
fn a_session_that_was_reopened_is_not_ended_again_by_an_older_copy() {
    let mut a = Table::new();
    a.press("s123").end_session();
    let b = copy_of(&a, 0);
    edit(&mut a, Edit::Reopen);
    assert_eq!(both_ways(&a, &b), *a.campaign());
}

#[test]
fn heroes_who_were_added_in_the_same_second_are_two() {
    let [mut a, mut b] = [Table::new(), Table::new()];
    a.enter("Dara joins").say("dara +2 sp");
    b.enter("Eri joins").say("eri +5 sp");
    for (ours, theirs) in [(&a, &b), (&b, &a)] {
        let combined = combine(ours.campaign(), theirs.campaign()).unwrap().campaign;
        assert_eq!(["Dara", "Eri"].map(|name| balance(&combined, name, Currency::SP)), [2, 5]);
    }
}

#[test]
fn a_removal_alone_is_offered_and_comes_in_with_the_next_play() {
    let mut a = Table::new();
    let mut b = copy_of(a.press("s1"), 0);
    edit(&mut b, Edit::Remove { session: 0, position: 0 });
    assert!(!a.app.receive(b.campaign().clone()));
    a.shows("Another copy has removed “Strength fail” in session 1.");
    assert_eq!(logs(a.campaign()), [["Strength fail"]]);
    a.app.receive(b.press("h1").campaign().clone());
    assert_eq!(a.shows("It removes “Strength").campaign(), b.campaign());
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
    a.app.receive(b.press("h1").enter("Dara joins").campaign().clone());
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
    table.shows("This version stands").press("<esc> <ctrl-t>").shows("No other version is waiting");
    assert_eq!(table.campaign().open().entries.len(), 2);
}

#[test]
fn the_removals_that_a_saved_file_lists_are_still_recognised() {
    let saved = include_str!("../../fixtures/format-2.ron");
    let (older, _) = saved.split_once("  removed: [").unwrap();
    let note = r#"Mark(hero: 7, dice: 4)), ("2026-12-19T19:02:00+01:00", Note("ford"))"#;
    let older =
        older.replace("Mark(hero: 7))", note).replace(r#""Cole","#, r#""Cole", opening: (sp: 5),"#);
    let [saved, older] = [saved.into(), older + ")"]
        .map(|text| decode(text.as_bytes(), Path::new("road.ron")).unwrap());
    let Combined { campaign, left_out, .. } = combine(&saved, &older).unwrap();
    assert_eq!((campaign, left_out.entries.len(), left_out.details.len()), (saved, 2, 1));
}
