use tallymark::rules::Games;
use tallymark::rules::how::Method;

use crate::support::table::Table;

#[test]
fn every_route_refuses_99_xp_and_takes_100() {
    let routes: [fn(&mut Table) -> &mut Table; 5] = [
        |table| table.say("arn learn Sword"),
        |table| table.say("arn buy sword +1"),
        |table| table.press("l↵ <right> <enter>").enter("Sword"),
        |table| table.press("t↵ <home>").say("arn learn Sword"),
        |table| table.press("t↵ <right> <enter> <ctrl-u>").enter("arn learn Sword"),
    ];
    for route in routes {
        for xp in [99, 100] {
            let mut table = Table::playing(Games::How, Method::HashMarks);
            table.say(&format!("arn +{xp} xp")).end_session().say("note to be replaced");
            let before = table.campaign().clone();
            route(&mut table);
            if xp == 99 {
                assert_eq!(*table.shows("Arn is 1 short").campaign(), before);
            } else {
                assert_eq!(table.xp("Arn"), 0);
            }
        }
    }
}

#[test]
fn a_rank_that_was_brought_is_free_and_sets_the_next_price() {
    let mut table = Table::playing(Games::How, Method::HashMarks);
    table.press("l↵ e↵ <enter> 350 <enter> <right> e↵").enter("Sword").enter("2");
    assert_eq!(table.shows("Sword +2").xp("Arn"), 350);
    assert_eq!(table.press("<down> <enter> y↵").shows("350 short").xp("Arn"), 50);
}

#[test]
fn attributes_are_never_for_sale() {
    let mut table = Table::new();
    table.say("arn +500 xp").say("arn learn dx").shows("XP never raises attributes");
    assert_eq!(table.xp("Arn"), 500);
}

#[test]
fn going_past_the_books_limit_asks_first() {
    let mut table = Table::new();
    table
        .say("arn +50 ap")
        .say("arn buy valour")
        .say("arn buy swords")
        .say("arn buy wisdom")
        .shows("Go past the book's limit?");
    assert_eq!(table.press("n↵").points("Arn"), (0, 38));
    assert_eq!(table.say("arn buy wisdom").press("y↵").points("Arn"), (0, 30));
    table.end_session().say("arn buy valour").shows("Go past the book's limit?").press("n↵");
    assert_eq!(table.press("s1").end_session().say("arn buy valour").points("Arn"), (0, 18));
}

#[test]
fn ranks_go_one_at_a_time_up_to_six_and_currencies_never_convert() {
    let mut table = Table::new();
    table.say("arn +99 ap").say("arn buy awe").shows("4 short").press("<esc>");
    table.say("arn buy bows 2").shows("the next for Arn is Bows 1").press("<esc>");
    table
        .say("arn +99 sp")
        .press("l↵ <right> <down> e↵ 6 <enter> <enter>")
        .shows("no rank above Awe 6");
    table.say("arn buy awe").shows("Awe goes from 1 to 6");
    assert_eq!(table.points("Arn"), (99, 99));
}

#[test]
fn a_purchase_under_a_later_one_cannot_be_refunded() {
    let mut table = Table::new();
    table.say("arn +300 xp").say("arn learn Fire").say("arn learn fire");
    table.press("t↵ <right> <up> <delete>").shows("Arn bought Fire +2 in session 1");
    assert_eq!(table.press("<down> <delete> <delete>").xp("Arn"), 300);
}

#[test]
fn a_new_step_cost_leaves_past_purchases_alone() {
    let mut table = Table::new();
    table.say("arn +300 xp").say("arn learn Fire").end_session();
    table.change_option("XP per step").enter("50").say("arn learn Fire").restart();
    assert_eq!(table.xp("Arn"), 100);
}

#[test]
fn what_was_paid_stays_paid_when_the_step_cost_changes_in_the_same_session() {
    let mut table = Table::new();
    table.say("arn +700 xp").say("arn learn Fire").change_option("XP per step").enter("300");
    assert_eq!(table.restart().xp("Arn"), 600);
    assert_eq!(table.say("arn learn fire 2").xp("Arn"), 0);
}

#[test]
fn a_grant_to_all_between_evenings_ignores_the_next_evenings_attendance() {
    let mut table = Table::new();
    table
        .press("s1")
        .end_session()
        .press("l↵")
        .say("all +4 sp Yule")
        .say("bera buy awe")
        .press("r↵ c2")
        .enter("Dis joins");
    assert_eq!(["Arn", "Bera", "Dis"].map(|name| table.points(name).0), [4, 0, 0]);
}

#[test]
fn the_start_of_a_skill_raises_it_and_the_review_shows_what_was_spent() {
    let mut table = Table::new();
    table
        .say("arn +450 xp")
        .say("arn learn Fire Ball")
        .say("arn learn fire")
        .say("arn learn Fire +1");
    assert_eq!(table.log()[2..], ["Arn buys Fire Ball +2", "Arn buys Fire +1"]);
    table.press("r↵").shows(" 0 +450 -400 → 50");
}
