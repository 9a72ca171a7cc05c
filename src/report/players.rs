//! What the players may see. Their page and the big view are drawn from this, and it has no place
//! for a note.

use itertools::Itertools;

use super::markdown::escape;
use super::summary::HeroSummary;
use crate::campaign::{Books, Campaign, HeroId, NextRank, Session};
use crate::rules::one_ring::{Grid, Set};
use crate::rules::{Award, Currency, Deed, DeedNumber, ListAward, Points, SetAward};
use crate::text::counted;

/// Where the evening has got to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::Display, strum::EnumString)]
pub enum Stage {
    #[default]
    #[strum(to_string = "In play")]
    Play,
    Review,
    #[strum(to_string = "The award")]
    Award,
    Spending,
}

#[derive(Debug, Clone)]
pub struct PlayersView {
    pub campaign: String,
    /// "Session 5: The Ford".
    pub heading: String,
    pub stage: Stage,
    pub currencies: &'static [Currency],
    pub needs: Vec<Need>,
    pub grid: Option<(Grid, [SetAward; 4])>,
    pub lists: Vec<DeedList>,
    /// What the session gives everyone present.
    pub award: Points,
    pub has_marks: bool,
    pub heroes: Vec<HeroView>,
}

/// A set of boxes that is not complete yet.
#[derive(Debug, Clone)]
pub struct Need {
    pub set: Set,
    /// One roll would complete it.
    pub is_near: bool,
    /// The box that would complete it, or else its name.
    pub headline: String,
    /// "a great success".
    pub lacking: String,
    /// The skills that would do.
    pub skills: String,
    pub points: i64,
}

#[derive(Debug, Clone)]
pub struct DeedList {
    pub title: String,
    pub items: Vec<DeedItem>,
    /// None for a list that pays each hero differently.
    pub points: Option<i64>,
    pub currency: Currency,
    /// Why it gives those points.
    pub reason: String,
}

#[derive(Debug, Clone)]
pub struct DeedItem {
    pub number: DeedNumber,
    pub label: String,
    pub ticked: bool,
    /// What happened, or who did it.
    pub story: String,
}

#[derive(Debug, Clone)]
pub struct HeroView {
    pub id: HeroId,
    pub name: String,
    pub player: String,
    pub balance: Points,
    pub marks: i64,
    /// What those marks are worth.
    pub marks_xp: i64,
    pub xp_to_bonus: i64,
    pub next_ranks: Vec<NextRank>,
    /// None for a hero who is not in the session.
    pub tonight: Option<HeroSummary>,
}

impl PlayersView {
    pub fn of(books: &Books, stage: Stage) -> Self {
        let campaign = books.campaign();
        let index = campaign
            .last_ended()
            .filter(|_| stage == Stage::Award)
            .unwrap_or(campaign.open_index());
        let session = &campaign.sessions()[index];
        let (award, summaries) = (session.award(None), HeroSummary::all(books, index));
        let has_grid = campaign.games().one_ring() && session.options.has_grid();
        let heroes = if stage == Stage::Spending {
            spenders(campaign)
        } else {
            summaries.iter().map(|one| one.hero).collect()
        };
        let hero = |id| HeroView {
            tonight: summaries.iter().find(|one| one.hero == id).cloned(),
            ..HeroView::of(books, id)
        };
        Self {
            campaign: campaign.name.to_string(),
            heading: campaign.heading(index),
            stage,
            currencies: campaign.games().currencies(),
            needs: if has_grid { Need::all(&award) } else { Vec::new() },
            grid: has_grid.then(|| (award.grid, award.sets.clone())),
            lists: DeedList::all(campaign, session, &award),
            award: award.total(),
            has_marks: campaign.games().how() && session.options.method.uses_marks(),
            heroes: heroes.into_iter().map(hero).collect(),
        }
    }

    /// One short chat message, for a table that no page can reach.
    pub fn still_needed(&self) -> String {
        let needs = self
            .needs
            .iter()
            .map(|need| format!("- **{}** (+{} SP): {}", need.set, need.points, need.lacking));
        let deeds = self.lists.iter().filter_map(|list| {
            let open = list.items.iter().filter(|item| !item.ticked).count();
            (open > 0).then(|| format!("- **{}**: {}", escape(&list.title), list.reason))
        });
        let cards = self.heroes.iter().filter(|_| self.currencies.contains(&Currency::XP));
        let cards = cards.map(|hero| {
            let marks = if self.has_marks { counted(hero.marks, "mark") + ", " } else { "".into() };
            match hero.xp_to_bonus {
                0 => format!("- **{}**: {marks}enough for a bonus", escape(&hero.name)),
                short => format!("- **{}**: {marks}{short} XP to a bonus", escape(&hero.name)),
            }
        });
        let lines = needs.chain(deeds).chain(cards).collect_vec();
        if lines.is_empty() {
            "Nothing more is needed tonight.".into()
        } else {
            format!("**Still needed**\n{}", lines.join("\n"))
        }
    }
}

impl Need {
    /// The nearest first.
    pub fn all(award: &Award) -> Vec<Self> {
        let open = award.sets.iter().filter(|set| !set.progress.is_complete() && set.most > 0);
        let need = |SetAward { progress, most, .. }: &SetAward| {
            let (set, missing) = (progress.set, &progress.missing[..]);
            let lacking = match set {
                Set::Row(_) if missing.len() == 3 => "fail, success, great".into(),
                Set::Row(_) => progress.lacking(),
                Set::Supported => {
                    format!("help with {}", missing.iter().map(|cell| cell.category).join(", "))
                }
            };
            let category = missing.iter().map(|cell| cell.category).all_equal_value();
            let skills = category.iter().flat_map(|category| category.skills()).join(", ");
            let headline = if let [cell] = missing { cell.to_string() } else { set.to_string() };
            Self { set, is_near: missing.len() == 1, headline, lacking, skills, points: *most }
        };
        open.sorted_by_key(|set| set.progress.missing.len()).map(need).collect()
    }
}

impl DeedList {
    pub fn all(campaign: &Campaign, session: &Session, award: &Award) -> Vec<Self> {
        let item = |deed: &Deed| {
            let ticks = session.ticks(deed.number);
            let words = ticks
                .flat_map(|(hero, what)| [hero.map_or("", |hero| campaign.name_of(hero)), what])
                .collect_vec();
            DeedItem {
                number: deed.number,
                label: deed.wording.to_string(),
                ticked: !words.is_empty(),
                story: words.into_iter().filter(|words| !words.is_empty()).unique().join(", "),
            }
        };
        let list = |award: &ListAward| {
            let (list, done) = (award.list, award.done.len());
            Self {
                title: list.title.to_string(),
                items: award.deeds.iter().map(item).collect(),
                points: (!list.per_hero).then_some(award.points),
                currency: list.currency,
                reason: if session.ended.is_some() && !list.per_hero {
                    list.verdict(done)
                } else {
                    list.reason(done)
                },
            }
        };
        let is_shown = |one: &&ListAward| {
            session.options.is_in_play(one.list) && campaign.games().uses(one.list.currency)
        };
        award.lists.iter().filter(is_shown).map(list).collect()
    }
}

impl HeroView {
    pub fn of(books: &Books, id: HeroId) -> Self {
        let (campaign, account) = (books.campaign(), books.ledger().account(id));
        let marks = if campaign.games().how() { account.marks } else { 0 };
        Self {
            id,
            name: campaign.name_of(id).into(),
            player: campaign.hero(id).map_or_default(|hero| hero.player.to_string()),
            balance: account.balance(),
            marks,
            marks_xp: campaign.open().options.cash(marks),
            xp_to_bonus: account.xp_to_bonus(&campaign.open().options),
            next_ranks: books.next_ranks(id),
            tonight: None,
        }
    }
}

/// Those who are at the table: between evenings, those who played the last one, and any newcomer.
pub fn spenders(campaign: &Campaign) -> Vec<HeroId> {
    let (open, last) =
        (campaign.open(), campaign.last_ended().map(|index| &campaign.sessions()[index]));
    let has_begun = open.has_play() || open.attendance().chosen;
    let away = last.filter(|_| !has_begun).map_or_default(|session| session.attendance().away());
    open.roster().into_iter().filter(|hero| !away.contains(hero)).collect()
}
