//! What `status` prints.

use std::fmt;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::amounts;
use super::heroes::HeroRow;
use crate::campaign::{Campaign, Ledger};
use crate::rules::{Currency, Games, Points};
use crate::text::counted;

/// The balances and the open session. The JSON names are a promise to scripts.
#[derive(Debug, Serialize)]
pub struct Status<'a> {
    campaign: &'a str,
    session: OpenSession,
    heroes: Vec<Standing<'a>>,
    #[serde(skip)]
    games: Games,
    /// The heroes at each other table.
    #[serde(skip)]
    other_tables: Vec<String>,
}

#[derive(Debug, Serialize)]
struct OpenSession {
    number: i64,
    skill_points: i64,
    adventure_points: i64,
}

#[derive(Debug, Serialize)]
struct Standing<'a> {
    #[serde(flatten)]
    hero: HeroRow<'a>,
    #[serde(skip)]
    died: bool,
}

impl<'a> Status<'a> {
    pub fn of(campaign: &'a Campaign) -> Self {
        let games = campaign.games();
        let played =
            |points: Points, currency| if games.uses(currency) { points[currency] } else { 0 };
        let (ledger, award) = (Ledger::of(campaign), campaign.open().award(None).total());
        let heroes = campaign.heroes.iter().map(|hero| Standing {
            hero: HeroRow::of(hero, campaign, &ledger, games),
            died: campaign.has_died(hero.id),
        });
        let session = OpenSession {
            number: campaign.open_number(),
            skill_points: played(award, Currency::SP),
            adventure_points: played(award, Currency::AP),
        };
        Self {
            campaign: &campaign.name,
            session,
            heroes: heroes.collect(),
            games,
            other_tables: campaign
                .other_tables()
                .iter()
                .map(|table| campaign.names(table.present()))
                .collect(),
        }
    }
}

impl fmt::Display for Status<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let OpenSession { number, skill_points, adventure_points } = self.session;
        write!(f, "{}\nSession {number} is open", self.campaign)?;
        if self.games.one_ring() {
            write!(f, ", and would award {skill_points} SP and {adventure_points} AP")?;
        }
        writeln!(f, ".")?;
        for heroes in &self.other_tables {
            writeln!(f, "Another is open for {heroes}, and counts once it ends.")?;
        }
        writeln!(f)?;
        if self.heroes.is_empty() {
            writeln!(f, "No heroes yet.")?;
        }
        let widest =
            self.heroes.iter().map(|standing| standing.hero.name.width()).max().unwrap_or(0);
        for Standing { hero, died } in &self.heroes {
            let left = Points::new(hero.skill_points, hero.adventure_points, hero.xp);
            let padding = " ".repeat(widest - hero.name.width());
            write!(f, "{}{padding}  {}", hero.name, amounts(left, self.games))?;
            if hero.marks > 0 {
                write!(f, ", {}", counted(hero.marks, "mark"))?;
            }
            let fate = if *died { " (died)" } else { " (retired)" };
            writeln!(f, "{}", if hero.retired { fate } else { "" })?;
        }
        Ok(())
    }
}
