//! Keeps a campaign to one writing dashboard.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::store::disk;

/// The right to write a campaign. It ends with the process, however that ends.
#[derive(Debug)]
pub enum Lock {
    Held(Handle),
    /// Another dashboard has it.
    Taken,
    /// The folder is read-only, or its file system has no locks.
    Unavailable,
}

impl Lock {
    /// A lock on the campaign itself would be lost at the first rename, so a sidecar takes it.
    /// The sidecar is never deleted: two processes could then each lock their own.
    pub fn try_take(campaign: &Path) -> Self {
        let path = sidecar_of(campaign);
        let opened = File::options().create(true).append(true).read(true).open(&path);
        let Ok(sidecar) = opened.or_else(|_| File::open(&path)) else {
            return Self::Unavailable;
        };
        match sidecar.try_lock() {
            Ok(()) => Handle::from_file(sidecar).map_or(Self::Unavailable, Self::Held),
            Err(TryLockError::WouldBlock) => Self::Taken,
            Err(TryLockError::Error(_)) => Self::Unavailable,
        }
    }

    /// Whether this keeps other dashboards out, which it does not once the sidecar is deleted or swapped.
    pub fn is_effective(&self, campaign: &Path) -> bool {
        let Self::Held(sidecar) = self else { return false };
        Handle::from_path(sidecar_of(campaign)).is_ok_and(|found| found == *sidecar)
    }
}

pub fn sidecar_of(campaign: &Path) -> PathBuf {
    disk::sibling(campaign, ".", ".lock")
}
