//! A GM who is talking to the table, and not looking at the screen.

use ratatui::style::Modifier;
use tallymark::rules::Games;
use tallymark::rules::how::Method;

use crate::support::table::Table;

#[test]
fn a_phrase_without_the_slash_does_what_it_says_and_nothing_else() {
    for (line, entry) in [
        ("stealth great", "Stealth great"),
        ("arn awe great", "Awe great, Arn"),
        ("explore great", "Explore great"),
        ("ulf pass", "Ulf passes"),
        ("mira 12 9", "Mira passes, 12/9"),
        ("note the duke lies", "Note: the duke lies"),
        ("no the duke lies", "Note: the duke lies"),
        ("b 10 7", "Bera passes, 10/7"),
    ] {
        for screen in ["p↵", "r↵", "l↵", "p↵ b↵"] {
            let mut table = Table::with_heroes(Games::Both, &["Arn", "Ulf", "Mira", "Bera"]);
            table.press("s2").press(screen).pause(5).enter(line);
            assert_eq!(table.log(), ["Strength success", entry], "{line:?} after {screen:?}");
            assert_eq!((table.campaign().heroes.len(), table.effects.is_empty()), (4, true));
        }
    }
}

#[test]
fn a_french_digit_is_a_tick_and_not_a_letter_of_the_next_word() {
    let mut table = Table::new();
    assert_eq!(table.press("hé").enter("arn pass").log(), ["Heart success", "Arn passes"]);
}

#[test]
fn a_misspelt_line_is_harmless_and_does_not_swallow_the_evening() {
    let mut table = Table::new();
    table.press("s1").enter("stelth great u").shows("did you mean “stealth”");
    table.pause(60).press("h2");
    assert_eq!(table.shows("✗stelth great u").log(), ["Strength fail", "Heart success"]);
    table.write("arn stealth ").pause(60).enter("great");
    assert_eq!(table.log()[2], "Stealth great, Arn");
}

#[test]
fn a_chord_edits_a_text_field_and_never_changes_the_campaign() {
    let mut table = Table::new();
    table
        .press("s2 /")
        .write("note teh")
        .press("<alt-backspace>")
        .write("duke")
        .press("<alt-b> <alt-u>")
        .write("the ")
        .press("<alt-f>")
        .enter(" lies");
    table.press("s↵ <alt-backspace> <alt-1> <alt-u> <alt-space> r↵ <enter> <alt-y>");
    assert_eq!(table.log(), ["Strength success", "Note: the duke lies"]);
}

#[test]
fn space_and_backspace_need_a_cursor_that_was_just_placed() {
    let mut table = Table::new();
    let before = table.press("s1").campaign().clone();
    table.pause(90).press("<space> <space> <backspace>").shows("Move the cursor");
    table
        .restart()
        .press("<space> <space> r↵ <space> o↵ <down>")
        .pause(90)
        .press("<space> t↵ <right>")
        .pause(90)
        .press("<delete>");
    table.press("s↵ /a <backspace> <esc> <backspace>");
    assert_eq!(*table.campaign(), before);
    assert!(table.press("<left> <space>").log().is_empty());
}

#[test]
fn a_repeated_key_takes_nothing_away_on_play() {
    let mut table = Table::playing(Games::OneRing, Method::HashMarks);
    table.press("d4").wait(1).press("d4 s12 <right> <space> <space> c2 c22").end_session();
    assert_eq!(table.points("Bera"), (1, 1));
    assert_eq!(table.press("r↵ 44").end_session().points("Bera"), (1, 1));
}

#[test]
fn a_refused_key_leaves_the_focus_alone() {
    let mut table = Table::playing(Games::How, Method::HashMarks);
    table.press("l↵ 7").shows("[Ledger]").press("p↵ 2 7 <up> <space>");
    assert_eq!(table.marks(), [0, 2, 0]);
}

#[test]
fn plus_is_for_the_test_just_passed_or_the_card_moved_to() {
    let mut table = Table::playing(Games::How, Method::Tft);
    table.enter("arn pass").enter("bera damage 3").press("+").shows("has just been passed");
    assert_eq!(table.xp("Arn"), 0);
    assert_eq!(table.press("<home> + +").xp("Arn"), 20);
    table.press("<right> +").shows("has just been passed");
}

#[test]
fn a_tick_on_a_past_session_goes_to_that_session() {
    let mut table = Table::new();
    table.press("h4 w4").end_session().press("t↵ <home> s4");
    assert_eq!((table.points("Arn"), table.log().len()), ((1, 0), 0));
}

#[test]
fn last_weeks_roll_is_safe_until_the_gap_is_answered() {
    let mut table = Table::new();
    table.press("s1").wait(7 * 24).press("<left> <backspace>").shows("the evening before");
    table.press("t↵ <right> <delete>").shows("the evening before");
    assert_eq!(table.log(), ["Strength fail"]);
}

#[test]
fn what_is_taken_back_looks_different_and_stays_in_the_log() {
    let mut table = Table::new();
    table
        .press("h3 c1 + s1 <left> <backspace>")
        .shows("▼ Took back")
        .press("u↵ u↵")
        .shows("▼ Undone");
    let (x, y) = table.hides("✗Arn").find("✗Strength fail");
    assert!(table.frame()[(x + 1, y)].modifier.contains(Modifier::CROSSED_OUT));
    table.press("<ctrl-r>").hides("✗Strength").hides("▼").enter("arn -1 sp").press("y↵").shows("▼");
}

#[test]
fn only_the_picked_panels_digits_are_lit() {
    let mut table = Table::new();
    for (keys, lit) in [("s↵", [true, false]), ("d↵", [false, true])] {
        let places = [table.press(keys).find("2 Success"), table.find("2 [ ] Offer")];
        assert_eq!(places.map(|place| table.frame()[place].modifier.contains(Modifier::BOLD)), lit);
    }
}

#[test]
fn lines_about_several_heroes_are_one_change() {
    let mut table = Table::new();
    table.enter("arn +10 xp bera +10 xp").enter("all pass");
    assert_eq!((["Arn", "Bera"].map(|name| table.xp(name)), table.marks()), ([10, 10], vec![1; 3]));
    assert_eq!(table.press("u↵").marks(), [0; 3]);
    table.write("arn 121 9").shows("Is the goal really 121?");
}

#[test]
fn skills_differ_by_everything_but_case_and_accents() {
    let mut table = Table::playing(Games::How, Method::HashMarks);
    assert_eq!(table.enter("arn +300").enter("arn learn 剑").enter("arn learn 箭").xp("Arn"), 100);
}

#[test]
fn heroes_with_awkward_names_can_be_addressed_and_retyped() {
    let names = ["Party", "Song", "Note Keeper", "Guard", "Guard 3"];
    let mut table =
        Table::open(crate::support::table::campaign(Games::Both, Method::GoalRoll, &names));
    for (digit, name) in (1..).zip(names) {
        table.press(&format!("c{digit}")).enter("12 9").say(&format!("\"{name}\" +5 xp"));
        table.press("t↵ <right> <up> <enter>").enter(" 4d").press("p↵");
        assert_eq!(table.xp(name), 3 + 4 + 5, "{name}");
    }
    assert_eq!(table.say("\"song\" by 2").xp("Song"), 14);
    assert_eq!(table.enter("note keeper +5 xp lies").log()[11], "Note: keeper +5 xp lies");
}

#[test]
fn a_space_between_a_pick_and_what_follows_is_only_a_space() {
    let mut table = Table::new();
    table.press("h1 d5").pause(5).write("d 4").write("h 2").enter(" awe great");
    assert_eq!(table.campaign().open().entries.len(), 5);
    assert_eq!(table.write("c 1 2 3").marks(), [1, 1, 1]);
    assert_eq!(
        table.pause(5).write("w3 2").log()[7..],
        ["Cole passes", "Wits great", "Wits success"]
    );
}

#[test]
fn a_phrase_is_not_an_answer_to_a_question_that_was_left_up() {
    let mut table = Table::with_heroes(Games::How, &["Arn", "Yrsa"]);
    for line in ["all pass", "yrsa pass"] {
        table.press("r↵ <enter>").pause(5).enter(line).pause(5);
    }
    assert_eq!((table.marks(), table.campaign().sessions().len()), (vec![1, 2], 1));
    assert_eq!(table.press("r↵ <enter>").enter("yes").campaign().sessions().len(), 2);
}

#[test]
fn a_line_that_was_refused_does_not_swallow_the_next() {
    let mut table = Table::new();
    table.enter("arn song sucess").enter("bera riddle fail").enter("awe").press("s1");
    assert_eq!(table.shows("✗arn song sucess").log(), ["Riddle fail, Bera", "Strength fail"]);
    assert_eq!(table.enter("arn +2").enter("⌫2 sp").points("Arn"), (2, 0));
}

#[test]
fn a_second_yes_does_not_begin_a_line() {
    let mut table = Table::with_heroes(Games::OneRing, &["Arn"]);
    table.say("arn +4 sp").press("l↵ <right> <enter> y↵ y↵ p↵ s1");
    assert_eq!(table.log().last().unwrap(), "Strength fail");
}

#[test]
fn a_die_can_be_added_to_a_latecomers_pass() {
    let mut table = Table::with_heroes(Games::How, &["Arn", "Bera"]);
    assert_eq!(table.say("table arn").say("bera pass").press("+").marks(), [0, 2]);
}

#[test]
fn a_form_goes_back_to_the_field_that_is_wrong() {
    let mut table = Table::with_heroes(Games::OneRing, &["Arn"]);
    table.press("l↵ e↵ <enter>").enter("1O").enter("3").shows("must be a whole number");
    assert_eq!(table.press("<backspace>").enter("0").enter("").points("Arn"), (10, 3));
}
