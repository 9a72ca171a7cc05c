//! A checkbox that can be read across a room.

use ratatui::prelude::*;
use ratatui::widgets::{Block, BorderType, Paragraph};

use super::text::{cells, first_that_fits};
use super::{middle, on_border};
use crate::tui::theme::{Theme, filled};

pub const MIN_HEIGHT: u16 = 3;

pub struct TickBox<'a> {
    pub label: String,
    /// How many times it was ticked.
    pub ticks: u32,
    pub colour: Style,
    /// What ticking it would earn, such as "+1 SP".
    pub reward: Option<&'a str>,
    pub has_cursor: bool,
    pub theme: &'a Theme,
}

impl Widget for TickBox<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let (border, border_style) = match (self.ticks, self.has_cursor, self.reward) {
            (1.., ..) => (BorderType::QuadrantInside, self.colour),
            (0, cursor, reward) => (
                if cursor { BorderType::Thick } else { BorderType::Rounded },
                if reward.is_some() { self.theme.earned } else { self.theme.muted },
            ),
        };
        let mut block = Block::bordered().border_type(border).border_style(border_style);
        if let Some(reward) = self.reward {
            let reward = on_border(format!(" {reward} "), self.theme.earned.bold());
            block = block.title_bottom(Line::from(reward).centered());
        }
        let inner = block.inner(area);
        block.render(area, buf);

        let lines = self.lines(inner);
        let rows = middle(inner, cells(lines.len()));
        Paragraph::new(Text::from_iter(lines)).centered().render(rows, buf);
        if self.ticks > 0 {
            buf.set_style(inner, filled(self.colour));
        }
        if self.has_cursor {
            let arrow = |glyph: &str| Line::from(on_border(glyph.into(), Style::new().bold()));
            arrow("▶").render(middle(area, 1), buf);
            arrow("◀").right_aligned().render(middle(area, 1), buf);
        }
    }
}

impl TickBox<'_> {
    fn lines(&self, inner: Rect) -> Vec<String> {
        let name = self.label.clone();
        let counted =
            if self.ticks > 1 { format!("{name} ×{}", self.ticks) } else { name.clone() };
        let label = first_that_fits(inner.width, [counted.clone(), name.clone()]);
        match (self.ticks, inner.height) {
            (0, _) => vec![label],
            (_, 2..) if !name.is_empty() => vec!["✓".into(), label],
            _ => vec![first_that_fits(
                inner.width,
                [format!("✓ {counted}").trim_end().into(), format!("✓ {name}"), label],
            )],
        }
    }
}
