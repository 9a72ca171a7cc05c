//! The `import` command.

use anyhow::Result;
use itertools::Itertools;

use super::args::ImportArgs;
use super::choice::chosen;
use super::writable::Writable;
use crate::campaign::{Editor, Moment};
use crate::import::{self, Plan, Source, Summary};
use crate::text::counted;

pub fn run(ImportArgs { sources, into, dry_run }: ImportArgs) -> Result<String> {
    let path = chosen(into)?;
    let sources: Vec<Source> = sources.iter().map(|source| import::read(source)).try_collect()?;
    let (campaign, file) = Writable::open(&path, dry_run)?;
    let mut editor = Editor::new(campaign);
    let Plan { edit, changed, sources, warnings } = import::plan(&editor, &sources)?;
    if let Some(edit) = edit {
        editor.apply(edit, Moment::now())?;
        file.save(editor.campaign(), false)?;
    }
    let (heroes, name) = (counted(changed, "hero"), &editor.campaign().name);
    let outcome = match changed {
        0 => format!("{name} has these heroes already. Nothing was changed."),
        _ if dry_run => format!("Would import {heroes} into {name}. Nothing was changed."),
        _ => format!("Imported {heroes} into {name}."),
    };
    let summaries = sources.into_iter().map(|Summary { title, heroes, remarks }| {
        format!("{title}\n  {}\n", [heroes, remarks].concat().join("\n  "))
    });
    Ok(summaries.chain(warnings).chain([outcome]).join("\n"))
}
