//! The `restore` command.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::choice::{chosen, file_or_number};
use crate::store::{self, AppDirs, Backup, display_path};
use crate::text::counted;

const TIME: &str = "%Y-%m-%d %H:%M";

pub fn run(file: Option<PathBuf>, number: Option<usize>) -> Result<String> {
    let (file, number) = file_or_number(file, number);
    let path = chosen(file)?;
    let (backups, name) = (store::backups_of(&path)?, display_path(&path));
    ensure!(path.exists() || !backups.is_empty(), "{name} does not exist, and has no backups");
    let Some(number) = number else { return Ok(list(&path, &backups)) };

    let backup = number.checked_sub(1).and_then(|index| backups.get(index));
    let backup =
        backup.context(format!("there is no backup {number}; {name} has {}", backups.len()))?;
    if store::load(&backup.path).is_err() {
        let advice = match backups.iter().position(|other| store::load(&other.path).is_ok()) {
            Some(index) => format!("the newest that can is {}", index + 1),
            None => "none of the others can either".into(),
        };
        bail!("backup {number} cannot be read; {advice}\nNothing was changed.");
    }
    let kept = store::restore(&path, backup, &AppDirs::of_user()?.own_copy(&path))?;
    let kept = kept.map(|kept| {
        format!("The version that it replaced is now backup 1, in {}", display_path(&kept))
    });
    let (made, held) = (backup.made.strftime(TIME), contents(&backup.path));
    Ok(format!("Restored the backup of {made}: {held}.\n{}", kept.unwrap_or_default()))
}

fn list(path: &Path, backups: &[Backup]) -> String {
    let name = display_path(path);
    if backups.is_empty() {
        return format!("{name} has no backups yet. One is made before the first change.");
    }
    let mut text = format!("Backups of {name}, newest first:\n\n{:<39}{}\n", "now", contents(path));
    for (number, Backup { path, made, reason, .. }) in (1..).zip(backups) {
        let (made, reason) = (made.strftime(TIME), reason.to_string().replace('-', " "));
        text += &format!("{number:>3}  {made}  {reason:<16}{}\n", contents(path));
    }
    text + &format!("\nTo put one back: tallymark restore \"{name}\" N")
}

fn contents(path: &Path) -> String {
    store::load(path).map_or("cannot be read".into(), |campaign| {
        let entries = counted(campaign.open().entries.len(), "entry");
        let heroes = counted(campaign.heroes.len(), "hero");
        match campaign.last_ended().filter(|_| campaign.open().entries.is_empty()) {
            Some(last) => format!("the end of session {}, {heroes}", campaign.number(last)),
            None => format!("session {} open with {entries}, {heroes}", campaign.open_number()),
        }
    })
}
