use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::space::Cut;
use super::{cards, deeds, grid, log, totals};
use crate::tui::legacy::App;
use crate::tui::legacy::cursor::Pane;

const GRID_HEIGHT: u16 = 7;
const LOG_WIDTH: u16 = 24;

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App) {
    let options = &app.session().options;
    let cards = options.games.how();
    if !options.checklists() {
        return without_checklists(canvas, area, app);
    }
    if area.height < GRID_HEIGHT + deeds::HEIGHT + if cards { cards::LEAST_HEIGHT } else { 0 }
        || area.width < deeds::WIDTH
    {
        return match app.focus() {
            Some(Pane::Deeds) => deeds::draw(canvas, area, app),
            Some(Pane::Cards) => cards::draw(canvas, area, app),
            _ => grid::draw(canvas, area, app),
        };
    }
    let spare = area.height - GRID_HEIGHT - deeds::HEIGHT;
    // Tall boxes come before tall cards.
    let for_cards = (area.height * 2 / 7).min(spare.saturating_sub(6)).max(6).min(spare);
    let (table, bottom) = area.cut_bottom(if cards { for_cards } else { 0 });
    let tall_log = area.width >= 140;
    let (table, side) = table.cut_right(if tall_log { area.width / 4 } else { 0 });
    // The grid grows by whole rows of boxes, and the deeds take what is over.
    let for_grid =
        table.height - (table.height / 3).clamp(deeds::HEIGHT, 14).min(table.height - GRID_HEIGHT);
    let (top, middle) = table.cut_top(grid::best_height(for_grid));
    grid::draw(canvas, top, app);
    if tall_log {
        deeds::draw(canvas, middle, app);
        log::draw(canvas, side, app);
    } else {
        let log_width = (middle.width - deeds::WIDTH).min(middle.width * 2 / 5);
        let (left, right) = middle.cut_right(if log_width >= LOG_WIDTH { log_width } else { 0 });
        deeds::draw(canvas, left, app);
        log::draw(canvas, right, app);
    }
    if cards {
        cards::draw(canvas, bottom, app);
    }
}

fn without_checklists(canvas: &mut Canvas, area: Rect, app: &App) {
    let options = &app.session().options;
    let (mut main, side) =
        area.cut_right(if area.width >= 76 { (area.width / 4).max(LOG_WIDTH + 2) } else { 0 });
    log::draw(canvas, side, app);
    if options.book_award() && (!options.games.how() || main.height >= 14) {
        let (top, rest) =
            main.cut_top(if options.games.how() { (main.height / 3).max(8) } else { main.height });
        totals::book(canvas, top, app);
        main = rest;
    }
    if options.games.how() {
        cards::draw(canvas, main, app);
    }
}
