//! The commands that only print what a campaign holds.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use super::choice::{file_or_number, load};
use crate::campaign::Books;
use crate::store::{AppDirs, KnownCampaign, display_path};
use crate::text::clean;
use crate::{phrase, report};

pub fn list() -> Result<String> {
    let line = |(index, path): (usize, &PathBuf)| {
        let what = match KnownCampaign::read(path) {
            Ok(known) => known.to_string(),
            Err(_) if !path.exists() => "Missing".into(),
            Err(_) => "Unreadable".into(),
        };
        format!("{what}{}\n  {}", if index == 0 { " (last used)" } else { "" }, display_path(path))
    };
    Ok(match &AppDirs::of_user()?.known()[..] {
        [] => "No campaigns yet. Run `tallymark` to make one, or `tallymark demo` to look around."
            .into(),
        known => known.iter().enumerate().map(line).join("\n"),
    })
}

pub fn recap(file: Option<PathBuf>, number: Option<i64>) -> Result<String> {
    let (file, number) = file_or_number(file, number);
    let campaign = load(file)?;
    let (first, open) = (campaign.number(0), campaign.open_number());
    let error = match number {
        Some(number) => format!("there is no session {number}; they run from {first} to {open}"),
        None => format!("no session has ended yet; `--session {open}` recaps the open one"),
    };
    let index = campaign.index_of(number.unwrap_or(open - 1)).context(error)?;
    Ok(report::recap(&Books::new(campaign), index).join("\n\n"))
}

pub fn sheet(file: Option<PathBuf>, hero: Option<String>) -> Result<String> {
    let books = Books::new(load(file)?);
    let (campaign, title) = (books.campaign(), &books.campaign().name);
    ensure!(
        !campaign.heroes.is_empty(),
        "{title} has no heroes yet; `tallymark import` brings them in"
    );
    let mut heroes = campaign.open().staying();
    if let Some(name) = hero.as_deref().map(clean) {
        heroes = phrase::heroes_called(&name, campaign);
        let all = campaign.names(campaign.heroes.iter().map(|hero| hero.id));
        match heroes.iter().map(|&hero| campaign.name_of(hero)).collect_vec() {
            none if none.is_empty() => bail!("no hero is called \"{name}\"; the heroes are {all}"),
            names => ensure!(names.len() == 1, "\"{name}\" could be {}", names.join(" or ")),
        }
    }
    ensure!(!heroes.is_empty(), "every hero has retired; name one with --hero");
    Ok(heroes.into_iter().flat_map(|hero| report::sheet(&books, hero)).join("\n\n"))
}
