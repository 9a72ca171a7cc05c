//! A session's entries as the rows of a table.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::{Row, Table};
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
    pub struck: bool,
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

/// A table of entries, for rows of this width.
pub fn table(entries: Vec<LogEntry>, width: u16, theme: &Theme) -> Table<'static> {
    let time_width = if width >= WIDTH_WITH_TIME { 6 } else { 0 };
    let rows = entries.into_iter().map(|entry| {
        let worth = if width >= WIDTH_WITH_WORTH && !entry.worth.is_empty() && !entry.struck {
            format!(" {} ", entry.worth)
        } else {
            String::new()
        };
        let room = width.saturating_sub(1 + time_width + cells(worth.width()));
        let text = entry.shortened(room);
        let gap = " ".repeat(usize::from(room).saturating_sub(text.width()));
        // Not every terminal can strike text through, so it has a sign as well.
        let (sign, style) = if entry.struck {
            (Line::styled("✗", theme.error), theme.muted.crossed_out())
        } else {
            (Line::styled("▌", entry.colour), Style::new())
        };
        Row::new([
            sign,
            Line::styled(entry.time, theme.muted),
            Line::from(vec![
                Span::styled(text, style),
                gap.into(),
                Span::styled(worth, theme.muted),
            ]),
        ])
    });
    Table::new(rows, [Length(1), Length(time_width), Fill(1)]).column_spacing(0)
}
