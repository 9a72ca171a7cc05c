//! The commands that open the dashboard.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Result, anyhow};

use crate::campaign::Moment;
use crate::store::{self, AppDirs, StoreError, display_path};
use crate::tui::{Dashboard, Role, Welcome};

pub fn open(file: Option<PathBuf>, share: Option<Option<SocketAddr>>) -> Result<()> {
    // Finding the time zone reads a large folder, which can be done while the campaign loads.
    thread::spawn(Moment::now);
    let dirs = AppDirs::of_user()?;
    let path = match file {
        Some(file) => Some(dirs.find(&file)?.unwrap_or(file)),
        None => dirs.last_used(),
    };
    let Some(path) = path else {
        return create(Dashboard::start(share)?, Welcome::first_run(), None);
    };
    if !path.try_exists().unwrap_or(true) {
        let form = Welcome::missing_file(&path, !store::backups_of(&path)?.is_empty());
        return create(Dashboard::start(share)?, form, Some(path));
    }
    // Read first, so that a bad file is reported without the screen flashing.
    let (opened, dashboard) = (dirs.open(&path)?, Dashboard::start(share)?);
    thread::scope(|scope| {
        // Not even the first frame waits for the disk.
        scope.spawn(|| dirs.remember(&path));
        dashboard.run(opened, Role::Follower)
    })
}

/// Asks for a new campaign, and opens it.
pub fn create(mut dashboard: Dashboard, form: Welcome, path: Option<PathBuf>) -> Result<()> {
    let Some(path) = dashboard.create(form, path)? else { return Ok(()) };
    dashboard.run(AppDirs::of_user()?.open(&path)?, Role::Follower)
}

pub fn watch(path: &Path) -> Result<()> {
    match AppDirs::of_user()?.read(path) {
        // The full error quotes the file, which may put the GM's notes before the players.
        Err(StoreError::Damaged { .. }) => {
            Err(anyhow!("{} is damaged; `tallymark status` says where", display_path(path)))
        }
        opened => {
            let opened = opened?;
            Dashboard::start(None)?.run(opened, Role::Watcher)
        }
    }
}
