//! Files, folders and locks that change during play, access rights, and limited file systems.

use std::fs;

use tallymark::store::SaveFile;

use crate::support::Home;
use crate::tui::terminal::{entries, eventually, home_with_campaign, open};

const IN_FOLDER: &str = "game/road.ron";

fn home_with_folder() -> Home {
    let home = Home::new();
    shell(&home, "mkdir game");
    home.run(&["new", IN_FOLDER, "--hero", "Arn"]);
    home
}

fn shell(home: &Home, script: &str) {
    assert!(home.command("sh", &["-c", script]).status().unwrap().success());
}

fn is_locked(home: &Home, lock: &str) -> bool {
    fs::File::open(home.path(lock)).is_ok_and(|file| file.try_lock_shared().is_err())
}

#[test]
fn a_second_dashboard_takes_over_with_the_latest_version() {
    let home = home_with_campaign();
    let mut first = open(&home, &["road.ron"]);
    let (mut second, mut watcher) = (open(&home, &["road.ron"]), open(&home, &["watch"]));
    second.expect("Read-only");
    assert!(first.send("s12q\r").finish());
    second.expect("This one can edit now");
    open(&home, &["road.ron"]).expect("Read-only");
    assert!(second.send("h2q\r").finish());
    watcher.expect("Heart success");
    assert_eq!(entries(&home, "road.ron"), 3);
    assert!(
        SaveFile::open(&home.path("road.ron"), None).unwrap().file.is_some(),
        "watch never locks"
    );
}

#[test]
fn there_is_one_writer_after_the_lock_is_deleted_or_the_folder_swapped() {
    for script in [
        "rm game/.road.ron.lock",
        "cp -R game copy && mv game old && mv copy game",
        "cp -R game copy && rm -r game && sleep 1 && mv copy game",
    ] {
        let home = home_with_folder();
        let mut first = open(&home, &[IN_FOLDER]);
        let mut watcher = open(&home, &["watch", IN_FOLDER]);
        shell(&home, script);
        eventually(|| is_locked(&home, "game/.road.ron.lock").then_some(()));
        let mut second = open(&home, &[IN_FOLDER]);
        second.expect("Read-only");
        first.send("h2");
        second.expect("Heart success");
        watcher.expect("Heart success");
        assert_eq!(entries(&home, IN_FOLDER), 1, "{script}");
    }
}

#[test]
fn a_waiting_dashboard_follows_a_swapped_folder_and_still_takes_over() {
    let home = home_with_folder();
    let mut first = open(&home, &[IN_FOLDER]);
    let mut second = open(&home, &[IN_FOLDER]);
    shell(&home, "cp -R game copy && mv game old && mv copy game");
    eventually(|| is_locked(&home, "game/.road.ron.lock").then_some(()));
    first.send("h2");
    second.expect("Heart success");
    assert!(first.send("q\r").finish());
    second.expect("This one can edit now");
}

/// Moving a folder's parent sends the folder no event.
#[test]
fn watch_follows_a_change_that_sends_no_event() {
    let home = Home::new();
    shell(&home, "mkdir -p drive/game");
    home.run(&["new", "drive/game/road.ron"]);
    let mut watcher = open(&home, &["watch"]);
    shell(&home, "cp -R drive copy");
    assert!(open(&home, &["copy/game/road.ron"]).send("h2q\r").finish());
    shell(&home, "mv drive old && mv copy drive");
    watcher.expect("Heart success");
}

#[test]
#[ignore = "slow: the file is 64 MiB"]
fn a_tick_on_a_full_file_is_refused_by_name() {
    const LIMIT: usize = 64 << 20;
    let home = home_with_campaign();
    let path = home.path("road.ron");
    assert!(open(&home, &["road.ron"]).send("/note zzz\rq\r").finish());
    let text = fs::read_to_string(&path).unwrap();
    let line = text.split_inclusive('\n').find(|line| line.contains("zzz")).unwrap();
    let note = |length| line.replace("zzz", &"z".repeat(length));
    // Long notes, and then two that share what room is left.
    let room = LIMIT - (text.len() - line.len()) - 2 * note(1).len();
    let (long, rest) = (room / note(1500).len(), room % note(1500).len());
    let notes = note(1500).repeat(long) + &note(1 + rest) + &note(1);
    fs::write(&path, text.replace(line, &notes)).unwrap();

    let mut pty = open(&home, &["road.ron"]);
    pty.send("s1").expect("limit of 64 MiB");
    assert!(pty.send("q\r").finish(), "nothing is left to retry");
    assert_eq!(fs::metadata(&path).unwrap().len(), LIMIT as u64);
}

#[cfg(target_os = "linux")]
mod linux {
    use std::os::unix::fs::PermissionsExt;
    use std::process::Command;

    use tallymark::store::{self, backups_of};

    use super::*;
    use crate::support::{BINARY, Pty};

    const ACL: &str = "system.posix_acl_access";

    /// The owner and user 4242 may read and write, and nobody else may.
    fn shared_with_one_user() -> Vec<u8> {
        let entries: [(u16, u16, i32); 5] =
            [(1, 6, -1), (2, 6, 4242), (4, 0, -1), (0x10, 6, -1), (0x20, 0, -1)];
        let entries = entries.into_iter().flat_map(|(tag, rights, id)| {
            [&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat()
        });
        2_u32.to_le_bytes().into_iter().chain(entries).collect()
    }

    /// The ACL and mode of the campaign and of its backup, after a tick.
    fn access_after_a_tick(home: &Home) -> [(Option<Vec<u8>>, u32); 2] {
        assert!(open(home, &["road.ron"]).send("s1q\r").finish());
        let path = home.path("road.ron");
        [backups_of(&path).unwrap().remove(0).path, path].map(|path| {
            let mode = fs::metadata(&path).unwrap().permissions().mode() & 0o777;
            (xattr::get(&path, ACL).unwrap(), mode)
        })
    }

    #[test]
    fn a_save_and_a_backup_keep_the_acl() {
        let home = home_with_campaign();
        xattr::set(home.path("road.ron"), ACL, &shared_with_one_user()).unwrap();
        let kept = (Some(shared_with_one_user()), 0o660);
        assert_eq!(access_after_a_tick(&home), [kept.clone(), kept]);
    }

    #[test]
    fn a_folders_default_acl_lets_nobody_new_in() {
        let home = home_with_campaign();
        fs::set_permissions(home.path("road.ron"), fs::Permissions::from_mode(0o640)).unwrap();
        fs::create_dir(home.path("road.ron.backups")).unwrap();
        for folder in ["", "road.ron.backups"] {
            xattr::set(home.path(folder), "system.posix_acl_default", &shared_with_one_user())
                .unwrap();
        }
        assert_eq!(access_after_a_tick(&home), [(None, 0o640), (None, 0o640)]);
    }

    /// The binary, with these system calls failing.
    fn with_faults(home: &Home, faults: &[&str], args: &[&str]) -> Command {
        let mut strace = home.command("strace", &["-f", "-o", "/dev/null"]);
        strace.args(faults.iter().map(|fault| format!("--inject={fault}"))).arg(BINARY).args(args);
        strace
    }

    #[test]
    #[ignore = "needs strace"]
    fn saving_needs_no_sync_exclusive_rename_hard_links_or_acls() {
        for error in ["EOPNOTSUPP", "EINVAL"] {
            let home = Home::new();
            let unsupported = format!("fsync,renameat2,getxattr,fgetxattr:error={error}");
            let faults = [&unsupported, "linkat:error=EPERM"];
            let new = |hero| with_faults(&home, &faults, &["new", "road.ron", "--hero", hero]);
            assert!(new("Arn").output().unwrap().status.success());
            assert!(!new("Bera").output().unwrap().status.success());
            let mut pty = Pty::spawn(&with_faults(&home, &faults, &["road.ron"]));
            pty.expect("Arn");
            assert!(pty.send("s1q\r").finish());
            assert_eq!(entries(&home, "road.ron"), 1);
            store::load(&backups_of(&home.path("road.ron")).unwrap()[0].path).unwrap();
        }
    }

    #[test]
    #[ignore = "needs strace"]
    fn a_sync_that_really_fails_is_a_failed_save() {
        let home = home_with_campaign();
        let mut pty = Pty::spawn(&with_faults(&home, &["fsync:error=EIO"], &["road.ron"]));
        pty.expect("Strength");
        pty.send("s1").expect("NOT SAVED");
        assert!(pty.send("q\rx\r").finish());
        assert_eq!(entries(&home, "road.ron"), 0);
    }

    #[test]
    #[ignore = "needs strace"]
    fn following_carries_on_at_the_inotify_limit() {
        for (fault, args) in [
            ("inotify_init1:error=EMFILE", "watch"),
            ("inotify_add_watch:error=ENOSPC", "road.ron"),
        ] {
            let home = home_with_campaign();
            let mut first = open(&home, &["road.ron"]);
            let mut follower = Pty::spawn(&with_faults(&home, &[fault], &[args]));
            follower.expect("Strength");
            first.send("h2");
            follower.expect("Heart success");
            assert!(follower.send("q\r").finish());
        }
    }
}
