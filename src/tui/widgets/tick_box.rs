//! A checkbox that can be read across a room.

use ratatui::prelude::*;
use ratatui::widgets::{Block, BorderType};

use super::parts::{caption, middle, on_border};
use super::text::{cells, first_that_fits};
use super::ui::Ui;
use crate::tui::theme::filled;

#[derive(Default)]
pub struct TickBox {
    pub label: String,
    /// How many times it was ticked.
    pub ticks: u32,
    pub colour: Style,
    /// The SP that ticking it would earn.
    pub reward: Option<i64>,
    pub has_cursor: bool,
}

impl TickBox {
    pub const MIN_HEIGHT: u16 = 3;

    pub fn draw(&self, area: Rect, ui: &mut Ui) {
        let open = if self.has_cursor { BorderType::Thick } else { BorderType::Rounded };
        let (border, style) = match (self.ticks, self.reward) {
            (1.., _) => (BorderType::QuadrantInside, self.colour),
            (0, Some(_)) => (open, ui.theme.earned),
            (0, None) => (open, ui.theme.muted),
        };
        let mut block = Block::bordered().border_type(border).border_style(style);
        if let Some(points) = self.reward {
            block = block.title_bottom(caption(format!("+{points} SP"), style.bold()).centered());
        }
        let inner = ui.frame(block, area);
        let lines = self.lines(inner);
        let rows = middle(inner, cells(lines.len()));
        ui.draw(Text::from_iter(lines).centered(), rows);
        if self.ticks > 0 {
            ui.buf.set_style(inner, filled(self.colour));
        }
        if self.has_cursor {
            let arrow = |glyph: &str| Line::from(on_border(glyph.into(), Style::new().bold()));
            ui.draw(arrow("▶"), middle(area, 1));
            ui.draw(arrow("◀").right_aligned(), middle(area, 1));
        }
    }

    fn lines(&self, inner: Rect) -> Vec<String> {
        let name = &self.label;
        let counted =
            if self.ticks > 1 { format!("{name} ×{}", self.ticks) } else { name.clone() };
        let label = first_that_fits(inner.width, [counted.clone(), name.clone()]);
        match (self.ticks, inner.height) {
            (0, _) => vec![label],
            _ if name.is_empty() => vec!["✓".into()],
            (_, 2..) => vec!["✓".into(), label],
            _ => vec![first_that_fits(
                inner.width,
                [format!("✓ {counted}"), format!("✓ {name}"), label],
            )],
        }
    }
}
