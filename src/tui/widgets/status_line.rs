//! A status message, after a sign for its tone.

use std::fmt::Display;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;

use super::parts::horizontal;
use super::text::{cells, wrapped, wrapped_within};
use super::ui::Ui;
use crate::report::wording::sentence;
use crate::rules::one_ring::Set;
use crate::tui::theme::filled;

const SIGN_WIDTH: u16 = 3;
const MAX_HEIGHT: u16 = 3;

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

    /// The rows that it takes at this width.
    pub fn height(&self, width: u16) -> u16 {
        cells(wrapped(&self.text, width.saturating_sub(SIGN_WIDTH)).len()).clamp(1, MAX_HEIGHT)
    }

    pub fn draw(&self, area: Rect, ui: &mut Ui) {
        let theme = ui.theme;
        let (sign, style) = match self.tone {
            Tone::Info => (Span::styled(" · ", theme.muted), Style::new()),
            Tone::Done => (Span::styled(" ✓ ", theme.success.bold()), Style::new()),
            Tone::Loss => (" ▼ ".into(), filled(theme.loss)),
            Tone::Point(_) => (" ★ ".into(), filled(theme.earned)),
            Tone::Refused => (" ✗ ".bold(), theme.error),
            Tone::Warning => (" ! ".into(), filled(theme.warning)),
            Tone::Alarm => (" ! ".into(), filled(theme.error)),
        };
        let [left, words] = horizontal(area, [Length(SIGN_WIDTH), Fill(1)]);
        ui.buf.set_style(area, style);
        ui.draw(sign, left);
        ui.draw(Text::from(wrapped_within(&self.text, words.width, words.height)), words);
    }
}
