//! The commands that open the dashboard.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, thread};

use color_eyre::eyre::{Result, WrapErr, eyre};

use crate::campaign::Moment;
use crate::store::{self, Library, Opened, SaveFile, StoreError, shown};
use crate::tui::{Config, Dashboard, Keymap, Newcomer, Role, Theme};

const SAMPLE: &[u8] = include_bytes!("../../assets/demo.ron");

pub fn open(file: Option<PathBuf>) -> Result<()> {
    let library = Library::of_user()?;
    let path = file.or_else(|| library.last_used());
    if let Some(path) = path.as_deref().filter(|path| path.try_exists().unwrap_or(true)) {
        // Read first, so that a bad file is reported without the screen flashing.
        let opened = SaveFile::open(path)?;
        let dashboard = start(&library)?;
        return thread::scope(|scope| {
            // Not even the first frame waits for the disk.
            scope.spawn(|| library.remember(path));
            run(dashboard, opened, Role::Follower, &library)
        });
    }
    let mut dashboard = start(&library)?;
    let newcomer = path.as_deref().map_or(Newcomer::FirstRun, Newcomer::MissingFile);
    let Some(campaign) = dashboard.welcome(newcomer)? else { return Ok(()) };
    let path = path.unwrap_or_else(|| library.path_for(&campaign.name));
    library.add(&path, &campaign)?;
    run(dashboard, SaveFile::open(&path)?, Role::Follower, &library)
}

pub fn demo() -> Result<()> {
    let library = Library::of_user()?;
    let folder = tempfile::Builder::new()
        .prefix("tallymark-demo-")
        .tempdir()
        .wrap_err("cannot make a folder for the demo")?;
    let path = folder.path().join("demo.ron");
    store::create(&path, &store::decode(SAMPLE, &path)?.moved_to(Moment::now()))?;
    let opened = SaveFile::open(&path)?;
    run(start(&library)?, opened, Role::Follower, &library)
}

pub fn watch(path: &Path) -> Result<()> {
    let library = Library::of_user()?;
    // The full error quotes the file, which may put the GM's notes before the players.
    let campaign = store::load(path).map_err(|error| match error {
        StoreError::Damaged { .. } => {
            eyre!("{} is damaged; `tallymark status` says where", shown(path))
        }
        error => error.into(),
    })?;
    let opened = Opened { campaign, path: path.into(), file: None };
    run(start(&library)?, opened, Role::Watcher, &library)
}

fn start(library: &Library) -> Result<Dashboard> {
    let path = library.config_file();
    let config: Config = if path.exists() { store::read_ron(&path)? } else { Config::default() };
    let keymap = Keymap::new(config).wrap_err_with(|| shown(&path))?;
    let no_color = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    Dashboard::start(keymap, if no_color { Theme::Plain } else { Theme::Colour })
}

fn run(dashboard: Dashboard, opened: Opened, reader_role: Role, library: &Library) -> Result<()> {
    for line in dashboard.run(opened, reader_role, library)? {
        // The terminal may be gone by now.
        let _ = writeln!(io::stderr(), "{line}");
    }
    Ok(())
}
