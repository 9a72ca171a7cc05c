//! A group's own lists and numbers: the file, Options, the comparison and the pace.

use std::fs;

use itertools::iproduct;
use proptest::prelude::*;
use tallymark::campaign::{Campaign, Edit, EditError, Editor, Event, Paces, Talent, WhatIf};
use tallymark::rules::how::{Method, STANDARD_DICE, Test, Throw};
use tallymark::rules::{Games, Options, Points, RuleChanges};
use tallymark::store;

use crate::cli::commands::failure;
use crate::support::table::{Table, seeded};
use crate::support::{BINARY, Home};

fn changes(text: &str) -> RuleChanges {
    ron::from_str(&format!("#![enable(implicit_some)] {text}")).unwrap()
}

fn table_under(rules: &str) -> Table {
    let options = changes(rules).applied_to(&Options::default());
    let heroes = ["Arn", "Bera"].map(|name| name.parse().unwrap()).into();
    Table::open(Campaign::new("Road".parse().unwrap(), options, heroes).unwrap())
}

fn add_list(table: &mut Table, title: &str, answers: &str, deed: &str) {
    table.change_option("+ Add a list").enter(title).press(answers).enter(deed);
}

/// One ended session, with a complete row and the first deed.
fn after_one_evening() -> Table {
    let mut table = table_under("(games: OneRing)");
    table.press("s123 d1").end_session();
    table
}

#[test]
fn the_worked_case_set_up_in_options() {
    let mut table = table_under("(games: OneRing)");
    table.change_option("SP for a row").enter("2");
    add_list(&mut table, "Song", "<enter> <enter> <enter> <enter> <enter>", "Sang at the table");
    let per_hero = "<right> <enter> 2 <enter> <enter> <enter> <right> <enter>";
    add_list(&mut table, "Calling", per_hero, "Followed my calling");
    table.press("p↵ s123 d12357").say("arn deed 8").end_session().restart();
    assert_eq!([table.points("Arn"), table.points("Bera")], [(3, 5), (3, 3)]);
}

#[test]
fn deeds_are_added_and_removed_and_a_tick_stays_with_its_deed() {
    let mut table = table_under("(games: OneRing)");
    table.press("d4").change_option("+ Add a deed").enter("Cooked");
    assert!(table.campaign().open().is_ticked(5.try_into().unwrap(), None));
    table
        .change_option("List 2")
        .press("<esc> <down> <up> <backspace>")
        .shows("Remove a ticked item?");
    assert_eq!(table.campaign().open().options.checklists.len(), 2, "it asks first");
    table.press("y↵");
    assert_eq!(table.campaign().open().options.checklists.len(), 1);
    table.press("u↵ u↵");
    assert_eq!(table.campaign().open().options.checklists, Options::default().checklists);
}

#[test]
fn options_show_what_a_change_would_have_paid_before_and_after_it_is_made() {
    let mut table = after_one_evening();
    table.change_option("SP for a row").write("5").shows("1 SP, 1 AP → 5 SP, 1 AP");
    table.press("<enter>").shows("Under your changes").shows("1 SP, 1 AP → 5 SP, 1 AP");
    table.press("u↵").hides("Under your changes");
    table.change_option("+ Add a deed").write("Cooked").shows("untried: \"Cooked\"");
    assert_eq!(table.points("Arn"), (1, 1));
}

#[test]
fn the_manuals_example_is_tried_adopted_printed_and_shared() {
    let manual = include_str!("../../../docs/house-rules.md");
    let example = manual.split("```ron").nth(1).unwrap().split("```").next().unwrap();
    let home = Home::new();
    fs::write(home.path("ours.ron"), format!("\u{feff}{}", example.replace('\n', "\r\n"))).unwrap();
    store::create(&home.path("road.ron"), after_one_evening().campaign()).unwrap();
    let saved = fs::read(home.path("road.ron")).unwrap();

    let trial = home.run(&["rules", "road.ron", "--try", "ours.ron"]);
    assert!(trial.contains("Arn   1 SP, 1 AP → 1 SP, 0 AP"), "{trial}");
    assert!(trial.contains("untried: \"Mapped new ground\""), "{trial}");
    assert_eq!(fs::read(home.path("road.ron")).unwrap(), saved);

    assert!(home.run(&["rules", "road.ron", "--use", "ours.ron"]).contains("from session 2 on"));
    let printed = home.run(&["rules", "road.ron"]);
    assert!(printed.contains("support_points: 2,") && printed.contains("games: OneRing,"));
    fs::write(home.path("printed.ron"), &printed).unwrap();
    home.run(&["new", "other.ron", "--rules", "printed.ron"]);
    assert_eq!(home.run(&["rules", "other.ron"]), printed);
}

#[test]
fn a_mistake_in_a_rules_file_names_its_line_and_changes_nothing() {
    let home = Home::new();
    home.run(&["new", "road.ron"]);
    let saved = fs::read(home.path("road.ron")).unwrap();
    for (line, cause) in [
        ("row_point: 2,", "row_point"),
        ("row_points: -1,", "from 0 to 1000"),
        ("checklists: [(title: \"A\", currency: GP, items: [])],", "GP"),
        ("checklists: [(title: \"A\", currency: AP, items: [\"\"])],", "each item"),
    ] {
        fs::write(home.path("bad.ron"), format!("(\n{line}\n)")).unwrap();
        let error = failure(&home, &["rules", "road.ron", "--use", "bad.ron"]);
        assert!(error.contains("bad.ron:2:") && error.contains(cause), "{error}");
    }
    failure(&home, &["new", "other.ron", "--rules", "bad.ron"]);
    assert!(!home.path("other.ron").exists());
    assert_eq!(fs::read(home.path("road.ron")).unwrap(), saved);
}

#[test]
fn a_test_on_three_dice_has_its_exact_worth() {
    let total = |method, goal: i64| {
        let rolls =
            iproduct!(1..=6_i64, 1..=6, 1..=6).map(|(a, b, c)| (a + b + c).try_into().unwrap());
        let tests = rolls.map(|roll| Test {
            dice: STANDARD_DICE,
            throw: Throw::Rolled { goal: goal.try_into().unwrap(), roll },
        });
        tests.map(|test| Options::default().worth(method, test)).sum::<i64>()
    };
    let worth =
        |method| [10, 12, 13].map(|goal| format!("{:.2}", total(method, goal) as f64 / 216.0));
    assert_eq!(worth(Method::HashMarks), ["1.50", "2.22", "2.51"]);
    assert_eq!(worth(Method::GoalRoll), ["0.96", "2.08", "2.82"]);
}

#[test]
fn pace_counts_evenings_attended_and_the_methods_stand_side_by_side() {
    let mut table = Table::playing(Games::How, Method::HashMarks);
    table.say("arn 12 9 4d").say("arn pass").end_session();
    table.say("arn absent").say("bera pass").end_session();
    // Three marks; a margin of 3 and a fourth die; a fourth die.
    assert_eq!(Paces::of(table.app.editor()).heroes[0].by_method, [9, 7, 10]);
    let page =
        table.press("t↵").shows("9 hash").press("v↵").shows("could not score 2 tests").screen();
    let rows: Vec<_> =
        page.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    // A first bonus costs 100 XP, and Arn has 9 on the card from one evening.
    assert!(rows.contains(&"│ Arn 9.0 11 evenings 9 7 10 │".into()), "{page}");
    assert!(rows.iter().any(|row| row.starts_with("│ Bera 1.5 ")), "{page}");
}

#[test]
fn twelve_lists_of_five_are_in_reach_on_a_small_screen() {
    let list = |list| {
        let items: Vec<_> = (1..=5).map(|item| format!("Task {}", list * 5 + item)).collect();
        format!("(title: \"List {list}\", currency: XP, each: 2, items: {items:?}),")
    };
    let lists: String = (0..12).map(list).collect();
    let mut table = table_under(&format!("(games: How, checklists: [{lists}])"));
    table.say("deed 42").press("r↵ d↵ <end>").shows("Task 60").press("<space>").end_session();
    assert_eq!(table.xp("Bera"), 4);
    table.press("t↵ <up>").shows("2 of 60 ticked").press("o↵ <end>").shows("Task 60");
}

#[test]
fn a_change_in_a_game_that_is_off_reads_as_the_same() {
    let mut table = table_under("(games: Both)");
    table.press("s123 c1").end_session();
    let editor = Editor::new(table.campaign().clone());
    let what_if = WhatIf::of(&editor, &changes("(row_points: 2)"));
    let for_arn = |games| {
        let what_if = WhatIf { games, ..what_if.clone() };
        tallymark::report::house_rules::what_if(&what_if, editor.campaign(), 1).remove(1)
    };
    assert_eq!(for_arn(Games::OneRing), "Arn  1 SP, 0 AP → 2 SP, 0 AP");
    assert_eq!(for_arn(Games::How), "Arn  3 XP → the same");
}

#[test]
fn a_third_list_is_in_sight_in_the_review_on_a_small_screen() {
    let mut table = table_under("(games: OneRing)");
    add_list(&mut table, "Song", "<enter> <enter> <enter> <enter> <enter>", "Sang at the table");
    table.press("r↵").shows("1 [ ] Create something").shows("7 [ ] Sang at the table");
}

#[test]
fn options_gives_the_groups_own_numbers() {
    let list = "(title: \"Grit\", currency: XP, each: 5, all: 2, items: [\"Held on\"])";
    let mut table = table_under(&format!("(games: How, xp_per_mark: 7, checklists: [{list}])"));
    table
        .resize(160, 50)
        .press("o↵")
        .shows("7 XP each")
        .shows("Grit: 5 XP for each, 2 more for all.");
}

proptest! {
    #![proptest_config(seeded(24))]

    /// A list is its currency, its three amounts, whether it is per hero, and Arn's ticks.
    #[test]
    fn random_rules_pay_what_a_plain_count_gives(
        row_points in 0..9_i64,
        lists in prop::collection::vec(
            (0..3_usize, [0..9_i64, 0..9, 0..9], any::<bool>(), prop::collection::vec(any::<bool>(), 1..4)),
            0..5,
        ),
    ) {
        let (mut arn, mut bera) = ([row_points, 0, 0], [row_points, 0, 0]);
        let (mut paying, mut free, mut lines, mut number) = (String::new(), String::new(), Vec::new(), 0);
        for (currency, [each, any, all], per_hero, ticks) in lists {
            let (mut items, mut pay) = (Vec::new(), 0);
            for &ticked in &ticks {
                number += 1;
                items.push(format!("Task {number}"));
                if ticked {
                    lines.push(format!("{}deed {number}", if per_hero { "arn " } else { "" }));
                    pay += each;
                }
            }
            pay += any * i64::from(ticks.contains(&true)) + all * i64::from(!ticks.contains(&false));
            arn[currency] += pay;
            bera[currency] += if per_hero { 0 } else { pay };
            let currency = ["SP", "AP", "XP"][currency];
            let list = format!("title: \"L\", currency: {currency}, per_hero: {per_hero}, items: {items:?}");
            paying += &format!("({list}, each: {each}, any: {any}, all: {all}),");
            free += &format!("({list}),");
        }
        let paying = format!("(row_points: {row_points}, checklists: [{paying}])");
        let [played, unpaid] = [&paying, &format!("(checklists: [{free}])")].map(|rules| {
            let mut table = table_under(rules);
            lines.iter().for_each(|line| _ = table.say(line));
            table.press("s123").end_session().restart();
            table
        });
        let expected = [arn, bera].map(|[sp, ap, xp]| Points::new(sp, ap, xp));
        prop_assert_eq!(["Arn", "Bera"].map(|name| played.account(name).earned), expected);
        let what_if = WhatIf::of(&Editor::new(unpaid.campaign().clone()), &changes(&paying));
        prop_assert_eq!([0, 1].map(|hero| what_if.heroes[hero].would_pay), expected);
    }
}

#[test]
fn a_tick_never_passes_to_an_unrelated_deed_in_its_place() {
    let home = Home::new();
    let mut table = Table::new();
    let saved = tallymark::store::encode(table.press("d1").campaign()).unwrap();
    std::fs::write(home.path("road.ron"), &saved).unwrap();
    let rules = r#"(checklists: [(title: "Feats", currency: SP, each: 1, items: ["a", "b", "c", "d", "e", "f"])])"#;
    std::fs::write(home.path("house.ron"), rules).unwrap();
    let used = home.command(BINARY, &["rules", "road.ron", "--use", "house.ron"]).output().unwrap();
    assert!(String::from_utf8_lossy(&used.stderr).contains("is ticked in session 1"));
    assert_eq!(std::fs::read(home.path("road.ron")).unwrap(), saved);
}

#[test]
fn a_groups_own_list_reaches_play_the_big_view_the_recap_and_the_export() {
    let home = Home::new();
    let rules =
        r#"(checklists: [(title: "Songs", currency: SP, each: 2, items: ["Sang at the table"])])"#;
    std::fs::write(home.path("house.ron"), rules).unwrap();
    home.run(&["new", "road.ron", "--hero", "Arn", "--rules", "house.ron"]);
    let mut table = Table::open(tallymark::store::load(&home.path("road.ron")).unwrap());
    table.press("d1").shows("Sang at the table").press("r↵ b↵").shows("Sang at the table");
    let saved = tallymark::store::encode(table.end_session().campaign()).unwrap();
    std::fs::write(home.path("road.ron"), saved).unwrap();
    assert!(
        home.run(&["recap"]).contains("**Deeds: 2 SP** to each hero present\n- Sang at the table")
    );
    assert!(home.run(&["export"]).contains("Arn,award,SP,2,2,Deed 1"));
}

/// The table after its open session's options have changed, or why they could not.
fn changed(table: &Table, rules: &str) -> Result<Table, EditError> {
    let mut editor = Editor::new(table.campaign().clone());
    let options = changes(rules).applied_to(&table.campaign().open().options);
    editor.apply(Edit::SetOptions(options), table.now)?;
    Ok(Table::open(editor.campaign().clone()))
}

#[test]
fn a_tick_does_not_move_to_another_list_that_already_had_its_words() {
    let rules = |first: &str| {
        format!(
            r#"(checklists: [(title: "Small", currency: AP, each: 1, items: [{first}]),
                (title: "Large", currency: AP, each: 5, items: ["Oath"])])"#
        )
    };
    let mut table = table_under(&rules(r#""Oath", "Feast""#));
    table.press("d1");
    let mut reworded = changed(&table, &rules(r#""Vow", "Feast""#)).unwrap();
    assert_eq!(reworded.end_session().points("Arn"), (0, 1));
    assert!(matches!(changed(&table, &rules(r#""Feast""#)), Err(EditError::Doubtful(_))));
}

#[test]
fn what_was_ticked_pays_although_its_game_is_then_turned_off() {
    let mut table = changed(table_under("()").press("s123 d1"), "(games: How)").unwrap();
    assert_eq!(table.end_session().points("Arn"), (1, 1));
}

#[test]
fn a_card_is_cashed_between_evenings_at_the_rate_that_the_sheet_shows() {
    let mut table = table_under("(step_cost: 10)");
    let mut table = changed(table.press("c11").end_session(), "(xp_per_mark: 5)").unwrap();
    assert_eq!(table.press("l↵").say("arn cash").xp("Arn"), 10);
    assert_eq!(table.say("arn learn Axe").xp("Arn"), 0);
}

#[test]
fn a_corrected_purchase_keeps_its_price() {
    let mut table = table_under("()");
    let table = changed(table.say("arn +100 xp").say("arn learn Axe"), "(step_cost: 10)").unwrap();
    let (mut editor, hero) = (Editor::new(table.campaign().clone()), table.campaign().heroes[0].id);
    let event = Event::purchase(hero, Talent::How("Bow".parse().unwrap()), 1.try_into().unwrap());
    editor.apply(Edit::Replace { session: 0, position: 1, event }, table.now).unwrap();
    assert_eq!(editor.ledger().account(hero).balance(), Points::default());
}

#[test]
fn under_the_books_award_each_evening_ends_a_fellowship_phase() {
    let mut table = table_under("(games: OneRing, scheme: Book)");
    table.say("arn +30 sp").end_session().press("l↵").say("arn buy awe").press("p↵").wait(7 * 24);
    table.end_session().press("l↵").say("arn buy awe").hides("Fellowship phase");
    table.say("arn buy awe").shows("Fellowship phase");
}

#[test]
fn a_heros_digit_is_the_same_in_the_list_of_who_did_a_deed() {
    let rules =
        r#"(checklists: [(title: "Own", currency: AP, each: 2, per_hero: true, items: ["Oath"])])"#;
    let mut table = table_under(rules);
    table.say("arn retires").end_session().wait(24).press("d1 2 <enter>");
    assert_eq!(table.end_session().points("Bera"), (0, 2));
}
