//! The skill grid in brief: why each of its four points was or was not earned.

use ratatui::prelude::*;
use ratatui::widgets::Block;

use super::page::Tiles;
use super::text::first_that_fits;
use super::{checkbox, middle};
use crate::rules::SetAward;
use crate::rules::one_ring::Progress;
use crate::tui::theme::Theme;

/// The sign, the set's name and its point.
const LEAD_WIDTH: u16 = 16;
/// The least width at which the three boxes are drawn too.
const WIDTH_WITH_BOXES: u16 = 52;

/// "needs a great success", or "missed a great success" once the session has ended.
pub fn explain(progress: &Progress, ended: bool) -> String {
    if ended { progress.verdict() } else { progress.reason() }
}

pub struct RollSummary<'a> {
    pub sets: &'a [SetAward],
    pub block: Block<'a>,
    pub ended: bool,
    pub theme: &'a Theme,
}

impl Widget for RollSummary<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let (inner, theme) = (self.block.inner(area), self.theme);
        self.block.render(area, buf);
        let (columns, rows) = if inner.height >= 4 { (1, 4) } else { (2, 2) };
        for (index, area) in Tiles::new(inner, columns, rows, self.sets.len(), 0).areas {
            let SetAward { progress, points, .. } = &self.sets[index];
            let set = progress.set;
            let (sign, style) = if progress.is_complete() {
                (" ★ ", theme.earned.bold())
            } else {
                (" · ", theme.muted)
            };
            let mut line = Line::from(vec![
                Span::styled(sign, style),
                Span::styled(format!("{:<10}", set.to_string()), theme.set(set).bold()),
                Span::styled(format!("+{points} "), style),
            ]);
            let mut room = area.width.saturating_sub(LEAD_WIDTH);
            if area.width >= WIDTH_WITH_BOXES {
                for cell in set.cells() {
                    line.extend([
                        checkbox(
                            !progress.missing.contains(&cell),
                            theme.category(cell.category),
                            theme,
                        ),
                        " ".into(),
                    ]);
                    room -= 4;
                }
            }
            let brief = if progress.is_complete() { "complete".into() } else { progress.lacking() };
            let words = first_that_fits(room, [explain(progress, self.ended), brief]);
            line.push_span(Span::styled(
                words,
                if progress.is_complete() { theme.muted } else { Style::new() },
            ));
            line.render(middle(area, 1), buf);
        }
    }
}
