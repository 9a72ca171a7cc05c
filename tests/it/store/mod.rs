#[cfg(unix)]
pub mod any_disk;
#[cfg(unix)]
pub mod crashes;
pub mod files;
pub mod migration;
pub mod saving;
