//! Which items of a long list are on screen, and where. Only those are ever built.

use std::ops::Range;

use ratatui::layout::Constraint::Length;
use ratatui::layout::Flex;
use ratatui::prelude::*;
use ratatui::widgets::{Scrollbar, ScrollbarState};

use super::parts::pointer;
use super::text::cells;
use super::ui::Ui;
use crate::tui::keys::{Pane, Target};

/// A list's selected row.
#[derive(Debug, Clone, Copy)]
pub struct Selection {
    pub row: usize,
    pub focused: bool,
}

/// The items to show. Lists turn by whole pages, so that rows stay put under the mouse.
pub fn visible(len: usize, selected: usize, room: u16) -> Range<usize> {
    let room = usize::from(room.max(1));
    let start = (selected / room * room).min(len.saturating_sub(room));
    start..len.min(start + room)
}

/// The visible rows of a list inside a panel.
#[derive(Debug, Clone)]
pub struct Page {
    /// Where the rows go, after the pointer.
    pub area: Rect,
    pub rows: Range<usize>,
    pub row_height: u16,
    len: usize,
    selected: usize,
}

impl Page {
    /// The rows grow up to `max_row_height` if that hides none of them.
    pub fn new(inside: Rect, len: usize, selected: usize, max_row_height: u16) -> Self {
        let area = Rect { x: inside.x + 1, width: inside.width.saturating_sub(1), ..inside };
        let row_height = (area.height / cells(len).max(1)).clamp(1, max_row_height);
        Self { area, rows: visible(len, selected, area.height), row_height, len, selected }
    }

    /// Each visible row's index and area.
    pub fn areas(&self) -> impl Iterator<Item = (usize, Rect)> + use<> {
        let height = self.row_height;
        self.rows
            .clone()
            .zip(self.area.rows().step_by(height.into()).map(move |row| Rect { height, ..row }))
    }

    /// Draws the pointer, which is hollow without the focus, and a scrollbar on the border.
    pub fn mark(&self, pane: Pane, focused: bool, ui: &mut Ui) {
        let sign = if focused { pointer(true) } else { ui.muted("▷") };
        self.mark_with(sign, |index| Target::Row(pane, index), ui);
    }

    pub fn mark_with(&self, sign: Span, target: impl Fn(usize) -> Target, ui: &mut Ui) {
        for (index, row) in self.areas().filter(|(_, row)| !row.is_empty()) {
            let row = row.outer(Margin::new(1, 0));
            ui.on_click(row, target(index));
            if index == self.selected {
                ui.draw(&sign, row);
            }
        }
        draw_scrollbar(self.area.outer(Margin::new(1, 0)), self.rows.clone(), self.len, ui);
    }
}

/// Draws a thumb on the right edge of `area`, unless all `len` rows are shown.
pub fn draw_scrollbar(area: Rect, shown: Range<usize>, len: usize, ui: &mut Ui) {
    let area = area.intersection(ui.buf.area);
    if shown.len() < len && !area.is_empty() {
        let state = ScrollbarState::new(len - shown.len() + 1).position(shown.start);
        let bar = Scrollbar::default().begin_symbol(None).end_symbol(None).track_symbol(None);
        bar.render(area, ui.buf, &mut state.viewport_content_length(shown.len()));
    }
}

/// A layout of very many constraints is slow to solve, so more tiles than this go on another page.
const MAX_TILES_ACROSS: u16 = 12;

/// Equal areas in rows and columns, for the visible items of a list.
#[derive(Debug, Clone)]
pub struct Tiles {
    /// Each item's index and area.
    pub areas: Vec<(usize, Rect)>,
    len: usize,
}

impl Tiles {
    pub fn new(area: Rect, columns: u16, rows: u16, len: usize, selected: usize) -> Self {
        let [columns, rows] = [columns, rows].map(|count| count.clamp(1, MAX_TILES_ACROSS));
        let equal = |length: u16, count: u16| vec![Length(length / count); count.into()];
        let across = Layout::horizontal(equal(area.width, columns)).flex(Flex::SpaceBetween);
        let bands = area.layout_vec(&Layout::vertical(equal(area.height, rows)));
        let areas = bands.into_iter().flat_map(|band| band.layout_vec(&across));
        Self { areas: visible(len, selected, columns * rows).zip(areas).collect(), len }
    }

    /// The arrangement that makes tiles of at least `min` largest, at `aspect` columns to a row.
    pub fn cards(area: Rect, min: Size, aspect: u16, len: usize, selected: usize) -> Self {
        let max_columns = (area.width / min.width).clamp(1, MAX_TILES_ACROSS);
        let max_rows = (area.height / min.height).clamp(1, MAX_TILES_ACROSS);
        let shapes = (1..=max_rows).map(|rows| (cells(len).div_ceil(rows).max(1), rows));
        let size =
            |&(columns, rows): &(u16, u16)| (area.width / columns).min(area.height / rows * aspect);
        let best = shapes.filter(|&(columns, _)| columns <= max_columns).rev().max_by_key(size);
        let (columns, rows) = best.unwrap_or((max_columns, max_rows));
        Self::new(area, columns, rows, len, selected)
    }

    /// "7-12 of 14", or nothing when every item is shown.
    pub fn label(&self) -> String {
        let first = self.areas.first().filter(|_| self.areas.len() < self.len);
        first.map_or_default(|(at, _)| {
            format!("{}-{} of {}", at + 1, at + self.areas.len(), self.len)
        })
    }

    /// The label, if this is the last item shown.
    pub fn footnote(&self, index: usize) -> String {
        self.areas.last().filter(|last| last.0 == index).map_or_default(|_| self.label())
    }
}
