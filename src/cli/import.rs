//! The `import` command.

use std::io::Write;

use anyhow::{Result, anyhow};
use itertools::Itertools;

use super::args::ImportArgs;
use super::choice::{chosen, load};
use super::writable::Writable;
use crate::campaign::{Campaign, Moment};
use crate::import::{self, ImportError, Imported, Outcome, Source};
use crate::rules::Games;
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
    let Imported { campaign, outcomes } =
        import::apply(campaign, &sources, Moment::now()).map_err(refused)?;

    let changed = outcomes.iter().filter(|outcome| outcome.changes_campaign()).count();
    let warnings = match file.filter(|_| changed > 0) {
        Some(mut file) => file.save(&campaign)?,
        None => String::new(),
    };

    print_sources(&sources, &outcomes, out)?;
    print_games_off(&sources, &campaign, out)?;
    write!(out, "{warnings}")?;
    let (heroes, name) = (counted(changed as i64, "hero", "heroes"), campaign.name);
    if changed == 0 {
        writeln!(out, "{name} has these heroes already. Nothing was changed.")?;
    } else if args.dry_run {
        writeln!(out, "Would import {heroes} into {name}. Nothing was changed.")?;
    } else {
        writeln!(out, "Imported {heroes} into {name}.")?;
    }
    Ok(())
}

fn print_sources(sources: &[Source], outcomes: &[Outcome], out: &mut impl Write) -> Result<()> {
    let mut outcomes = outcomes.iter();
    for source in sources {
        let count = counted(source.heroes.len() as i64, "hero", "heroes");
        writeln!(out, "Read {count} from {}", source.file)?;
        for (hero, outcome) in source.heroes.iter().zip(&mut outcomes) {
            writeln!(out, "  {} ({outcome}): {}", hero.name, hero.summary())?;
        }
        for ignored in &source.ignored {
            writeln!(out, "  Ignored {ignored}")?;
        }
        if let Some(encoding) = source.guessed_encoding {
            writeln!(out, "  Read as {encoding}; if an accent is wrong, save it as CSV UTF-8")?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn print_games_off(sources: &[Source], campaign: &Campaign, out: &mut impl Write) -> Result<()> {
    for game in [Games::OneRing, Games::How] {
        let mut heroes = sources.iter().flat_map(|source| &source.heroes);
        if !campaign.games().overlap(game) && heroes.any(|hero| hero.has_values_in(game)) {
            writeln!(
                out,
                "{game} is off in this campaign. Its values are kept, and show once it is turned \
                 on in Options."
            )?;
        }
    }
    Ok(())
}
