//! One box of the grid, at any size.

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;
use ratatui::widgets::BorderType;

use super::canvas::Canvas;
use super::space::{Cut, fitting};
use crate::rules::one_ring::{Cell, Grid};
use crate::tui::legacy::App;
use crate::tui::legacy::cursor::Pane;
use crate::tui::legacy::layout::Target;
use crate::tui::legacy::theme::Hue;

const LARGE_TICK: [&str; 2] = ["▄   ▄█▀", "▀█▄█▀  "];

pub fn is_tall(height: u16) -> bool {
    height >= 3
}

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App, grid: &Grid, cell: Cell) {
    let under_cursor = app.cursor.cell == cell && app.shows_focus(Pane::Grid);
    let open = app.session().ended.is_none();
    canvas.target(area, Target::Box(cell));
    let rolls = grid.rolls(cell);
    let times = if rolls > 1 { format!("×{rolls}") } else { String::new() };
    let hue = cell.category.into();
    if !is_tall(area.height) || area.width < 8 {
        let [before, after] = if under_cursor { ["▸", "◂"] } else { [" ", " "] };
        let line = vec![
            before.bold(),
            canvas.checkbox(rolls > 0, hue),
            after.bold(),
            canvas.ink(hue, times),
        ];
        canvas.text(area.middle(area.width, 1), line);
        return;
    }
    let area = area.padded(u16::from(area.width >= 15));
    if rolls > 0 {
        ticked(canvas, area, cell, &times);
    } else {
        empty(canvas, area, cell, under_cursor, open && grid.would_score(cell));
    }
    if under_cursor {
        let row = area.middle(area.width, 1);
        canvas.text(row, Span::styled("▶", Style::reset().bold()));
        canvas.text_right(row, Span::styled("◀", Style::reset().bold()));
    }
}

fn ticked(canvas: &mut Canvas, area: Rect, cell: Cell, times: &str) {
    let hue = cell.category.into();
    // Half blocks give the slab the same outline as an empty box.
    let (top, rest) = area.cut_top(1);
    let (inner, bottom) = rest.cut_bottom(1);
    for (row, [left, middle, right]) in
        [(top, ["▗", "▄", "▖"]), (inner, ["▐", " ", "▌"]), (bottom, ["▝", "▀", "▘"])]
    {
        canvas.fill(row.padded(1), middle, canvas.theme.ink(hue));
        canvas.fill(row.cut_left(1).0, left, canvas.theme.ink(hue));
        canvas.fill(row.cut_right(1).1, right, canvas.theme.ink(hue));
    }
    let inner = inner.padded(1);
    let name = cell.tick;
    let counted = format!("{name} {times}").trim_end().to_owned();
    let label = fitting(inner.width, [counted.clone(), name.to_string()]);
    let lines = match inner.height {
        1 => vec![fitting(
            inner.width,
            [format!("✓ {counted}"), format!("✓ {name}"), label, "✓".into()],
        )],
        2 => vec!["✓".into(), label],
        _ => LARGE_TICK.map(String::from).into_iter().chain([label]).collect(),
    };
    let block = inner.middle(inner.width, lines.len() as u16);
    (0..).zip(lines).for_each(|(y, line)| canvas.text_centred(block.row(y), line));
    canvas.restyle(inner, canvas.theme.solid(hue));
}

/// A box that `scores` is the last one that a point is waiting for.
fn empty(canvas: &mut Canvas, area: Rect, cell: Cell, under_cursor: bool, scores: bool) {
    let border = if under_cursor { BorderType::Thick } else { BorderType::Rounded };
    let inner =
        canvas.outline(area, border, canvas.theme.ink(if scores { Hue::Gold } else { Hue::Ash }));
    canvas.text_centred(inner.middle(inner.width, 1), cell.tick.to_string());
    if scores {
        canvas.text_centred(area.cut_bottom(1).1, canvas.strong(Hue::Gold, " +1 SP "));
    }
}
