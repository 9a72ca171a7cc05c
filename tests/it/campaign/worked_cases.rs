//! The worked cases of docs/rules.md, played by keys.

use tallymark::campaign::Trends;
use tallymark::rules::how::Method;
use tallymark::rules::{Games, Points};

use crate::support::table::Table;

#[test]
fn twelve_sessions_with_all_their_mishaps() {
    let mut table = Table::playing(Games::OneRing, Method::HashMarks);
    // Arn brings 5 SP, 4 AP and Awe 2.
    table.press("l↵ e↵ <enter> 5 <enter> 4 <enter> <right> e↵ 2 <enter> p↵");
    table.press("s123 h123 d1").end_session();
    // Cole is late: marked absent, then present.
    table.press("r↵ c3 p↵ s1234 h1234 r↵ c3 p↵ w4 d14").end_session();
    // Bera is absent.
    table.press("w123 d123 r↵ c2").end_session();
    // Ended by mistake at the break, and reopened after a restart and one more roll.
    table
        .press("s1234 h12 d12 r↵ <enter> y↵")
        .restart()
        .press("h3 t↵ z↵ y↵ p↵ h4 w1234 d345")
        .end_session();
    // A Heart fail, ten rolls back, was really Wits.
    table.press("h1 s123 w23 s22222 t↵ <right> <home> <enter> <ctrl-u>").enter("wits fail");
    table.press("r↵ 1245").end_session();
    // The process is killed midway.
    table.press("s12 h1").restart().press("h3 w23 d6").end_session();
    // Cole dies.
    table.press("s123 h123 w123 d123456 l↵ 3 z↵ y↵").end_session();
    // Dis joins, and nobody ends the session.
    table.enter("Dis joins").press("h123 w123 d2").wait(7 * 24);
    table.press("s1").shows("x↵ splits it there").press("23 x↵ y↵").hides("x↵ splits it there");
    table
        .press("s4 h4 w1234 d456")
        .say("arn buy awe")
        .press("l↵ 1 <right> <end> <up> <enter> y↵")
        .end_session();
    // No rolls, and play runs past midnight.
    table.wait(4).press("d1").wait(2).press("45").hides("x↵ splits it there").end_session();
    table.press("s1234 h4 w4").end_session();
    table.press("s1234 h1234 w1234 d123456").end_session().restart();

    let trends = Trends::of(table.campaign());
    let awards = [
        (2, 1),
        (3, 2),
        (1, 2),
        (4, 3),
        (2, 2),
        (0, 1),
        (3, 4),
        (2, 1),
        (3, 2),
        (0, 2),
        (2, 0),
        (4, 4),
    ];
    let paid: Vec<_> =
        table.campaign().sessions()[..12].iter().map(|one| one.award(None).total()).collect();
    assert_eq!(paid, awards.map(|(sp, ap)| Points::new(sp, ap, 0)));
    assert_eq!((trends.total, trends.book_total), (Points::new(26, 24, 0), Points::new(36, 36, 0)));
    let left = ["Arn", "Bera", "Cole", "Dis"].map(|name| table.points(name));
    assert_eq!(left, [(19, 20), (25, 22), (15, 15), (11, 9)]);
    // Session 10 began nine weeks after the first, and keeps that evening's date.
    assert_eq!(table.campaign().sessions()[9].date().unwrap().to_string(), "2027-03-06");
}

#[test]
fn goal_roll_takes_the_digit_two_numbers_and_enter() {
    let mut table = Table::playing(Games::How, Method::GoalRoll);
    let mut total = 0;
    for (numbers, xp) in
        [("10 7", 3), ("10 10", 0), ("12 9 4d", 7), ("13 13 5d", 8), ("11 14 4d", 0)]
    {
        total += xp;
        assert_eq!(table.press("2").enter(numbers).xp("Bera"), total, "{numbers}");
    }
    table.shows("✓ 13/13").press("r↵").shows("18 XP");
}

#[test]
fn hash_marks_wait_for_the_end_of_the_adventure() {
    let mut table = Table::playing(Games::How, Method::HashMarks);
    table.press(&"1".repeat(14)).end_session();
    table.press("r↵ c1").end_session();
    table.press("1+ 1= 1+ 1++").say("arn fail 4d").say("arn 11 14 4d").say("arn +10 xp the map");
    assert_eq!((table.marks()[0], table.xp("Arn")), (23, 10));
    table.press("r↵ <enter> a↵");
    assert_eq!((table.marks()[0], table.xp("Arn")), (0, 79));
}

#[test]
fn the_fantasy_trip() {
    let mut table = Table::playing(Games::How, Method::Tft);
    table.say("bera damage 10").say("bera damage 7").say("bera spell 6");
    table
        .press("2")
        .enter("pass 4d")
        .press("2")
        .enter("20 18 6d")
        .say("all hours 3")
        .press("r↵ c3 <enter> y↵");
    assert_eq!(["Arn", "Bera", "Cole"].map(|name| table.xp(name)), [15, 78, 0]);
}
