//! A session's entries as rows.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use unicode_width::UnicodeWidthStr;

use super::text::{cells, ellipsize};
use crate::tui::theme::Theme;

/// The narrowest rows that show the time, and also what an entry earned.
const WIDTH_WITH_TIME: u16 = 34;
const WIDTH_WITH_WORTH: u16 = 44;
const MIN_NAME_WIDTH: u16 = 4;

pub struct LogEntry<'a> {
    pub time: String,
    pub text: String,
    /// The hero's name as it stands in `text`; empty if there is none.
    pub name: &'a str,
    /// "+2 marks"; empty if it earns nothing by itself.
    pub worth: String,
    pub colour: Style,
    /// It was taken back, or never recorded.
    pub crossed_out: bool,
}

impl LogEntry<'_> {
    /// The name gives way first, then the word "supported", and the result last.
    fn shortened(&self, width: u16) -> String {
        let excess = |text: &str| cells(text.width()).saturating_sub(width);
        let mut text = self.text.clone();
        if excess(&text) > 0 && !self.name.is_empty() {
            let room = cells(self.name.width()).saturating_sub(excess(&text)).max(MIN_NAME_WIDTH);
            text = match text.strip_prefix(self.name) {
                Some(rest) => ellipsize(self.name, room) + rest,
                None => text
                    .strip_suffix(self.name)
                    .map_or(text.clone(), |rest| rest.to_owned() + &ellipsize(self.name, room)),
            };
        }
        if excess(&text) > 0 {
            text = text.replacen(" supported", " sup.", 1);
        }
        ellipsize(&text, width)
    }
}

/// Entries, one to a row.
pub struct Log<'a>(pub Vec<LogEntry<'a>>, pub &'a Theme);

impl Widget for Log<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        for (entry, row) in self.0.into_iter().zip(area.rows()) {
            LogRow(entry, self.1).render(row, buf);
        }
    }
}

struct LogRow<'a>(LogEntry<'a>, &'a Theme);

impl Widget for LogRow<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self(entry, theme) = self;
        let has_worth =
            area.width >= WIDTH_WITH_WORTH && !entry.worth.is_empty() && !entry.crossed_out;
        let worth = if has_worth { format!(" {} ", entry.worth) } else { String::new() };
        let time_width = if area.width >= WIDTH_WITH_TIME { 6 } else { 0 };
        let [sign, time, words] =
            area.layout(&Layout::horizontal([Length(1), Length(time_width), Fill(1)]));
        // Not every terminal can strike text through, so it has a sign as well.
        let (mark, style) = if entry.crossed_out {
            (Span::styled("✗", theme.error), theme.muted.crossed_out())
        } else {
            (Span::styled("▌", entry.colour), Style::new())
        };
        let room = words.width.saturating_sub(cells(worth.width()));
        mark.render(sign, buf);
        Span::styled(&entry.time, theme.muted).render(time, buf);
        Span::styled(entry.shortened(room), style).render(words, buf);
        let rest = Rect { x: words.x + room, width: words.width - room, ..words };
        Span::styled(worth, theme.muted).render(rest, buf);
    }
}
