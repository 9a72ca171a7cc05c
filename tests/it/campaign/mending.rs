//! Correcting the past.

use crate::support::table::{Table, contents};

#[test]
fn marking_a_hero_present_later_gives_her_the_award() {
    let mut table = Table::new();
    table.press("s123 h123 w123 d14 r↵ c2").end_session();
    assert_eq!(table.points("Bera"), (0, 0));
    table.press("t↵ <up> c2").shows("Session 1: Bera is present. Bera +3 SP +2 AP.");
    assert_eq!(["Arn", "Bera", "Cole"].map(|name| table.points(name)), [(3, 2); 3]);
    assert_eq!(table.press("u↵").points("Bera"), (0, 0));
}

#[test]
fn giving_the_first_pass_to_another_hero_moves_one_mark() {
    let mut table = Table::new();
    table
        .press("c↵ 11111111111 t↵ <right> <home> <enter> <ctrl-u>")
        .write("bera pass")
        .shows("Arn -1 mark; Bera +1 mark");
    assert_eq!(table.press("<enter>").marks(), [10, 1, 0]);
    assert_eq!(table.log()[..2], ["Bera passes", "Arn passes"]);
}

#[test]
fn entries_and_deeds_can_be_added_to_and_removed_from_any_session() {
    let mut table = Table::new();
    table.press("s12").end_session().press("h1").end_session();
    let date = table.campaign().sessions()[0].date();
    table.press("t↵ <home>").say("awe great").press("d4");
    assert_eq!((table.points("Arn"), table.campaign().sessions()[0].date()), ((1, 1), date));
    table.press("<esc> <right> <home> <delete>").shows("Arn, Bera, Cole -1 SP");
    table.press("<esc> <enter>").enter("The Ford").restart().press("t↵").shows("The Ford");
}

#[test]
fn a_correction_can_leave_a_debt_and_the_purchase_stands() {
    let mut table = Table::new();
    table.press("s1234 h1234 w1234").end_session().say("arn buy awe");
    table
        .press("t↵ <up> c1")
        .shows("Arn -4 SP (4 in debt)")
        .restart()
        .press("l↵")
        .shows("-4 SP, 0 AP, 0 XP, in debt")
        .shows("Bought Awe 1");
}

#[test]
fn a_retired_hero_is_not_offered_but_stays_in_the_records() {
    for retire in ["s123 l↵ 3 z↵ y↵ r↵ <enter> y↵", "s123 r↵ <enter> y↵ l↵ 3 z↵ y↵"]
    {
        let mut table = Table::new();
        table
            .press(retire)
            .press("p↵")
            .hides("c3")
            .say("cole pass")
            .shows("Cole is not in session 2");
        assert!(tallymark::report::recap(table.app.editor(), 0)[0].contains("**Cole**: +1 SP"));
        table
            .press("<esc> t↵ z↵ y↵ r↵ <enter> y↵ p↵")
            .hides("c3")
            .press("l↵ 3 z↵ y↵ p↵")
            .shows("c3 Cole");
        assert_eq!(table.points("Cole"), (1, 0));
    }
}

#[test]
fn a_retired_heros_card_is_cashed_with_the_rest() {
    let mut table = Table::new();
    table.press("c33 l↵ 3 z↵ y↵").end_session().press("c1 r↵ <enter> a↵").shows("cashed 2 marks");
    assert_eq!(table.xp("Cole"), 6);
}

#[test]
fn renaming_keeps_a_heros_history() {
    let mut table = Table::new();
    table
        .press("c11 l↵ e↵")
        .enter("bera")
        .press("<enter> <enter> <enter>")
        .shows("already a hero called Bera");
    table.press("<down> <down> <ctrl-u>").enter("Arnor").press("<enter> <enter> <enter>");
    assert_eq!(table.account("Arnor").marks, 2);
}

#[test]
fn taking_back_a_past_retirement_returns_the_hero_to_every_later_session() {
    let mut table = Table::new();
    table.press("s123 l↵ 2 z↵ y↵").end_session().press("s123").end_session();
    table.press("t↵ <home> <right> <delete>").shows("Bera +1 SP").press("p↵").shows("c2 Bera");
    assert_eq!(table.points("Bera"), (2, 0));
}

#[test]
fn adding_a_hero_to_a_past_session_by_mistake_leaves_no_trace() {
    let mut table = Table::new();
    let before = table.press("s123").end_session().enter("Dis joins").campaign().clone();
    assert_eq!(table.press("t↵ <home> c4").points("Dis"), (1, 0));
    assert_eq!(contents(table.press("c4").campaign()), contents(&before));
}

#[test]
fn reopening_asks_first_and_keeps_next_weeks_attendance_out_of_it() {
    let mut table = Table::new();
    table
        .press("s123")
        .end_session()
        .enter("Dis joins")
        .press("r↵ c2 t↵ z↵")
        .shows("Reopen session 1?");
    table.shows("attendance that was set");
    table.press("y↵").end_session();
    assert_eq!(["Arn", "Bera", "Dis"].map(|name| table.points(name)), [(1, 0), (1, 0), (0, 0)]);
    table.shows("c4 Dis");
}
