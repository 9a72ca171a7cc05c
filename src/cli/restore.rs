//! The `restore` command.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};

use super::choice::{chosen, file_or_number, own_copy};
use crate::store::{self, Backup, display_path};
use crate::text::counted;

pub fn run(file: Option<PathBuf>, number: Option<usize>, out: &mut impl Write) -> Result<()> {
    let (file, number) = file_or_number(file, number);
    let path = chosen(file)?;
    let backups = store::backups_of(&path)?;
    ensure!(
        path.exists() || !backups.is_empty(),
        "{} does not exist, and has no backups",
        display_path(&path)
    );
    let Some(number) = number else { return list(&path, &backups, out) };

    let backup = number.checked_sub(1).and_then(|index| backups.get(index));
    let backup = backup.ok_or_else(|| {
        anyhow!("there is no backup {number}; {} has {}", display_path(&path), backups.len())
    })?;
    if store::load(&backup.path).is_err() {
        let readable = backups.iter().position(|other| store::load(&other.path).is_ok());
        let advice = readable.map_or("none of the others can either".into(), |index| {
            format!("the newest that can is {}", index + 1)
        });
        bail!("backup {number} cannot be read; {advice}\nNothing was changed.");
    }
    let kept = store::restore(&path, backup, own_copy(&path).as_deref())?;
    writeln!(
        out,
        "Restored the backup of {}: {}.",
        backup.made.strftime("%Y-%m-%d %H:%M"),
        contents(&backup.path)
    )?;
    if let Some(kept) = kept {
        writeln!(out, "The version that it replaced is now backup 1, in {}", display_path(&kept))?;
    }
    Ok(())
}

fn list(path: &Path, backups: &[Backup], out: &mut impl Write) -> Result<()> {
    if backups.is_empty() {
        return Ok(writeln!(
            out,
            "{} has no backups yet. One is made before the first change.",
            display_path(path)
        )?);
    }
    writeln!(out, "Backups of {}, newest first:\n", display_path(path))?;
    writeln!(out, "now  {:<34}{}", "", contents(path))?;
    for (number, backup) in (1..).zip(backups) {
        let (made, reason) =
            (backup.made.strftime("%Y-%m-%d %H:%M"), backup.reason.to_string().replace('-', " "));
        writeln!(out, "{number:>3}  {made}  {reason:<16}{}", contents(&backup.path))?;
    }
    Ok(writeln!(out, "\nTo put one back: tallymark restore \"{}\" N", display_path(path))?)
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
