//! The `new` command.

use crate::rules::RuleChanges;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::args::NewArgs;
use super::dashboard;
use crate::campaign::Campaign;
use crate::rules::Options;
use crate::store::{self, AppDirs, StoreError, display_path};
use crate::tui::WelcomeReason;

pub fn run(args: NewArgs, out: &mut impl Write) -> Result<()> {
    if args == NewArgs::default() && io::stdin().is_terminal() && io::stdout().is_terminal() {
        return dashboard::welcome(WelcomeReason::NewCampaign, None, None, &AppDirs::of_user()?);
    }
    let NewArgs { file, name, game, method, heroes, rules } = args;
    let name = match (name, &file) {
        (Some(name), _) => name,
        (None, Some(file)) => {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            stem.parse().context("the file's name will not do for the campaign; give --name")?
        }
        (None, None) => bail!("the campaign needs a name; give --name TEXT, or a FILE"),
    };
    let changes = rules.as_deref().map(super::rules::read).transpose()?.unwrap_or_default();
    let options = changes.applied_to(&Options::default());
    let options =
        RuleChanges { games: game, method, ..RuleChanges::default() }.applied_to(&options);
    let campaign = Campaign::new(name, options, heroes)?;
    let mut name_is_shared = false;
    let path = if let Some(file) = file {
        store::create(&file, &campaign)?;
        AppDirs::of_user().iter().for_each(|dirs| dirs.remember(&file));
        file
    } else {
        let dirs = AppDirs::of_user()?;
        let path = dirs.path_for(&campaign.name);
        dirs.add(&path, &campaign)?;
        let found = dirs.find(Path::new(&*campaign.name));
        name_is_shared = matches!(found, Err(StoreError::SharedName { .. }));
        path
    };
    let (name, path) = (campaign.name, display_path(&path));
    writeln!(out, "Made {name} in {path}. Run `tallymark` to open it.")?;
    if name_is_shared {
        writeln!(out, "Another campaign has the same name, so commands will need their files.")?;
    }
    Ok(())
}
