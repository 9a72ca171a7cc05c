//! The `import` command: what it does to a campaign, and what it says.

use std::fs;

use serde_json::{Value, json};
use tallymark::store::{self, SaveFile};

use crate::cli::commands::{failure, with_fixture};
use crate::import::files::actor;
use crate::support::Home;

fn with_party(game: &str) -> Home {
    let home = Home::new();
    home.run(&["new", "road.ron", "--name", "The Road", "--game", game, "--hero", "Éowyn"]);
    let table = "Name,Player,SP,Marks,Awe,Skills\neowyn,Sam,5,,2,\nBrak,Kim,,4,,Sword +2\n";
    fs::write(home.path("party.csv"), table).unwrap();
    home
}

fn saved(home: &Home) -> Vec<u8> {
    fs::read(home.path("road.ron")).unwrap()
}

#[test]
fn a_name_that_begins_like_a_known_one_is_pointed_out() {
    let home = with_party("both");
    fs::write(home.path("more.csv"), "Name,SP\nÉowyn of Rohan,1\nÉo,2\n").unwrap();
    let said = home.run(&["import", "more.csv", "--dry-run"]);
    assert!(said.contains("Éowyn of Rohan (new, and not the same hero as Éowyn)"), "{said}");
    assert!(said.contains("Éo (new):"), "{said}");
}

#[test]
fn several_sources_come_in_at_once_with_a_backup() {
    let home = with_party("both");
    let before = saved(&home);
    fs::write(home.path("beran.json"), actor("system").to_string()).unwrap();
    let said = home.run(&["import", "party.csv", "beran.json"]);
    assert!(said.starts_with(
        "Read 2 heroes from party.csv\n  eowyn (filled in): 5 SP, Awe 2, played by Sam\n  \
         Brak (new): 4 marks, Sword +2, played by Kim\n\nRead 1 hero from beran.json\n"
    ));
    assert!(said.ends_with("\nImported 3 heroes into The Road.\n"), "{said}");

    let status: Value = serde_json::from_str(&home.run(&["status", "--json"])).unwrap();
    assert_eq!(
        status["heroes"][0],
        json!({
            "name": "Éowyn", "skill_points": 5, "adventure_points": 0, "xp": 0, "marks": 0,
            "ranks": { "Awe": 2, "Valour": 1, "Wisdom": 1 }, "skills": {}, "retired": false, "player": "Sam",
        })
    );
    assert_eq!(status["heroes"][1]["marks"], 4);
    assert_eq!(status["heroes"][1]["skills"], json!({ "Sword": 2 }));
    assert_eq!(status["heroes"][2]["skill_points"], 7);
    let backups = store::backups_of(&home.path("road.ron")).unwrap();
    assert_eq!(fs::read(&backups[0].path).unwrap(), before);
}

#[test]
fn a_dry_run_and_a_second_import_change_nothing() {
    let home = with_party("both");
    let before = saved(&home);
    assert!(home.run(&["import", "party.csv", "--dry-run"]).contains("Would import 2 heroes"));
    assert_eq!(saved(&home), before);

    assert!(home.run(&["import", "party.csv", "party.csv"]).contains("Imported 2 heroes"));
    let once = saved(&home);
    let said = home.run(&["import", "party.csv", "--into", "the road"]);
    assert_eq!(said.matches("(already there, left alone)").count(), 2, "{said}");
    assert_eq!(saved(&home), once);
}

#[test]
fn one_bad_source_keeps_every_hero_out() {
    let home = with_party("both");
    let before = saved(&home);
    let crowd: String = (0..499).map(|n| format!("Guard {n}\n")).collect();
    for (table, cause) in [
        ("Name,Awe\nCole,9", "more.csv, row 2 (Cole), column Awe"),
        ("Name,Marks\nBRAK,9", "more.csv, row 2 (BRAK): this hero is also in party.csv, row 3"),
        (&format!("Name\n{crowd}"), "at most 500 heroes"),
    ] {
        fs::write(home.path("more.csv"), table).unwrap();
        let error = failure(&home, &["import", "party.csv", "more.csv"]);
        assert!(error.contains(cause) && error.ends_with("Nothing was imported.\n"), "{error}");
    }
    assert!(failure(&home, &["import", "party.csv", "x.csv"]).contains("x.csv: there is no such"));
    assert_eq!(saved(&home), before);
}

#[test]
fn a_hero_who_has_played_is_never_paid_twice() {
    let home = with_fixture();
    let before = saved(&home);
    let import = ["import", "party.csv", "--into", "road.ron"];
    fs::write(home.path("party.csv"), "Name,XP,Awe\nNew,1,\nArn,104,1\nÉowyn,500,0").unwrap();
    let error = failure(&home, &import);
    assert!(error.contains("row 3 (Arn): Awe is 3, not 1\n"), "{error}");
    assert!(error.contains("row 4 (Éowyn): XP is 33, not 500\n"), "{error}");

    for (row, outcome) in [("Arn,104,3", "already there"), ("Arn,200,2", "has played since")] {
        fs::write(home.path("party.csv"), format!("Name,XP,Awe\n{row}")).unwrap();
        assert!(home.run(&import).contains(outcome));
    }
    assert_eq!(saved(&home), before);
}

#[test]
fn values_of_a_game_that_is_off_are_kept_and_mentioned() {
    let home = with_party("one-ring");
    let said = home.run(&["import", "party.csv"]);
    assert!(said.contains("Heroes & Other Worlds is off") && !said.contains("The One Ring is"));
    assert!(home.run(&["export", "--heroes"]).contains("\r\nBrak,0,0,0,4,Sword +2,"));
}

#[test]
fn a_guessed_encoding_is_mentioned() {
    let home = with_party("both");
    fs::write(home.path("old.csv"), b"Name;SP\r\nGl\xf3in;4\r\n").unwrap();
    assert!(home.run(&["import", "old.csv"]).contains("Glóin (new): 4 SP\n  Read as windows-1252"));
}

#[test]
fn import_needs_a_campaign_that_no_dashboard_has() {
    assert!(failure(&Home::new(), &["import", "party.csv"]).contains("`tallymark new --name"));

    let home = with_party("both");
    let _dashboard = SaveFile::open(&home.path("road.ron"), None).unwrap();
    assert!(failure(&home, &["import", "party.csv"]).contains("dashboard; quit that first"));
    assert!(home.run(&["import", "party.csv", "--dry-run"]).contains("Would import"));
}

#[test]
fn a_mended_sheet_corrects_whoever_has_only_opening_values() {
    let home = with_party("both");
    home.run(&["import", "party.csv"]);
    fs::write(home.path("party.csv"), "Name,SP,Skills\nÉowyn,7,\nBrak,,Swim +1").unwrap();
    let said = home.run(&["import", "party.csv"]);
    assert!(
        said.contains("Éowyn (corrected: SP 5 → 7)") && said.contains("Swim 0 → 1; Sword 2 → 0"),
        "{said}"
    );
    let status: Value = serde_json::from_str(&home.run(&["status", "--json"])).unwrap();
    let (eowyn, brak) = (&status["heroes"][0], &status["heroes"][1]);
    assert_eq!([&eowyn["skill_points"], &eowyn["ranks"]["Awe"], &brak["marks"]], [7, 2, 4]);
    assert_eq!(brak["skills"], json!({"Swim": 1}));
}

#[test]
fn one_source_may_have_a_heros_ranks_and_another_their_points() {
    let home = with_party("both");
    fs::write(home.path("more.csv"), "Name,AP,Song\nEOWYN,3,1").unwrap();
    home.run(&["import", "party.csv", "more.csv"]);
    let status: Value = serde_json::from_str(&home.run(&["status", "--json"])).unwrap();
    let hero = &status["heroes"][0];
    assert_eq!(
        [
            &hero["skill_points"],
            &hero["adventure_points"],
            &hero["ranks"]["Awe"],
            &hero["ranks"]["Song"]
        ],
        [5, 3, 2, 1]
    );
}

#[test]
fn our_own_ledger_is_refused_as_a_log() {
    let home = with_fixture();
    for format in ["csv", "json"] {
        fs::write(home.path("ledger"), home.run(&["export", "road.ron", "--format", format]))
            .unwrap();
        assert!(
            failure(&home, &["import", "ledger", "--into", "road.ron"]).contains("a log of awards")
        );
    }
}

#[cfg(unix)]
#[test]
fn the_dashboard_imports_a_dragged_file_as_one_change_after_asking() {
    let home = with_party("both");
    fs::rename(home.path("party.csv"), home.path("Sam's party 1.csv")).unwrap();
    let mut pty = home.open(&[]);
    pty.expect("quit");
    pty.send("import nothing.csv\r").expect("there is no such");
    for path in [
        "~/Sam's party 1.csv",
        r"Sam\'s\ party\ 1.csv ",
        r"'Sam'\''s party 1.csv'",
        "\"Sam's party 1.csv\"",
    ] {
        pty.send(&format!("import {path}\r")).expect("Brak (new): 4 marks");
        pty.send("y\r").expect("Imported 2 heroes");
        pty.send("\x1a").expect("Undone");
    }
    assert!(pty.send("\x19q\r").finish());
    assert!(home.run(&["status"]).contains("4 marks"));
}

#[cfg(unix)]
#[test]
fn the_welcome_form_offers_an_import() {
    let home = Home::new();
    fs::write(home.path("party.csv"), "Hero,Skill Pts\nArn,5").unwrap();
    let mut pty = home.open(&[]);
    pty.expect("Welcome");
    pty.send("Road\r\x1b[C\r\x1b[Bparty.csv\r\r").expect("Arn (new): 5 SP");
    assert!(pty.send("y\rq\r").finish());
    assert!(home.run(&["status"]).contains("5 SP"));
}
