//! Where Play's panels go.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;

use super::needs::draw_needs;
use crate::tui::screens::entries::draw_log;
use crate::tui::screens::panels::*;
use crate::tui::widgets::{Ui, caption, cells, horizontal, vertical};

/// The least width that the log is worth, and the screen's width from which it gets a column.
const MIN_LOG_WIDTH: u16 = 26;
const WIDTH_WITH_LOG_COLUMN: u16 = 140;
/// The least screen that has room for the log beside the cards alone.
const WIDTH_WITH_CARDS_AND_LOG: u16 = 76;
/// From this size the big view has room for borders.
const BIG_WITH_BORDERS: Size = Size::new(110, 26);
/// The grid's height with large boxes, which come before larger cards.
const GRID_WITH_LARGE_BOXES: u16 = 12;
const MAX_DEEDS_HEIGHT: u16 = 11;
const HEROES_PER_ROSTER_ROW: usize = 4;

fn roster_height(panels: &Panels) -> u16 {
    2 + cells(panels.heroes.len().div_ceil(HEROES_PER_ROSTER_ROW)).max(1)
}

pub fn with_grid(panels: &Panels, area: Rect, ui: &mut Ui) {
    let min_heroes = if panels.has_cards() { CRAMPED_CARD_HEIGHT } else { 3 };
    if area.height < GRID_HEIGHT + DEEDS_SIZE.height + min_heroes || area.width < DEEDS_SIZE.width {
        return panels.draw_only(panels.focus.unwrap_or(Panel::Grid), area, ui);
    }
    let room_beside = |grid: u16| area.height.saturating_sub(grid + DEEDS_SIZE.height);
    let heroes = if panels.has_cards() {
        let modest = CARD_SIZE.height.min(room_beside(GRID_HEIGHT_WITH_SKILLS));
        (area.height * 2 / 7).min(room_beside(GRID_WITH_LARGE_BOXES)).max(modest)
    } else {
        roster_height(panels).min(room_beside(GRID_HEIGHT_WITH_SKILLS))
    };
    let [table, heroes] = vertical(area, [Fill(1), Length(heroes.max(min_heroes))]);
    let log_column = if area.width >= WIDTH_WITH_LOG_COLUMN { area.width / 4 } else { 0 };
    let [table, side] = horizontal(table, [Fill(1), Length(log_column)]);
    // The grid grows by whole rows of boxes, and the deeds take what is over.
    let deeds = (table.height / 3).clamp(DEEDS_SIZE.height, MAX_DEEDS_HEIGHT);
    let [grid, below] = vertical(table, [Length(best_grid_height(table.height - deeds)), Fill(1)]);
    let spare = (below.width - DEEDS_SIZE.width).min(below.width / 2);
    let beside = if side.is_empty() && spare >= MIN_LOG_WIDTH { spare } else { 0 };
    let [deeds, beside] = horizontal(below, [Fill(1), Length(beside)]);

    panels.draw_grid(grid, ui);
    if deeds.width >= 2 * DEEDS_SIZE.width {
        panels.draw_deed_lists(deeds, ui)
    } else {
        panels.draw_deeds(deeds, ui)
    }
    panels.draw_heroes(heroes, ui);
    draw_log(if side.is_empty() { beside } else { side }, &panels.ctx, ui);
}

/// What is still needed gets all the room that the small boxes, the deeds and the heroes leave.
pub fn big(mut panels: Panels, area: Rect, ui: &mut Ui) {
    if area.width >= BIG_WITH_BORDERS.width && area.height >= BIG_WITH_BORDERS.height {
        let fifth = area.height / 5;
        let heroes = if panels.has_cards() {
            CARD_SIZE.height.max(fifth)
        } else {
            roster_height(&panels).min(fifth)
        };
        let [needs, table, heroes] =
            vertical(area, [Fill(1), Length(DEEDS_SIZE.height), Length(heroes)]);
        let [grid, deeds] = horizontal(table, [Fill(1), Fill(1)]);
        draw_needs(&panels.award, needs, ui);
        panels.draw_grid(grid, ui);
        panels.draw_deeds(deeds, ui);
        return panels.draw_heroes(heroes, ui);
    }
    panels.borderless = true;
    let below = (DEEDS_SIZE.height - 2).min(area.height.saturating_sub(GRID_HEIGHT - 1));
    let [needs, grid, below] = vertical(area, [Fill(1), Length(GRID_HEIGHT - 1), Length(below)]);
    // Where there is no room for both, the heroes take turns with the deeds.
    let heroes = match below.width.saturating_sub(DEEDS_SIZE.width) {
        _ if !panels.has_cards() && !panels.is_focused(Panel::Heroes) => 0,
        room @ MIN_LOG_WIDTH.. => room,
        _ if panels.is_focused(Panel::Deeds) => 0,
        _ => below.width,
    };
    let [deeds, heroes] = horizontal(below, [Fill(1), Length(heroes)]);
    draw_needs(&panels.award, needs, ui);
    panels.draw_grid(grid, ui);
    panels.draw_deeds(deeds, ui);
    panels.draw_roster(heroes, ui);
}

pub fn without_grid(panels: &Panels, area: Rect, ui: &mut Ui) {
    let has_log = area.width >= WIDTH_WITH_CARDS_AND_LOG && !panels.ctx.big;
    let log = if has_log { (area.width / 4).max(MIN_LOG_WIDTH) } else { 0 };
    let [main, log] = horizontal(area, [Fill(1), Length(log)]);
    let award = match (panels.session.options.book_award(), panels.has_cards()) {
        (true, false) => main.height.saturating_sub(panels.party_height(1)).max(main.height / 2),
        (true, true) if main.height >= 14 => (main.height / 3).max(6),
        _ => 0,
    };
    let deeds = (2 + cells(panels.deeds.len())).min(main.height / 3).max(3);
    let deeds = if panels.has(Panel::Deeds) { deeds } else { 0 };
    let [award, deeds, heroes] = vertical(main, [Length(award), Length(deeds), Fill(1)]);
    let whom = caption("to each hero present, with nothing to tick", ui.theme.muted);
    let block = ui.panel("The book's flat award", ui.theme.accent, false).title_bottom(whom);
    panels.draw_figures(ui.frame(block, award), ui);
    panels.draw_deeds(deeds, ui);
    panels.draw_heroes(heroes, ui);
    draw_log(log, &panels.ctx, ui);
}
