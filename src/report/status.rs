//! What `status` prints.

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::amounts;
use super::heroes::HeroRow;
use crate::campaign::{Campaign, Hero, Ledger};
use crate::rules::Currency;
use crate::text::counted;

/// The JSON names are a promise to scripts.
#[derive(Serialize)]
struct Status<'a> {
    campaign: &'a str,
    session: OpenSession,
    heroes: Vec<HeroRow<'a>>,
}

#[derive(Serialize)]
struct OpenSession {
    number: i64,
    skill_points: i64,
    adventure_points: i64,
}

pub fn status_json(campaign: &Campaign) -> serde_json::Result<String> {
    let (games, award) = (campaign.games(), campaign.open().award(None).total());
    let [skill_points, adventure_points] =
        [Currency::SP, Currency::AP].map(|one| if games.uses(one) { award[one] } else { 0 });
    let session = OpenSession { number: campaign.open_number(), skill_points, adventure_points };
    let heroes = HeroRow::all(campaign, &Ledger::of(campaign), games);
    serde_json::to_string_pretty(&Status { campaign: &campaign.name, session, heroes })
}

/// The open session and the balances.
pub fn status(campaign: &Campaign) -> String {
    let (games, award) = (campaign.games(), campaign.open().award(None).total());
    let mut text = format!("{}\nSession {} is open", campaign.name, campaign.open_number());
    if games.one_ring() {
        text +=
            &format!(", and would award {} SP and {} AP", award[Currency::SP], award[Currency::AP]);
    }
    for heroes in campaign.other_tables().iter().map(|table| campaign.names(table.present())) {
        text += &format!(".\nAnother is open for {heroes}, and counts once it ends");
    }
    text += if campaign.heroes.is_empty() { ".\n\nNo heroes yet." } else { ".\n" };
    let (ledger, staying) = (Ledger::of(campaign), campaign.open().staying());
    let widest = campaign.heroes.iter().map(|hero| hero.name.width()).max().unwrap_or(0);
    for Hero { id, name, .. } in &campaign.heroes {
        let (account, padding) = (ledger.account(*id), " ".repeat(widest - name.width()));
        text += &format!("\n{name}{padding}  {}", amounts(account.balance(), games));
        if games.how() && account.marks > 0 {
            text += &format!(", {}", counted(account.marks, "mark"));
        }
        if !staying.contains(id) {
            text += if campaign.has_died(*id) { " (died)" } else { " (retired)" };
        }
    }
    text
}
