//! The files that a typed line names.

use std::path::{Path, PathBuf};

/// A path as it is typed, with `~` for the home folder.
pub fn path(text: &str) -> PathBuf {
    let in_home = Path::new(text).strip_prefix("~").ok().zip(std::env::home_dir());
    in_home.map_or(text.into(), |(rest, home)| home.join(rest))
}

/// The text is one file if there is such a file. If not, it is read as a shell would, since that is
/// how a terminal writes the files that are dragged into it.
pub fn paths_in(text: &str) -> Vec<PathBuf> {
    let whole = path(text.trim().trim_matches(['"', '\'']));
    let words = shlex::split(text).filter(|_| !whole.exists() && !cfg!(windows));
    let paths = words.map(|words| words.iter().map(|word| path(word)).collect::<Vec<_>>());
    paths
        .filter(|paths| paths.len() == 1 || paths.iter().any(|path| path.exists()))
        .unwrap_or(vec![whole])
}
