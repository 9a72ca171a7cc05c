//! A campaign's file, opened by a command that changes it.

use std::path::Path;

use color_eyre::eyre::{Result, eyre};

use crate::campaign::Campaign;
use crate::store::{Opened, SaveEvent, SaveFile, StoreError, display_path, io_message};

pub struct Writable(SaveFile);

impl Writable {
    /// Fails while a dashboard has the campaign open.
    pub fn open(path: &Path) -> Result<(Campaign, Self)> {
        let Opened { campaign, path, file, .. } = SaveFile::open(path)?;
        Ok((campaign, Self(file.ok_or(StoreError::InUse { path })?)))
    }

    pub fn display_path(&self) -> String {
        display_path(self.0.path())
    }

    /// Saves, after a backup of the version that is `replaced`, if one is given. Returns any
    /// warnings, each as a line with its line end.
    pub fn save(&mut self, campaign: &Campaign, replaced: Option<&Campaign>) -> Result<String> {
        let mut warnings = String::new();
        let mut warn = |event| {
            if let SaveEvent::NoBackup(cause) = event {
                warnings += &format!("No backup could be made: {cause}.\n");
            }
        };
        replaced
            .map_or(Ok(()), |replaced| self.0.keep_replaced(replaced))
            .and_then(|()| self.0.save(campaign, &mut warn))
            .map_err(|cause| {
                let (path, cause) = (self.display_path(), io_message(&cause));
                eyre!("cannot save {path}: {cause}\nNothing was changed.")
            })?;
        Ok(warnings)
    }
}
