//! Saves a campaign somewhere else, when its own file cannot be written.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use crate::campaign::Campaign;
use crate::store::{AppDirs, display_path};

pub fn suggested_path(campaign: &Campaign, dirs: &AppDirs) -> PathBuf {
    dirs.path_for(&format!("{} rescued", campaign.name))
}

/// Returns what to tell the GM.
pub fn save_as(path: &Path, campaign: &Campaign, dirs: &AppDirs) -> Result<String> {
    dirs.add(path, campaign)?;
    Ok(format!("The campaign is now saved in {}", display_path(path)))
}

/// There is nobody to ask, so the campaign goes wherever it can.
pub fn save_anywhere(campaign: &Campaign, cause: &str, dirs: &AppDirs) -> Result<String> {
    let in_temp = env::temp_dir().join(format!("tallymark-rescued-{}.ron", std::process::id()));
    let saved = save_as(&suggested_path(campaign, dirs), campaign, dirs)
        .or_else(|_| save_as(&in_temp, campaign, dirs));
    saved.map_err(|_| anyhow!("the latest changes could not be saved anywhere: {cause}"))
}
