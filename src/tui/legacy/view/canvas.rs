//! Drawing that is clipped to the frame, so that no terminal is too small.

use std::borrow::Cow;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};
use unicode_width::UnicodeWidthStr;

use super::space::{Cut, cells, wrap};
use crate::tui::legacy::layout::{Layout, Target};
use crate::tui::legacy::theme::{Hue, Theme};

pub struct Canvas<'a> {
    frame: &'a mut Buffer,
    pub theme: Theme,
    pub layout: Layout,
}

impl<'a> Canvas<'a> {
    pub fn new(frame: &'a mut Buffer, theme: Theme) -> Self {
        Self { frame, theme, layout: Layout::default() }
    }

    pub fn area(&self) -> Rect {
        self.frame.area
    }

    pub fn dim<'s>(&self, text: impl Into<Cow<'s, str>>) -> Span<'s> {
        self.ink(Hue::Ash, text)
    }

    pub fn ink<'s>(&self, hue: Hue, text: impl Into<Cow<'s, str>>) -> Span<'s> {
        Span::styled(text, self.theme.ink(hue))
    }

    pub fn strong<'s>(&self, hue: Hue, text: impl Into<Cow<'s, str>>) -> Span<'s> {
        Span::styled(text, self.theme.strong(hue))
    }

    /// The mark before a selected row: solid where the focus is, hollow where it is not.
    pub fn pointer(&self, selected: bool, focused: bool) -> Span<'static> {
        match (selected, focused) {
            (true, true) => "▶".bold(),
            (true, false) => self.dim("▷"),
            (false, _) => " ".into(),
        }
    }

    pub fn checkbox(&self, ticked: bool, hue: Hue) -> Span<'static> {
        if ticked { self.strong(hue, "[■]") } else { self.dim("[ ]") }
    }

    /// Writes on an area's first row, ending in … if there is no room. Returns what is left of the row.
    pub fn text<'s>(&mut self, area: Rect, line: impl Into<Line<'s>>) -> Rect {
        let area = area.row(0).intersection(self.area());
        if area.is_empty() {
            return area;
        }
        let line = line.into();
        let buffer = &mut *self.frame;
        let cut = line.width() > area.width.into();
        let (mut end, _) = buffer.set_line(area.x, area.y, &line, area.width - u16::from(cut));
        if cut {
            buffer[(end, area.y)].set_char('…');
            end += 1;
        }
        area.cut_left(end - area.x).1
    }

    /// Returns what is left of the row.
    pub fn text_right<'s>(&mut self, area: Rect, line: impl Into<Line<'s>>) -> Rect {
        let line = line.into();
        let (rest, right) = area.row(0).cut_right(cells(line.width()));
        self.text(right, line);
        rest
    }

    pub fn text_centred<'s>(&mut self, area: Rect, line: impl Into<Line<'s>>) {
        let line = line.into();
        self.text(area.row(0).middle(cells(line.width()), 1), line);
    }

    /// Wrapped text. Returns the area below it.
    pub fn paragraph(&mut self, area: Rect, text: &str, style: Style) -> Rect {
        wrap(text, area.width).into_iter().fold(area, |area, line| {
            self.text(area, Span::styled(line, style));
            area.cut_top(1).1
        })
    }

    /// What an empty panel says instead.
    pub fn placeholder(&mut self, area: Rect, text: &str) {
        let lines = wrap(text, area.width.saturating_sub(2));
        let area = area.middle(area.width, cells(lines.len()));
        for (row, line) in (0..area.height).zip(lines) {
            self.text_centred(area.row(row), self.dim(line));
        }
    }

    pub fn widget(&mut self, area: Rect, widget: impl Widget) {
        let area = area.intersection(self.area());
        if !area.is_empty() {
            widget.render(area, self.frame);
        }
    }

    pub fn fill(&mut self, area: Rect, symbol: &str, style: Style) {
        for position in area.intersection(self.area()).positions() {
            self.frame[position].set_symbol(symbol).set_style(style);
        }
    }

    pub fn restyle(&mut self, area: Rect, style: Style) {
        self.frame.set_style(area, style);
    }

    /// Empties an area for something to be drawn over the screen.
    pub fn clear(&mut self, area: Rect) {
        self.widget(area, Clear);
        // A wide character just outside would cover the first column.
        for y in area.top()..area.bottom() {
            let outside = area.x.checked_sub(1).and_then(|x| self.frame.cell_mut((x, y)));
            if let Some(cell) = outside.filter(|cell| cell.symbol().width() > 1) {
                cell.set_char(' ');
            }
        }
    }

    pub fn target(&mut self, area: Rect, target: Target) {
        self.layout.targets.push((area, target));
    }

    pub fn outline(&mut self, area: Rect, border: BorderType, style: Style) -> Rect {
        self.widget(area, Block::bordered().border_type(border).border_style(style));
        area.inner(Margin::new(1, 1))
    }
}
