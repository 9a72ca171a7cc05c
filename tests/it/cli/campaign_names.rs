//! A campaign's name in the place of its file, and `new` with no file.

use std::fs;

use crate::cli::commands::failure;
use crate::store::files::FORMAT_1;
use crate::support::Home;

fn with_two() -> Home {
    let home = Home::new();
    home.run(&["new", "--name", "Ériador Tuesdays", "--hero", "Arn"]);
    home.run(&["new", "other.ron"]);
    home
}

#[test]
fn a_name_works_wherever_a_file_does() {
    let home = with_two();
    let name = "eriador TUESDAYS";
    for (args, shown) in [
        (&["status", name][..], "Ériador Tuesdays\n"),
        (&["sheet", name], "## Arn"),
        (&["recap", name, "--session", "1"], "## Ériador Tuesdays"),
        (&["export", name, "--heroes"], "\r\nArn,"),
        (&["restore", name], "eriador-tuesdays.ron has no backups"),
    ] {
        assert!(home.run(args).contains(shown), "{args:?}");
    }
    assert!(failure(&home, &["status", "Mordor"]).contains("`tallymark list` shows"));
}

#[test]
fn a_file_wins_over_a_name_and_a_folder_does_not() {
    let home = with_two();
    fs::create_dir(home.path("Ériador Tuesdays")).unwrap();
    assert!(home.run(&["status", "Ériador Tuesdays"]).starts_with("Ériador Tuesdays"));
    fs::write(home.path("other"), FORMAT_1).unwrap();
    assert!(home.run(&["status", "other"]).starts_with("Format One"));
}

#[test]
fn a_shared_name_is_an_error_that_lists_the_files() {
    let home = with_two();
    assert!(home.run(&["new", "--name", "OTHER"]).contains("has the same name"));
    for args in [&["status", "other"][..], &["other"]] {
        let error = failure(&home, args);
        assert!(error.contains("more than one campaign is called other"), "{error}");
        assert_eq!(error.matches("other.ron\n").count(), 2, "{error}");
    }
}

#[test]
fn new_outside_a_terminal_needs_a_name_or_a_file() {
    for args in [&["new"][..], &["new", "--hero", "Arn"]] {
        assert!(failure(&Home::new(), args).contains("give --name TEXT, or a FILE"));
    }
}

#[test]
#[cfg(unix)]
fn the_dashboard_opens_a_campaign_by_name() {
    let home = with_two();
    for args in [&["eriador tuesdays"][..], &["watch", "eriador tuesdays"]] {
        home.open(args).expect("Ériador Tuesdays");
    }
}

#[test]
#[cfg(unix)]
fn new_alone_opens_the_form_and_esc_makes_nothing() {
    let home = with_two();
    let before = home.run(&["list"]);
    let mut form = home.open(&["new"]);
    form.expect("A new campaign");
    assert!(form.send("\x1b").finish());
    assert_eq!(home.run(&["list"]), before);

    let mut form = home.open(&["new"]);
    form.expect("A new campaign");
    form.send("Moria\r\r").expect("Choose with");
    form.send("\x1b[C\r\r\r").expect("Session 1");
    assert!(home.run(&["list"]).starts_with("Moria, session 1 (last used)"));
}

#[cfg(unix)]
#[test]
fn the_dashboard_switches_campaigns_and_starts_another() {
    use crate::tui::terminal::{entries, home_with_campaign, open};

    let home = home_with_campaign();
    let mut pty = open(&home, &["road.ron"]);
    pty.send("s1\x0f").expect("A new campaign");
    pty.send("\x1b[B\r").expect("Game");
    pty.send("Moria\r\x1b[C\r\rOri\r\r").expect("Moria · session 1");
    pty.send("h1\x0f").expect("Switch to");
    pty.send("\x1b[B\r").expect("Strength fail");
    assert!(pty.send("w1q\r").finish());
    assert_eq!(entries(&home, "road.ron"), 2);
    assert_eq!(entries(&home, "data/tallymark/campaigns/moria.ron"), 1);
}
