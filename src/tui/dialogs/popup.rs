//! The box that forms, questions and lists are drawn in.

use std::ops::Range;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::{Clear, List, ListState, Paragraph};
use unicode_width::UnicodeWidthStr;

use crate::tui::keys::Action;
use crate::tui::theme::Theme;
use crate::tui::widgets::page::{render_scrollbar, visible};
use crate::tui::widgets::text::{cells, ellipsize, wrapped};
use crate::tui::widgets::{caption, panel};

const WIDTH: u16 = 68;
/// The border and the padding inside it.
const MARGIN: Margin = Margin::new(3, 1);

/// The width of the text in a popup on this screen.
pub fn text_width(screen: Rect) -> u16 {
    WIDTH.min(screen.width).saturating_sub(2 * MARGIN.horizontal)
}

pub struct Popup {
    area: Rect,
    intro: (Rect, Vec<Line<'static>>),
    /// The rows that were asked for, under the intro.
    pub body: Rect,
}

impl Popup {
    pub fn new(screen: Rect, intro: &str, rows: u16) -> Self {
        let intro = wrapped(intro, text_width(screen));
        let above = cells(intro.len()) + u16::from(!intro.is_empty());
        let area = screen.centered(Length(WIDTH), Length(above + rows + 4));
        // On a short screen the padding and then the intro give way to what must be answered.
        let inner = area.inner(MARGIN);
        let padding = u16::from(inner.height >= above + rows + 2);
        let [top, body] =
            inner.layout(&Layout::vertical([Fill(1), Length(rows)]).vertical_margin(padding));
        Self { area, intro: (top, intro), body }
    }

    pub fn render(self, title: &str, footnote: String, theme: &Theme, buf: &mut Buffer) {
        clear(self.area, buf);
        let title = ellipsize(title, self.area.width.saturating_sub(4));
        panel(title, theme.accent, true, theme)
            .title_bottom(caption(footnote, theme.muted))
            .render(self.area, buf);
        Paragraph::new(self.intro.1).render(self.intro.0, buf);
    }
}

/// Fades the screen behind a popup.
pub fn dim(buf: &mut Buffer, theme: &Theme) {
    buf.set_style(buf.area, theme.muted.not_bold());
}

pub fn clear(area: Rect, buf: &mut Buffer) {
    Clear.render(area, buf);
    // A wide character just outside would cover the first column.
    for y in area.top()..area.bottom() {
        let outside = area.x.checked_sub(1).and_then(|x| buf.cell_mut((x, y)));
        if let Some(cell) = outside.filter(|cell| cell.symbol().width() > 1) {
            cell.set_char(' ');
        }
    }
}

/// A popup that holds a list with one row selected.
pub struct ListPopup<'a> {
    pub intro: &'a str,
    pub len: usize,
    pub selected: usize,
}

impl ListPopup<'_> {
    fn layout(&self, screen: Rect) -> (Popup, Range<usize>) {
        let popup = Popup::new(
            screen,
            self.intro,
            cells(self.len).min(screen.height.saturating_sub(8).max(1)),
        );
        let rows = visible(self.len, self.selected, popup.body.height);
        (popup, rows)
    }

    pub fn index_at(&self, screen: Rect, position: Position) -> Option<usize> {
        let (popup, rows) = self.layout(screen);
        rows.zip(popup.body.rows()).find(|(_, row)| row.contains(position)).map(|(index, _)| index)
    }

    /// The row that the next or previous field's key leads to.
    pub fn step(&self, action: Action) -> usize {
        let steps = if action == Action::PreviousField { self.len.saturating_sub(1) } else { 1 };
        (self.selected + steps) % self.len.max(1)
    }

    pub fn render<'l>(
        &self,
        title: &str,
        footnote: String,
        row: impl Fn(usize) -> Line<'l>,
        frame: &mut Frame,
        theme: &Theme,
    ) {
        let (popup, rows) = self.layout(frame.area());
        let (body, buf) = (popup.body, frame.buffer_mut());
        dim(buf, theme);
        popup.render(title, footnote, theme, buf);
        let list = List::new(rows.clone().map(row))
            .highlight_symbol("▶ ")
            .highlight_style(Style::new().bold());
        StatefulWidget::render(
            list,
            body,
            buf,
            &mut ListState::default().with_selected(self.selected.checked_sub(rows.start)),
        );
        render_scrollbar(body.outer(Margin::new(MARGIN.horizontal, 0)), rows, self.len, buf);
    }
}
