//! Merging two copies of a campaign, case by case.

use std::path::Path;

use tallymark::campaign::{Campaign, Edit, Editor, Hero, Ledger, OpeningPoints};
use tallymark::merge::{MergeError, Report, merge};
use tallymark::rules::how::Method;
use tallymark::rules::{Currency, Games, Options};
use tallymark::store::{decode, encode};

use crate::support::table::{Table, demo};

/// The campaign as it is now, opened on another laptop so many hours later.
pub fn copy_of(table: &Table, hours: i64) -> Table {
    let mut copy = Table::open(table.campaign().clone());
    copy.now = table.now;
    copy.wait(hours).pause(1);
    copy
}

/// The merged campaign, which is the same bytes either way round.
#[track_caller]
fn both_ways(one: &Table, other: &Table) -> Campaign {
    let [forth, back] = [(one, other), (other, one)]
        .map(|(ours, theirs)| merge(ours.campaign(), theirs.campaign()).unwrap());
    assert_eq!(text(&forth), text(&back));
    forth
}

pub fn text(campaign: &Campaign) -> String {
    String::from_utf8(encode(campaign).unwrap()).unwrap()
}

/// Delivers one dashboard's file to another. Returns whether that one must then save.
fn deliver(from: &Table, to: &mut Table) -> bool {
    let file = decode(&encode(from.campaign()).unwrap(), Path::new("road.ron")).unwrap();
    to.app.receive(&file.into(), to.now).must_save
}

fn change_options(table: &mut Table, change: impl FnOnce(&mut Options)) {
    let mut options = Options::clone(&table.campaign().open().options);
    change(&mut options);
    edit(table, Edit::SetOptions(options));
}

fn change_hero(table: &mut Table, index: usize, name: &str, opening: &str) {
    let opening: OpeningPoints = ron::from_str(opening).unwrap();
    let hero = table.campaign().heroes[index].clone();
    edit(table, Edit::ChangeHero(Hero { name: name.parse().unwrap(), opening, ..hero }));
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
    let told = Report::of(a.campaign(), &both_ways(&a, &b)).lines();
    assert!(told.contains(&"The entry “Song great” is now “Lore success”.".into()), "{told:?}");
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
fn points_that_both_copies_spent_show_as_a_debt() {
    let mut a = Table::new();
    a.say("arn +4 sp");
    let mut b = copy_of(&a, 1);
    // The first rank of a skill costs 4.
    a.say("arn buy awe");
    b.say("arn buy song");
    let combined = both_ways(&a, &b);
    assert_eq!(balance(&combined, "Arn", Currency::SP), -4);
    assert_eq!(Report::of(a.campaign(), &combined).balances, ["Arn -4 SP (4 in debt)"]);
}

#[test]
fn heroes_who_were_added_in_the_same_second_are_two() {
    let mut a = Table::new();
    let mut b = Table::open(a.campaign().clone());
    a.enter("Dara joins").say("dara +2 sp");
    b.enter("Eri joins").say("eri +5 sp");
    assert_eq!(["Dara", "Eri"].map(|name| balance(&both_ways(&a, &b), name, Currency::SP)), [2, 5]);
}

#[test]
fn a_different_campaign_is_refused_although_it_has_the_same_name_and_heroes() {
    for other in [Table::new().campaign(), &demo()] {
        let outcome = merge(Table::new().campaign(), other);
        assert!(matches!(outcome, Err(MergeError::DifferentCampaign(_))), "{outcome:?}");
    }
}

/// Two tables of one club, each with its marks. The first has also been given 20 XP each.
fn two_tables() -> (Table, Table) {
    let mut a = Table::with_heroes(Games::How, &["Ann", "Bob", "Dorn", "Edda"]);
    let mut b = copy_of(&a, 0);
    a.enter("table ann bob").pause(60).press("1 1 2").pause(60).enter("all +20 xp");
    b.pause(30).enter("table dorn edda").pause(60).press("1 2 2 2");
    assert_eq!(a.campaign().open().options.method, Method::HashMarks);
    (a, b)
}

#[test]
fn two_tables_on_one_night_are_two_sessions_that_pay_what_each_laptop_showed() {
    let (mut a, mut b) = two_tables();
    edit(a.wait(3), Edit::End { adventure: true, at_gap: None });
    edit(b.wait(3), Edit::End { adventure: true, at_gap: None });
    let merged = both_ways(&a, &b);
    // A mark is worth 3 XP.
    let paid = ["Ann", "Bob", "Dorn", "Edda"].map(|name| balance(&merged, name, Currency::XP));
    assert_eq!((merged.sessions().len(), paid), (3, [26, 23, 3, 9]));
}

#[test]
fn two_tables_that_are_still_playing_each_keep_to_their_own() {
    let (mut a, mut b) = two_tables();
    assert!(deliver(&a, &mut b));
    assert!(!deliver(&b, &mut a));
    a.press("<esc> 1");
    b.press("<esc>").enter("all +5 xp");
    deliver(&a, &mut b);
    deliver(&b, &mut a);
    assert_eq!(a.campaign().names(a.campaign().open().present()), "Ann, Bob");
    assert_eq!(b.campaign().names(b.campaign().open().present()), "Dorn, Edda");
    edit(a.wait(3), Edit::End { adventure: true, at_gap: None });
    edit(b.wait(3), Edit::End { adventure: true, at_gap: None });
    let paid =
        ["Ann", "Bob", "Dorn", "Edda"].map(|name| balance(&both_ways(&a, &b), name, Currency::XP));
    assert_eq!(paid, [29, 23, 8, 14]);
}

#[test]
fn an_undone_grant_is_gone_on_both_and_the_idle_dashboard_writes_nothing() {
    let mut a = Table::new();
    let mut b = copy_of(&a, 0);
    assert!(!deliver(a.enter("arn +500 xp"), &mut b));
    assert_eq!(b.shows("Arn +500 XP").xp("Arn"), 500);
    assert!(!deliver(a.press("<ctrl-z>"), &mut b));
    assert_eq!((b.xp("Arn"), text(b.campaign())), (0, text(a.campaign())));
}

#[test]
fn dashboards_that_each_ticked_and_undid_settle_at_once() {
    let mut a = Table::new();
    let mut b = copy_of(&a, 0);
    a.press("s1 <ctrl-z>");
    b.press("h1 <ctrl-z>");
    deliver(&a, &mut b);
    assert!(!deliver(&b, &mut a) && !deliver(&a, &mut b));
    assert_eq!((a.log(), text(a.campaign())), (vec![], text(b.campaign())));
}

#[test]
fn undo_takes_back_the_slip_and_leaves_what_arrived() {
    let mut a = Table::new();
    let mut b = copy_of(&a, 0);
    deliver(b.press("h1").enter("Dara joins"), a.press("s1"));
    assert_eq!(a.press("<ctrl-z>").log(), ["Heart fail", "Dara joins"]);
    assert_eq!(a.press("<ctrl-y>").log(), ["Strength fail", "Heart fail", "Dara joins"]);
}

#[test]
fn additions_to_a_past_session_both_count() {
    let mut a = Table::new();
    a.press("s1").end_session();
    let mut b = copy_of(&a, 1);
    a.press("l↵").enter("arn +10 xp");
    b.press("l↵").enter("arn +25 xp");
    assert_eq!(balance(&both_ways(&a, &b), "Arn", Currency::XP), 35);
}

#[test]
fn a_tick_stays_with_its_deed_when_the_other_copy_renumbers_the_deeds() {
    let mut a = Table::new();
    let mut b = copy_of(&a, 1);
    let ticked =
        b.enter("deed 5").campaign().open().options.deeds().nth(4).unwrap().wording.to_string();
    change_options(&mut a, |options| options.checklists[0].items.push("Sing".parse().unwrap()));
    let merged = both_ways(&a, &b);
    let deeds =
        merged.open().options.deeds().filter(|deed| merged.open().is_ticked(deed.number, None));
    assert_eq!(
        deeds.map(|deed| (deed.number.get(), deed.wording.to_string())).collect::<Vec<_>>(),
        [(6, ticked)]
    );
}

#[test]
fn yesterdays_copy_undoes_neither_an_option_nor_a_swap_of_names() {
    let mut a = Table::new();
    let yesterday = copy_of(a.enter("arn +5 xp").press("1"), 0);
    change_options(&mut a, |options| options.xp_per_mark = 2.try_into().unwrap());
    for (index, name) in [(0, "Swap"), (1, "Arn"), (0, "Bera")] {
        change_hero(&mut a, index, name, "()");
    }
    assert_eq!(text(&both_ways(&a, &yesterday)), text(a.campaign()));
}

#[test]
fn each_of_a_heros_fields_is_settled_by_itself() {
    let mut a = Table::new();
    let mut b = copy_of(&a, 1);
    change_hero(&mut a, 0, "Arnor", "(ap: 4)");
    change_hero(&mut b, 0, "Arn", "(sp: 7)");
    assert_eq!(Table::open(both_ways(&a, &b)).points("Arnor"), (7, 4));
}

#[test]
fn the_same_rank_bought_in_both_copies_is_paid_once() {
    let mut a = Table::new();
    let mut b = copy_of(a.enter("arn +10 sp"), 1);
    a.enter("arn buy awe");
    b.enter("arn buy awe");
    // The first rank of a skill costs 4.
    assert_eq!(balance(&both_ways(&a, &b), "Arn", Currency::SP), 6);
}

#[test]
fn what_a_file_in_format_2_lists_as_removed_stays_removed() {
    let saved = include_str!("../../fixtures/format-2.ron");
    let (older, _) = saved.split_once("  removed: [").unwrap();
    let note = r#"Mark(hero: 7, dice: 4)), ("2026-12-19T19:02:00+01:00", Note("ford"))"#;
    let older =
        older.replace("Mark(hero: 7))", note).replace(r#""Cole","#, r#""Cole", opening: (sp: 5),"#);
    let [saved, older] = [saved.into(), older + ")"]
        .map(|text| Table::open(decode(text.as_bytes(), Path::new("road.ron")).unwrap()));
    let merged = both_ways(&saved, &older);
    assert_eq!((logs(&merged), &merged.heroes), (logs(saved.campaign()), &saved.campaign().heroes));
}
