//! Widgets that draw plain data, and the small pieces that they share.
//!
//! A widget with parts that can be clicked also says which part is at a position.

pub mod bars;
pub mod checklist;
pub mod field;
pub mod figures;
pub mod footer;
pub mod header;
pub mod hero_card;
pub mod log;
pub mod needs;
pub mod page;
pub mod party_table;
pub mod points_card;
pub mod prompt;
pub mod roll_summary;
pub mod roster;
pub mod session_row;
pub mod sheet;
pub mod skill_grid;
pub mod status_line;
pub mod tally;
#[cfg(test)]
mod tests;
pub mod text;
pub mod tick_box;

use std::fmt::Display;

use ratatui::layout::Constraint::Length;
use ratatui::prelude::*;
use ratatui::widgets::{Block, BorderType, Paragraph};

use super::theme::Theme;

/// A titled border. With the focus it is heavy as well as coloured.
pub fn panel(title: impl Display, colour: Style, focused: bool, theme: &Theme) -> Block<'static> {
    keyed_panel("", title, colour, focused, theme)
}

/// A panel whose title starts with the key that picks it.
pub fn keyed_panel(
    key: &str,
    title: impl Display,
    colour: Style,
    focused: bool,
    theme: &Theme,
) -> Block<'static> {
    let (border, style) =
        if focused { (BorderType::Thick, colour) } else { (BorderType::Rounded, theme.muted) };
    let key = if key.is_empty() { String::new() } else { format!(" {key}") };
    let title =
        vec![on_border(key, colour.bold()), on_border(format!(" {title} "), Style::new().bold())];
    Block::bordered().border_type(border).border_style(style).title(title)
}

/// A caption at the right of a border, for `Block::title` or `title_bottom`.
pub fn caption(text: impl Display, style: Style) -> Line<'static> {
    let text = text.to_string();
    let padded = if text.is_empty() { text } else { format!(" {text} ") };
    Line::from(on_border(padded, style)).right_aligned()
}

/// Styles add up, so text on a border first resets the border's.
pub fn on_border(text: String, style: Style) -> Span<'static> {
    Span::styled(text, Style::reset().patch(style))
}

pub fn pointer(shown: bool) -> Span<'static> {
    if shown { "▶".bold() } else { " ".into() }
}

pub fn checkbox(ticked: bool, colour: Style, theme: &Theme) -> Span<'static> {
    if ticked { Span::styled("[■]", colour.bold()) } else { Span::styled("[ ]", theme.muted) }
}

/// The middle `height` rows of an area.
pub fn middle(area: Rect, height: u16) -> Rect {
    area.centered_vertically(Length(height))
}

/// The keys that act on the numbered things in a panel.
#[derive(Debug, Clone, Copy)]
pub struct Digits<'a> {
    pub labels: &'a [String],
    pub style: Style,
}

impl<'a> Digits<'a> {
    /// Blank past the last key.
    pub fn get(self, index: usize) -> Span<'a> {
        Span::styled(self.labels.get(index).map_or(" ", String::as_str), self.style)
    }
}

/// A widget inside a block.
pub struct Framed<'a, W>(pub Block<'a>, pub W);

impl<W: Widget> Widget for Framed<'_, W> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        self.1.render(self.0.inner(area), buf);
        self.0.render(area, buf);
    }
}

/// What an empty panel says instead.
pub struct Placeholder<'a>(pub &'a str, pub &'a Theme);

impl Widget for Placeholder<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let lines = text::wrapped(self.0, area.width.saturating_sub(2));
        let area = middle(area, text::cells(lines.len()));
        Paragraph::new(lines).centered().style(self.1.muted).render(area, buf);
    }
}
