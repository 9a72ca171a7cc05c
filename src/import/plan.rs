//! Decides what an import does with each hero, so that no point counts twice.

use itertools::Itertools;
use std::collections::HashMap;

use super::{ImportError, ImportedHero, Problem, Source};
use crate::campaign::{Books, Campaign, Edit, Hero, OpeningPoints};
use crate::rules::{Games, Points};
use crate::text::{counted, fold};

/// What an import would do.
#[derive(Debug)]
pub struct Plan {
    /// None if the campaign has it all already.
    pub edit: Option<Edit>,
    /// How many heroes that adds or changes.
    pub changed: usize,
    /// What each source gave.
    pub sources: Vec<Summary>,
    /// What the GM should know besides.
    pub warnings: Vec<String>,
}

#[derive(Debug)]
pub struct Summary {
    /// "Read 2 heroes from party.csv".
    pub title: String,
    pub heroes: Vec<String>,
    pub remarks: Vec<String>,
}

/// How to bring in every source's heroes, or the reason why none may come in.
pub fn plan(books: &Books, sources: &[Source]) -> Result<Plan, ImportError> {
    let campaign = books.campaign();
    let existing: HashMap<_, _> =
        campaign.heroes.iter().map(|hero| (fold(&hero.name), hero)).collect();
    let (mut heroes, mut retired, mut differing) = (Vec::new(), Vec::new(), Vec::new());
    let mut outcomes = HashMap::new();
    let everyone = combined(sources)?;
    for imported @ ImportedHero { hero: Hero { name, .. }, .. } in &everyone {
        let known = existing.get(&fold(name)).copied();
        let added = || Ok((as_newcomer(name, campaign), imported.hero.clone()));
        match known.map_or_else(added, |known| compare(books, known, imported)) {
            Ok((outcome, new)) => {
                // Whether a hero who is already there still plays is the campaign's to say.
                retired.extend((known.is_none() && imported.retired).then(|| name.clone()));
                heroes.extend((known != Some(&new)).then_some(new));
                outcomes.insert(fold(name), outcome);
            }
            Err(differences) => differing.push(format!("{}: {differences}", imported.place)),
        }
    }
    if !differing.is_empty() {
        return Err(Problem::Differing(differing).at(&campaign.name));
    }
    let is_off = |game: &Games| {
        !campaign.games().overlap(*game) && everyone.iter().any(|hero| hero.has_values_in(*game))
    };
    let off = Games::Both.each().filter(is_off);
    Ok(Plan {
        changed: heroes.len(),
        edit: (!heroes.is_empty()).then_some(Edit::BringIn { heroes, retired }),
        sources: sources.iter().map(|source| summary(source, &mut outcomes)).collect(),
        warnings: off.map(|game| format!("{game} is off in this campaign. Its values are kept, and show once it is turned on in Options.")).collect(),
    })
}

/// "Sigrid" may have been meant for Sigrid of Dale, so that is pointed out.
fn as_newcomer(name: &str, campaign: &Campaign) -> String {
    let extends =
        |long: &str, short| long.strip_prefix(short).is_some_and(|it| it.starts_with([' ', ',']));
    let mut names = campaign.heroes.iter().map(|hero| &*hero.name);
    let alike = names.find(|&other| extends(other, name) || extends(name, other));
    alike.map_or("new".into(), |other| format!("new, and not the same hero as {other}"))
}

fn summary(source: &Source, outcomes: &mut HashMap<String, String>) -> Summary {
    let line = |imported @ ImportedHero { hero, .. }: &ImportedHero| {
        let outcome = outcomes.remove(&fold(&hero.name)).unwrap_or("listed again".into());
        format!("{} ({outcome}): {}", hero.name, imported.summary())
    };
    let advice = |name| format!("Read as {name}; if an accent is wrong, save it as CSV UTF-8");
    let ignored = source.ignored.iter().map(|ignored| format!("Ignored {ignored}"));
    Summary {
        title: format!("Read {} from {}", counted(source.heroes.len(), "hero"), source.file),
        heroes: source.heroes.iter().map(line).collect(),
        remarks: ignored.chain(source.guessed_encoding.map(advice)).collect(),
    }
}

/// Each hero once. One sheet may have their ranks and another their points.
fn combined(sources: &[Source]) -> Result<Vec<ImportedHero>, ImportError> {
    let (mut heroes, mut places) = (Vec::<ImportedHero>::new(), HashMap::new());
    for hero in sources.iter().flat_map(|source| &source.heroes) {
        let place = *places.entry(fold(&hero.hero.name)).or_insert(heroes.len());
        match heroes.get_mut(place) {
            Some(first) => first.take_in(hero).map_err(|problem| problem.at(&hero.place))?,
            None => heroes.push(hero.clone()),
        }
    }
    Ok(heroes)
}

/// What becomes of a hero who is already there, in words and as they will be; or else how they differ.
fn compare(books: &Books, known: &Hero, hero: &ImportedHero) -> Result<(String, Hero), String> {
    let (account, ranks) = (books.ledger().account(known.id), books.ledger().ranks(known.id));
    let differences = hero.differences(account.balance(), account.marks, &ranks);
    let (opening, corrected) = (known.opening, hero.applied_to(known));
    let began_blank = opening == OpeningPoints::default() && known.ranks.is_empty();
    let has_only_opening = account.spent == Points::default()
        && (account.balance(), account.marks) == (opening.points(), opening.marks.get());
    let player = (corrected.player != known.player)
        .then(|| format!("the player is now {}", corrected.player));
    let left_alone = |why| {
        let outcome = player
            .as_ref()
            .map_or(format!("{why}, left alone"), |change| format!("corrected: {change}"));
        (outcome, Hero { player: corrected.player.clone(), ..known.clone() })
    };
    if differences.is_empty() {
        Ok(left_alone("already there"))
    } else if has_only_opening && began_blank {
        Ok(("filled in".into(), corrected))
    } else if has_only_opening {
        let changes = differences.iter().map(|(what, was, new)| format!("{what} {was} → {new}"));
        Ok((format!("corrected: {}", changes.chain(player).join("; ")), corrected))
    } else if !began_blank && hero.agrees_with(known) {
        Ok(left_alone("brought in before and has played since"))
    } else {
        Err(differences
            .iter()
            .map(|(what, is, new)| format!("{what} is {is}, not {new}"))
            .join("; "))
    }
}
