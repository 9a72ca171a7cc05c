//! Signals, a closed terminal and `kill -9`.

use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::thread::sleep;
use std::time::Duration;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use tallymark::store;

use crate::support::table::{Table, demo};
use crate::support::{BINARY, Home, Pty};
use crate::tui::terminal::{assert_restored, entries, eventually, home_with_campaign, open};

pub fn signal(pty: &Pty, signal: Signal) {
    kill_process(Pid::from_raw(pty.child.process_id().unwrap() as i32).unwrap(), signal).unwrap();
}

#[test]
fn a_signal_finishes_the_save_and_restores_the_terminal() {
    let home = home_with_campaign();
    for (count, how) in (1..).zip([Signal::TERM, Signal::HUP, Signal::INT]) {
        let mut pty = open(&home, &["road.ron"]);
        pty.send("s1").expect("ticked");
        signal(&pty, how);
        assert!(pty.finish());
        assert_restored(&pty);
        assert_eq!(entries(&home, "road.ron"), count);
    }
}

#[test]
fn a_signal_while_saving_fails_rescues_the_campaign() {
    let home = home_with_campaign();
    fs::set_permissions(home.path("road.ron"), Permissions::from_mode(0o444)).unwrap();
    let mut pty = open(&home, &["road.ron"]);
    pty.send("s1").expect("NOT SAVED");
    signal(&pty, Signal::TERM);
    assert!(pty.finish());
    assert_eq!(entries(&home, "data/tallymark/campaigns/road-rescued.ron"), 1);
}

/// The terminal is not the controlling one, so no SIGHUP comes: the worst case.
#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux reports a hang-up without a signal")]
fn a_closed_terminal_ends_the_process() {
    let home = home_with_campaign();
    let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    rustix::io::fcntl_setfd(&master, rustix::io::FdFlags::CLOEXEC).unwrap();
    grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
    let name = ptsname(&master, Vec::new()).unwrap();
    let flags = rustix::fs::OFlags::RDWR | rustix::fs::OFlags::NOCTTY | rustix::fs::OFlags::CLOEXEC;
    let slave = || rustix::fs::open(&name, flags, rustix::fs::Mode::empty()).unwrap();
    let mut child = home
        .command(BINARY, &["road.ron"])
        .stdin(slave())
        .stdout(slave())
        .stderr(slave())
        .spawn()
        .unwrap();

    let mut master = fs::File::from(master);
    master.write_all(b"s1\n").unwrap();
    eventually(|| {
        // Reading keeps the terminal from filling up.
        rustix::io::ioctl_fionbio(&master, true).unwrap();
        let _ = std::io::copy(&mut master, &mut std::io::sink());
        (entries(&home, "road.ron") == 1).then_some(())
    });
    drop(master);
    assert!(eventually(|| child.try_wait().unwrap()).success());
    child.wait().unwrap();
}

/// Kills the dashboard at random moments of a stream of ticks. Every time, the file must hold all
/// that it held before and then a run of the new ticks, and no lock or leftover may be in the way.
fn survive(kills: usize) {
    let home = Home::new();
    let path = home.path("road.ron");
    store::create(&path, &demo()).unwrap();
    let mut random = TestRunner::deterministic();
    for kill in 0..kills {
        let before = store::load(&path).unwrap();
        let held = before.open().entries.len();
        let mut pty = open(&home, &["road.ron"]);
        // Every other run first waits for some ticks to reach the disk. Those must survive.
        let saved = if kill % 2 == 0 { 1 + kill % 3 } else { 0 };
        pty.send(&"1".repeat(saved));
        eventually(|| (entries(&home, "road.ron") == held + saved).then_some(()));
        let pauses =
            prop::collection::vec(0..9000_u64, 1..8).new_tree(&mut random).unwrap().current();
        for &pause in &pauses {
            pty.send("1");
            sleep(Duration::from_micros(pause));
        }
        signal(&pty, Signal::KILL);
        assert!(!pty.finish());
        assert!(!String::from_utf8_lossy(&pty.raw).contains("Read-only"));

        let after = store::load(&path).unwrap();
        assert_eq!(
            after.sessions()[..before.open_index()],
            before.sessions()[..before.open_index()]
        );
        assert_eq!(after.open().entries[..held], before.open().entries);
        assert!((held + saved..=held + saved + pauses.len()).contains(&after.open().entries.len()));
    }
    let count = entries(&home, "road.ron");
    let mut pty = open(&home, &["road.ron"]);
    pty.send("1");
    eventually(|| (entries(&home, "road.ron") == count + 1).then_some(()));
    signal(&pty, Signal::KILL);
    let mut names = fs::read_dir(home.path("")).unwrap().map(|file| file.unwrap().file_name());
    assert!(!names.any(|name| name.to_string_lossy().ends_with("-tmp")));
}

#[test]
fn ten_kills() {
    survive(10);
}

#[test]
#[ignore = "slow; run with `cargo test --release --test it -- --ignored kills`"]
fn five_hundred_kills() {
    survive(500);
}

/// A release build ends as soon as its panic hooks return.
#[test]
fn the_save_that_is_under_way_is_on_disk_before_a_panic_goes_on() {
    let home = home_with_campaign();
    let opened = store::SaveFile::open(&home.path("road.ron"), None).unwrap();
    let played = Table::open(opened.campaign.clone()).press("s1").campaign().clone();
    let autosaver = store::Autosaver::start(opened.file.unwrap(), opened.campaign, drop);
    autosaver.finish_on_panic();
    autosaver.save(played);
    assert!(std::thread::spawn(|| panic!("on purpose")).join().is_err());
    assert_eq!(entries(&home, "road.ron"), 1);
}
