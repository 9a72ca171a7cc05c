//! Small pieces of layout and text.

use std::fmt::Display;

use ratatui::layout::Constraint::Length;
use ratatui::prelude::*;

/// An area cut into rows.
pub fn vertical<const N: usize>(area: Rect, heights: [Constraint; N]) -> [Rect; N] {
    area.layout(&Layout::vertical(heights))
}

/// An area cut into columns.
pub fn horizontal<const N: usize>(area: Rect, widths: [Constraint; N]) -> [Rect; N] {
    area.layout(&Layout::horizontal(widths))
}

/// The middle `height` rows of an area.
pub fn middle(area: Rect, height: u16) -> Rect {
    if area.height <= height { area } else { area.centered_vertically(Length(height)) }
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
