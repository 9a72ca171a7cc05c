//! The Ledger's big view: every hero's points and what they can buy, so that all can decide at once.

use ratatui::prelude::*;

use crate::campaign::HeroId;
use crate::report::players::{HeroView, spenders};
use crate::tui::context::Context;
use crate::tui::keys::row_of;
use crate::tui::widgets::page::Tiles;
use crate::tui::widgets::points_card::{self, PointsCard};

pub fn render(selected: Option<HeroId>, ctx: &Context, buf: &mut Buffer) {
    let (heroes, currencies) = (spenders(ctx.campaign()), ctx.campaign().games().currencies());
    let tiles = Tiles::cards(
        ctx.area,
        points_card::MIN_SIZE,
        points_card::ASPECT,
        heroes.len(),
        row_of(&heroes, selected),
    );
    for (slot, &(index, area)) in tiles.areas.iter().enumerate() {
        let footnote = if slot + 1 == tiles.areas.len() { tiles.label() } else { String::new() };
        PointsCard {
            hero: HeroView::of(ctx.editor, heroes[index]),
            currencies,
            footnote,
            theme: ctx.theme,
        }
        .render(area, buf);
    }
}
