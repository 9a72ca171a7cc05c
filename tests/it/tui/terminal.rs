//! The real binary in a pseudo-terminal.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::thread::sleep;
use std::time::Duration;

use portable_pty::PtySize;
use tallymark::store;

use crate::support::{BINARY, Home, Pty};

/// Waits for something that no screen shows.
#[track_caller]
pub fn eventually<T>(mut outcome: impl FnMut() -> Option<T>) -> T {
    (0..4000)
        .find_map(|_| {
            outcome().or_else(|| {
                sleep(Duration::from_millis(5));
                None
            })
        })
        .unwrap()
}

pub fn home_with_campaign() -> Home {
    let home = Home::new();
    home.run(&["new", "road.ron", "--hero", "Arn", "--hero", "Bera"]);
    home
}

pub fn open(home: &Home, args: &[&str]) -> Pty {
    let mut pty = home.open(args);
    pty.expect("Strength");
    pty
}

pub fn entries(home: &Home, file: &str) -> usize {
    store::load(&home.path(file)).unwrap().open().entries.len()
}

#[track_caller]
pub fn assert_restored(pty: &Pty) {
    let screen = pty.parser.screen();
    assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
    assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    assert!(format!("{:?}", pty.master.get_termios().unwrap().local_flags).contains("ICANON"));
}

#[test]
fn an_evening_from_the_welcome_form_to_the_next_start() {
    let home = Home::new();
    let mut pty = home.open(&[]);
    pty.expect("Welcome to tallymark");
    // All at once: keys typed ahead of the dashboard are not dropped.
    pty.send("The Long Road\r\x1b[D\r\rArn\rBera\r\rs123h12c11+2/bera travel great\r\t1456c2\ra\r")
        .expect("the adventure have ended");
    assert!(pty.send("m\rq\r").finish());
    assert_restored(&pty);
    assert!(
        String::from_utf8_lossy(&pty.raw).contains("\x1b]52;c;IyMgVGhlIExvbmcgUm9h"),
        "the recap, copied"
    );

    let mut pty = open(&home, &[]);
    pty.expect("The Long Road · session 2");
    pty.send("l\r").expect("2 SP, 3 AP, 9 XP");
    assert!(home.run(&["status"]).ends_with("Arn   2 SP, 3 AP, 9 XP\nBera  0 SP, 0 AP, 3 XP\n"));
    assert!(pty.send("\x03").finish());
    assert!(home.path("data/tallymark/campaigns/the-long-road.ron").exists());
}

#[test]
fn esc_skips_the_welcome_but_does_not_make_a_file_that_was_only_named() {
    let home = Home::new();
    let mut pty = home.open(&["typo.ron"]);
    pty.expect("typo.ron does not exist");
    assert!(pty.send("\x1b").finish() && !home.path("typo.ron").exists());

    let mut pty = home.open(&[]);
    pty.expect("Welcome");
    pty.send("\x1b").expect("My campaign · session 1");
    pty.expect("Cards");
}

#[test]
fn the_demo_leaves_nothing_behind() {
    let home = Home::new();
    assert!(open(&home, &["demo"]).send("s1q\r").finish());
    assert_eq!(fs::read_dir(home.path("")).unwrap().count(), 0);
}

#[test]
fn a_burst_a_paste_and_a_resize_lose_nothing() {
    let home = home_with_campaign();
    let mut pty = open(&home, &["road.ron"]);
    pty.send("\x1b[200~s1 r\ry\x1b[201~").expect("s1 r y");
    pty.send("\x15");
    pty.send(&format!("c{}", "1".repeat(3000))).expect("3000 marks");
    pty.send("/note ford").expect("ford");
    pty.parser.screen_mut().set_size(12.try_into().unwrap(), 50.try_into().unwrap());
    pty.master.resize(PtySize { rows: 12, cols: 50, ..PtySize::default() }).unwrap();
    pty.expect("note ford");
    assert!(pty.send("\rq\r").finish());
    assert_eq!(entries(&home, "road.ron"), 3001);
}

#[test]
fn a_second_dashboard_and_a_watcher_follow_the_first() {
    let home = home_with_campaign();
    let mut first = open(&home, &["road.ron"]);
    let (mut second, mut watcher) = (open(&home, &["road.ron"]), open(&home, &["watch"]));
    second.expect("Read-only");
    second.send("w1").expect("this dashboard is read-only");
    first.send("h2");
    second.expect("Heart success");
    watcher.expect("Heart success");
    first.send("r\r\ry\r");
    watcher.expect("Award");
    assert!([first, second, watcher].iter_mut().all(|pty| pty.send("\x03").finish()));
    assert_eq!(store::load(&home.path("road.ron")).unwrap().sessions()[0].entries.len(), 1);
}

#[test]
fn a_failed_save_is_shown_retried_and_asked_about() {
    let home = home_with_campaign();
    let set_mode =
        |mode| fs::set_permissions(home.path("road.ron"), Permissions::from_mode(mode)).unwrap();
    set_mode(0o444);
    let mut pty = open(&home, &["road.ron"]);
    pty.send("s1").expect("NOT SAVED: the file is read-only");
    set_mode(0o644);
    pty.expect("saved again");
    assert_eq!(entries(&home, "road.ron"), 1);

    set_mode(0o444);
    pty.send("2q\r").expect("Not everything is saved");
    pty.send("y\rroad.ron\r").expect("it already exists");
    assert!(pty.send("\x15~/elsewhere.ron\r").finish());
    assert_eq!([entries(&home, "road.ron"), entries(&home, "elsewhere.ron")], [1, 2]);
    assert!(home.run(&["list"]).lines().nth(1).unwrap().ends_with("elsewhere.ron"));
}

/// A size quota cuts a write short, as a full disk does.
#[test]
fn a_write_that_is_cut_short_leaves_the_old_file_whole() {
    let home = home_with_campaign();
    let before = fs::read(home.path("road.ron")).unwrap();
    let mut pty =
        Pty::spawn(&home.command("sh", &["-c", "ulimit -f 1; exec \"$0\" road.ron", BINARY]));
    pty.expect("Strength");
    pty.send(&format!("/note {}\r", "x".repeat(1500))).expect("NOT SAVED: File too large");
    pty.send("s1").expect("Strength fail ticked");
    assert!(pty.send("q\rx\r").finish());
    assert_eq!(fs::read(home.path("road.ron")).unwrap(), before);
}

#[test]
fn watch_follows_the_gm_through_the_review_the_award_and_the_spending() {
    let home = home_with_campaign();
    let (mut gm, mut players) = (open(&home, &["road.ron"]), open(&home, &["watch"]));
    gm.send("s123/note an ambush\r");
    for (keys, screen) in [
        ("r\r", "[Review]"),
        ("\ry\r", "[Award]"),
        ("l\r", "[Ledger]"),
        ("p\r", "[Play]"),
        ("r\r", "[Review]"),
    ] {
        gm.send("\x1b[H").send(keys);
        players.expect(screen);
    }
    assert!(gm.send("q\r").finish());
    players.expect("[Play]");
    assert!(!String::from_utf8_lossy(&players.raw).contains("ambush"));
}

/// Types at the pace of a GM, for whom ⏸ is a real pause.
fn play(pty: &mut Pty, keys: &str) {
    for burst in keys.split_inclusive('⏸') {
        pty.send(&burst.replace('⏸', "").replace('↵', "\r").replace('⌫', "\x7f"));
        if burst.ends_with('⏸') {
            sleep(Duration::from_millis(3300));
        }
    }
}

#[test]
fn an_evening_of_the_one_ring_with_the_screen_unread() {
    let home = Home::new();
    home.run(&[
        "new", "road.ron", "--game", "one-ring", "--hero", "Su", "--hero", "Quill", "--hero",
        "Urwen",
    ]);
    let mut pty = open(&home, &["road.ron"]);
    // Strength, Wits and Supported are complete; deeds 3, 4, 5 and 6 are done; Quill is absent.
    play(
        &mut pty,
        "s1hut⌫nting great↵sounds good↵note Ferny saw them⏸s2 4w1 4ur⏸wen lore 3↵stelth 2↵w 2h4",
    );
    play(&mut pty, "c2d3deed 5 treaty⏸note Hal dies↵\t46\ry↵su +2 sp Yule");
    pty.expect("Su +2 SP: Yule");
    assert!(pty.send("\x03").finish() && pty.raw.contains(&0x07));
    assert!(
        home.run(&["status"])
            .ends_with("Su     5 SP, 3 AP\nQuill  0 SP, 0 AP\nUrwen  3 SP, 3 AP\n")
    );
    assert!(!home.run(&["recap"]).contains("Hal"));
}

#[test]
fn an_evening_of_how_with_the_screen_unread() {
    let home = Home::new();
    home.run(&[
        "new", "road.ron", "--game", "how", "--hero", "Su", "--hero", "Ox", "--hero", "Quill",
    ]);
    let mut pty = home.open(&["road.ron"]);
    pty.expect("Quill");
    // Su makes 4 marks, Ox 3 and Quill 1, and all three get 10 XP.
    play(
        &mut pty,
        "11+quest hook↵su⏸ pass↵ox pss⌫⌫ass⏸2 2quill fail↵all +10 rescued the miller⏸3end↵a↵q↵",
    );
    assert!(pty.finish());
    assert!(home.run(&["status"]).ends_with("Su     22 XP\nOx     19 XP\nQuill  13 XP\n"));
}
