//! Strength, Heart and Wits by Fail, Success, Great and Supported.

use itertools::Itertools;
use ratatui::layout::Constraint::{Fill, Length, Ratio};
use ratatui::macros::{line, span};
use ratatui::prelude::*;
use ratatui::widgets::Block;
use strum::VariantArray;

use super::deeds::DEEDS_SIZE;
use super::session::{Panel, Panels};
use crate::rules::SetAward;
use crate::rules::one_ring::{Category, Cell, Progress, Set, Tick};
use crate::tui::keys::{Action, Item, Target};
use crate::tui::theme::filled;
use crate::tui::widgets::*;

/// The rows that the border, with the column heads on it, and the support line take.
const FRAME_HEIGHT: u16 = 3;
/// Heights with the frame: a line a row, then a second line for the row's skills.
pub const GRID_HEIGHT: u16 = FRAME_HEIGHT + 3;
pub const GRID_HEIGHT_WITH_SKILLS: u16 = FRAME_HEIGHT + 6;
/// Widths of the column of row names.
const LABEL_WITH_SKILLS: u16 = 30;
const LABEL_NAME_ONLY: u16 = 12;
const LABEL_KEY_ONLY: u16 = 4;
/// The least that four large boxes, and four small ones with their heads, need.
const LARGE_BOXES_WIDTH: u16 = 44;
const SMALL_BOXES_WIDTH: u16 = 40;
/// Room for "needs a great success".
const VERDICT_WIDTH: u16 = 23;

/// The tallest framed grid within `room` whose three rows are equal.
pub fn best_grid_height(room: u16) -> u16 {
    room - room.saturating_sub(FRAME_HEIGHT) % 3
}

impl Panels<'_> {
    pub(super) fn grid_block(&self, title: &str, ui: &Ui) -> Block<'static> {
        let total = format!("{} of {} SP", self.award.grid_points(), self.award.most_grid_points());
        let block = ui.panel(title, ui.theme.sp, self.is_focused(Panel::Grid));
        block.title_bottom(caption(total, ui.theme.sp.bold()))
    }

    /// "needs a great success", or "missed a great success" once the session has ended.
    pub(super) fn explain(&self, progress: &Progress) -> String {
        if self.session.ended.is_some() { progress.verdict() } else { progress.reason() }
    }

    /// The three boxes of a set, small.
    pub(super) fn boxes_of(&self, set: Set, ui: &Ui) -> Vec<Span<'static>> {
        let checkbox =
            |cell| ui.checkbox(self.award.grid.is_ticked(cell), ui.theme.category(cell.category));
        set.cells().into_iter().flat_map(|cell| [checkbox(cell), " ".into()]).collect()
    }

    pub fn draw_grid(&self, area: Rect, ui: &mut Ui) {
        // A narrow grid's column heads take the whole of its top border.
        let title = if area.width < DEEDS_SIZE.width { "" } else { "Rolls" };
        let inner = self.frame(self.grid_block(title, ui), area, ui);
        let has_support = inner.height > 3;
        let [_, body, support] =
            vertical(inner, [Length(self.borderless.into()), Fill(1), Length(has_support.into())]);
        let large = body.height >= 3 * TickBox::MIN_HEIGHT
            && inner.width >= LABEL_WITH_SKILLS + LARGE_BOXES_WIDTH;
        let label = match large {
            true => LABEL_WITH_SKILLS,
            false if inner.width >= LABEL_NAME_ONLY + SMALL_BOXES_WIDTH => LABEL_NAME_ONLY,
            false => LABEL_KEY_ONLY,
        };
        let verdict = inner.width.saturating_sub(label + LARGE_BOXES_WIDTH - u16::from(!large));
        let whole = Rect { y: area.y, height: area.height, ..inner };
        let [labels, boxes, verdicts] =
            horizontal(whole, [Length(label), Fill(1), Length(verdict.min(VERDICT_WIDTH))]);
        let columns = horizontal(boxes, [Ratio(1, 4); 4]);

        for (index, (tick, column)) in Tick::VARIANTS.iter().zip(columns).enumerate() {
            let digit = ui.digit(Some(index), self.is_focused(Panel::Grid));
            let head = line![" ", digit, on_border(format!(" {tick} "), ui.theme.muted)];
            // A head wider than its small box runs on to the right.
            if large {
                ui.draw(head.centered(), column)
            } else {
                ui.draw(head, column.union(verdicts))
            }
        }
        let rows = vertical(body, [Length((body.height / 3).max(1)); 3]);
        for (row, &category) in rows.into_iter().zip(Category::VARIANTS) {
            let top = if large { row } else { row.rows().next().unwrap_or(row) };
            self.draw_label(
                category,
                if large { labels.intersection(row) } else { row },
                label,
                ui,
            );
            for (column, &tick) in columns.into_iter().zip(Tick::VARIANTS) {
                self.draw_box(Cell { category, tick }, column.intersection(top), large, ui);
            }
            self.draw_verdict(&self.award.sets[category as usize], verdicts.intersection(top), ui);
        }
        self.draw_support(support, label, ui);
    }

    /// A row's key and name, with its skills under them if there is room.
    fn draw_label(&self, category: Category, area: Rect, width: u16, ui: &mut Ui) {
        let key = self.ctx.label(Action::ROWS[category as usize]);
        let is_picked = self.is_focused(Panel::Grid) && self.cursor.cell.category == category;
        let name = if width > LABEL_KEY_ONLY { category.to_string() } else { String::new() };
        let mut lines = vec![line![span!(ui.theme.category(category).bold(); name)]];
        let skills = wrapped(&category.skills().iter().join(", "), area.width.saturating_sub(3));
        lines.extend(skills.into_iter().map(|line| line.style(ui.theme.muted)));
        let area = if width == LABEL_WITH_SKILLS { middle(area, cells(lines.len())) } else { area };
        let [lead, words] = horizontal(area, [Length(3), Fill(1)]);
        ui.draw(line![pointer(is_picked), key.bold()], lead);
        ui.draw(Text::from(lines), words);
    }

    fn draw_box(&self, cell: Cell, area: Rect, large: bool, ui: &mut Ui) {
        let ticks = self.award.grid.rolls(cell);
        let colour = ui.theme.category(cell.category);
        let has_cursor = self.is_focused(Panel::Grid) && self.cursor.cell == cell;
        let scores = self.session.ended.is_none() && self.award.grid.would_score(cell);
        let reward = scores.then(|| self.session.options.set_points(cell.set()));
        ui.on_click(area, Target::Item(Item::Box(cell)));
        if large {
            let area = area.inner(Margin::new((area.width >= 15).into(), 0));
            return TickBox { label: cell.tick.to_string(), ticks, colour, reward, has_cursor }
                .draw(area, ui);
        }
        let [before, after] = if has_cursor { ["▸", "◂"] } else { [" ", " "] };
        let gold = ui.theme.earned;
        let (mark, note) = match (reward, ticks) {
            (Some(points), _) => (span!(gold.bold(); "[ ]"), span!(gold; "+{points}")),
            (None, 0 | 1) => (ui.checkbox(ticks > 0, colour), Span::default()),
            (None, _) => (ui.checkbox(true, colour), span!(colour; "×{ticks}")),
        };
        ui.draw(line![before.bold(), mark, after.bold(), note], area);
    }

    /// A point that has just been earned is lit until the next key.
    fn earned(&self, set: &SetAward, width: u16, ui: &Ui) -> Span<'static> {
        let is_new = self.ctx.just_scored == Some(set.progress.set);
        let wordings = [format!("★ +{} SP", set.points), format!("★+{}", set.points), "★".into()];
        let style = if is_new { filled(ui.theme.earned) } else { ui.theme.earned.bold() };
        Span::styled(first_that_fits(width, wordings), style)
    }

    fn draw_verdict(&self, set: &SetAward, area: Rect, ui: &mut Ui) {
        let [_, area] = horizontal(area, [Length(1), Fill(1)]);
        if !set.progress.is_complete() {
            let lines = wrapped(&self.explain(&set.progress), area.width);
            let style = if set.progress.missing.len() == 1 { Style::new() } else { ui.theme.muted };
            if area.width >= 12 && lines.len() <= area.height.into() {
                let area = middle(area, cells(lines.len()));
                ui.draw(Text::from(lines).style(style), area);
            }
        } else if area.height >= Font::SMALL.glyph.height && area.width >= 16 {
            let figure = Figure::new(format!("+{}", set.points), "SP ★", ui.theme.earned);
            ui.draw(figure, area);
        } else {
            ui.draw(self.earned(set, area.width, ui), middle(area, 1));
        }
    }

    /// The fourth point, which takes a box from each row.
    fn draw_support(&self, area: Rect, label: u16, ui: &mut Ui) {
        let [.., set] = &self.award.sets;
        let width = usize::from(label.max(LABEL_NAME_ONLY + 1) - 3);
        let mut line =
            line![span!(ui.theme.set(Set::Supported).bold(); "   {:width$}", Set::Supported)];
        line.extend(self.boxes_of(Set::Supported, ui));
        line.push_span(match set.progress.is_complete() {
            true => self.earned(set, area.width, ui),
            false => self.explain(&set.progress).into(),
        });
        ui.draw(line, area);
    }
}
