//! The `new` command.

use crate::rules::{Options, RuleChanges};
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::args::NewArgs;
use crate::campaign::Campaign;
use crate::store::{self, AppDirs, StoreError, display_path};

pub fn run(NewArgs { file, name, game, method, heroes, rules }: NewArgs) -> Result<String> {
    let name = match (name, &file) {
        (Some(name), _) => name,
        (None, Some(file)) => {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            stem.parse().context("the file's name will not do for the campaign; give --name")?
        }
        (None, None) => bail!("the campaign needs a name; give --name TEXT, or a FILE"),
    };
    let changes =
        rules.as_deref().map(store::read_ron::<RuleChanges>).transpose()?.unwrap_or_default();
    let options = changes.applied_to(&Options::default());
    let options =
        RuleChanges { games: game, method, ..RuleChanges::default() }.applied_to(&options);
    let campaign = Campaign::new(name, options, heroes)?;
    let (dirs, mut remark) = (AppDirs::of_user()?, "");
    let path = if let Some(file) = file {
        store::create(&file, &campaign)?;
        dirs.remember(&file);
        file
    } else {
        let path = dirs.path_for(&campaign.name);
        dirs.add(&path, &campaign)?;
        if let Err(StoreError::SharedName { .. }) = dirs.find(Path::new(&*campaign.name)) {
            remark = "\nAnother campaign has the same name, so commands will need their files.";
        }
        path
    };
    let (name, path) = (campaign.name, display_path(&path));
    Ok(format!("Made {name} in {path}. Run `tallymark` to open it.{remark}"))
}
