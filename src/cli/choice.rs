//! Works out which campaign a command is about.

use std::io::Write;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};

use crate::campaign::Campaign;
use crate::store::{self, AppDirs, Opened, display_path};

/// The campaign that was given by its file or its name, or else the one last used.
pub fn chosen(file: Option<PathBuf>) -> Result<PathBuf> {
    let Some(file) = file else {
        return AppDirs::of_user()?.last_used().context(
            "there is no campaign yet; make one with `tallymark new --name \"My campaign\"`, \
             or name a file",
        );
    };
    if let Some(found) = AppDirs::of_user()?.find(&file)? {
        return Ok(found);
    }
    // What is plainly a path gets the file system's own error, and may still have backups.
    ensure!(
        file.extension().is_some() || file.exists() || !store::backups_of(&file)?.is_empty(),
        "there is no such file or campaign as \"{}\"; `tallymark list` shows the campaigns",
        display_path(&file)
    );
    Ok(file)
}

/// In `restore 2` and `recap 2`, the 2 arrives as the file.
pub fn file_or_number<N: FromStr>(
    file: Option<PathBuf>,
    number: Option<N>,
) -> (Option<PathBuf>, Option<N>) {
    let is_unknown = |file| matches!(AppDirs::of_user().and_then(|dirs| dirs.find(file)), Ok(None));
    let lone = file.as_deref().filter(|_| number.is_none());
    match lone.and_then(|file| Some((file, file.to_str()?.parse().ok()?))) {
        Some((file, number)) if !file.exists() && is_unknown(file) => (None, Some(number)),
        _ => (file, number),
    }
}

/// The campaign with all that belongs to it, for a command that only reads.
pub fn load(file: Option<PathBuf>) -> Result<Campaign> {
    let path = chosen(file)?;
    let Opened { campaign, news, .. } = AppDirs::of_user()?.read(&path)?;
    tell(&news);
    Ok(campaign)
}

/// Says what came in from other copies, apart from the output that a script may be reading.
pub fn tell(news: &[String]) {
    news.iter().for_each(|line| _ = writeln!(std::io::stderr(), "{line}"));
}
