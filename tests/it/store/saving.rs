//! Writing the save file: backups, failures and other writers.

use std::fs;
use std::path::PathBuf;

use tallymark::store::{self, BackupReason, SaveEvent, SaveFile, backups_of};

use crate::merge::cases::copy_of;
use crate::store::files::FORMAT_1;
use crate::support::Home;
use crate::support::table::Table;

struct Game {
    home: Home,
    path: PathBuf,
    file: SaveFile,
    table: Table,
}

impl Game {
    /// The file starts with a comment, as if it had been edited.
    fn new() -> Self {
        let (home, table) = (Home::new(), Table::new());
        let path = home.path("road.ron");
        fs::write(
            &path,
            [b"// ours\n".to_vec(), store::encode(table.campaign()).unwrap()].concat(),
        )
        .unwrap();
        Self { file: SaveFile::open(&path, None).unwrap().file.unwrap(), home, path, table }
    }

    fn play(&mut self, keys: &str) -> std::io::Result<()> {
        self.file.save(self.table.press(keys).campaign())
    }

    fn text(&self) -> String {
        fs::read_to_string(&self.path).unwrap()
    }

    fn backed_up(&self, reason: BackupReason) -> Vec<String> {
        let backups = backups_of(&self.path).unwrap().into_iter();
        let backups = backups.filter(|backup| backup.reason == reason);
        backups.map(|backup| fs::read_to_string(backup.path).unwrap()).collect()
    }

    fn is_saved(&self) -> bool {
        store::load(&self.path).unwrap() == *self.table.campaign()
    }
}

#[test]
fn backups_are_made_before_the_first_change_and_at_each_ending() {
    let mut game = Game::new();
    let original = game.text();
    assert!(original.starts_with("// ours") && backups_of(&game.path).unwrap().is_empty());
    for keys in ["s1", "s2", "r↵ <enter> y↵", "p↵ h1"] {
        game.play(keys).unwrap();
    }
    let backups = backups_of(&game.path).unwrap();
    assert_eq!(
        backups.iter().map(|backup| backup.reason).collect::<Vec<_>>(),
        [BackupReason::SessionEnd, BackupReason::BeforePlay]
    );
    assert_eq!(store::load(&backups[0].path).unwrap().sessions().len(), 2);
    assert_eq!(fs::read_to_string(&backups[1].path).unwrap(), original);
}

#[test]
fn restore_lists_puts_back_and_destroys_nothing() {
    let mut game = Game::new();
    game.play("s123 r↵ <enter> y↵").unwrap();
    assert!(
        crate::cli::commands::failure(&game.home, &["restore", "road.ron", "1"])
            .contains("open in a dashboard")
    );
    let Game { home, path, file, table, .. } = game;
    drop(file);
    fs::write(&path, "(damaged").unwrap();

    let list = home.run(&["restore", "road.ron"]);
    let row =
        |number: &str| list.lines().find(|line| line.trim_start().starts_with(number)).unwrap();
    assert!(
        row("1 ").contains("session end") && row("1 ").contains("the end of session 1"),
        "{list}"
    );
    assert!(row("2 ").contains("before play") && row("2 ").contains("session 1 open"), "{list}");
    home.run(&["restore", "road.ron", "1"]);
    assert_eq!(store::load(&path).unwrap(), *table.campaign());
    assert_eq!(fs::read_to_string(&backups_of(&path).unwrap()[0].path).unwrap(), "(damaged");

    fs::remove_file(&path).unwrap();
    home.run(&["restore", "road.ron", "3"]);
    assert_eq!(store::load(&path).unwrap().sessions().len(), 1);
}

#[test]
fn a_backup_that_fails_does_not_stop_the_save() {
    let mut game = Game::new();
    fs::write(game.home.path("road.ron.backups"), "in the way").unwrap();
    game.play("s1").unwrap();
    assert!(game.is_saved() && matches!(game.file.events[..], [SaveEvent::NoBackup(_)]));
}

#[test]
fn an_unreadable_version_is_backed_up_and_does_not_stop_the_save() {
    let mut game = Game::new();
    game.play("s1").unwrap();
    // The same length, as a sync tool might leave it.
    let theirs = game.text().replace("Fail", "Fall");
    fs::write(&game.path, &theirs).unwrap();
    game.play("s2").unwrap();
    assert_eq!(game.file.events, [SaveEvent::Unreadable]);
    assert_eq!(game.backed_up(BackupReason::OtherCopy), [theirs]);
    assert!(game.is_saved());
}

#[test]
fn our_version_survives_another_writer_even_without_a_further_tick() {
    let mut game = Game::new();
    game.play("s1").unwrap();
    let ours = game.text();
    fs::write(&game.path, "theirs").unwrap();
    for _ in 0..2 {
        game.file.check(game.table.campaign()).unwrap();
    }
    assert_eq!(game.file.events, [SaveEvent::Unreadable]);
    assert_eq!(game.backed_up(BackupReason::BeforeMerge), [ours]);
    assert_eq!(game.text(), "theirs");
}

#[test]
fn a_version_that_arrived_is_not_saved_over_until_it_has_been_taken() {
    let mut game = Game::new();
    game.play("s1").unwrap();
    let mut theirs = copy_of(&game.table, 1);
    store::create(&game.home.path("theirs"), theirs.press("h1").campaign()).unwrap();
    fs::rename(game.home.path("theirs"), &game.path).unwrap();
    let text = game.text();
    assert!(game.play("s2").is_err() && game.text() == text);
    for arrival in std::mem::take(&mut game.file.arrivals) {
        game.table.app.receive(&arrival, game.table.now);
    }
    game.play("<esc> s3").unwrap();
    assert_eq!(store::load(&game.path).unwrap().open().entries.len(), 4);
}

#[test]
fn a_file_in_format_1_is_kept_for_good_before_it_is_rewritten() {
    let Game { home, .. } = Game::new();
    let path = home.path("old.ron");
    // An earlier backup, since the day's first is kept anyway.
    fs::create_dir(home.path("old.ron.backups")).unwrap();
    let today = tallymark::campaign::Moment::now().local().strftime("%Y-%m-%d");
    fs::write(home.path(&format!("old.ron.backups/0001_{today}-0000_before-play.ron")), "")
        .unwrap();
    fs::write(&path, FORMAT_1).unwrap();
    for command in ["status", "recap", "sheet", "export", "restore"] {
        home.run(&[command, "old.ron"]);
    }
    home.run(&["merge", "old.ron", "--into", "old.ron"]);

    let opened = SaveFile::open(&path, None).unwrap();
    let (file, table) = (opened.file.unwrap(), Table::open(opened.campaign));
    let mut game = Game { home, path, file, table };
    assert_eq!(game.text(), FORMAT_1);
    assert_eq!(game.backed_up(BackupReason::BeforeUpgrade), [""; 0]);
    for _ in 0..12 {
        game.table.say("note ford").end_session();
        game.play("").unwrap();
    }
    assert!(game.text().contains("format: 3") && backups_of(&game.path).unwrap().len() == 12);
    assert_eq!(game.backed_up(BackupReason::BeforeUpgrade), [FORMAT_1]);
}

#[test]
fn a_read_only_file_is_respected() {
    let mut game = Game::new();
    let (before, writable) = (game.text(), fs::metadata(&game.path).unwrap().permissions());
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&game.path, read_only).unwrap();
    assert_eq!(game.play("s1").unwrap_err().to_string(), "the file is read-only");
    assert_eq!(game.text(), before);
    fs::set_permissions(&game.path, writable).unwrap();
    game.play("").unwrap();
    assert!(game.is_saved());
}

#[test]
#[cfg(unix)]
fn symlinks_and_permissions_are_kept_and_the_lock_outlives_a_save() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let Game { home, path, file, table } = Game::new();
    drop(file);
    let link = home.path("link.ron");
    symlink(&path, &link).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    let mut game = Game {
        file: crate::tui::terminal::eventually(|| SaveFile::open(&link, None).unwrap().file),
        home,
        path,
        table,
    };
    game.play("s1").unwrap();
    assert!(link.is_symlink() && game.is_saved());
    for path in [&game.path, &backups_of(&link).unwrap()[0].path] {
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o777, 0o640);
    }
    assert!(SaveFile::open(&game.path, None).unwrap().file.is_none());
}
