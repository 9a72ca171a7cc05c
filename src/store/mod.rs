//! The campaign on disk: load, save, lock, backups and outside changes.

mod app_dirs;
mod error;
mod file;
mod follow;
mod format;

pub use app_dirs::{AppDirs, KnownCampaign};
pub use error::{StoreError, display_path, io_message};
pub use file::autosave::Autosaver;
pub use file::backups::{Backup, BackupReason, backups_of};
pub use file::disk::{FileStamp, write_private};
pub use file::gather::Gathered;
pub use file::lock::report_when_unlocked;
pub use file::output::write_output;
pub use file::restore::restore;
pub use file::save_file::{Opened, SaveEvent, SaveFile};
pub use file::whole::{create, load, load_version};
pub use follow::follower::{FollowEvent, Follower};
pub use follow::shared_view::SharedView;
pub use format::{decode, encode, read_ron, to_ron};
