//! The `sheet` command.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use super::choice::load;
use crate::campaign::{Books, Campaign, HeroId};
use crate::text::clean;
use crate::{phrase, report};

pub fn run(path: &Path, hero: Option<&str>, out: &mut impl Write) -> Result<()> {
    let books = Books::new(load(path)?);
    let campaign = books.campaign();
    ensure!(
        !campaign.heroes.is_empty(),
        "{} has no heroes yet; `tallymark import` brings them in",
        campaign.name
    );
    let heroes = match hero {
        Some(name) => vec![find_hero(campaign, &clean(name))?],
        None => campaign.open().staying(),
    };
    ensure!(!heroes.is_empty(), "every hero has retired; name one with --hero");
    let mut parts = heroes.into_iter().flat_map(|hero| report::sheet(&books, hero));
    Ok(writeln!(out, "{}", parts.join("\n\n"))?)
}

fn find_hero(campaign: &Campaign, name: &str) -> Result<HeroId> {
    match phrase::heroes_called(name, campaign)[..] {
        [hero] => Ok(hero),
        [] => {
            let all = campaign.names(campaign.heroes.iter().map(|hero| hero.id));
            bail!("no hero is called \"{name}\"; the heroes are {all}")
        }
        ref several => {
            let names = several.iter().map(|&hero| campaign.name_of(hero)).join(" or ");
            bail!("\"{name}\" could be {names}")
        }
    }
}
