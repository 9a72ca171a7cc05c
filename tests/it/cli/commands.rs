//! The command line.

use std::fs;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::store::files::FORMAT_1;
use crate::support::{BINARY, Home};

/// Runs a command that must fail plainly, and returns its error.
#[track_caller]
pub fn failure(home: &Home, args: &[&str]) -> String {
    let run = home.command(BINARY, args).env("RUST_BACKTRACE", "1").output().unwrap();
    assert!(!run.status.success() && run.stdout.is_empty(), "{args:?}");
    let error = String::from_utf8(run.stderr).unwrap();
    assert!(!error.contains(".rs:") && !error.contains('\x1b'), "{error}");
    error
}

pub fn with_fixture() -> Home {
    let home = Home::new();
    fs::write(home.path("road.ron"), FORMAT_1).unwrap();
    home
}

#[test]
fn new_makes_the_last_used_campaign_and_never_overwrites() {
    let home = Home::new();
    assert!(home.run(&["list"]).starts_with("No campaigns yet"));
    home.run(&["new", "old.ron"]);
    home.run(&[
        "new", "road.ron", "--name", "The Road", "--game", "one-ring", "--hero", "Arn", "--hero",
        "Éowyn",
    ]);
    let saved = fs::read(home.path("road.ron")).unwrap();
    assert!(failure(&home, &["new", "road.ron"]).contains("road.ron: it already exists"));
    assert_eq!(fs::read(home.path("road.ron")).unwrap(), saved);
    assert_eq!(
        home.run(&["status"]),
        "The Road\nSession 1 is open, and would award 0 SP and 0 AP.\n\nArn    0 SP, 0 AP\nÉowyn  0 SP, 0 AP\n"
    );
    let list = home.run(&["list"]);
    assert_eq!(
        list.lines().step_by(2).collect::<Vec<_>>(),
        ["The Road, session 1 (last used)", "old, session 1"]
    );
}

#[test]
fn bad_arguments_name_their_cause() {
    let home = with_fixture();
    for (args, cause) in [
        (&["status"][..], "no campaign yet"),
        (&["status", "nowhere.ron"], "cannot read nowhere.ron: there is no such file"),
        (&["status", "."], "it is not a file"),
        (&["new", "no/folder.ron"], "no such file or folder"),
        (&["new", "a.ron", "--hero", "Arn", "--hero", "ARN"], "already a hero called Arn"),
        (&["new", "a.ron", "--hero", " "], "a hero needs a name"),
        (&["new", "a.ron", "--game", "chess"], "both, one-ring, how"),
        (&["recap", "road.ron", "--session", "4"], "they run from 5 to 10"),
        (&["restore", "road.ron", "1"], "there is no backup 1"),
        (&["road.ron"], "needs a terminal"),
        (&["watch", "road.ron"], "needs a terminal"),
    ] {
        let error = failure(&home, args);
        assert!(error.contains(cause), "{args:?}: {error}");
    }
    assert!(!home.path("a.ron").exists());
}

#[test]
fn a_damaged_file_is_left_byte_for_byte() {
    let home = Home::new();
    for damaged in [FORMAT_1.replacen(']', "", 1), String::new()] {
        fs::write(home.path("road.ron"), &damaged).unwrap();
        for args in [&["road.ron"][..], &["status", "road.ron"], &["export", "road.ron"]] {
            let error = failure(&home, args);
            assert!(
                error.starts_with("tallymark: road.ron:")
                    && error.contains("tallymark restore \"road.ron\""),
                "{error}"
            );
        }
        assert!(
            !failure(&home, &["watch", "road.ron"]).contains(" | "),
            "players see no line of the file"
        );
        assert_eq!(fs::read_to_string(home.path("road.ron")).unwrap(), damaged);
    }
}

#[test]
#[cfg(unix)]
fn a_bad_config_names_its_file() {
    let home = with_fixture();
    fs::create_dir_all(home.path("config/tallymark")).unwrap();
    for (config, cause) in [
        ("(keys: [(Undo, [\"s\"])])", "config.ron: s is bound to both"),
        ("(\nkyes: [])", "config.ron:2:"),
    ] {
        fs::write(home.path("config/tallymark/config.ron"), config).unwrap();
        let error = failure(&home, &["road.ron"]);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_game_that_is_off_gives_zeros() {
    let home = Home::new();
    fs::write(
        home.path("road.ron"),
        FORMAT_1.replace("(party: [1, 2, 7], e", "(options: (games: How), party: [1, 2, 7], e"),
    )
    .unwrap();
    let status: Value = serde_json::from_str(&home.run(&["status", "road.ron", "--json"])).unwrap();
    let figures = [
        &status["session"]["adventure_points"],
        &status["heroes"][0]["skill_points"],
        &status["heroes"][0]["xp"],
    ];
    assert_eq!(figures, [0, 0, 104]);
    assert_eq!(status["heroes"][0]["ranks"], json!({}));
}

#[test]
fn export_has_every_line_as_text_and_numbers() {
    let home = with_fixture();
    let csv = home.run(&["export", "road.ron"]);
    assert!(csv.starts_with(
        "\u{feff}session,date,hero,kind,currency,amount,balance,reason\r\n,,Arn,opening,SP,15,15,"
    ));
    assert!(
        csv.contains("\r\n7,2026-12-19,Dis,grant,AP,-5,-5,\"'=heir, \"\"the\"\" first\"\r\n"),
        "{csv}"
    );

    let rows: Vec<Value> =
        serde_json::from_str(&home.run(&["export", "road.ron", "--format", "json"])).unwrap();
    assert_eq!(rows.len(), csv.lines().count() - 1);
    let hers = rows.iter().filter(|row| row["hero"] == "Éowyn" && row["currency"] == "XP");
    assert_eq!(hers.map(|row| &row["amount"]).collect::<Vec<_>>(), [7, 3, 8, 15]);
    assert!(rows.iter().any(|row| row["reason"] == json!("=heir, \"the\" first")));
}

#[test]
fn reading_commands_write_nothing_and_a_closed_pipe_is_no_error() {
    let home = with_fixture();
    for args in [
        &["export", "road.ron"][..],
        &["export", "road.ron", "--format", "json"],
        &["recap", "road.ron"],
        &["status", "road.ron"],
        &["restore", "road.ron"],
        &["completions", "zsh"],
    ] {
        assert!(!home.run(args).is_empty());
        let (_, closed) = std::io::pipe().unwrap();
        let run = home.command(BINARY, args).stdout(Stdio::from(closed)).output().unwrap();
        assert!(run.status.success() && run.stderr.is_empty(), "{args:?}");
    }
    assert_eq!(fs::read_dir(home.path("")).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(home.path("road.ron")).unwrap(), FORMAT_1);
}
