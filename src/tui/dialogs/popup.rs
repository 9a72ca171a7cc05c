//! The box that forms and questions are drawn in.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::{Clear, Paragraph};
use unicode_width::UnicodeWidthStr;

use crate::tui::theme::Theme;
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
