//! The `import` command.

use std::io::Write;

use anyhow::{Result, anyhow};
use itertools::Itertools;

use super::args::ImportArgs;
use super::choice::{chosen, load};
use super::writable::Writable;
use crate::campaign::{Editor, Moment};
use crate::import::{self, ImportError, Plan, Source, Summary};
use crate::text::counted;

pub fn run(args: ImportArgs, out: &mut impl Write) -> Result<()> {
    let path = chosen(args.into)?;
    let refused = |error: ImportError| anyhow!("{error}\nNothing was imported.");
    let sources: Vec<Source> =
        args.sources.iter().map(|source| import::read(source)).try_collect().map_err(refused)?;
    let (campaign, file) = if args.dry_run {
        (load(&path)?, None)
    } else {
        Writable::open(&path).map(|(campaign, file)| (campaign, Some(file)))?
    };
    let mut editor = Editor::new(campaign);
    let Plan { edit, changed, sources, warnings } =
        import::plan(&editor, &sources).map_err(refused)?;
    let mut news = String::new();
    if let Some(edit) = edit {
        editor
            .apply(edit, Moment::now())
            .map_err(|cause| anyhow!("{cause}\nNothing was imported."))?;
        news = file.map_or(Ok(news), |mut file| file.save(editor.campaign()))?;
    }
    for Summary { title, heroes, remarks } in sources {
        writeln!(out, "{title}\n  {}\n", heroes.iter().chain(&remarks).join("\n  "))?;
    }
    warnings.iter().try_for_each(|warning| writeln!(out, "{warning}"))?;
    write!(out, "{news}")?;
    let (heroes, name) = (counted(changed, "hero"), &editor.campaign().name);
    if changed == 0 {
        writeln!(out, "{name} has these heroes already. Nothing was changed.")?;
    } else if args.dry_run {
        writeln!(out, "Would import {heroes} into {name}. Nothing was changed.")?;
    } else {
        writeln!(out, "Imported {heroes} into {name}.")?;
    }
    Ok(())
}
