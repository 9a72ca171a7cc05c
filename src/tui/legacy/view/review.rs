//! The end of the evening, for the whole table to read. The award is the same page, once it is final.

use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::panel::Panel;
use super::space::Cut;
use super::{deeds, grid, party, reasons, shares, totals};
use crate::tui::legacy::App;
use crate::tui::legacy::cursor::{Pane, Screen};
use crate::tui::legacy::theme::Hue;

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App) {
    let options = &app.session().options;
    if !options.checklists() {
        let (top, bottom) = area.cut_top(if area.height >= 14 {
            if options.book_award() { 7 } else { 3 }
        } else {
            0
        });
        if options.book_award() {
            totals::book(canvas, top, app);
        } else {
            let inner = canvas.panel(top, Panel::new(options.method.to_string(), Hue::Teal));
            canvas.text(inner.padded(1), options.method.summary());
        }
        return party::draw(canvas, bottom, app);
    }
    if area.height < 15 || area.width < 76 {
        return narrow(canvas, area, app);
    }

    let (banner, area) = area.cut_top(match area.height {
        46.. => 10,

        30.. => 6,
        _ => 0,
    });
    let (figures, caption) = banner.cut_top(1).1.cut_bottom(1);
    totals::award(canvas, figures, app);
    let verb = if app.screen == Screen::Award { "went" } else { "go" };
    canvas.text_centred(caption, canvas.dim(format!("These {verb} to every hero who was here.")));

    let for_checklists = area.height.saturating_sub(shares::height(app));
    let (top, bottom) = area.cut_top(if for_checklists >= 13 {
        grid::best_height(for_checklists.min(22))
    } else {
        10
    });
    let room_for_grid = top.width >= 78 + deeds::WIDTH;
    let (left, right) =
        top.cut_right(if room_for_grid { deeds::WIDTH } else { (top.width / 2).max(50) });
    if room_for_grid {
        grid::draw(canvas, left, app);
        deeds::draw(canvas, right, app);
    } else if app.shows_focus(Pane::Grid) {
        // A roll that was forgotten can still be ticked.
        grid::draw(canvas, top, app);
    } else {
        reasons::draw(canvas, left, app);
        deeds::draw(canvas, right, app);
    }
    party::draw(canvas, bottom, app);
}

fn narrow(canvas: &mut Canvas, area: Rect, app: &App) {
    let (top, rest) = area.cut_top(6);
    let (middle, bottom) = rest.cut_top(deeds::HEIGHT);
    match app.focus() {
        Some(Pane::Grid) => grid::draw(canvas, area, app),
        _ if bottom.height >= 5 => {
            reasons::draw(canvas, top, app);
            deeds::draw(canvas, middle, app);
            party::draw(canvas, bottom, app);
        }
        Some(Pane::Deeds) => deeds::draw(canvas, area, app),
        _ => party::draw(canvas, area, app),
    }
}
