//! Puts imported heroes in a campaign, so that no point counts twice.

use std::collections::HashMap;

use strum::Display;

use super::{ImportError, ImportedHero, Problem, Source};
use crate::campaign::{Campaign, Edit, Editor, Hero, HeroId, Moment, OpeningPoints, Ranks};
use crate::rules::Points;
use crate::text::fold;

/// What an import does with one hero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display)]
pub enum Outcome {
    #[strum(to_string = "new")]
    Added,
    #[strum(to_string = "filled in")]
    FilledIn,
    #[strum(to_string = "already there, left alone")]
    Matches,
    /// The hero began with these values, and has earned or spent since.
    #[strum(to_string = "brought in before and has played since, left alone")]
    MatchesOpening,
    #[strum(to_string = "listed twice, read once")]
    Repeated,
}

impl Outcome {
    pub fn changes_campaign(self) -> bool {
        matches!(self, Self::Added | Self::FilledIn)
    }
}

#[derive(Debug)]
pub struct Imported {
    pub campaign: Campaign,
    /// One for each hero of each source, in order.
    pub outcomes: Vec<Outcome>,
}

/// The campaign with every source's heroes in it, or the reason why none may come in.
pub fn apply(campaign: Campaign, sources: &[Source], now: Moment) -> Result<Imported, ImportError> {
    let mut editor = Editor::new(campaign);
    let heroes: Vec<_> = sources.iter().flat_map(|source| &source.heroes).collect();
    let outcomes = decide(&editor, &heroes)?;
    let planned = || heroes.iter().zip(&outcomes);
    let place = editor.campaign().name.clone();
    let refused = |cause| Problem::Refused(cause).at(&place);

    // Two edits for any number of heroes, since each one replays the ledger. The first gives ids.
    let added = planned().filter(|(_, outcome)| **outcome == Outcome::Added);
    let additions = added.map(|(hero, _)| Edit::AddHero(hero.name.clone()));
    editor.apply(Edit::Several(additions.collect()), now).map_err(refused)?;

    let existing = by_name(editor.campaign());
    let values = planned()
        .filter(|(_, outcome)| outcome.changes_campaign())
        .filter_map(|(hero, _)| Some(fill_in(existing.get(&fold(&hero.name))?, hero)));
    // Whether a hero who is already there still plays is the campaign's to say.
    let retirements = planned()
        .filter(|(hero, outcome)| hero.retired && **outcome == Outcome::Added)
        .filter_map(|(hero, _)| existing.get(&fold(&hero.name)))
        .map(|known| Edit::Retire { hero: known.id, played: false });
    let values = Edit::Several(values.flatten().chain(retirements).collect());
    editor.apply(values, now).map_err(refused)?;
    Ok(Imported { campaign: editor.campaign().clone(), outcomes })
}

fn by_name(campaign: &Campaign) -> HashMap<String, &Hero> {
    campaign.heroes.iter().map(|hero| (fold(&hero.name), hero)).collect()
}

fn decide(editor: &Editor, heroes: &[&ImportedHero]) -> Result<Vec<Outcome>, ImportError> {
    let existing = by_name(editor.campaign());
    let mut seen = HashMap::new();
    let (mut outcomes, mut differing) = (Vec::new(), Vec::new());
    for &hero in heroes {
        let name = fold(&hero.name);
        if let Some(first) = seen.insert(name.clone(), hero) {
            if (first.opening, &first.ranks, first.retired)
                != (hero.opening, &hero.ranks, hero.retired)
            {
                return Err(Problem::Repeated(first.place.clone()).at(&hero.place));
            }
            outcomes.push(Outcome::Repeated);
            continue;
        }
        match existing.get(&name).map_or(Ok(Outcome::Added), |known| compare(editor, known, hero)) {
            Ok(outcome) => outcomes.push(outcome),
            Err(differences) => {
                differing.push(format!("{}: {}", hero.place, differences.join("; ")))
            }
        }
    }
    if differing.is_empty() {
        Ok(outcomes)
    } else {
        Err(Problem::Differing(differing).at(&editor.campaign().name))
    }
}

/// What to do with a hero who is already there, or else how they differ.
fn compare(editor: &Editor, known: &Hero, hero: &ImportedHero) -> Result<Outcome, Vec<String>> {
    let (account, ranks) = (editor.ledger().account(known.id), editor.ledger().ranks(known.id));
    let differences = hero.differences(account.balance(), account.marks, &ranks);
    let began_blank = known.opening == OpeningPoints::default() && known.ranks.is_empty();
    let began_so = || {
        let (opening, ranks) = (known.opening, Ranks::brought(&known.ranks));
        hero.differences(opening.points(), opening.marks.get(), &ranks).is_empty()
    };
    if differences.is_empty() {
        Ok(Outcome::Matches)
    } else if began_blank && has_not_played(editor, known.id) {
        Ok(Outcome::FilledIn)
    } else if !began_blank && began_so() {
        Ok(Outcome::MatchesOpening)
    } else {
        Err(differences)
    }
}

fn has_not_played(editor: &Editor, hero: HeroId) -> bool {
    let account = editor.ledger().account(hero);
    account.earned == Points::default() && account.spent == Points::default() && account.marks == 0
}

/// The edits that give a blank hero their values. The campaign's spelling of the name stays.
fn fill_in(blank: &Hero, hero: &ImportedHero) -> Vec<Edit> {
    let points = (hero.opening != blank.opening).then(|| Edit::ChangeHero {
        hero: blank.id,
        name: blank.name.clone(),
        opening: hero.opening,
    });
    let ranks = hero.ranks.iter().cloned();
    let ranks = ranks.map(|(talent, rank)| Edit::SetOpeningRank { hero: blank.id, talent, rank });
    let player = (!hero.player.is_empty() && hero.player != blank.player)
        .then(|| Edit::SetPlayer { hero: blank.id, player: hero.player.clone() });
    points.into_iter().chain(ranks).chain(player).collect()
}
