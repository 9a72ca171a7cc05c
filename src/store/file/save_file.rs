//! The open campaign file: saving it, and noticing other writers.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::{io, mem, thread};

use crate::campaign::Campaign;
use crate::store::error::io_message;
use crate::store::file::backups::{self, BackupReason};
use crate::store::file::disk;
use crate::store::file::lock::Lock;
use crate::store::file::watch::SETTLE;
use crate::store::format::{FORMAT, decode_with_format};
use crate::store::{StoreError, encode, load};

/// Something about the file that the GM should know.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SaveEvent {
    /// Saving fails, for this reason, until `SavedAgain`.
    NotSaved(String),
    SavedAgain,
    /// Another program's version is waiting in [`Autosaver::arrival`](super::Autosaver::arrival).
    Arrived,
    /// Another program wrote something that is no campaign. Both versions are backups now.
    Unreadable,
    /// The file was renamed or deleted. The next save makes it again.
    Missing,
    /// The dashboard that was writing the campaign has let go of it.
    Unlocked,
    NoBackup(String),
    /// A change would make the file too large to open. This is the version that stands.
    Refused {
        cause: String,
        saved: Box<Campaign>,
    },
}

#[derive(Debug)]
pub struct Opened {
    pub campaign: Campaign,
    /// Absolute, and behind any symlinks.
    pub path: PathBuf,
    /// None when another dashboard is writing the campaign.
    pub file: Option<SaveFile>,
    /// The file's stamp from just before it was read.
    pub stamp: disk::Stamp,
}

impl Opened {
    /// Reads a campaign without asking for its lock.
    pub fn read_only(path: &Path) -> Result<Self, StoreError> {
        let stamp = disk::stamp(path);
        Ok(Self { campaign: load(path)?, path: disk::resolve(path)?, file: None, stamp })
    }
}

/// A campaign's file, held by the one dashboard that may write it.
#[derive(Debug)]
pub struct SaveFile {
    path: PathBuf,
    lock: Lock,
    /// What was last read or written, to notice other writers, whom no lock stops.
    bytes: Vec<u8>,
    /// The format of `bytes`.
    format: NonZeroU32,
    sessions: usize,
    backed_up: bool,
    /// Another program's version, which no save may replace until it has been taken from here.
    arrival: Option<Campaign>,
    /// Whether the file was gone at the last look.
    missing: bool,
    /// The size and time of the file as it was last written, which spares a read after each save.
    stamp: disk::Stamp,
}

impl SaveFile {
    pub fn open(path: &Path) -> Result<Opened, StoreError> {
        let stamp = disk::stamp(path);
        let bytes = disk::read(path)?;
        let (campaign, format) = decode_with_format(&bytes, path)?;
        let path = disk::resolve(path)?;
        let file = match Lock::try_take(&path) {
            Lock::Taken => None,
            lock => Some(Self {
                path: path.clone(),
                lock,
                bytes,
                sessions: campaign.sessions().len(),
                backed_up: false,
                format,
                arrival: None,
                missing: false,
                stamp: None,
            }),
        };
        Ok(Opened { campaign, path, file, stamp })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Removes the temporary files of saves that were killed.
    pub fn sweep(&self) {
        if let (Lock::Held { .. }, Some(name)) = (&self.lock, self.path.file_name()) {
            disk::sweep(disk::folder_of(&self.path), &format!("{}.", name.to_string_lossy()));
            disk::sweep(&backups::folder(&self.path), "");
        }
    }

    /// On failure the old file is intact. It fails if another program's version has arrived.
    pub fn save(
        &mut self,
        campaign: &Campaign,
        report: &mut impl FnMut(SaveEvent),
    ) -> io::Result<()> {
        self.hold_lock()?;
        let bytes = encode(campaign)?;
        let path = self.path.clone();
        let staged = disk::stage(&path, &bytes, disk::writable(&path)?.as_ref())?;
        let mut should_prune = false;
        if self.format < FORMAT {
            // The release that wrote this file cannot read the new one, so no save goes without it.
            backups::keep_once(&path, &self.bytes, BackupReason::BeforeUpgrade)?;
        } else if !self.backed_up {
            should_prune = self.back_up(BackupReason::BeforePlay, report);
        }
        self.backed_up = true;
        // Looked at last, so that another writer has only an instant in which to go unnoticed.
        while self.back_up_other_version(campaign, report)? {}
        if self.arrival.is_some() {
            return Err(io::Error::other("another program has just changed the file"));
        }
        let stamp = staged.stamp();
        staged.replace()?;
        (self.bytes, self.format, self.stamp, self.missing) = (bytes, FORMAT, stamp, false);
        if mem::replace(&mut self.sessions, campaign.sessions().len()) < self.sessions {
            should_prune |= self.back_up(BackupReason::SessionEnd, report);
        }
        if should_prune {
            backups::prune(&path, campaign);
        }
        Ok(())
    }

    /// Whether the file and its lock are plainly as the last save left them.
    pub fn looks_untouched(&self) -> bool {
        self.stamp.is_some() && self.stamp == disk::stamp(&self.path) && !self.has_lost_lock()
    }

    /// Looks for what other programs have done. `campaign` is the dashboard's version.
    pub fn check(
        &mut self,
        campaign: &Campaign,
        report: &mut impl FnMut(SaveEvent),
    ) -> io::Result<()> {
        if self.has_lost_lock() {
            // A folder that is being deleted must not get a new lock file.
            thread::sleep(SETTLE);
            if self.path.exists() {
                self.hold_lock()?;
            }
        }
        self.back_up_other_version(campaign, report).map(drop)
    }

    /// Another program's version, if one has arrived. The next save replaces it.
    pub fn take_arrival(&mut self) -> Option<Campaign> {
        self.arrival.take()
    }

    /// Backs up a version that has given way to another copy.
    pub fn keep_replaced(&self, campaign: &Campaign) -> io::Result<()> {
        backups::keep_once(&self.path, &encode(campaign)?, BackupReason::BeforeMerge)
    }

    /// Backs up the file as it was read, in place of the backup that the first save would make.
    pub fn keep_before_merge(&mut self) -> io::Result<()> {
        backups::keep_once(&self.path, &self.bytes, BackupReason::BeforeMerge)?;
        self.backed_up = true;
        Ok(())
    }

    fn has_lost_lock(&self) -> bool {
        !matches!(self.lock, Lock::Unavailable) && !self.lock.is_effective(&self.path)
    }

    fn hold_lock(&mut self) -> io::Result<()> {
        if !self.lock.is_effective(&self.path) {
            // Let go first, or a sidecar that is the same after all would count as taken.
            self.lock = Lock::Unavailable;
            self.lock = Lock::try_take(&self.path);
        }
        match self.lock {
            Lock::Taken => Err(io::Error::other("another dashboard has opened the file")),
            Lock::Held { .. } | Lock::Unavailable => Ok(()),
        }
    }

    /// Backs up whatever another program has written. Says whether that was unreadable, in which
    /// case a save goes ahead after another look.
    fn back_up_other_version(
        &mut self,
        ours: &Campaign,
        report: &mut impl FnMut(SaveEvent),
    ) -> io::Result<bool> {
        let mut patience = !self.missing;
        let (bytes, decoded) = loop {
            let bytes = disk::if_present(disk::read_bytes(&self.path))?;
            if bytes.as_ref() == Some(&self.bytes) {
                self.missing = false;
                return Ok(false);
            }
            let decoded =
                bytes.as_ref().and_then(|bytes| decode_with_format(bytes, &self.path).ok());
            if decoded.is_some() || !mem::take(&mut patience) {
                break (bytes, decoded);
            }
            thread::sleep(SETTLE);
        };
        if !mem::replace(&mut self.missing, bytes.is_none()) && self.missing {
            report(SaveEvent::Missing);
        }
        let Some(bytes) = bytes else { return Ok(false) };

        // Until the next save, some of the dashboard's play would be nowhere on disk.
        if decoded.as_ref().is_none_or(|(theirs, _)| theirs.lacks_play_of(ours)) {
            self.keep_replaced(ours)?;
        }
        backups::keep_once(&self.path, &bytes, BackupReason::OtherCopy)?;
        (self.bytes, self.stamp, self.backed_up) = (bytes, None, true);
        match decoded {
            Some((theirs, format)) => {
                backups::prune(&self.path, ours);
                (self.format, self.arrival) = (format, Some(theirs));
            }
            None => {
                self.format = FORMAT;
                report(SaveEvent::Unreadable);
            }
        }
        Ok(self.arrival.is_none())
    }

    /// Says whether it was made. A missing backup is worth a notice, but never a lost tick.
    fn back_up(&self, reason: BackupReason, report: &mut impl FnMut(SaveEvent)) -> bool {
        let kept = backups::keep(&self.path, &self.bytes, reason);
        kept.inspect_err(|cause| report(SaveEvent::NoBackup(io_message(cause)))).is_ok()
    }
}
