//! A status message, after a sign for its tone.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::Paragraph;

use super::text::{cells, wrapped, wrapped_within};
use crate::tui::status::{StatusMessage, Tone};
use crate::tui::theme::{Theme, filled};

const SIGN_WIDTH: u16 = 3;

pub struct StatusLine<'a>(pub &'a StatusMessage, pub &'a Theme);

impl StatusLine<'_> {
    /// The rows that it needs at this width.
    pub fn height(&self, width: u16) -> u16 {
        cells(wrapped(&self.0.text, width.saturating_sub(SIGN_WIDTH)).len()).max(1)
    }
}

impl Widget for StatusLine<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(message, theme) = self;
        let (sign, style) = match message.tone {
            Tone::Info => (Span::styled(" · ", theme.muted), Style::new()),
            Tone::Done => (Span::styled(" ✓ ", theme.success.bold()), Style::new()),
            Tone::Loss => (" ▼ ".into(), filled(theme.loss)),
            Tone::Point(_) => (" ★ ".into(), filled(theme.earned)),
            Tone::Refused => (" ✗ ".bold(), theme.error),
            Tone::Warning => (" ! ".into(), filled(theme.warning)),
            Tone::Alarm => (" ! ".into(), filled(theme.error)),
        };
        let [left, words] = area.layout(&Layout::horizontal([Length(SIGN_WIDTH), Fill(1)]));
        buf.set_style(area, style);
        sign.render(left, buf);
        Paragraph::new(wrapped_within(&message.text, words.width, words.height)).render(words, buf);
    }
}
