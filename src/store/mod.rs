//! The campaign on disk: load, save, lock, backups and outside changes.

mod access;
mod app_dirs;
mod disk;
mod error;
mod file;
mod follow;
mod format;

pub use app_dirs::{AppDirs, KnownCampaign};
pub use disk::write_private;
pub use error::{StoreError, display_path, io_message};
pub use file::autosave::Autosaver;
pub use file::backups::{Backup, BackupReason, backups_of};
pub use file::output::write_output;
pub use file::restore::restore;
pub use file::save_file::{Opened, SaveEvent, SaveFile};
pub use follow::{FollowEvent, Follower};
pub use format::{create, decode, encode, load, load_version, read_ron, to_ron};
