//! Which items of a long list are on screen, and where. Only those are ever built.

use std::ops::Range;

use itertools::Itertools;
use ratatui::layout::Constraint::Length;
use ratatui::layout::Flex;
use ratatui::prelude::*;
use ratatui::widgets::{Scrollbar, ScrollbarState, Table};

use super::text::cells;
use crate::tui::theme::Theme;

/// The items to show. Lists turn by whole pages, so that rows stay put under the mouse.
pub fn visible(len: usize, selected: usize, room: u16) -> Range<usize> {
    let room = usize::from(room.max(1));
    let start = (selected / room * room).min(len.saturating_sub(room));
    start..len.min(start + room)
}

/// The visible rows of a list inside a panel.
#[derive(Debug, Clone)]
pub struct Page {
    /// The inside of the panel.
    pub area: Rect,
    pub rows: Range<usize>,
    pub row_height: u16,
    len: usize,
    selected: usize,
}

impl Page {
    pub fn new(panel: Rect, len: usize, selected: usize) -> Self {
        Self::spaced(panel, len, selected, 1)
    }

    /// A page whose rows grow up to `max_row_height` if that hides none of them.
    pub fn spaced(panel: Rect, len: usize, selected: usize, max_row_height: u16) -> Self {
        let area = panel.inner(Margin::new(1, 1));
        let row_height = (area.height / cells(len).max(1)).clamp(1, max_row_height);
        Self { area, rows: visible(len, selected, area.height), row_height, len, selected }
    }

    /// The width of a row, after the pointer.
    pub fn row_width(&self) -> u16 {
        self.area.width.saturating_sub(1)
    }

    pub fn index_at(&self, position: Position) -> Option<usize> {
        let row =
            self.area.contains(position).then(|| (position.y - self.area.y) / self.row_height)?;
        self.rows.clone().nth(row.into())
    }

    /// Where the rows go, after the pointer.
    pub fn rows_area(&self) -> Rect {
        Rect { x: self.area.x + 1, width: self.row_width(), ..self.area }
    }

    /// Draws a table of the visible rows, and then the selection.
    pub fn render(&self, table: Table, pointer: Span, buf: &mut Buffer) {
        Widget::render(table, self.rows_area(), buf);
        self.render_selection(pointer, buf);
    }

    /// Draws the pointer, and a scrollbar on the panel's border. They go on top of the rows, so that
    /// moving the selection draws no row again.
    pub fn render_selection(&self, pointer: Span, buf: &mut Buffer) {
        pointer.render(self.selected_row(), buf);
        render_scrollbar(self.area.outer(Margin::new(1, 0)), self.rows.clone(), self.len, buf);
    }

    pub fn selected_row(&self) -> Rect {
        let mut rows = self.rows.clone().zip(self.area.rows().step_by(self.row_height.into()));
        rows.find(|&(index, _)| index == self.selected).map_or(Rect::ZERO, |(_, row)| row)
    }
}

/// The mark before a list's selected row: solid where the focus is, hollow where it is not.
pub fn list_pointer(focused: bool, theme: &Theme) -> Span<'static> {
    if focused { "▶".bold() } else { Span::styled("▷", theme.muted) }
}

/// Draws a thumb on the right edge of `area`, unless all `len` rows are shown.
pub fn render_scrollbar(area: Rect, shown: Range<usize>, len: usize, buf: &mut Buffer) {
    let area = area.intersection(buf.area);
    if shown.len() < len && !area.is_empty() {
        let mut state = ScrollbarState::new(len - shown.len() + 1)
            .position(shown.start)
            .viewport_content_length(shown.len());
        let bar = Scrollbar::default().begin_symbol(None).end_symbol(None).track_symbol(None);
        bar.render(area, buf, &mut state);
    }
}

/// A layout of very many constraints is slow to solve, so more tiles than this go on another page.
const MAX_TILES_ACROSS: u16 = 12;

/// Equal areas in rows and columns, for the visible items of a list.
#[derive(Debug, Clone)]
pub struct Tiles {
    /// Each item's index and area.
    pub areas: Vec<(usize, Rect)>,
    pub columns: usize,
    len: usize,
}

impl Tiles {
    pub fn new(area: Rect, columns: u16, rows: u16, len: usize, selected: usize) -> Self {
        let [columns, rows] = [columns, rows].map(|count| count.clamp(1, MAX_TILES_ACROSS));
        let equal = |length: u16, count: u16| vec![Length(length / count); count.into()];
        let across = Layout::horizontal(equal(area.width, columns)).flex(Flex::SpaceBetween);
        let bands = area.layout_vec(&Layout::vertical(equal(area.height, rows)));
        let areas = bands.into_iter().flat_map(|band| band.layout_vec(&across));
        let areas = visible(len, selected, columns * rows).zip(areas).collect_vec();
        Self { areas, columns: columns.into(), len }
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

    pub fn index_at(&self, position: Position) -> Option<usize> {
        self.areas.iter().find(|(_, area)| area.contains(position)).map(|&(index, _)| index)
    }

    /// "7-12 of 14", or nothing when every item is shown.
    pub fn label(&self) -> String {
        match (self.areas.first(), self.areas.last()) {
            (Some((first, _)), Some((last, _))) if self.areas.len() < self.len => {
                format!("{}-{} of {}", first + 1, last + 1, self.len)
            }
            _ => String::new(),
        }
    }
}
