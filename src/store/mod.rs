//! The campaign on disk: load, save, lock, backups and outside changes.

mod access;
mod app_dirs;
mod autosave;
mod backups;
mod disk;
mod error;
mod follow;
mod format;
mod lock;
mod output;
mod save_file;
mod shared_view;
mod watch;

use std::path::Path;

pub use app_dirs::{AppDirs, KnownCampaign};
pub use autosave::Autosaver;
pub use backups::{Backup, BackupReason, backups_of, restore};
pub use disk::Stamp;
pub use error::{StoreError, display_path, io_message};
pub use follow::{FollowEvent, FollowMode, Follower};
pub use format::{decode, encode, read_ron, to_ron};
pub use lock::report_when_unlocked;
pub use output::write_output;
pub use save_file::{Opened, SaveEvent, SaveFile};
pub use shared_view::SharedView;

use crate::campaign::Campaign;

/// Reads a campaign, and writes nothing.
pub fn load(path: &Path) -> Result<Campaign, StoreError> {
    decode(&disk::read(path)?, path)
}

/// Writes a campaign to a file that does not exist yet.
pub fn create(path: &Path, campaign: &Campaign) -> Result<(), StoreError> {
    let written = encode(campaign).and_then(|bytes| disk::create(path, &bytes, None));
    written.map_err(|cause| StoreError::io("create", path, cause))
}
