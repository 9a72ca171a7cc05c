//! Making and pruning backups.

use std::path::{Path, PathBuf};
use std::{fs, io};

use itertools::Itertools;
use jiff::civil::DateTime;
use strum::{Display, EnumString};

use crate::campaign::{Campaign, Moment};
use crate::merge;
use crate::store::access::Access;
use crate::store::disk;
use crate::store::{StoreError, load};

const NEWEST_KEPT: usize = 10;
const DAYS_KEPT: usize = 8;
const MONTHS_KEPT: usize = 12;
const TIME_IN_NAME: &str = "%Y-%m-%d-%H%M";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum BackupReason {
    /// Before a run's first change.
    BeforePlay,
    SessionEnd,
    /// On quitting, after a change.
    AfterPlay,
    BeforeRestore,
    /// The file as it was in an older format.
    BeforeUpgrade,
    /// A conflict copy, or what another program wrote during play.
    OtherCopy,
    /// The version that another copy replaced, or was combined with.
    BeforeMerge,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Backup {
    pub path: PathBuf,
    pub made: DateTime,
    pub reason: BackupReason,
    /// Orders backups even when the clock has been changed.
    serial: u32,
}

impl Backup {
    fn named(path: PathBuf) -> Option<Self> {
        let name = path.file_name()?.to_str()?.strip_suffix(".ron")?;
        let (serial, made, reason) = name.split('_').next_tuple()?;
        let made = DateTime::strptime(TIME_IN_NAME, made).ok()?;
        Some(Self { serial: serial.parse().ok()?, made, reason: reason.parse().ok()?, path })
    }
}

pub(super) fn folder(campaign: &Path) -> PathBuf {
    disk::sibling(campaign, "", ".backups")
}

fn list(campaign: &Path) -> Vec<Backup> {
    let files = fs::read_dir(folder(campaign)).into_iter().flatten().flatten();
    let backups = files.filter_map(|file| Backup::named(file.path()));
    backups.sorted_by_key(|backup| std::cmp::Reverse((backup.serial, backup.made))).collect()
}

/// A campaign's backups, newest first.
pub fn backups_of(campaign: &Path) -> Result<Vec<Backup>, StoreError> {
    Ok(list(&disk::resolve(campaign)?))
}

pub(super) fn keep(campaign: &Path, bytes: &[u8], reason: BackupReason) -> io::Result<PathBuf> {
    fs::create_dir_all(folder(campaign))?;
    let serial = list(campaign).first().map_or(1, |newest| newest.serial.saturating_add(1));
    let made = Moment::now().local().strftime(TIME_IN_NAME);
    // Another laptop may give the same number to a backup in the same synced folder.
    let path = folder(campaign)
        .join(format!("{serial:04}_{made}_{reason}_{:08x}.ron", crc32fast::hash(bytes)));
    disk::create(&path, bytes, Access::of(campaign).ok().as_ref())?;
    Ok(path)
}

/// Like [`keep`], unless the newest backup for that reason is the same.
pub(super) fn keep_once(campaign: &Path, bytes: &[u8], reason: BackupReason) -> io::Result<()> {
    let newest = list(campaign).into_iter().find(|backup| backup.reason == reason);
    if newest.is_some_and(|backup| disk::read_bytes(&backup.path).is_ok_and(|kept| kept == bytes)) {
        return Ok(());
    }
    keep(campaign, bytes, reason).map(drop)
}

/// `current` is what the file at `path` holds.
pub(super) fn prune(path: &Path, current: &Campaign) {
    for backup in expired(&list(path)) {
        let is_needed = match backup.reason {
            BackupReason::BeforeUpgrade => true,
            // What could not be taken in is nowhere else.
            BackupReason::OtherCopy | BackupReason::BeforeMerge => {
                !load(&backup.path).is_ok_and(|held| merge::merge(current, &held).is_ok())
            }
            _ => false,
        };
        if !is_needed {
            let _ = fs::remove_file(&backup.path);
        }
    }
}

/// Days and months are counted among those that have backups, so neither a long break nor a busy
/// evening can push the older ones out.
fn expired(newest_first: &[Backup]) -> Vec<&Backup> {
    let days = newest_first.chunk_by(|a, b| a.made.date() == b.made.date()).take(DAYS_KEPT);
    let months = newest_first
        .chunk_by(|a, b| a.made.date().first_of_month() == b.made.date().first_of_month());
    let mut kept = newest_first.iter().take(NEWEST_KEPT).collect_vec();
    kept.extend(days.flat_map(|day| [day.first(), day.last()]).flatten());
    kept.extend(months.take(MONTHS_KEPT).filter_map(<[Backup]>::last));
    newest_first.iter().filter(|backup| !kept.contains(backup)).collect()
}

#[cfg(test)]
mod tests {
    use jiff::ToSpan;

    use super::*;

    #[test]
    fn a_busy_evening_never_pushes_out_the_older_backups() {
        let start = jiff::civil::date(2025, 1, 4).at(19, 0, 0, 0);
        let weekly = (0..104).map(|week| start + week.weeks());
        let tonight = (0..200).map(|minute| start + 104.weeks() + minute.minutes());
        let mut kept: Vec<Backup> = Vec::new();
        for (serial, made) in (1..).zip(weekly.chain(tonight)) {
            kept.insert(
                0,
                Backup { path: PathBuf::new(), made, reason: BackupReason::BeforePlay, serial },
            );
            let pruned = expired(&kept).into_iter().cloned().collect_vec();
            kept.retain(|backup| !pruned.contains(backup));
            assert!(kept.len() <= NEWEST_KEPT + 2 * DAYS_KEPT + MONTHS_KEPT);
        }
        let has = |made| kept.iter().any(|backup| backup.made == made);
        assert!((97..=104).all(|week| has(start + week.weeks())), "the last eight evenings");
        assert_eq!(kept.iter().map(|backup| backup.made.month()).unique().count(), 12);
    }
}
