//! The `sheet` command.

use std::io::Write;
use std::path::Path;

use color_eyre::eyre::{Result, bail, ensure};
use itertools::Itertools;

use crate::campaign::{Campaign, Editor, Hero, HeroId, clean, fold};
use crate::{report, store};

pub fn run(path: &Path, hero: Option<&str>, out: &mut impl Write) -> Result<()> {
    let editor = Editor::new(store::load(path)?);
    let campaign = editor.campaign();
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
    let mut parts = heroes.into_iter().flat_map(|hero| report::sheet(&editor, hero));
    Ok(writeln!(out, "{}", parts.join("\n\n"))?)
}

/// The hero with this whole name, or else the only one whose name has these words.
fn find_hero(campaign: &Campaign, name: &str) -> Result<HeroId> {
    if let Some(hero) = campaign.heroes.iter().find(|hero| fold(&hero.name) == fold(name)) {
        return Ok(hero.id);
    }
    let wanted = words(name);
    let has_them = |hero: &&Hero| {
        let own = words(&hero.name);
        !wanted.is_empty() && wanted.iter().all(|word| own.contains(word))
    };
    match campaign.heroes.iter().filter(has_them).collect_vec().as_slice() {
        [hero] => Ok(hero.id),
        [] => {
            let all = campaign.heroes.iter().map(|hero| &hero.name).join(", ");
            bail!("no hero is called \"{name}\"; the heroes are {all}")
        }
        several => {
            bail!("\"{name}\" could be {}", several.iter().map(|hero| &hero.name).join(" or "))
        }
    }
}

fn words(name: &str) -> Vec<String> {
    let folded = fold(name);
    let words = folded.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}
