//! The open campaign file: saving it, and noticing other writers.

use std::path::{Path, PathBuf};
use std::{fs, io, mem, thread};

use crate::campaign::Campaign;
use crate::merge::Version;
use crate::store::disk;
use crate::store::error::io_message;
use crate::store::file::backups::{self, BackupReason};
use crate::store::file::gather::{Gathered, conflict_copies, read_copy};
use crate::store::file::lock::Lock;
use crate::store::file::watch::SETTLE;
use crate::store::format::{FORMAT, decode_with_format};
use crate::store::{StoreError, encode};

/// Something about the file that the GM should know.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SaveEvent {
    /// Saving fails, for this reason, until `SavedAgain`.
    NotSaved(String),
    SavedAgain,
    /// Other versions are waiting in `Autosaver::arrivals`.
    Arrived,
    /// Another program wrote something that is no campaign. Both versions are backups now.
    Unreadable,
    /// The file was renamed or deleted. The next save makes it again.
    Missing,

    NoBackup(String),
    /// A change would make the file too large to open: the cause, and the version that stands.
    Refused(String, Box<Campaign>),
}

#[derive(Debug)]
pub struct Opened {
    pub campaign: Campaign,
    /// Absolute, and behind any symlinks.
    pub path: PathBuf,
    /// None when another dashboard is writing the campaign.
    pub file: Option<SaveFile>,
    /// The file's stamp from just before it was read.
    pub stamp: disk::FileStamp,
    /// What came in from other copies.
    pub news: Vec<String>,
}

impl Opened {
    /// Reads a campaign without asking for its lock.
    pub fn read_only(path: &Path, own_copy: Option<PathBuf>) -> Result<Self, StoreError> {
        let stamp = disk::stamp(path);
        let Gathered { campaign, news, .. } = Gathered::everything(path, own_copy.as_deref())?;
        Ok(Self { campaign, path: disk::resolve(path)?, file: None, stamp, news })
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
    format: u32,
    sessions: usize,
    backed_up: bool,
    /// There has been a save since the last backup.
    has_played: bool,
    /// The campaign that was opened has something that the file lacks.
    pub(super) is_behind: bool,
    /// Where this laptop keeps the version that it last saved.
    own_copy: Option<PathBuf>,
    /// Other versions, which no save may replace until they have been taken from here.
    pub arrivals: Vec<Version>,
    /// What the GM has yet to be told.
    pub events: Vec<SaveEvent>,
    /// Files that have been read, and go into the backups after the next save.
    taken: Vec<PathBuf>,
    /// Whether the file was gone at the last look.
    missing: bool,
    /// The size and time of the file as it was last written, which spares a read after each save.
    stamp: disk::FileStamp,
}

impl SaveFile {
    pub fn open(path: &Path, own_copy: Option<PathBuf>) -> Result<Opened, StoreError> {
        let stamp = disk::stamp(path);
        let Gathered { campaign, bytes, format, is_unsaved, news, taken } =
            Gathered::everything(path, own_copy.as_deref())?;
        let path = disk::resolve(path)?;
        let file = match Lock::try_take(&path) {
            Lock::Taken => None,
            lock => Some(Self {
                path: path.clone(),
                lock,
                bytes,
                sessions: campaign.sessions().len(),
                backed_up: false,
                has_played: false,
                is_behind: is_unsaved,
                own_copy,
                format,
                arrivals: Vec::new(),
                events: Vec::new(),
                taken,
                missing: false,
                stamp: None,
            }),
        };
        Ok(Opened { campaign, path, file, stamp, news })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Removes the temporary files of saves that were killed.
    pub fn sweep(&self) {
        if let (Lock::Held(_), Some(name)) = (&self.lock, self.path.file_name()) {
            disk::sweep(disk::folder_of(&self.path), &format!("{}.", name.to_string_lossy()));
            disk::sweep(&backups::folder(&self.path), "");
        }
    }

    /// On failure the old file is intact. It fails if another program's version has arrived.
    pub fn save(&mut self, campaign: &Campaign) -> io::Result<()> {
        self.hold_lock()?;
        let bytes = encode(campaign)?;
        if bytes == self.bytes && self.path.exists() {
            // Writing back what has just arrived would only wake the sync tool.
            self.check(campaign)?;
            if bytes == self.bytes && self.arrivals.is_empty() {
                return self.put_away();
            }
        }
        let path = self.path.clone();
        let staged = disk::stage(&path, &bytes, disk::writable(&path)?.as_ref())?;
        let mut should_prune = false;
        if self.format < FORMAT {
            // The release that wrote this file cannot read the new one, so no save goes without it.
            backups::keep_once(&path, &self.bytes, BackupReason::BeforeUpgrade)?;
        } else if !self.backed_up {
            should_prune = self.back_up(BackupReason::BeforePlay);
        }
        self.backed_up = true;
        // Looked at last, so that another writer has only an instant in which to go unnoticed.
        while self.read_other_version(campaign)? {}
        if !self.arrivals.is_empty() {
            return Err(io::Error::other("another program has just changed the file"));
        }
        let stamp = staged.stamp();
        staged.replace()?;
        (self.bytes, self.format, self.stamp, self.missing) = (bytes, FORMAT, stamp, false);
        self.has_played = true;
        self.put_away()?;
        if mem::replace(&mut self.sessions, campaign.sessions().len()) < self.sessions {
            self.has_played = !self.back_up(BackupReason::SessionEnd);
            should_prune |= !self.has_played;
        }
        if should_prune {
            backups::prune(&path, campaign);
        }
        Ok(())
    }

    /// Call when the file holds the campaign. Moves what was taken in to the backups, and keeps this laptop's copy.
    pub fn put_away(&mut self) -> io::Result<()> {
        while let Some(file) = self.taken.pop() {
            if let Some(bytes) = disk::if_present(disk::read_bytes(&file))? {
                backups::keep_once(&self.path, &bytes, BackupReason::OtherCopy)?;
                disk::if_present(fs::remove_file(file))?;
            }
        }
        let is_stale = |own: &&PathBuf| {
            self.format == FORMAT
                && (self.has_played || disk::read_bytes(own).ok().as_ref() != Some(&self.bytes))
        };
        if let Some(own) = self.own_copy.as_ref().filter(is_stale) {
            let _ = disk::write_private(own, &self.bytes);
        }
        Ok(())
    }

    /// Leaves a backup of a run's changes.
    pub fn close(&mut self, campaign: &Campaign) {
        if mem::take(&mut self.has_played) && self.back_up(BackupReason::AfterPlay) {
            backups::prune(&self.path, campaign);
        }
    }

    /// Looks for conflict copies that have appeared since the campaign was opened.
    pub fn look_beside(&mut self, campaign: &Campaign) {
        for copy in conflict_copies(&self.path) {
            if !self.taken.contains(&copy)
                && let Some(version) = read_copy(&copy, campaign)
            {
                self.arrivals.push(version);
                self.taken.push(copy);
            }
        }
    }

    /// Whether the file and its lock are plainly as the last save left them.
    pub fn looks_untouched(&self) -> bool {
        self.stamp.is_some() && self.stamp == disk::stamp(&self.path) && !self.has_lost_lock()
    }

    /// Looks for what other programs have done. `campaign` is the dashboard's version.
    pub fn check(&mut self, campaign: &Campaign) -> io::Result<()> {
        if self.has_lost_lock() {
            // A folder that is being deleted must not get a new lock file.
            thread::sleep(SETTLE);
            if self.path.exists() {
                self.hold_lock()?;
            }
        }
        self.read_other_version(campaign).map(drop)
    }

    /// Backs up a version of ours and the file, where one of them loses something to the other.
    pub fn keep_both(&self, ours: &Campaign) -> io::Result<()> {
        backups::keep_once(&self.path, &encode(ours)?, BackupReason::BeforeMerge)?;
        backups::keep_once(&self.path, &self.bytes, BackupReason::OtherCopy)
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
            Lock::Held(_) | Lock::Unavailable => Ok(()),
        }
    }

    /// Reads whatever another program has written. Says whether that was unreadable, in which
    /// case a save goes ahead after another look.
    fn read_other_version(&mut self, ours: &Campaign) -> io::Result<bool> {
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
            self.events.push(SaveEvent::Missing);
        }
        let Some(bytes) = bytes else { return Ok(false) };

        let last = mem::replace(&mut self.bytes, bytes);
        let is_readable = decoded.is_some();
        match decoded {
            Some((theirs, format)) => {
                // A save would drop the comments of a file that was edited by hand.
                self.backed_up &= theirs.deleted.is_none();
                self.format = format;
                self.arrivals.push(theirs);
            }
            None => {
                self.keep_both(ours).inspect_err(|_| self.bytes = last)?;
                (self.format, self.backed_up) = (FORMAT, true);
                self.events.push(SaveEvent::Unreadable);
            }
        }
        (self.stamp, self.has_played) = (None, false);
        Ok(!is_readable)
    }

    /// Says whether it was made. A missing backup is worth a notice, but never a lost tick.
    fn back_up(&mut self, reason: BackupReason) -> bool {
        let kept = backups::keep(&self.path, &self.bytes, reason);
        kept.inspect_err(|cause| self.events.push(SaveEvent::NoBackup(io_message(cause)))).is_ok()
    }
}
