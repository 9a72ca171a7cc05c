//! The commands that open the dashboard.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::{env, thread};

use anyhow::{Context, Result, anyhow};

use crate::campaign::Moment;
use crate::store::{AppDirs, Opened, StoreError, display_path};
use crate::tui::{Dashboard, Keymap, Next, Role, Theme, WelcomeReason};

/// Whether `--share` was given, and with which address.
type Share = Option<Option<SocketAddr>>;

pub fn open(file: Option<PathBuf>, share: Share) -> Result<()> {
    // Finding the time zone reads a large folder, which can be done while the campaign loads.
    thread::spawn(Moment::now);
    let dirs = AppDirs::of_user()?;
    let path = match file {
        Some(file) => Some(dirs.find(&file)?.unwrap_or(file)),
        None => dirs.last_used(),
    };
    if let Some(path) = path.as_deref().filter(|path| path.try_exists().unwrap_or(true)) {
        // Read first, so that a bad file is reported without the screen flashing.
        let opened = dirs.open(path)?;
        let mut dashboard = start(&dirs)?;
        share.into_iter().for_each(|address| dashboard.share(address));
        return thread::scope(|scope| {
            // Not even the first frame waits for the disk.
            scope.spawn(|| dirs.remember(path));
            run(dashboard, opened, Role::Follower, &dirs)
        });
    }
    let reason = path.as_deref().map_or(WelcomeReason::FirstRun, WelcomeReason::MissingFile);
    welcome(reason, path.as_deref(), share, &dirs)
}

/// Asks for a new campaign, and opens it. Without a path, it goes in the data folder.
pub fn welcome(
    reason: WelcomeReason,
    path: Option<&Path>,
    share: Share,
    dirs: &AppDirs,
) -> Result<()> {
    let mut dashboard = start(dirs)?;
    share.into_iter().for_each(|address| dashboard.share(address));
    let Some(path) = create(&mut dashboard, reason, path, dirs)? else { return Ok(()) };
    run(dashboard, dirs.open(&path)?, Role::Follower, dirs)
}

/// The file of the campaign that the welcome form makes; none if the GM leaves it.
fn create(
    dashboard: &mut Dashboard,
    reason: WelcomeReason,
    path: Option<&Path>,
    dirs: &AppDirs,
) -> Result<Option<PathBuf>> {
    let Some(campaign) = dashboard.welcome(reason)? else { return Ok(None) };
    let path = path.map_or_else(|| dirs.path_for(&campaign.name), PathBuf::from);
    dirs.add(&path, &campaign)?;
    Ok(Some(path))
}

pub fn watch(path: &Path) -> Result<()> {
    let dirs = AppDirs::of_user()?;
    // The full error quotes the file, which may put the GM's notes before the players.
    let opened =
        Opened::read_only(path, Some(&dirs.own_copy(path))).map_err(|error| match error {
            StoreError::Damaged { .. } => {
                anyhow!("{} is damaged; `tallymark status` says where", display_path(path))
            }
            error => error.into(),
        })?;
    run(start(&dirs)?, opened, Role::Watcher, &dirs)
}

pub(super) fn start(dirs: &AppDirs) -> Result<Dashboard> {
    let path = dirs.config_file();
    let keymap = Keymap::new(dirs.config()?).with_context(|| display_path(&path))?;
    let no_color = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    Dashboard::start(keymap, if no_color { Theme::plain() } else { Theme::colour() })
}

/// Runs this campaign, and each one that the GM switches to. Then says what the GM should still know.
pub(super) fn run(
    dashboard: Dashboard,
    opened: Opened,
    reader_role: Role,
    dirs: &AppDirs,
) -> Result<()> {
    let mut last_words = Vec::new();
    let outcome = run_each(dashboard, opened, reader_role, dirs, &mut last_words);
    for line in last_words {
        // The terminal may be gone by now.
        let _ = writeln!(io::stderr(), "{line}");
    }
    outcome
}

fn run_each(
    mut dashboard: Dashboard,
    mut opened: Opened,
    reader_role: Role,
    dirs: &AppDirs,
    last_words: &mut Vec<String>,
) -> Result<()> {
    loop {
        let left = opened.path.clone();
        let (next, messages) = dashboard.run(opened, reader_role, dirs)?;
        last_words.extend(messages);
        let path = match next {
            Next::Quit => return Ok(()),
            Next::Open(path) => {
                dirs.remember(&path);
                path
            }
            Next::NewCampaign => {
                create(&mut dashboard, WelcomeReason::NewCampaign, None, dirs)?.unwrap_or(left)
            }
        };
        opened = dirs.open(&path)?;
    }
}
