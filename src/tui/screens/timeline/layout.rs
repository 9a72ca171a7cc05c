//! Where the Timeline's parts go.

use ratatui::prelude::*;

use crate::campaign::Entry;
use crate::tui::screens::panels::Panels;
use crate::tui::widgets::page::Page;

pub struct TimelineLayout<'a> {
    pub panels: Panels<'a>,
    pub listed: Vec<(usize, &'a Entry)>,
    /// The row of the selected entry.
    pub entry: usize,
    pub sessions: Rect,
    pub summary: Rect,
    pub entries: Rect,
    /// The selected entry in full, since its row may cut it short.
    pub detail: (Rect, Vec<Line<'static>>),
}

impl TimelineLayout<'_> {
    pub fn sessions_page(&self) -> Page {
        Page::new(self.sessions, self.panels.ctx.campaign().sessions().len(), self.panels.index)
    }

    pub fn entries_page(&self) -> Page {
        Page::new(self.entries, self.listed.len(), self.entry)
    }
}
