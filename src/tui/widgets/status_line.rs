//! A status message, after a sign for its tone.

use std::fmt::Display;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::Paragraph;

use super::text::{cells, wrapped, wrapped_within};
use crate::report::wording::sentence;
use crate::rules::one_ring::Set;
use crate::tui::theme::{Theme, filled};

const SIGN_WIDTH: u16 = 3;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tone {
    /// Nothing changed.
    #[default]
    Info,
    Done,
    /// The fellowship has just earned a point: from this set of boxes, or else from a deed.
    Point(Option<Set>),
    /// Points were spent, lost or taken back.
    Loss,
    Refused,
    /// Something that the GM should know or decide.
    Warning,
    /// The campaign is not being saved.
    Alarm,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StatusMessage {
    pub text: String,
    pub tone: Tone,
}

impl StatusMessage {
    pub fn info(text: impl Into<String>) -> Self {
        Self { text: text.into(), tone: Tone::Info }
    }

    pub fn done(text: impl Into<String>) -> Self {
        Self { text: text.into(), tone: Tone::Done }
    }

    pub fn refused(cause: impl Display) -> Self {
        Self { text: sentence(cause), tone: Tone::Refused }
    }
}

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
