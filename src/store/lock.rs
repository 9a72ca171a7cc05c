//! Keeps a campaign to one writing dashboard.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::thread;

use super::{SaveEvent, disk};

/// The right to write a campaign. It ends with the process, however that ends.
#[derive(Debug)]
pub enum Lock {
    Held {
        sidecar: File,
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
        let path = sidecar_of(campaign);
        let opened = File::options().create(true).append(true).read(true).open(&path);
        let Ok(sidecar) = opened.or_else(|_| File::open(&path)) else {
            return Self::Unavailable;
        };
        match sidecar.try_lock() {
            Ok(()) => Self::Held { sidecar },
            Err(TryLockError::WouldBlock) => Self::Taken,
            Err(TryLockError::Error(_)) => Self::Unavailable,
        }
    }

    /// Whether this keeps other dashboards out, which it does not once the sidecar is deleted or swapped.
    pub fn is_effective(&self, campaign: &Path) -> bool {
        matches!(self, Self::Held { sidecar } if is_at(sidecar, &sidecar_of(campaign)))
    }
}

pub fn sidecar_of(campaign: &Path) -> PathBuf {
    disk::sibling(campaign, ".", ".lock")
}

#[cfg(unix)]
fn is_at(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let identity = |found: std::fs::Metadata| (found.dev(), found.ino());
    file.metadata().ok().map(identity) == path.metadata().ok().map(identity)
}

/// The standard library gives no file's identity here, so the time of its making stands in.
#[cfg(not(unix))]
fn is_at(file: &File, path: &Path) -> bool {
    let made = |found: std::fs::Metadata| found.created().ok();
    file.metadata().ok().map(made) == path.metadata().ok().map(made)
}

/// Reports [`SaveEvent::Unlocked`] once the dashboard that writes a campaign lets go of it.
pub fn report_when_unlocked(campaign: &Path, report: impl FnOnce(SaveEvent) + Send + 'static) {
    let path = sidecar_of(campaign);
    thread::spawn(move || {
        // The lock is dropped at once, since whoever asked may have moved on by now.
        let is_free = File::open(path).map_or(true, |sidecar| sidecar.lock_shared().is_ok());
        if is_free {
            report(SaveEvent::Unlocked);
        }
    });
}
