//! Keeps a campaign to one writing dashboard.

use std::fs::{File, TryLockError};
use std::path::Path;

use super::disk;

/// The right to write a campaign. It ends with the process, however that ends.
#[derive(Debug)]
pub enum Lock {
    Held {
        _sidecar: File,
    },
    /// Another dashboard has it.
    Taken,
    /// The folder is read-only, or its file system has no locks.
    Unavailable,
}

impl Lock {
    /// A lock on the campaign itself would be lost at the first rename, so a sidecar takes it.
    /// The sidecar is never deleted: two processes could then each lock their own.
    pub fn try_take(campaign: &Path) -> Self {
        let path = disk::sibling(campaign, ".", ".lock");
        let opened = File::options().create(true).append(true).read(true).open(&path);
        let Ok(sidecar) = opened.or_else(|_| File::open(&path)) else {
            return Self::Unavailable;
        };
        match sidecar.try_lock() {
            Ok(()) => Self::Held { _sidecar: sidecar },
            Err(TryLockError::WouldBlock) => Self::Taken,
            Err(TryLockError::Error(_)) => Self::Unavailable,
        }
    }
}
