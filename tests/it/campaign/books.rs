//! Who is at the table, and what happens between evenings.

use proptest::prelude::*;
use proptest::sample::subsequence;
use tallymark::report::recap;
use tallymark::rules::Games;

use crate::support::table::{Table, seeded};

const CLUB: [&str; 4] = ["Kell", "Mara", "Pike", "Runa"];

fn recap_of(table: &Table, session: usize) -> String {
    recap(table.app.editor(), session).concat()
}

#[test]
fn two_parties_in_one_club() {
    let mut table = Table::with_heroes(Games::How, &CLUB);
    table.enter("table kell mara").press("1111 22").hides("Pike").end_session();
    table.enter("table pike runa").press("111 2 r↵ <enter> a↵ <esc>").wait(7 * 24);
    assert_eq!((CLUB.map(|name| table.xp(name)), table.marks()), ([0, 0, 9, 3], vec![4, 2, 0, 0]));
    assert!(!recap_of(&table, 1).contains("**Kell"));

    table.enter("table kell").press("1 r↵ <enter> a↵ <esc>");
    assert_eq!(CLUB.map(|name| table.xp(name)), [15, 0, 9, 3]);
    assert_eq!(table.enter("mara cash").xp("Mara"), 6);
}

#[test]
fn the_picker_seats_heroes_in_the_order_chosen() {
    let mut table = Table::with_heroes(Games::How, &CLUB);
    table.press("@ ru <space> k <space> <enter>").hides("Mara").press("1 2 2");
    assert_eq!(table.marks(), [2, 0, 0, 1]);
}

#[test]
fn a_late_hero_gets_the_next_digit() {
    let mut table = Table::with_heroes(Games::How, &CLUB);
    table.enter("table runa kell").enter("pike pass").shows("3 Pike").press("3");
    assert_eq!(table.marks(), [0, 0, 2, 0]);
}

#[test]
fn past_attendance_toggles_without_moving_the_rows() {
    let mut table = Table::with_heroes(Games::Both, &[]);
    for name in ["Arn", "Bera", "Cole"] {
        table.enter(&format!("{name} joins"));
    }
    table.press("s123").end_session().press("t↵ <home> c1");
    let points = |table: &Table| ["Arn", "Bera", "Cole"].map(|name| table.points(name).0);
    assert_eq!(points(&table), [0, 1, 1]);
    assert_eq!(points(table.press("c1")), [1, 1, 1]);
}

#[test]
fn all_on_play_means_those_at_the_table() {
    let mut table = Table::new();
    table.enter("all +1 ap oath").press("r↵ c2");
    assert_eq!((table.points("Arn"), table.points("Bera")), ((0, 1), (0, 0)));
}

#[test]
fn all_between_evenings_survives_a_split() {
    let mut table = Table::new();
    table.press("s1").wait(7 * 24).press("l↵").say("all +4 sp Yule").press("x↵ y↵ <esc> r↵ c2");
    assert_eq!((table.campaign().sessions().len(), table.points("Bera")), (2, (4, 0)));
}

#[test]
fn a_roll_brings_an_absent_hero_back() {
    let mut table = Table::new();
    table.press("w12").enter("bera absent").enter("bera lore great").end_session();
    assert_eq!(table.points("Bera"), (1, 0));
}

#[test]
fn the_last_question_names_who_gets_nothing() {
    let mut table = Table::new();
    table.press("w12").enter("bera lore great").enter("bera absent").press("r↵ <enter>");
    assert_eq!(table.shows("Bera").shows("rolled").press("y↵").points("Bera"), (0, 0));
}

#[test]
fn a_past_purchase_stands_after_the_award_that_pays_for_it() {
    let mut table = Table::with_heroes(Games::OneRing, &["Arn"]);
    table.press("s1234 h1234 w1234").end_session().press("s1 t↵ <home>").say("arn buy awe");
    let campaign = table.campaign();
    let lines = tallymark::campaign::Ledger::lines(campaign);
    assert_eq!(lines.iter().map(|line| line.balance).min(), Some(0));
    assert_eq!(table.points("Arn"), (0, 0));
}

#[test]
fn no_digit_moves_when_a_hero_retires() {
    let mut table = Table::with_heroes(Games::How, &["Arn", "Bera", "Cole", "Dis", "Eir"]);
    table.press("1").enter("bera retires").end_session().press("2 3 44 555");
    assert_eq!(table.marks(), [1, 0, 1, 2, 3]);
    assert_eq!(table.enter("Finn joins").press("2").marks()[5], 1);
}

#[test]
fn spending_after_the_award_is_in_that_evenings_recap() {
    let mut table = Table::new();
    table.enter("arn +8 ap").enter("deed 5 treaty with Bree").press("r↵ <enter> y↵");
    table.enter("arn buy valour Keen").press("<esc>").wait(7 * 24).press("s1");
    let (first, second) = (recap_of(&table, 0), recap_of(&table, 1));
    let (evening, between) = first.split_once("**Bought**").unwrap();
    assert!(evening.contains("treaty with Bree") && between.contains("Keen"), "{first}");
    assert!(!second.contains("Valour"), "{second}");
}

#[test]
fn a_misspelt_skill_can_be_renamed() {
    let mut table = Table::with_heroes(Games::How, &["Arn"]);
    table.enter("arn +300 xp").enter("arn learn Swrod").enter("arn learn Swrod");
    table.press("l↵ <right> <down> e↵ <enter> <ctrl-u>").enter("Sword");
    assert_eq!(table.press("<esc> l↵").shows("Bought Sword +2").hides("Bought Swrod").xp("Arn"), 0);
}

#[test]
fn a_session_from_paper_can_be_dated() {
    let mut table = Table::new();
    table.press("s1").end_session().press("t↵ <home> e↵ <ctrl-u>").enter("2026-12-19").restart();
    assert!(recap_of(&table, 0).contains("Saturday 19 December 2026"));
}

#[test]
fn a_hero_who_dies_keeps_the_award_and_leaves_all() {
    let mut table = Table::new();
    table
        .press("s123 c2")
        .enter("bera dies")
        .enter("all +5 xp")
        .press("c2 r↵ <enter> a↵")
        .shows("† died");
    assert_eq!((table.points("Bera"), table.xp("Bera"), table.xp("Arn")), ((1, 0), 3, 5));
    assert!(recap_of(&table, 0).contains("Bera dies"));
}

#[test]
fn a_hero_made_by_mistake_can_be_deleted() {
    let mut table = Table::new();
    table.enter("Oops joins").press("c4 l↵ 3 <down> <delete>").shows("Delete Oops").press("y↵");
    assert_eq!(table.marks(), [0, 0, 0]);
    assert_eq!(table.press("u↵").marks(), [0, 0, 0, 1]);
}

#[test]
fn a_cost_larger_than_the_balance_asks_first() {
    let mut table = Table::new();
    assert_eq!(table.enter("arn -2 sp").shows("debt").press("<esc>").points("Arn"), (0, 0));
}

#[test]
fn a_deed_that_the_lists_lack_is_refused() {
    assert!(Table::new().enter("deed 7").shows("no deed 7").log().is_empty());
}

#[test]
fn correcting_an_opening_rank_moves_the_purchases_on_top_of_it() {
    let mut table = Table::new();
    table.enter("arn +20 sp").enter("arn buy awe").enter("arn has awe 2").press("y↵");
    assert_eq!(table.points("Arn"), (20 - 12, 0));
}

#[test]
fn a_whole_sheet_takes_a_key_a_rank() {
    let mut table = Table::with_heroes(Games::OneRing, &["Arn"]);
    table.press("l↵ <right> e↵ 231200 102003 010120 0012 21 <enter> <enter> m↵");
    let [tallymark::tui::Effect::Copy(sheet)] = &table.effects[..] else {
        panic!("{}", table.screen());
    };
    for rank in ["Awe 2", "Athletics 3", "Battle 3", "Riddle 2", "Swords 2", "Valour 2"] {
        assert!(sheet.contains(rank), "{rank}: {sheet}");
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    /// Each evening pays 1 SP and 1 AP to those who were there, and Yule 4 SP to everyone.
    #[test]
    fn mending_the_books_moves_only_the_points_that_it_should(
        absent in prop::array::uniform2(subsequence(vec![1, 2, 3, 4], 0..4)),
        forgot_to_end: bool,
        reopens: bool,
        corrected in subsequence(vec![1, 2, 3, 4], 0..3),
    ) {
        let mut table = Table::with_heroes(Games::Both, &CLUB);
        let evening = |table: &mut Table, absent: &[usize]| {
            table.press("p↵").say("all +1 ap").press("s123 r↵");
            for digit in absent {
                table.press(&format!("c{digit}"));
            }
        };
        evening(&mut table, &absent[0]);
        if forgot_to_end {
            table.wait(7 * 24).press("l↵").say("all +4 sp Yule").press("x↵ y↵ <esc>");
        } else {
            table.press("<enter> y↵").say("all +4 sp Yule");
            if reopens {
                table.press("t↵ <home> z↵ y↵ r↵ <enter> y↵");
            }
            table.press("<esc>").wait(7 * 24);
        }
        evening(&mut table, &absent[1]);
        table.end_session().press("t↵ <home>");
        for digit in &corrected {
            table.press(&format!("c{digit}"));
        }
        table.restart();
        for (digit, name) in (1..).zip(CLUB) {
            let first = absent[0].contains(&digit) == corrected.contains(&digit);
            let evenings = i64::from(first) + i64::from(!absent[1].contains(&digit));
            prop_assert_eq!(table.points(name), (4 + evenings, evenings), "{}", name);
        }
    }
}

#[test]
fn a_forfeit_in_a_past_session_comes_off_the_card_before_it_was_cashed() {
    let mut table = Table::with_heroes(Games::How, &CLUB);
    table.press("111 r↵ <enter> a↵ <esc> t↵ <home>").say("kell -1 marks");
    assert_eq!(table.xp("Kell"), 6);
    assert_eq!(table.say("kell -3 marks").shows("card has 2 marks").xp("Kell"), 6);
}

#[test]
fn retiring_in_a_past_session_asks_before_it_takes_later_awards() {
    let mut table = Table::new();
    table.press("s123").end_session().wait(24).press("h123").end_session();
    assert_eq!(
        table.press("t↵ <home>").say("arn retires").shows("has played since").points("Arn"),
        (2, 0)
    );
    assert_eq!(table.press("y↵").points("Arn"), (1, 0));
}

#[test]
fn a_card_that_is_cashed_while_its_hero_is_away_is_in_the_recap() {
    let mut table = Table::with_heroes(Games::How, &CLUB);
    table.press("11").end_session().wait(24).say("table mara").press("1").say("kell cash");
    assert!(recap_of(&table, 1).contains("**Kell** (absent): +6 XP"), "{}", recap_of(&table, 1));
}
