//! The rolls in brief, and the session's totals in large type.

use ratatui::macros::{line, span};
use ratatui::prelude::*;
use strum::VariantArray;

use super::session::Panels;
use crate::rules::{Currency, SetAward};
use crate::tui::widgets::*;

/// The least width at which a set's three boxes are drawn too.
const WIDTH_WITH_BOXES: u16 = 52;

impl Panels<'_> {
    /// Why each of the grid's four points was or was not earned.
    pub fn draw_roll_summary(&self, area: Rect, ui: &mut Ui) {
        let inner = self.frame(self.grid_block("Rolls", ui), area, ui);
        let (columns, rows) = if inner.height >= 4 { (1, 4) } else { (2, 2) };
        for (index, area) in Tiles::new(inner, columns, rows, self.award.sets.len(), 0).areas {
            let SetAward { progress, points, .. } = &self.award.sets[index];
            let is_complete = progress.is_complete();
            let (sign, style) =
                if is_complete { ("★", ui.theme.earned.bold()) } else { ("·", ui.theme.muted) };
            let name = span!(ui.theme.set(progress.set).bold(); "{:<10}", progress.set);
            let mut line = line![span!(style; " {sign} "), name, span!(style; "+{points} ")];
            if area.width >= WIDTH_WITH_BOXES {
                line.extend(self.boxes_of(progress.set, ui));
            }
            let brief = if is_complete { "complete".into() } else { progress.lacking() };
            let room = area.width.saturating_sub(cells(line.width()));
            let words = first_that_fits(room, [self.explain(progress), brief]);
            line.push_span(if is_complete { ui.muted(words) } else { words.into() });
            ui.draw(line, middle(area, 1));
        }
    }

    /// What the session gives each hero present.
    pub fn draw_figures(&self, area: Rect, ui: &mut Ui) {
        let total = self.award.total();
        let one_ring = self.session.options.games.one_ring();
        let shown = Currency::VARIANTS
            .iter()
            .filter(|&&one| total[one] > 0 || one_ring && one != Currency::XP);
        let figures = shown.map(|&one| Figure::new(total[one], one, ui.theme.currency(one)));
        ui.draw(Figures(figures.collect()), area);
    }
}
