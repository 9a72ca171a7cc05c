//! The box that forms, questions and lists are drawn in.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::Clear;
use unicode_width::UnicodeWidthStr;

use crate::tui::widgets::{Ui, caption, cells, ellipsize, vertical, wrapped};

const WIDTH: u16 = 68;
/// The border and the padding inside it.
const MARGIN: Margin = Margin::new(3, 1);

pub struct Popup<'a> {
    pub title: &'a str,
    pub intro: &'a str,
    /// What the keys do.
    pub keys: String,
}

impl Popup<'_> {
    /// The width of the text in a popup on this screen.
    pub fn text_width(screen: Rect) -> u16 {
        WIDTH.min(screen.width).saturating_sub(2 * MARGIN.horizontal)
    }

    /// Returns the area for these rows, under the intro.
    pub fn draw(self, rows: u16, screen: Rect, ui: &mut Ui) -> Rect {
        let intro = wrapped(self.intro, Self::text_width(screen));
        let height = cells(intro.len()) + u16::from(!intro.is_empty()) + rows;
        let area = screen.centered(Length(WIDTH), Length(height + 4));
        self.frame(area, ui);
        // On a short screen the padding and then the intro give way to what must be answered.
        let padding = Margin::new(0, (area.height >= height + 4).into());
        let [top, body] = vertical(area.inner(MARGIN).inner(padding), [Fill(1), Length(rows)]);
        ui.draw(Text::from(intro), top);
        body
    }

    /// Fades what is behind, and draws the empty box.
    pub fn frame(self, area: Rect, ui: &mut Ui) {
        ui.buf.set_style(ui.buf.area, ui.theme.muted.not_bold());
        ui.draw(Clear, area);
        // A wide character just outside would cover the first column.
        for y in area.top()..area.bottom() {
            let outside = area.x.checked_sub(1).and_then(|x| ui.buf.cell_mut((x, y)));
            if let Some(cell) = outside.filter(|cell| cell.symbol().width() > 1) {
                cell.set_char(' ');
            }
        }
        let block =
            ui.panel(ellipsize(self.title, area.width.saturating_sub(4)), ui.theme.accent, true);
        ui.draw(block.title_bottom(caption(self.keys, ui.theme.muted)), area);
    }
}
