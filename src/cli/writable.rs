//! A campaign's file, opened by a command that changes it.

use std::io;
use std::path::Path;

use anyhow::{Error, Result, anyhow};

use super::choice::{own_copy, tell};
use crate::campaign::Campaign;
use crate::store::{Opened, SaveEvent, SaveFile, StoreError, display_path, io_message};

pub struct Writable(SaveFile);

impl Writable {
    /// Fails while a dashboard has the campaign open.
    pub fn open(path: &Path) -> Result<(Campaign, Self)> {
        let Opened { campaign, path, file, news, .. } = SaveFile::open(path, own_copy(path))?;
        tell(&news);
        Ok((campaign, Self(file.ok_or(StoreError::InUse { path })?)))
    }

    /// Returns any warnings, each as a line with its line end.
    pub fn save(&mut self, campaign: &Campaign) -> Result<String> {
        let mut warnings = String::new();
        let mut warn = |event| {
            if let SaveEvent::NoBackup(cause) = event {
                warnings += &format!("No backup could be made: {cause}.\n");
            }
        };
        self.0.save(campaign, &mut warn).map_err(|cause| self.failure(&cause))?;
        Ok(warnings)
    }

    /// Saves only once the version that it replaces is safe in a backup.
    pub fn save_merged(&mut self, campaign: &Campaign) -> Result<String> {
        self.0.keep_before_merge().map_err(|cause| self.failure(&cause))?;
        self.save(campaign)
    }

    fn failure(&self, cause: &io::Error) -> Error {
        anyhow!(
            "cannot save {}: {}\nNothing was changed.",
            display_path(self.0.path()),
            io_message(cause)
        )
    }
}
