//! The line: what acts at once, what waits for Enter, and what a forgotten Enter does.

use tallymark::rules::Games;
use tallymark::rules::how::Method;
use tallymark::tui::{Effect, Role, Theme};

use crate::support::table::{Table, campaign};

const PARTY: [&str; 6] = ["Aldric", "Bera", "Arn", "Urwen", "Wen", "Su"];

/// What some keys add to the log, after one tick.
#[track_caller]
fn check(games: Games, method: Method, cases: &[(&str, &[&str])]) {
    for (keys, entries) in cases {
        let mut table = Table::open(campaign(games, method, &PARTY));
        let before = table.enter("arn here").enter("note first").log().len();
        assert_eq!(table.write(keys).log()[before..], **entries, "{keys}\n{}", table.screen());
        assert_eq!((table.effects.len(), table.campaign().heroes.len() >= PARTY.len()), (0, true));
    }
}

#[test]
fn a_forgotten_enter_loses_nothing() {
    check(
        Games::Both,
        Method::HashMarks,
        &[
            ("note Ferny saw them⏸s1", &["Note: Ferny saw them", "Strength fail"]),
            (
                "deed 5 treaty with Bree⏸note Hal dies next week↵",
                &["Deed 5: treaty with Bree", "Note: Hal dies next week"],
            ),
            ("deed 5 treaty ⏸note Hal dies↵", &["Deed 5: treaty", "Note: Hal dies"]),
            ("deed 5 treaty⏸ntoe Hal dies↵", &["Deed 5: treaty"]),
            ("c1aldric pass⏸2", &["Aldric passes", "Aldric passes", "Bera passes"]),
            ("aldric pass⏸+", &["Aldric passes, 4d"]),
            ("aldric pass ⏸s 1", &["Aldric passes", "Strength fail"]),
            (
                "aldric pass⏸bera pass⏸su pass⏸h⏸3",
                &["Aldric passes", "Bera passes", "Su passes", "Heart great"],
            ),
            ("aldric pass⏸bera psas⏸su pass↵", &["Aldric passes", "Su passes"]),
            ("aldric pass⏸ur⏸wen pass↵", &["Aldric passes", "Urwen passes"]),
            ("Frerin joins⏸frerin pass↵", &["Frerin joins", "Frerin passes"]),
            ("su pass⏸Frerin joins↵", &["Su passes", "Frerin joins"]),
            ("x⏸h3", &["Heart great"]),
            ("s⏸h3", &["Heart great"]),
            ("u⏸h3q⏸w1", &["Heart great", "Wits fail"]),
        ],
    );
    check(
        Games::How,
        Method::HashMarks,
        &[("arn +25⏸2⏸1", &["Arn +25 XP", "Bera passes", "Aldric passes"])],
    );
    check(
        Games::How,
        Method::GoalRoll,
        &[("212 9⏸311 8↵", &["Bera passes, 12/9", "Arn passes, 11/8"])],
    );
}

#[test]
fn a_pause_inside_an_entry_is_only_a_pause() {
    check(
        Games::Both,
        Method::HashMarks,
        &[
            ("ur⏸wen song fail↵", &["Song fail, Urwen"]),
            ("bera 12⏸ 9↵", &["Bera passes, 12/9"]),
            ("bera 1⏸2 1⏸0↵", &["Bera passes, 12/10"]),
            ("h⏸3", &["Heart great"]),
            ("arn +2⏸5 xp↵", &["Arn +25 XP"]),
            ("ar⏸n +5 xp the map↵", &["Arn +5 XP: the map"]),
            ("Fre⏸rin joins↵", &["Frerin joins"]),
            ("note next week ⏸arn dies↵", &["Note: next week arn dies"]),
            ("note the du⏸ke lies↵", &["Note: the duke lies"]),
            ("note the du⏸ke joins↵", &["Note: the duke joins"]),
            ("note room ⏸d4↵", &["Note: room d4"]),
            ("note is it⏸'s thank yo⏸u↵", &["Note: is it's thank you"]),
            ("note⏸ the duke lies↵", &["Note: the duke lies"]),
            ("su⏸ pass↵", &["Su passes"]),
            ("thank yo⏸u↵", &[]),
        ],
    );
}

#[test]
fn letters_only_write() {
    check(
        Games::Both,
        Method::HashMarks,
        &[
            ("hut⌫nting great↵", &["Hunting great"]),
            ("s⌫awe great↵", &["Awe great"]),
            ("sounds good↵clurtesy great↵nte the duke lies↵quest hook", &[]),
            ("w2 4", &["Wits success", "Wits supported"]),
            ("sh2", &[]),
        ],
    );
    let mut table = Table::with_heroes(Games::How, &["Ox", "Mira"]);
    assert_eq!(table.write("ox⏸ pass↵").shows("[Play]").marks(), [1, 0]);
    assert_eq!((table.write("l↵mira +5 xp↵").xp("Mira"), table.effects.len()), (5, 0));
    table.write("p↵note ZZZ↵b↵b⌫").hides("ZZZ").write("t⌫").hides("ZZZ");
}

#[test]
fn a_misread_pause_unticks_nothing() {
    let mut table = Table::new();
    table.write("r↵3note they were⏸3").shows("type it again");
    assert_eq!(table.log().len(), 2);
}

#[test]
fn a_bare_digit_never_changes_attendance() {
    let mut table = Table::playing(Games::OneRing, Method::HashMarks);
    assert_eq!(table.write("c2⏸1").log(), ["Bera is absent"]);
    assert_eq!(
        table.write("r↵c31").log()[1..],
        ["Cole is absent", "Deed 1: Create something of use or beauty"]
    );
    assert_eq!(table.write("t↵c12").log().len(), 4);
}

#[test]
fn every_command_has_a_word_and_works_from_play() {
    for (word, shown) in [
        ("review", "[Review]"),
        ("ledger", "[Ledger]"),
        ("timeline", "[Timeline]"),
        ("Options", "[Options]"),
        ("/help", "At once"),
        ("undo", "Undone"),
        ("redo", "Nothing to redo"),
        ("end", "End session 2?"),
        ("copy", "copy what is still needed"),
        ("charts", "Points per session"),
        ("split", "no gap"),
        ("reopen", "Reopen session 1?"),
        ("edit", "only on the Ledger or the Timeline"),
    ] {
        Table::new().press("s1").end_session().press("s1").enter(word).shows(shown);
    }
    let mut table = Table::new();
    assert_eq!(table.write("campaigns↵quit↵").effects, [Effect::ListCampaigns, Effect::Quit]);
    assert_eq!(table.write("s123end↵y↵").points("Arn"), (1, 0));
    assert_eq!(table.wait(24).press("<esc> h123 <tab> <enter> y↵").points("Arn"), (2, 0));
}

#[test]
fn the_preview_teaches_the_line() {
    let mut table = Table::new();
    table.write("q").shows("Enter → Quit.").write("⌫r").shows("Enter → Go to Review.");
    table
        .write("e")
        .shows("could be redo, review, reopen, retire")
        .write("v")
        .press("<tab>")
        .shows("review");
    table.press("<esc>").write("n").shows("Frerin joins").write("⌫arn ste").shows("arn ste");
    table.press("<esc>").write("arn aw").shows("awe, awareness");
    assert!(table.shows("[Play]").effects.is_empty());
}

#[test]
fn what_is_not_recorded_rings_and_stays_in_the_log() {
    let mut table = Table::new();
    assert_eq!(table.write("awe gerat↵").shows("✗awe gerat").bells, 1);
    assert_eq!(table.write("⌫⌫⌫⌫reat↵").hides("gerat").log(), ["Awe great"]);
    assert_eq!(table.write("edit↵s7bera 12⏸h1").shows("✗bera 12").shows("✗s7").bells, 4);
    assert_eq!(table.log()[1..], ["Heart fail"]);
}

#[test]
fn anything_but_an_answer_leaves_a_question() {
    let mut table = Table::new();
    table.write("arn -2 sp↵ ⌫↵ye").shows("Leave a debt?").write("⌫⌫s1").hides("Leave a debt?");
    assert_eq!((table.shows("✗arn -2 sp").log(), table.bells), (vec!["Strength fail".into()], 1));
    assert_eq!(table.write("y↵").points("Arn"), (0, 0));
    assert_eq!(table.write("arn -2 sp↵yes↵").points("Arn"), (-2, 0));
}

#[test]
fn leaving_records_a_complete_line() {
    let mut table = Table::new();
    assert_eq!(table.write("arn pass⏸").press("<tab>").shows("[Review]").marks(), [1, 0, 0]);
    assert_eq!(table.write("bera pass").click("Ledger").marks(), [1, 1, 0]);
    assert_eq!(table.write("cole pass").press("<ctrl-c>").marks(), [1, 1, 1]);
}

#[test]
fn the_big_view_shows_what_is_understood_and_never_the_line() {
    let mut table = Table::new();
    table.write("b↵arn ste gr").shows("Stealth great, Arn").hides("ste gr").write("↵");
    table
        .write("note ZZZ")
        .shows("A note")
        .hides("ZZZ")
        .write("↵nte ZZZ")
        .hides("nte")
        .write("↵")
        .hides("nte");
    table.write("b↵ZZZ↵").shows("“ZZZ”").write("b↵").hides("ZZZ");
}

#[test]
fn a_name_with_a_french_digit_in_it_is_a_name() {
    let mut table = Table::with_heroes(Games::Both, &["Déagol", "Éowyn", "D'Arcy"]);
    assert_eq!(
        table.write("déagol pass↵éowyn pass↵d'arcy pass↵Héloïse joins↵").marks(),
        [1, 1, 1, 0]
    );
    assert_eq!(
        table.write("wéh&dé↵").log()[4..],
        ["Wits success", "Heart fail", "Deed 2: Offer redemption for a wrong"]
    );
}

#[test]
fn a_pairs_key_need_not_be_a_letter() {
    let party = campaign(Games::OneRing, Method::HashMarks, &["Arn"]);
    let config = r#"(keys: [(Heart, ["f1"]), (Heroes, ["f2"]), (Wits, [";"])])"#;
    let mut table = Table::with(party, Role::Writer, config, Theme::plain());
    assert_eq!(
        table.press("<f1> 3 ;1 <f2> 1").log(),
        ["Heart great", "Wits fail", "Arn is absent"]
    );
}

#[test]
fn typing_in_the_picker_filters_it() {
    let mut table = Table::with_heroes(Games::How, &["Ursula", "Sunna", "Su", "Old Tom"]);
    assert_eq!(
        table.write("@su").hides("[ ] Ursula").write(" tom↵").log(),
        ["At the table: Su, Old Tom"]
    );
}

#[test]
fn a_hero_is_added_on_the_ledger() {
    let mut table = Table::new();
    assert_eq!(
        table.write("n↵").hides("Name").press("l↵ <end> <enter>").enter("Dis").log(),
        ["Dis joins"]
    );
}

#[test]
fn a_dead_heros_books_are_closed_with_the_evening_that_has_ended() {
    let mut table = Table::new();
    table.write("s1cole +7 ap↵cole dies↵end↵y↵l↵cole -5 ap heir↵");
    assert_eq!((table.points("Cole"), table.log().len()), ((0, 2), 0));
    table.write("cole pass↵").shows("Cole is not in session 2");
}

#[test]
fn a_players_name_stands_for_their_hero_at_the_table() {
    let mut table = Table::new();
    table
        .enter("Frerin joins, played by Dave Hill")
        .enter("dave awe fail")
        .enter("dave hill +2 sp");
    assert_eq!(table.log(), ["Frerin joins", "Awe fail, Frerin", "Frerin +2 SP"]);
    table.enter("Nori joins played by Dave Hill").enter("dave +3 sp").shows("Frerin, Nori");
    table.enter("frerin absent").enter("dave +3 sp");
    assert_eq!(["Frerin", "Nori"].map(|name| table.points(name).0), [2, 3]);
}

#[test]
fn a_players_name_that_begins_another_heros_is_asked_about() {
    let mut table = Table::with_heroes(Games::OneRing, &["Samwise"]);
    table.enter("Frodo joins, played by Sam").enter("sam +1 sp").shows("Samwise, Frodo");
    assert_eq!(table.log(), ["Frodo joins"]);
}

#[test]
fn a_note_that_runs_on_from_a_reason_or_a_story_is_still_a_note() {
    for (line, entry) in [
        ("arn +1 sp note he lies", "Arn +1 SP"),
        ("arn +1 sp for Dara Note: he lies", "Arn +1 SP: for Dara"),
        ("deed 4 saved the childnote he lies", "Deed 4: saved the child"),
    ] {
        assert_eq!(Table::new().enter(line).log(), [entry, "Note: he lies"]);
    }
    assert_eq!(Table::new().enter("arn +1 sp found a note from Bree").log().len(), 1);
}

#[test]
fn spending_on_the_award_leaves_the_balance_from_before_it() {
    let mut table = Table::with_heroes(Games::OneRing, &["Arn"]);
    table
        .enter("arn +20 sp")
        .press("s1 s2 s3 end↵ y↵")
        .enter("arn buy awe")
        .shows("20 +1 -4 → 17 SP");
}

#[test]
fn a_space_at_the_end_of_a_forgotten_line_costs_no_tick_or_mark() {
    assert_eq!(
        Table::new().write("note in the room ⏸s2⏸h1").log(),
        ["Note: in the room", "Strength success", "Heart fail"]
    );
    let log =
        ["Note: in the room", "Heart success", "Heart supported", "Wits fail", "Strength great"];
    assert_eq!(Table::new().write("note in the room ⏸h24w1⏸s3").log(), log);
    let club =
        || Table::playing(tallymark::rules::Games::How, tallymark::rules::how::Method::HashMarks);
    assert_eq!(club().write("arn +10 for room ⏸2⏸3").marks(), [0, 1, 1]);
    assert_eq!(club().write("arn +10 for room ⏸2⏸r↵").marks(), [0, 1, 0]);
    for number in ["note in room ⏸2↵", "note there are ⏸2⏸ orcs↵"] {
        assert_eq!(club().write(number).marks(), [0, 0, 0]);
    }
}
