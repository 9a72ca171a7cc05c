//! The files that a typed line names.

use std::path::PathBuf;

/// The text is one file if there is such a file. If not, it is read as a shell would, since that is
/// how a terminal writes the files that are dragged into it.
pub fn paths_in(text: &str) -> Vec<PathBuf> {
    let path = |text: &str| match (
        text.strip_prefix("~/").or(text.strip_prefix("~\\")),
        std::env::home_dir(),
    ) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    };
    let whole = path(text.trim().trim_matches(['"', '\'']));
    let words = shlex::split(text).filter(|_| !whole.exists() && !cfg!(windows));
    let paths = words.map(|words| words.iter().map(|word| path(word)).collect::<Vec<_>>());
    paths
        .filter(|paths| paths.len() == 1 || paths.iter().any(|path| path.exists()))
        .unwrap_or(vec![whole])
}
