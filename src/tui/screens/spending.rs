//! The Ledger's big view: every hero's points and what they can buy, so that all can decide at once.

use ratatui::prelude::*;

use crate::campaign::HeroId;
use crate::rules::Points;
use crate::text::counted;
use crate::tui::context::Context;
use crate::tui::keys::row_of;
use crate::tui::widgets::page::Tiles;
use crate::tui::widgets::points_card::{self, PointsCard};

/// Those who are at the table: between evenings, those who played the last one, and any newcomer.
fn heroes(ctx: &Context) -> Vec<HeroId> {
    let campaign = ctx.campaign();
    let (open, last) =
        (campaign.open(), campaign.last_ended().map(|index| &campaign.sessions()[index]));
    let has_begun = open.has_play() || open.attendance().chosen;
    let away =
        last.filter(|_| !has_begun).map(|session| session.attendance().away()).unwrap_or_default();
    open.roster().into_iter().filter(|hero| !away.contains(hero)).collect()
}

pub fn card<'a>(hero: HeroId, ctx: &Context<'a>) -> PointsCard<'a> {
    let (account, games) = (ctx.editor.ledger().account(hero), ctx.campaign().games());
    let kept = (games.how() && account.marks > 0)
        .then(|| format!("{} on the card", counted(account.marks, "mark", "marks")));
    PointsCard {
        name: ctx.campaign().name_of(hero),
        currencies: games.currencies(),
        balance: account.balance(),
        gained: Points::default(),
        remarks: kept.unwrap_or_default(),
        next_ranks: ctx
            .editor
            .new_skill(hero)
            .into_iter()
            .chain(ctx.editor.next_ranks(hero))
            .collect(),
        footnote: String::new(),
        theme: ctx.theme,
    }
}

pub fn render(selected: Option<HeroId>, ctx: &Context, buf: &mut Buffer) {
    let heroes = heroes(ctx);
    let tiles = Tiles::cards(
        ctx.area,
        points_card::MIN_SIZE,
        points_card::ASPECT,
        heroes.len(),
        row_of(&heroes, selected),
    );
    for (slot, &(index, area)) in tiles.areas.iter().enumerate() {
        let footnote = if slot + 1 == tiles.areas.len() { tiles.label() } else { String::new() };
        PointsCard { footnote, ..card(heroes[index], ctx) }.render(area, buf);
    }
}
