//! Play and Review for a projector. There is no log here, and so none of the GM's notes.

use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::space::Cut;
use super::{cards, deeds, grid, totals};
use crate::tui::legacy::App;
use crate::tui::legacy::cursor::Pane;

/// Below this, borders take room that the boxes and figures need.
fn is_roomy(area: Rect) -> bool {
    area.height >= 30 && area.width >= 100
}

pub fn play(canvas: &mut Canvas, area: Rect, app: &App) {
    let options = &app.session().options;
    let how = options.games.how();
    if !options.checklists() {
        let (top, bottom) = area.cut_top(if options.book_award() {
            area.height / if how { 2 } else { 1 }
        } else {
            0
        });
        totals::book(canvas, top, app);
        return if how {
            cards::draw(canvas, bottom, app)
        };
    }
    if is_roomy(area) {
        let (rest, bottom) = area.cut_bottom(if how { area.height / 4 } else { 0 });
        let (top, middle) = rest.cut_top((rest.height - 11) / 3 * 3 + 1);
        grid::bare(canvas, top, app);
        let (figures, list) = middle.cut_right((middle.width / 3).max(deeds::WIDTH));
        totals::award(canvas, figures, app);
        deeds::draw(canvas, list, app);
        return if how {
            cards::draw(canvas, bottom, app)
        };
    }
    let (top, bottom) = area.cut_top(area.height.saturating_sub(6) / 3 * 3);
    grid::bare(canvas, top, app);
    let (left, right) = bottom.cut_left(if bottom.width >= 76 { 34 } else { 22 });
    if how && !app.shows_focus(Pane::Deeds) {
        let (figures, strip) = left.cut_bottom(2);
        totals::award(canvas, figures, app);
        canvas.text(strip.cut_left(1).1, canvas.dim("Deeds"));
        deeds::strip(canvas, strip.row(1).cut_left(1).1, app);
        cards::lines(canvas, right, app);
    } else {
        totals::award(canvas, left, app);
        deeds::bare(canvas, right, app);
    }
}
