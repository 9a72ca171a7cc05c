//! Why a file could not be read or written.

use std::io;
use std::path::{Path, PathBuf};

use crate::text::is_unprintable;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("cannot {verb} {}: {}", display_path(.path), io_message(.cause))]
    Io { verb: &'static str, path: PathBuf, cause: io::Error },
    #[error("{}{fault}", display_path(.path))]
    Unreadable { path: PathBuf, fault: String },
    #[error("{}{fault}\nThe file was not changed. Mend it in an editor, or see its backups with:\n  tallymark restore \"{}\"", display_path(.path), display_path(.path))]
    Damaged { path: PathBuf, fault: String },
    #[error("{} is in format {format}, and this tallymark reads formats 1 to {newest}; upgrade tallymark to open it", display_path(.path))]
    Newer { path: PathBuf, format: u32, newest: u32 },
    #[error("{} is open in a dashboard; quit that first", display_path(.path))]
    InUse { path: PathBuf },
    #[error("more than one campaign is called {name}; give its file instead:{}", one_per_line(.paths))]
    SharedName { name: String, paths: Vec<PathBuf> },
    #[error("cannot find your home folder")]
    NoHome,
}

impl StoreError {
    pub(super) fn io(verb: &'static str, path: &Path, cause: io::Error) -> Self {
        Self::Io { verb, path: path.into(), cause }
    }
}

/// A path that is safe to print.
pub fn display_path(path: &Path) -> String {
    path.to_string_lossy().replace(is_unprintable, "\u{fffd}")
}

fn one_per_line(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| format!("\n  {}", display_path(path))).collect()
}

/// A system error in words, without the temporary file that it happened to.
pub fn io_message(cause: &io::Error) -> String {
    match cause.kind() {
        io::ErrorKind::AlreadyExists => "it already exists, and was left as it is".into(),
        io::ErrorKind::NotFound => "there is no such file or folder".into(),
        _ => cause.to_string().split(" (os error").take(1).collect(),
    }
}
