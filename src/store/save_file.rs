//! The open campaign file: saving it, and noticing other writers.

use std::path::{Path, PathBuf};

use std::{fs, io};

use super::backups::{self, BackupReason};
use super::error::io_message;
use super::lock::Lock;
use super::{StoreError, decode, disk, encode};
use crate::campaign::{Campaign, Moment};

/// Something about the file that the GM should know.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SaveEvent {
    /// Saving fails, for this reason, until `SavedAgain`.
    NotSaved(String),
    SavedAgain,
    /// Another program changed the file. The dashboard's version was copied here.
    ChangedOutside(PathBuf),
    /// The dashboard saved over another program's version, which was first copied here.
    SetAside(PathBuf),
    NoBackup(String),
}

#[derive(Debug)]
pub struct Opened {
    pub campaign: Campaign,
    /// Absolute, and behind any symlinks.
    pub path: PathBuf,
    /// None when another dashboard is writing the campaign.
    pub file: Option<SaveFile>,
}

/// A campaign's file, held by the one dashboard that may write it.
#[derive(Debug)]
pub struct SaveFile {
    path: PathBuf,
    lock: Lock,
    /// What was last read or written, to notice other writers, whom no lock stops.
    bytes: Vec<u8>,
    sessions: usize,
    backed_up: bool,
    /// Whether `bytes` has been copied out of another writer's way.
    rescued: bool,
    /// The size and time of the file as it was last written, which spares a read after each save.
    stamp: disk::Stamp,
}

impl SaveFile {
    pub fn open(path: &Path) -> Result<Opened, StoreError> {
        let bytes = disk::read(path)?;
        let campaign = decode(&bytes, path)?;
        let path = disk::resolve(path)?;
        let file = match Lock::try_take(&path) {
            Lock::Taken => None,
            lock => Some(Self {
                path: path.clone(),
                lock,
                bytes,
                sessions: campaign.sessions().len(),
                backed_up: false,
                rescued: false,
                stamp: None,
            }),
        };
        Ok(Opened { campaign, path, file })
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

    /// On failure the old file is intact.
    pub fn save(
        &mut self,
        campaign: &Campaign,
        report: &mut impl FnMut(SaveEvent),
    ) -> io::Result<()> {
        if !matches!(self.lock, Lock::Held { .. }) {
            self.lock = Lock::try_take(&self.path);
        }
        if matches!(self.lock, Lock::Taken) {
            return Err(io::Error::other("another dashboard has opened the file"));
        }
        let bytes = encode(campaign)?;
        let path = self.path.clone();
        let staged = disk::stage(&path, &bytes, disk::writable(&path)?.as_ref())?;
        if !self.backed_up {
            self.backed_up = true;
            self.back_up(BackupReason::BeforePlay, report);
        }
        // Looked at last, so that another writer has only an instant in which to go unnoticed.
        while let Some(theirs) = self.foreign_version()? {
            report(SaveEvent::SetAside(self.copy_aside(&theirs, "outside")?));
            self.bytes = theirs;
        }
        let stamp = staged.stamp();
        staged.replace()?;
        (self.bytes, self.rescued, self.stamp) = (bytes, false, stamp);
        if std::mem::replace(&mut self.sessions, campaign.sessions().len()) < self.sessions {
            self.back_up(BackupReason::SessionEnd, report);
        }
        Ok(())
    }

    /// Whether the file is plainly as the last save left it.
    pub fn looks_untouched(&self) -> bool {
        self.stamp.is_some() && self.stamp == disk::stamp(&self.path)
    }

    /// If another program has replaced the dashboard's version, keeps a copy of that version.
    pub fn check(&mut self, report: &mut impl FnMut(SaveEvent)) -> io::Result<()> {
        if !self.rescued && self.foreign_version()?.is_some() {
            report(SaveEvent::ChangedOutside(self.copy_aside(&self.bytes, "dashboard")?));
            self.rescued = true;
        }
        Ok(())
    }

    fn foreign_version(&self) -> io::Result<Option<Vec<u8>>> {
        Ok(disk::if_present(disk::read_bytes(&self.path))?.filter(|bytes| *bytes != self.bytes))
    }

    /// A missing backup is worth a notice, but never a lost tick.
    fn back_up(&self, reason: BackupReason, report: &mut impl FnMut(SaveEvent)) {
        match backups::keep(&self.path, &self.bytes, reason) {
            Ok(_) => backups::prune(&self.path),
            Err(cause) => report(SaveEvent::NoBackup(io_message(&cause))),
        }
    }

    /// These copies stand beside the campaign, and are never pruned.
    fn copy_aside(&self, bytes: &[u8], whose: &str) -> io::Result<PathBuf> {
        let time = Moment::now().local().strftime("%Y%m%d-%H%M");
        let path = disk::unused(&self.path.with_extension(format!("{whose}-{time}.ron")));
        disk::create(&path, bytes, fs::metadata(&self.path).ok().as_ref())?;
        Ok(path)
    }
}
