//! Why each skill point was or was not earned.

use ratatui::layout::Rect;

use ratatui::text::Line;

use super::canvas::Canvas;
use super::panel::Panel;
use super::space::Cut;
use crate::rules::one_ring::{MOST_POINTS, Progress, Set};
use crate::tui::legacy::App;
use crate::tui::legacy::cursor::Pane;
use crate::tui::legacy::theme::Hue;

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App) {
    let points = app.session().score().grid.points();
    let panel = Panel::new("Skill rolls", Hue::Gold).badge(format!("{points} of {MOST_POINTS} SP"));
    let inner = canvas.panel(area, panel.focused(app.shows_focus(Pane::Grid)));
    bare(canvas, inner.padded(u16::from(inner.width >= 28)), app);
}

pub fn bare(canvas: &mut Canvas, area: Rect, app: &App) {
    let grid = app.session().score().grid;
    for (index, set) in Set::ALL.into_iter().enumerate() {
        let progress = grid.progress(set);
        let complete = progress.is_complete();
        let band = area.band_of(index, 4);
        let two_lines = area.height >= 8 && area.width < 66;
        let block = band.middle(band.width, 1 + u16::from(two_lines));
        let (sign, points) = if complete {
            (canvas.strong(Hue::Gold, "★ "), canvas.strong(Hue::Gold, "+1"))
        } else {
            (canvas.dim("· "), canvas.dim("+0"))
        };
        let mut rest = canvas.text(
            block,
            vec![
                sign,
                canvas.strong(set.into(), format!("{:<10}", set.to_string())),
                points,
                " ".into(),
            ],
        );
        if rest.width >= if two_lines { 12 } else { 40 } {
            let boxes = set.cells().into_iter().flat_map(|cell| {
                [canvas.checkbox(grid.is_ticked(cell), cell.category.into()), " ".into()]
            });
            rest =
                canvas.text(rest.cut_left(u16::from(rest.width > 12)).1, boxes.collect::<Line>());
        }
        let reason = words(app, &progress);
        let reason = if complete { canvas.dim(reason) } else { reason.into() };
        canvas.text(if two_lines { block.row(1).cut_left(2).1 } else { rest }, reason);
    }
}

pub fn words(app: &App, progress: &Progress) -> String {
    if app.session().ended.is_some() { progress.verdict() } else { progress.reason() }
}
