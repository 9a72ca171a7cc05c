//! Strength, Heart and Wits by Fail, Success, Great and Supported.

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Span;
use strum::VariantArray;
use tui_big_text::PixelSize;

use super::canvas::Canvas;
use super::panel::Panel;
use super::space::{Cut, cells, fitting, wrap};
use super::{boxes, reasons, totals};
use crate::rules::one_ring::{Category, Cell, Grid, MOST_POINTS, Progress, Set, Tick};
use crate::tui::keys::Action;
use crate::tui::legacy::cursor::Pane;
use crate::tui::legacy::theme::Hue;
use crate::tui::legacy::{App, Role};
use crate::tui::status::Tone;

/// The border, the column heads and the line about Supported.
const TRIM: u16 = 4;

/// The tallest panel within `room` whose three rows are equal.
pub fn best_height(room: u16) -> u16 {
    room - room.saturating_sub(TRIM) % 3
}

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App) {
    let grid = app.session().score().grid;
    let panel = Panel::new("Skill rolls", Hue::Gold)
        .badge(format!("{} of {MOST_POINTS} SP", grid.points()));
    let inner = canvas.panel(area, panel.focused(app.shows_focus(Pane::Grid)));
    let (head, rest) = inner.cut_top(u16::from(inner.height >= 4));
    let (rows_area, foot) = rest.cut_bottom(u16::from(rest.height >= 4));
    let columns = Columns::of(rows_area, false);
    for (index, tick) in Tick::VARIANTS.iter().enumerate() {
        let column = columns.boxes(head).column_of(index, 4);
        // The last head may run on into the verdicts' column.
        let room = if *tick == Tick::Supported {
            Rect { width: column.width + columns.verdict, ..column }
        } else {
            column
        };
        let head = vec![app.keymap.digit(index).bold(), canvas.dim(format!(" {tick}"))];
        if boxes::is_tall(rows_area.height / 3) {
            canvas.text_centred(column, head)
        } else {
            canvas.text(room, head);
        }
    }
    rows(canvas, rows_area, app, &grid, columns);
    supported(canvas, foot, app, &grid, columns);
}

/// Without border or heads, for the big view.
pub fn bare(canvas: &mut Canvas, area: Rect, app: &App) {
    let grid = app.session().score().grid;
    let (rows_area, foot) = area.cut_bottom(u16::from(!area.height.is_multiple_of(3)));
    let columns = Columns::of(rows_area, true);
    rows(canvas, rows_area, app, &grid, columns);
    supported(canvas, foot, app, &grid, columns);
}

/// The widths at either side of the boxes.
#[derive(Debug, Clone, Copy)]
struct Columns {
    label: u16,
    verdict: u16,
    big: bool,
}

impl Columns {
    fn of(area: Rect, big: bool) -> Self {
        let row_height = area.height / 3;
        let (label, verdict) = match area.width {
            150.. if big && row_height >= 6 => (38, 26),
            110.. if row_height >= 3 => (31, 23),
            76.. if big => (14, 14),
            76.. => (13, 23),
            52.. if big => (11, 5),
            52..64 if row_height >= 3 => (12, 2),
            52.. => (13, 7),
            _ => (4, 0),
        };
        Self { label, verdict, big }
    }

    fn boxes(self, row: Rect) -> Rect {
        row.cut_left(self.label).1.cut_right(self.verdict).0
    }
}

fn rows(canvas: &mut Canvas, area: Rect, app: &App, grid: &Grid, columns: Columns) {
    let height = (area.height / 3).max(1);
    let cursor = app.shows_focus(Pane::Grid).then_some(app.cursor.cell);
    for (index, &category) in (0..).zip(Category::VARIANTS) {
        let row = area.cut_top(index * height).1.cut_top(height).0;
        let picked = cursor.is_some_and(|cell| cell.category == category);
        label(canvas, row.cut_left(columns.label).0, app, category, picked, columns.big);
        for (index, &tick) in Tick::VARIANTS.iter().enumerate() {
            let cell = Cell { category, tick };
            boxes::draw(canvas, columns.boxes(row).column_of(index, 4), app, grid, cell);
        }
        let right = row.cut_right(columns.verdict).1.cut_left(1).1;
        verdict(canvas, right, app, &grid.progress(Set::Row(category)), boxes::is_tall(height));
    }
}

fn label(canvas: &mut Canvas, area: Rect, app: &App, category: Category, picked: bool, big: bool) {
    let key = app.keymap.key([Action::Strength, Action::Heart, Action::Wits][category as usize]);
    let mut name = vec![canvas.pointer(picked, true)];
    if app.role != Role::Watcher && area.width != 11 {
        name.extend([key.bold(), " ".into()]);
    }
    let skills = category.skills().iter().join(", ");
    let skills = if area.width >= 30 { wrap(&skills, area.width - 4) } else { Vec::new() };
    if big && area.width >= 38 {
        let block = area.middle(area.width, 4 + cells(skills.len()));
        canvas.text(block.row(1), name);
        let (top, below) = block.cut_left(3).1.cut_top(4);
        totals::large(canvas, top, &category.to_string(), PixelSize::Quadrant, category.into());
        canvas.paragraph(below, &skills.join(" "), Default::default());
        return;
    }
    if area.width > 4 {
        name.push(canvas.strong(category.into(), category.to_string()));
    }
    let block = area.middle(area.width, 1 + cells(skills.len()));
    canvas.text(block, name);
    for (y, line) in (1..).zip(skills) {
        canvas.text(block.row(y).cut_left(3).1, canvas.dim(line));
    }
}

fn supported(canvas: &mut Canvas, area: Rect, app: &App, grid: &Grid, columns: Columns) {
    let (left, right) = area.cut_right(columns.verdict);
    let progress = grid.progress(Set::Supported);
    let label = "Supported in every row";
    if columns.verdict >= 23 {
        canvas.text_right(left.cut_right(1).0, canvas.dim(label));
        verdict(canvas, right.cut_left(1).1, app, &progress, false);
    } else {
        let words = if progress.is_complete() {
            earned(canvas, app, &progress, "★ +1 SP".into())
        } else {
            reasons::words(app, &progress).into()
        };
        let rest = canvas.text_right(area.padded(1), words);
        canvas.text_right(rest, canvas.dim("Supported: "));
    }
}

/// A point that has just been earned is lit until the next key.
fn earned(canvas: &Canvas, app: &App, progress: &Progress, words: String) -> Span<'static> {
    let just_now = app.status.tone == Tone::Point(Some(progress.set));
    Span::styled(
        words,
        if just_now { canvas.theme.solid(Hue::Gold) } else { canvas.theme.strong(Hue::Gold) },
    )
}

fn verdict(canvas: &mut Canvas, area: Rect, app: &App, progress: &Progress, tall: bool) {
    if progress.is_complete() {
        if area.height >= 4 && area.width >= 20 {
            let block = area.middle(area.width, 4);
            let rest =
                totals::large(canvas, block.cut_left(1).1, "+1", PixelSize::Quadrant, Hue::Gold);
            canvas.text(rest.row(2), earned(canvas, app, progress, " SP ★ ".into()));
        } else {
            let words = fitting(area.width, ["★ +1 SP".into(), "★ +1".into(), "★".into()]);
            canvas.text(area.middle(area.width, 1), earned(canvas, app, progress, words));
        }
    } else if area.width >= 12 {
        let reason = reasons::words(app, progress);
        let short = progress.lacking();
        let reason = if tall { reason } else { fitting(area.width, [reason, short]) };
        let block = area.middle(area.width, cells(wrap(&reason, area.width).len()));
        let close = progress.missing.len() == 1;
        canvas.paragraph(
            block,
            &reason,
            if close { Default::default() } else { canvas.theme.ink(Hue::Ash) },
        );
    }
}
