//! An evening at the table.

use tallymark::rules::Games;
use tallymark::rules::how::Method;

use crate::support::table::{Table, campaign, contents};

#[test]
fn each_tick_is_echoed_and_a_row_is_a_moment() {
    let mut table = Table::new();
    table.press("h2 1").shows("Heart fail ticked. Heart now needs only a great success.");
    table.press("1").shows("Heart fail ticked again (×2)");
    table.press("3").shows("★ Heart great ticked. Heart complete! +1 SP, 1 of 4.");
    table
        .press("u↵")
        .shows("Undone: Heart great")
        .shows("0 of 4 SP")
        .press("<ctrl-r>")
        .shows("1 of 4 SP");
}

#[test]
fn the_grid_works_before_there_is_a_hero() {
    let mut table = Table::open(campaign(Games::Both, Method::HashMarks, &[]));
    table
        .press("s123 c1")
        .shows("there is no hero 1")
        .enter("Arn joins")
        .press("c11")
        .end_session();
    assert_eq!((table.points("Arn"), table.marks()), ((1, 0), vec![2]));
}

#[test]
fn space_toggles_and_backspace_takes_back_one() {
    let mut table = Table::new();
    table.say("awe fail supported").press("s11 <left> <backspace>");
    assert_eq!(table.log(), ["Awe fail supported", "Strength fail"]);
    assert_eq!(table.press("<space>").log(), ["Awe supported"]);
    table.press("<right> <down> <space> <down> <down> <space>");
    table.press(&"<down> ".repeat(6)).press("<right> <space> <space> <delete>");
    assert_eq!(
        table.log()[1..],
        ["Heart success", "Deed 1: Create something of use or beauty", "Bera passes"]
    );
}

#[test]
fn a_letter_whose_game_is_off_is_only_a_letter() {
    let mut table = Table::playing(Games::How, Method::HashMarks);
    table.press("1 w2↵").shows("Not recorded");
    assert_eq!(table.press("2 +").marks(), [1, 2, 0]);
}

#[test]
fn digits_do_not_shift_when_a_hero_retires_or_is_absent() {
    let mut table = Table::new();
    table.press("s1 l↵ 1 z↵ y↵ r↵ c2 p↵ c3");
    assert_eq!(table.marks(), [0, 0, 1]);
    assert_eq!(table.end_session().press("c1 c2 c3").marks(), [0, 1, 2]);
}

#[test]
fn without_cards_play_shows_who_is_here_and_a_digit_changes_it() {
    let mut table = Table::playing(Games::OneRing, Method::HashMarks);
    table.shows("2 [■] Bera").shows("Persuade, Stealth, Scan, Explore, Riddle, Lore");
    table.press("s123 c2").shows("2 [ ] Bera").end_session();
    assert_eq!(["Arn", "Bera"].map(|name| table.points(name)), [(1, 0), (0, 0)]);
}

#[test]
fn any_number_of_heroes_scroll() {
    let names: Vec<String> = (1..=14).map(|number| format!("Hero{number}")).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let mut table = Table::open(campaign(Games::Both, Method::HashMarks, &names));
    table.shows("Hero6").hides("Hero14").press("c↵ <end> <space>").shows("Hero14");
    assert_eq!(table.account("Hero14").marks, 1);
}

#[test]
fn confirming_eight_times_gives_one_award() {
    let mut table = Table::new();
    table.press("s123 d1 r↵").press(&"<enter> y↵ a↵ ".repeat(8)).shows("Session 1 has ended");
    table.press(&"r↵ <enter> y↵ ".repeat(8)).shows("only just opened");
    table.press("t↵ z↵ y↵ r↵ <enter> y↵");
    assert_eq!((table.points("Arn"), table.campaign().sessions().len()), ((1, 1), 2));
}

#[test]
fn a_forgotten_end_of_adventure_makes_no_empty_session() {
    let mut table = Table::new();
    table.press("c11").end_session().press("r↵ <enter> a↵");
    assert_eq!((table.xp("Arn"), table.campaign().sessions().len()), (6, 2));
}

#[test]
fn undo_takes_back_the_end_of_a_session() {
    let mut table = Table::new();
    let before = table.press("s123 c1").campaign().clone();
    table.press("r↵ <enter> a↵ u↵").shows("Undone: Session 1 and the adventure ended");
    assert_eq!(contents(table.campaign()), before);
    assert_eq!(table.press("<ctrl-y>").shows("Awarded").xp("Arn"), 3);
}

#[test]
fn a_refused_line_stays_for_mending() {
    let mut table = Table::playing(Games::Both, Method::GoalRoll);
    table.say("bera 10 19").shows("Not recorded: 3 dice cannot show 19, only 3 to 18.");
    assert!(table.log().is_empty());
    table.press("<backspace> <backspace>").write("7 4d").shows("10 − 7 + 4 = 7 XP for Bera");
    assert_eq!(table.xp("Bera"), 0);
    assert_eq!(table.press("<enter>").xp("Bera"), 7);
    table.say("bera damage 3").shows("only under The Fantasy Trip");
}

#[test]
fn options_never_reprice_the_past() {
    let mut table = Table::new();
    table.press("s13").say("arn 10 7").end_session();
    // Goal-roll, with a bare mark already made.
    table
        .press("c1")
        .say("arn 10 7")
        .press("s13")
        .change_option("Great ticks Success")
        .change_option("HOW method");
    assert_eq!((table.marks()[0], table.xp("Arn")), (2, 3));
    table.press("r↵ <enter> a↵ <esc>").wait(24);
    assert_eq!((table.points("Arn"), table.xp("Arn")), ((1, 0), 9));
    table.change_option("One Ring award").press("p↵").shows("flat award").end_session();
    assert_eq!(table.points("Arn"), (4, 3));
}

#[test]
fn a_game_that_is_off_is_hidden_and_loses_nothing() {
    let mut table = Table::new();
    table
        .press("s123 c11")
        .change_option("Games")
        .press("p↵")
        .hides("marks")
        .shows("1 of 4 SP")
        .end_session();
    table.press("t↵ <home>").hides("Arn passes");
    table
        .change_option("Games")
        .press("p↵")
        .hides("Strength")
        .shows("2 marks")
        .change_option("Games");
    assert_eq!((table.points("Arn"), table.marks()[0]), ((1, 0), 2));
}

#[test]
fn a_gap_is_offered_and_never_acted_on() {
    let mut table = Table::new();
    table.press("s123").wait(12).press("h↵").hides("splits it there");
    table.wait(1).press("1").shows("splits it there").press("<esc>").hides("splits it there");
    assert_eq!(table.campaign().sessions().len(), 1);
    // A hero who joined after the gap, and an absence marked after it, belong to the new evening.
    table.enter("Dis joins").press("r↵ c2 x↵ y↵");
    assert_eq!(["Arn", "Bera", "Dis"].map(|name| table.points(name)), [(1, 0), (1, 0), (0, 0)]);
    assert_eq!(table.log(), ["Heart fail", "Dis joins", "Bera is absent"]);
}

#[test]
fn tonights_keys_leave_the_evening_before_a_gap_alone() {
    let mut table = Table::playing(Games::Both, Method::GoalRoll);
    table.say("arn 15 5").press("d1 r↵ c2").wait(7 * 24);
    for keys in ["r↵ d1", "p↵ d↵ <left> <backspace>"] {
        table.press(keys).shows("would change the evening before");
    }
    table.change_option("HOW method").shows("would change the evening before");
    // Bera is here tonight, and still missed last week.
    table.press("r↵ c2 x↵ y↵");
    assert_eq!((table.xp("Arn"), table.points("Arn"), table.points("Bera")), (10, (0, 1), (0, 0)));
}

#[test]
fn attendance_waits_for_the_split_if_it_would_move_last_weeks_shares() {
    let mut table = Table::playing(Games::How, Method::Tft);
    table.say("table arn bera").say("arn damage 1").say("all hours 3").wait(7 * 24);
    for line in ["table bera cole", "arn absent", "cole here"] {
        table.say(line).shows("the evening before");
    }
    table.restart().press("x↵ y↵").say("table bera cole");
    assert_eq!(["Arn", "Bera", "Cole"].map(|name| table.xp(name)), [16, 15, 0]);
}

#[test]
fn time_that_runs_backwards_is_no_gap() {
    let mut table = Table::new();
    let years = 26 * 365 * 24;
    table.press("s1").wait(-years).press("s2").wait(years).press("s3").hides("splits it there");
    table.end_session().wait(-years).press("h1").wait(years).press("h2").hides("splits it there");
    table.wait(13).press("h3").shows("splits it there");
}

#[test]
fn a_deeds_story_comes_back_with_its_tick() {
    let mut table = Table::new();
    table.say("deed 3 gave the ponies").press("r↵ 3 1 3");
    assert_eq!(table.log()[1..], ["Deed 3: gave the ponies"]);
    assert_eq!(table.press("3 p↵ d3").log()[1..], ["Deed 3: gave the ponies"]);
}

#[test]
fn a_goal_under_six_asks_first() {
    let mut table = Table::playing(Games::How, Method::GoalRoll);
    assert!(table.enter("12 9").shows("Is that the goal?").log().is_empty());
    assert_eq!(table.press("<esc>").say("bera 5 4").press("y↵ +").xp("Bera"), 5);
}
