//! A campaign's file, opened by a command that changes it.

use std::path::Path;

use anyhow::{Result, anyhow};

use super::choice::tell;
use crate::campaign::Campaign;
use crate::store::{AppDirs, Opened, SaveEvent, SaveFile, StoreError, display_path, io_message};

/// A dry run has no file, and saves nothing.
pub struct Writable(Option<SaveFile>);

impl Writable {
    /// Fails while a dashboard has the campaign open, unless it is a dry run.
    pub fn open(path: &Path, dry_run: bool) -> Result<(Campaign, Self)> {
        let open = if dry_run { AppDirs::read } else { AppDirs::open };
        let Opened { campaign, path, file, news, .. } = open(&AppDirs::of_user()?, path)?;
        tell(&news);
        if file.is_none() && !dry_run {
            Err(StoreError::InUse { path })?
        } else {
            Ok((campaign, Self(file)))
        }
    }

    /// A merge is saved only once the version that it replaces is safe in a backup.
    pub fn save(self, campaign: &Campaign, is_merge: bool) -> Result<()> {
        let Some(mut file) = self.0 else { return Ok(()) };
        let kept = if is_merge { file.keep_before_merge() } else { Ok(()) };
        let saved = kept.and_then(|()| file.save(campaign));
        if let [SaveEvent::NoBackup(cause), ..] = &file.events[..] {
            tell(&[format!("No backup could be made: {cause}.")]);
        }
        saved.map_err(|cause| {
            anyhow!("cannot save {}: {}", display_path(file.path()), io_message(&cause))
        })
    }
}
