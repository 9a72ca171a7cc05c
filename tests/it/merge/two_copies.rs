//! The real dashboard and the `merge` command, while other programs change the file and its folder.

use std::fs;

use tallymark::campaign::{Campaign, Moment};
use tallymark::store::{self, BackupReason, SaveFile, backups_of};

use crate::cli::commands::failure;
use crate::merge::cases::{copy_of, logs};
use crate::support::table::{Table, demo};
use crate::support::{Home, Pty};
use crate::tui::terminal::{entries, eventually, home_with_campaign, open};

fn saved(home: &Home) -> Campaign {
    store::load(&home.path("road.ron")).unwrap()
}

/// The file as it is now, opened on another laptop so many hours ago.
fn other_laptop(home: &Home, hours_ago: i64) -> Table {
    let mut table = Table::open(saved(home));
    table.now = Moment::now();
    table.wait(-hours_ago);
    table
}

fn sync_in(home: &Home, campaign: &Campaign) {
    fs::write(home.path("incoming"), store::encode(campaign).unwrap()).unwrap();
    fs::rename(home.path("incoming"), home.path("road.ron")).unwrap();
}

fn tick_and_wait(pty: &mut Pty, home: &Home, keys: &str) {
    let before = entries(home, "road.ron");
    pty.send(keys);
    eventually(|| (entries(home, "road.ron") > before).then_some(()));
}

fn is_backed_up(home: &Home, campaign: &Campaign) -> bool {
    let backups = backups_of(&home.path("road.ron")).unwrap();
    backups.iter().any(|backup| store::load(&backup.path).is_ok_and(|held| held == *campaign))
}

#[test]
fn an_evening_that_is_synced_in_is_taken_and_the_next_tick_joins_it() {
    let home = home_with_campaign();
    let mut pty = open(&home, &["road.ron"]);
    sync_in(&home, other_laptop(&home, 48).press("h12").end_session().campaign());
    pty.expect("Added 2 entries in session 1, the end of session 1.");
    assert!(pty.send("s1q\r").finish());
    assert_eq!(logs(&saved(&home)), [vec!["Heart fail", "Heart success"], vec!["Strength fail"]]);
    assert!(is_backed_up(&home, &saved(&home)));
    let names = fs::read_dir(home.path("")).unwrap().map(|file| file.unwrap().path());
    assert_eq!(names.filter(|path| path.extension().is_some_and(|end| end == "ron")).count(), 1);
}

#[test]
fn each_change_in_an_editor_is_taken_and_announced() {
    let home = home_with_campaign();
    let mut pty = open(&home, &["road.ron"]);
    tick_and_wait(&mut pty, &home, "s1");
    for (old, new) in [("Arn", "Aldo"), ("Bera", "Brit")] {
        let text = fs::read_to_string(home.path("road.ron")).unwrap();
        fs::write(home.path("road.ron"), text.replace(old, new)).unwrap();
        pty.expect(&format!("“{new}”"));
        pty.send("\x1b");
        while pty.parser.screen().contents().contains("From another copy") {
            pty.receive(std::time::Duration::from_secs(20)).unwrap();
        }
    }
    assert!(pty.send("2q\r").finish());
    let campaign = saved(&home);
    assert_eq!(campaign.names(campaign.open().present()), "Aldo, Brit");
    assert_eq!(campaign.open().entries.len(), 2);
}

#[test]
fn play_on_both_sides_is_combined_and_saved_without_a_key() {
    let home = home_with_campaign();
    let (mut pty, mut other) = (open(&home, &["road.ron"]), other_laptop(&home, 7 * 24));
    tick_and_wait(&mut pty, &home, "s1");
    sync_in(&home, other.press("h1").end_session().campaign());
    pty.expect("From another copy");
    eventually(|| (logs(&saved(&home)) == [["Heart fail"], ["Strength fail"]]).then_some(()));
    assert!(pty.send("\x1aq\r").finish());
    assert_eq!(logs(&saved(&home)), [vec!["Heart fail"], vec![]]);
}

#[test]
fn a_version_that_arrives_behind_a_dialog_loses_neither_side() {
    let home = home_with_campaign();
    let mut pty = open(&home, &["road.ron"]);
    pty.send("/note fo").expect("note fo");
    sync_in(&home, other_laptop(&home, 1).press("h1").campaign());
    assert!(pty.send("rd\rq\r").finish());
    assert_eq!(logs(&saved(&home)), [["Heart fail", "Note: ford"]]);
}

#[test]
fn an_older_copy_does_not_replace_play() {
    let home = home_with_campaign();
    let mut pty = open(&home, &["road.ron"]);
    tick_and_wait(&mut pty, &home, "s1");
    let older = saved(&home);
    tick_and_wait(&mut pty, &home, "2");
    sync_in(&home, &older);
    eventually(|| (entries(&home, "road.ron") == 2).then_some(()));
}

#[test]
fn a_conflict_copy_counts_in_every_command_and_the_dashboard_takes_it_in() {
    for name in [
        "road.sync-conflict-20270102-190000-ABCDEFG.ron",
        "road (Dave's conflicted copy 2027-01-02).ron",
    ] {
        let home = home_with_campaign();
        let (mut evening, mut note) = (other_laptop(&home, 48), other_laptop(&home, 1));
        store::create(
            &home.path(name),
            evening.enter("arn +7 sp").press("s1").end_session().campaign(),
        )
        .unwrap();
        sync_in(&home, note.enter("note ford").campaign());
        let before = fs::read(home.path("road.ron")).unwrap();
        assert!(home.run(&["export", "road.ron"]).contains(",7,"));
        assert_eq!(fs::read(home.path("road.ron")).unwrap(), before);

        let mut pty = open(&home, &["road.ron"]);
        pty.expect("Took in");
        assert!(pty.send("q\r").finish());
        assert_eq!(logs(&saved(&home)).concat().len(), 3);
        assert!(!home.path(name).exists() && is_backed_up(&home, evening.campaign()));
    }
}

#[test]
fn play_outlasts_a_file_that_is_emptied_or_overwritten_while_the_dashboard_is_closed() {
    for is_emptied in [true, false] {
        let home = home_with_campaign();
        let older = fs::read(home.path("road.ron")).unwrap();
        assert!(open(&home, &["road.ron"]).send("s1h2q\r").finish());
        fs::write(home.path("road.ron"), if is_emptied { Vec::new() } else { older }).unwrap();
        let mut pty = open(&home, &["road.ron"]);
        pty.expect("last saved");
        assert!(pty.send("q\r").finish());
        assert_eq!(logs(&saved(&home)), [["Strength fail", "Heart success"]]);
    }
}

#[test]
fn what_was_deleted_in_an_editor_stays_deleted() {
    let home = home_with_campaign();
    assert!(open(&home, &["road.ron"]).send("s1h2q\r").finish());
    let text = fs::read_to_string(home.path("road.ron")).unwrap();
    let kept: Vec<_> = text.lines().filter(|line| !line.contains("Strength")).collect();
    fs::write(home.path("road.ron"), kept.join("\r\n")).unwrap();
    assert!(open(&home, &["road.ron"]).send("w3q\r").finish());
    assert_eq!(logs(&saved(&home)), [["Heart success", "Wits great"]]);
}

#[test]
fn restore_names_the_newest_backup_that_can_be_read_and_is_not_merged_away() {
    let home = home_with_campaign();
    assert!(open(&home, &["road.ron"]).send("s1q\r").finish());
    assert!(open(&home, &["road.ron"]).send("h1q\r").finish());
    fs::write(&backups_of(&home.path("road.ron")).unwrap()[0].path, "").unwrap();
    let advice = failure(&home, &["restore", "road.ron", "1"]);
    assert!(advice.contains("the newest that can is 2"), "{advice}");
    home.run(&["restore", "road.ron", "2"]);
    assert!(open(&home, &["road.ron"]).send("w1q\r").finish());
    assert_eq!(logs(&saved(&home)), [["Strength fail", "Wits fail"]]);
}

#[test]
fn a_different_campaign_in_the_files_place_becomes_a_backup() {
    let home = home_with_campaign();
    let (mut pty, ours) = (open(&home, &["road.ron"]), saved(&home));
    sync_in(&home, &demo());
    pty.expect("a different campaign");
    assert!(pty.send("q\r").finish());
    assert!(is_backed_up(&home, &ours) && is_backed_up(&home, &demo()));
}

#[test]
fn the_gm_is_told_when_the_file_is_renamed() {
    let home = home_with_campaign();
    let mut pty = open(&home, &["road.ron"]);
    fs::rename(home.path("road.ron"), home.path("trail.ron")).unwrap();
    pty.expect("The file was renamed, moved or deleted");
    assert!(!home.path("road.ron").exists());
    assert!(pty.send("s1q\r").finish());
    assert_eq!([entries(&home, "road.ron"), entries(&home, "trail.ron")], [1, 0]);
}

#[test]
fn a_deleted_lock_is_taken_again_without_a_key() {
    let home = home_with_campaign();
    let _first = open(&home, &["road.ron"]);
    fs::remove_file(home.path(".road.ron.lock")).unwrap();
    eventually(|| home.path(".road.ron.lock").exists().then_some(()));
    open(&home, &["road.ron"]).expect("Read-only");
}

#[test]
fn there_is_one_writer_after_the_folder_is_swapped_for_a_copy() {
    let (home, mut table) = (Home::new(), Table::new());
    let path = home.path("game/road.ron");
    let make_folder = |campaign: &Campaign| {
        fs::create_dir(home.path("game")).unwrap();
        store::create(&path, campaign).unwrap();
    };
    make_folder(table.campaign());
    let mut first = SaveFile::open(&path, None).unwrap().file.unwrap();
    fs::rename(home.path("game"), home.path("old")).unwrap();
    make_folder(table.campaign());

    let second = SaveFile::open(&path, None).unwrap().file.unwrap();
    let refusal = first.save(table.press("s1").campaign()).unwrap_err();
    assert_eq!(refusal.to_string(), "another dashboard has opened the file");
    drop(second);
    eventually(|| first.save(table.campaign()).ok());
    assert!(SaveFile::open(&path, None).unwrap().file.is_none());
    assert_eq!(entries(&home, "game/road.ron"), 1);
}

#[test]
fn the_second_dashboard_takes_over_when_the_first_quits() {
    let home = home_with_campaign();
    let (mut first, mut second) = (open(&home, &["road.ron"]), open(&home, &["road.ron"]));
    second.expect("Read-only");
    assert!(first.send("s1q\r").finish());
    second.expect("This one can edit now");
    open(&home, &["road.ron"]).expect("Read-only");
    assert!(second.send("h1q\r").finish());
    assert_eq!(logs(&saved(&home)), [["Strength fail", "Heart fail"]]);
}

#[test]
fn merge_adds_what_the_other_copy_has_once_and_keeps_a_backup() {
    let (home, mut ours) = (Home::new(), Table::new());
    let mut theirs = copy_of(&ours, 48);
    store::create(&home.path("road.ron"), ours.press("s1").end_session().campaign()).unwrap();
    theirs.press("h1").enter("Dara joins");
    store::create(&home.path("conflict.ron"), theirs.campaign()).unwrap();

    let merge = ["merge", "conflict.ron", "--into", "road.ron"];
    let (foreseen, said) = (home.run(&[&merge[..], &["--dry-run"]].concat()), home.run(&merge));
    assert!(foreseen.contains("Added the hero Dara"), "{foreseen}");
    assert!(said.contains("  Added 2 entries in session 2.\n  Added the hero Dara.\n"), "{said}");
    assert!(home.run(&merge).contains("Nothing was changed"));
    assert_eq!(logs(&saved(&home)), [vec!["Strength fail"], vec!["Heart fail", "Dara joins"]]);
    assert_eq!(store::load(&home.path("conflict.ron")).unwrap(), *theirs.campaign());
    let backups = backups_of(&home.path("road.ron")).unwrap();
    assert!(backups.iter().any(|backup| backup.reason == BackupReason::BeforeMerge));
    assert!(is_backed_up(&home, ours.campaign()));
}

#[test]
fn merge_refuses_a_different_campaign_and_one_that_is_open() {
    let home = home_with_campaign();
    let before = saved(&home);
    store::create(&home.path("demo.ron"), &demo()).unwrap();
    assert!(failure(&home, &["merge", "demo.ron"]).contains("a different campaign"));
    let _dashboard = open(&home, &["road.ron"]);
    assert!(failure(&home, &["merge", "demo.ron"]).contains("open in a dashboard"));
    assert_eq!(saved(&home), before);
}
