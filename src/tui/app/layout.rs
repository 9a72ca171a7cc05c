//! Divides the terminal between the header, the notices, the screen and the line.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;

use crate::tui::theme::Theme;
use crate::tui::widgets::status_line::{StatusLine, StatusMessage};

const MAX_NOTICE_HEIGHT: u16 = 3;

pub(super) struct FrameLayout {
    pub header: Rect,
    pub notices: Vec<(Rect, StatusMessage)>,
    pub body: Rect,
}

impl FrameLayout {
    pub fn new(terminal: Rect, notices: Vec<StatusMessage>, theme: &Theme) -> Self {
        let [header, mut body, _] =
            terminal.layout(&Layout::vertical([Length(1), Fill(1), Length(2)]));
        let notices = notices.into_iter().map(|notice| {
            let height = StatusLine(&notice, theme).height(body.width).min(MAX_NOTICE_HEIGHT);
            let area;
            [area, body] = body.layout(&Layout::vertical([Length(height), Fill(1)]));
            (area, notice)
        });
        Self { header, notices: notices.collect(), body }
    }
}
