//! The file itself: saving it, locking it and backing it up.

pub mod autosave;
pub mod backups;
pub mod gather;
pub mod lock;
pub mod output;
pub mod restore;
pub mod save_file;
pub mod stage;
pub mod watch;
