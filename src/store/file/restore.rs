//! Puts a backup in a campaign's place.

use std::path::{Path, PathBuf};

use super::backups::{self, Backup, BackupReason};
use super::lock::Lock;
use crate::campaign::Moment;
use crate::merge;
use crate::store::access::Access;
use crate::store::disk;
use crate::store::file::gather::Gathered;
use crate::store::{StoreError, decode, encode, load};

/// `own` is where this laptop keeps its last save. Returns where the version that was replaced is kept.
pub fn restore(
    campaign: &Path,
    backup: &Backup,
    own: &Path,
) -> Result<Option<PathBuf>, StoreError> {
    let path = disk::resolve(campaign)?;
    let lock = Lock::try_take(&path);
    if matches!(lock, Lock::Taken) {
        return Err(StoreError::InUse { path });
    }
    let bytes = disk::read(&backup.path)?;
    let held = decode(&bytes, &backup.path)?;
    let replaced = path.exists().then(|| disk::read(&path)).transpose()?;
    let gathered = Gathered::with_own_copy(&path, Some(own));
    let is_in_file = gathered.as_ref().is_ok_and(|gathered| !gathered.is_unsaved);
    let current = gathered.map(|gathered| gathered.campaign).ok().or_else(|| load(own).ok());
    let swap = || {
        let like = disk::writable(&path)?.or(Access::of(&backup.path).ok());
        let keep = |bytes: Vec<u8>| backups::keep(&path, &bytes, BackupReason::BeforeRestore);
        if let Some(current) = current.as_ref().filter(|_| !is_in_file) {
            keep(encode(current)?)?;
        }
        let kept = replaced.map(keep).transpose()?;
        let current = current.filter(|current| merge::is_one_campaign(current, &held));
        let bytes = current.map_or(Ok(bytes), |current| {
            encode(&merge::restored(&current, &held, Moment::now()))
        })?;
        disk::stage(&path, &bytes, like.as_ref())?.replace()?;
        let _ = disk::write_private(own, &bytes);
        Ok(kept)
    };
    swap().map_err(|cause| StoreError::io("restore", &path, cause))
}
