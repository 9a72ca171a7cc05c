//! A row per hero, as CSV or JSON that `import` reads back.

use std::io;

use serde::{Serialize, Serializer};

use super::skill_list;
use super::spreadsheet::{csv_writer, guard};
use crate::campaign::{Campaign, Hero, Ledger, Talent};
use crate::rules::one_ring::Ability;
use crate::rules::{Currency, Games};

/// What a hero has now. The JSON names are a promise to scripts.
#[derive(Debug, Serialize)]
pub(super) struct HeroRow<'a> {
    pub name: &'a str,
    pub skill_points: i64,
    pub adventure_points: i64,
    pub xp: i64,
    pub marks: i64,
    #[serde(serialize_with = "above_zero")]
    ranks: Vec<(String, i64)>,
    #[serde(serialize_with = "above_zero")]
    skills: Vec<(String, i64)>,
    pub retired: bool,
    player: &'a str,
}

fn above_zero<S: Serializer>(ranks: &[(String, i64)], serializer: S) -> Result<S::Ok, S::Error> {
    let raised = ranks.iter().filter(|(_, rank)| *rank > 0);
    serializer.collect_map(raised.map(|(name, rank)| (name, rank)))
}

impl<'a> HeroRow<'a> {
    /// A game that is not among `games` gives zeros and no ranks.
    pub fn of(hero: &'a Hero, campaign: &Campaign, ledger: &Ledger, games: Games) -> Self {
        let (account, ranks) = (ledger.account(hero.id), ledger.ranks(hero.id));
        let left = |currency| if games.uses(currency) { account.balance()[currency] } else { 0 };
        let abilities = Ability::all().filter(|_| games.one_ring()).map(Talent::OneRing);
        let skills = ranks
            .iter()
            .filter(|(talent, rank)| games.how() && matches!(talent, Talent::How(_)) && *rank > 0);
        Self {
            name: &hero.name,
            skill_points: left(Currency::SP),
            adventure_points: left(Currency::AP),
            xp: left(Currency::XP),
            marks: if games.how() { account.marks } else { 0 },
            ranks: abilities.map(|talent| (talent.to_string(), ranks.of(&talent))).collect(),
            skills: skills.map(|(talent, rank)| (talent.to_string(), *rank)).collect(),
            retired: campaign.is_retired(hero.id),
            player: &hero.player,
        }
    }
}

/// The games that are played, or both if a hero has anything in the one that is off.
fn games_to_export(campaign: &Campaign, ledger: &Ledger) -> Games {
    let games = campaign.games();
    let has_more = |hero: &Hero| {
        let account = ledger.account(hero.id);
        account.balance().nonzero().any(|(currency, _)| !games.uses(currency))
            || account.marks != 0 && !games.how()
            || ledger.ranks(hero.id).iter().any(|(talent, _)| match talent {
                Talent::OneRing(_) => !games.one_ring(),
                Talent::How(_) => !games.how(),
            })
    };
    if campaign.heroes.iter().any(has_more) { Games::Both } else { games }
}

fn rows(campaign: &Campaign) -> (Games, Vec<HeroRow<'_>>) {
    let ledger = Ledger::of(campaign);
    let games = games_to_export(campaign, &ledger);
    (
        games,
        campaign.heroes.iter().map(|hero| HeroRow::of(hero, campaign, &ledger, games)).collect(),
    )
}

pub fn heroes_json(campaign: &Campaign) -> serde_json::Result<Vec<u8>> {
    let (_, rows) = rows(campaign);
    let mut json = serde_json::to_vec_pretty(&rows)?;
    json.push(b'\n');
    Ok(json)
}

pub fn heroes_csv(campaign: &Campaign) -> io::Result<Vec<u8>> {
    let (games, rows) = rows(campaign);
    let mut header = vec!["Name".to_owned()];
    header.extend(games.currencies().iter().map(Currency::to_string));
    if games.how() {
        header.extend(["Marks".into(), "Skills".into()]);
    }
    if games.one_ring() {
        header.extend(Ability::all().map(|ability| ability.to_string()));
    }

    header.extend(["Retired".into(), "Player".into()]);

    let mut csv = csv_writer();
    csv.write_record(header)?;
    for row in rows {
        let mut cells = vec![guard(row.name)];
        if games.one_ring() {
            cells.extend([row.skill_points.to_string(), row.adventure_points.to_string()]);
        }
        if games.how() {
            cells.extend([row.xp.to_string(), row.marks.to_string()]);
            cells.push(guard(&skill_list::write(&row.skills)));
        }
        cells.extend(row.ranks.iter().map(|(_, rank)| rank.to_string()));
        cells.extend([if row.retired { "yes" } else { "" }.into(), guard(row.player)]);
        csv.write_record(cells)?;
    }
    csv.into_inner().map_err(csv::IntoInnerError::into_error)
}
