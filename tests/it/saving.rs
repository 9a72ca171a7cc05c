//! Writing the save file: backups, failures and other writers.

use std::fs;
use std::path::PathBuf;

use tallymark::store::{self, BackupReason, SaveEvent, SaveFile, backups_of};

use crate::support::Home;
use crate::table::Table;

struct Game {
    home: Home,
    path: PathBuf,
    file: SaveFile,
    table: Table,
    reports: Vec<SaveEvent>,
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
        Self {
            file: SaveFile::open(&path).unwrap().file.unwrap(),
            home,
            path,
            table,
            reports: Vec::new(),
        }
    }

    fn play(&mut self, keys: &str) -> std::io::Result<()> {
        self.file.save(self.table.press(keys).campaign(), &mut |report| self.reports.push(report))
    }

    fn text(&self) -> String {
        fs::read_to_string(&self.path).unwrap()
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
    for keys in ["s1", "s2", "r <enter> y", "p h1"] {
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
    game.play("s123 r <enter> y").unwrap();
    assert!(
        crate::commands::failure(&game.home, &["restore", "road.ron", "1"])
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
    assert!(game.is_saved() && matches!(game.reports[..], [SaveEvent::NoBackup(_)]));
}

#[test]
fn another_writers_version_is_set_aside() {
    let mut game = Game::new();
    game.play("s1").unwrap();
    // The same length, as a sync tool might leave it.
    let theirs = game.text().replace("Fail", "Fall");
    fs::write(&game.path, &theirs).unwrap();
    game.play("s2").unwrap();
    let [SaveEvent::SetAside(copy)] = &game.reports[..] else { panic!("{:?}", game.reports) };
    assert_eq!(fs::read_to_string(copy).unwrap(), theirs);
    assert!(game.is_saved());
}

#[test]
fn our_version_survives_another_writer_even_without_a_further_tick() {
    let mut game = Game::new();
    game.play("s1").unwrap();
    fs::write(&game.path, "theirs").unwrap();
    for _ in 0..2 {
        game.file.check(&mut |report| game.reports.push(report)).unwrap();
    }
    let [SaveEvent::ChangedOutside(copy)] = &game.reports[..] else { panic!("{:?}", game.reports) };
    assert_eq!(store::load(copy).unwrap(), *game.table.campaign());
    assert_eq!(game.text(), "theirs");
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

    let Game { home, path, file, table, reports } = Game::new();
    drop(file);
    let link = home.path("link.ron");
    symlink(&path, &link).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    let mut game = Game {
        file: crate::terminal::eventually(|| SaveFile::open(&link).unwrap().file),
        home,
        path,
        table,
        reports,
    };
    game.play("s1").unwrap();
    assert!(link.is_symlink() && game.is_saved());
    for path in [&game.path, &backups_of(&link).unwrap()[0].path] {
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o777, 0o640);
    }
    assert!(SaveFile::open(&game.path).unwrap().file.is_none());
}
