//! The keys that matter most on this screen.

use ratatui::prelude::*;

use super::text::{cells, widest};
use crate::tui::keys::Action;
use crate::tui::theme::Theme;

const GAP: u16 = 2;

pub struct Hint {
    pub keys: String,
    pub label: &'static str,
    /// What a click on it does.
    pub action: Option<Action>,
}

/// Hints that do not fit are dropped from the end, but for the last two: help and quit.
pub struct Footer<'a>(pub Vec<Hint>, pub &'a Theme);

impl Footer<'_> {
    /// The columns that all these hints take.
    pub fn width(hints: &[Hint]) -> u16 {
        hints.iter().map(|hint| widest([&hint.keys]) + 1 + widest([hint.label]) + GAP).sum()
    }

    fn layout(&self, area: Rect) -> Vec<(Rect, Line<'_>, Option<Action>)> {
        let lines = self.0.iter().map(|hint| {
            let label = Span::styled(hint.label, self.1.muted);
            (Line::from(vec![hint.keys.as_str().bold(), " ".into(), label]), hint.action)
        });
        let mut lines: Vec<_> = lines.collect();
        let width = |lines: &[(Line, _)]| {
            lines.iter().map(|(line, _)| cells(line.width()) + GAP).sum::<u16>()
        };
        while lines.len() > 2 && width(&lines) > area.width {
            lines.remove(lines.len() - 3);
        }
        let layout = Layout::horizontal(lines.iter().map(|(line, _)| cells(line.width())))
            .spacing(GAP)
            .horizontal_margin(1);
        area.layout_vec(&layout)
            .into_iter()
            .zip(lines)
            .map(|(area, (line, action))| (area, line, action))
            .collect()
    }

    pub fn action_at(&self, area: Rect, position: Position) -> Option<Action> {
        self.layout(area).into_iter().find(|(area, ..)| area.contains(position))?.2
    }
}

impl Widget for Footer<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        self.layout(area).into_iter().for_each(|(area, line, _)| line.render(area, buf));
    }
}
