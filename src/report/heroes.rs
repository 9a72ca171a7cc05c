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
    name: &'a str,
    skill_points: i64,
    adventure_points: i64,
    xp: i64,
    marks: i64,
    #[serde(serialize_with = "above_zero")]
    ranks: Vec<(String, i64)>,
    #[serde(serialize_with = "above_zero")]
    skills: Vec<(String, i64)>,
    retired: bool,
    player: &'a str,
}

fn above_zero<S: Serializer>(ranks: &[(String, i64)], serializer: S) -> Result<S::Ok, S::Error> {
    let raised = ranks.iter().filter(|(_, rank)| *rank > 0);
    serializer.collect_map(raised.map(|(name, rank)| (name, rank)))
}

impl<'a> HeroRow<'a> {
    /// A game that is not among `games` gives zeros and no ranks.
    pub fn all(campaign: &'a Campaign, ledger: &Ledger, games: Games) -> Vec<Self> {
        campaign.heroes.iter().map(|hero| Self::of(hero, campaign, ledger, games)).collect()
    }

    fn of(hero: &'a Hero, campaign: &Campaign, ledger: &Ledger, games: Games) -> Self {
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

/// The rows for the games that are played, or for both if a hero has anything in the one that is off.
fn rows(campaign: &Campaign) -> (Games, Vec<HeroRow<'_>>) {
    let (games, ledger) = (campaign.games(), Ledger::of(campaign));
    let has_more = |hero: &Hero| {
        let account = ledger.account(hero.id);
        account.balance().nonzero().any(|(currency, _)| !games.uses(currency))
            || account.marks != 0 && !games.how()
            || ledger.ranks(hero.id).iter().any(|(talent, _)| !games.uses(talent.currency()))
    };
    let games = if campaign.heroes.iter().any(has_more) { Games::Both } else { games };
    (games, HeroRow::all(campaign, &ledger, games))
}

pub fn heroes_json(campaign: &Campaign) -> serde_json::Result<Vec<u8>> {
    serde_json::to_string_pretty(&rows(campaign).1).map(|json| (json + "\n").into())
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
