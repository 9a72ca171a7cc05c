//! Strength, Heart and Wits by Fail, Success, Great and Supported.

use itertools::Itertools;
use ratatui::layout::Constraint::{Fill, Length, Ratio};
use ratatui::prelude::*;
use ratatui::widgets::{Block, Paragraph};
use strum::VariantArray;

use super::figures::{Figure, Figures, Font};
use super::roll_summary::explain;
use super::text::{cells, first_that_fits, wrapped};
use super::tick_box::{self, TickBox};
use super::{Digits, checkbox, middle, on_border, pointer};
use crate::rules::Options;
use crate::rules::one_ring::{Category, Cell, Grid, Progress, Set, Tick};
use crate::tui::theme::{Theme, filled};

/// The rows that the border, with the column heads on it, and the support line take.
const FRAME_HEIGHT: u16 = 3;
/// Heights with the frame: a line a row, then a second line for the row's skills.
pub const MIN_HEIGHT: u16 = FRAME_HEIGHT + 3;
pub const HEIGHT_WITH_SKILLS: u16 = FRAME_HEIGHT + 6;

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
pub fn best_height(room: u16) -> u16 {
    room - room.saturating_sub(FRAME_HEIGHT) % 3
}

pub struct SkillGrid<'a> {
    pub grid: Grid,
    /// What each set pays.
    pub options: &'a Options,
    pub block: Block<'a>,
    pub cursor: Option<Cell>,
    /// The keys of the three rows.
    pub keys: [&'a str; 3],
    pub digits: Digits<'a>,
    pub ended: bool,
    /// The set that the last key completed.
    pub just_scored: Option<Set>,
    pub theme: &'a Theme,
}

struct GridLayout {
    heads: RowLayout,
    support: Rect,
    rows: [RowLayout; 3],
    large_boxes: bool,
}

struct RowLayout {
    label: Rect,
    boxes: [Rect; 4],
    verdict: Rect,
    /// The line under a row of small boxes.
    skills: Rect,
}

impl SkillGrid<'_> {
    fn layout(&self, area: Rect) -> GridLayout {
        let inner = self.block.inner(area);
        let fits = |label: u16, verdict: u16| label + LARGE_BOXES_WIDTH + verdict <= inner.width;
        // Without a border, the heads need a line of their own.
        let heads = Rect { y: area.y, height: area.height.min(1), ..inner };
        let [_, body, support] = inner.layout(&Layout::vertical([
            Length((inner.y == area.y).into()),
            Fill(1),
            Length((inner.height > 3).into()),
        ]));
        let large_boxes = body.height >= 3 * tick_box::MIN_HEIGHT && fits(LABEL_WITH_SKILLS, 0);
        let height = (body.height / 3).max(1);
        let label = match large_boxes {
            true => LABEL_WITH_SKILLS,
            _ if inner.width >= LABEL_NAME_ONLY + SMALL_BOXES_WIDTH => LABEL_NAME_ONLY,
            _ => LABEL_KEY_ONLY,
        };
        let verdict = inner
            .width
            .saturating_sub(label + LARGE_BOXES_WIDTH - u16::from(!large_boxes))
            .min(VERDICT_WIDTH);
        let row = |area: Rect| {
            let boxes_height = if large_boxes { area.height } else { 1 };
            let [top, skills] = area.layout(&Layout::vertical([Length(boxes_height), Fill(1)]));
            let [label, boxes, verdict] =
                top.layout(&Layout::horizontal([Length(label), Fill(1), Length(verdict)]));
            RowLayout {
                label,
                boxes: boxes.layout(&Layout::horizontal([Ratio(1, 4); 4])),
                verdict,
                skills,
            }
        };
        GridLayout {
            heads: row(heads),
            support,
            rows: body.layout(&Layout::vertical([height; 3])).map(row),
            large_boxes,
        }
    }

    pub fn cell_at(&self, area: Rect, position: Position) -> Option<Cell> {
        let boxes = self.layout(area).rows.into_iter().flat_map(|row| row.boxes);
        Cell::all().zip(boxes).find(|(_, area)| area.contains(position)).map(|(cell, _)| cell)
    }

    fn render_heads(&self, heads: &RowLayout, large_boxes: bool, buf: &mut Buffer) {
        for (index, (tick, area)) in Tick::VARIANTS.iter().zip(heads.boxes).enumerate() {
            let head = Line::from(vec![
                " ".into(),
                self.digits.get(index),
                on_border(format!(" {tick} "), self.theme.muted),
            ]);
            // A head wider than its small box runs on to the right.
            if large_boxes {
                head.centered().render(area, buf)
            } else {
                head.render(area.union(heads.verdict), buf)
            }
        }
    }

    fn render_label(&self, row: &RowLayout, category: Category, key: &str, buf: &mut Buffer) {
        let picked = self.cursor.is_some_and(|cell| cell.category == category);
        RowLabel { category, key, picked, theme: self.theme }.render(row.label, buf);
        if !row.skills.is_empty() {
            let skills = category.skills().iter().join(", ");
            Span::styled(skills, self.theme.muted).render(after_key(row.skills)[1], buf);
        }
    }

    fn render_box(&self, area: Rect, cell: Cell, large: bool, buf: &mut Buffer) {
        let (ticks, colour) = (self.grid.rolls(cell), self.theme.category(cell.category));
        let has_cursor = self.cursor == Some(cell);
        let scores = !self.ended && self.grid.would_score(cell);
        if large {
            let area = area.inner(Margin::new((area.width >= 15).into(), 0));
            let reward = format!("{} SP", self.points(cell.set()));
            let reward = scores.then_some(&*reward);
            return TickBox {
                label: cell.tick.to_string(),
                ticks,
                colour,
                reward,
                has_cursor,
                theme: self.theme,
            }
            .render(area, buf);
        }
        let [before, after] = if has_cursor { ["▸", "◂"] } else { [" ", " "] };
        let (mark, note) = match ticks {
            0 if scores => (
                Span::styled("[ ]", self.theme.earned.bold()),
                Span::styled(self.points(cell.set()), self.theme.earned),
            ),
            0 | 1 => (checkbox(ticks > 0, colour, self.theme), Span::default()),
            _ => (checkbox(true, colour, self.theme), Span::styled(format!("×{ticks}"), colour)),
        };
        Line::from(vec![before.bold(), mark, after.bold(), note]).render(area, buf);
    }

    fn points(&self, set: Set) -> String {
        format!("+{}", self.options.set_points(set))
    }

    /// A point that has just been earned is lit until the next key.
    fn earned_style(&self, set: Set) -> Style {
        if self.just_scored == Some(set) {
            filled(self.theme.earned)
        } else {
            self.theme.earned.bold()
        }
    }

    fn render_verdict(&self, area: Rect, progress: &Progress, buf: &mut Buffer) {
        let [_, area] = area.layout(&Layout::horizontal([Length(1), Fill(1)]));
        if !progress.is_complete() {
            let lines = wrapped(&explain(progress, self.ended), area.width);
            let style = if progress.missing.len() == 1 { Style::new() } else { self.theme.muted };
            if area.width >= 12 && lines.len() <= area.height.into() {
                let area = middle(area, cells(lines.len()));
                Paragraph::new(lines).style(style).render(area, buf);
            }
        } else if area.height >= Font::SMALL.glyph.height && area.width >= 16 {
            let figure = Figure {
                number: self.points(progress.set),
                unit: "SP ★".into(),
                style: self.theme.earned,
            };
            Figures(vec![figure]).render(Rect { width: 16, ..area }, buf);
        } else {
            let points = self.points(progress.set);
            let words = first_that_fits(
                area.width,
                [format!("★ {points} SP"), format!("★{points}"), "★".into()],
            );
            Span::styled(words, self.earned_style(progress.set)).render(middle(area, 1), buf);
        }
    }

    /// The fourth point, which takes a box from each row.
    fn render_support(&self, area: Rect, row: &RowLayout, buf: &mut Buffer) {
        let progress = self.grid.progress(Set::Supported);
        let name = format!(
            "   {:width$}",
            Set::Supported.to_string(),
            width = usize::from(row.label.width.max(LABEL_NAME_ONLY + 1) - 3)
        );
        let mut line = Line::from(Span::styled(name, self.theme.set(Set::Supported).bold()));
        for cell in Set::Supported.cells() {
            line.extend([
                checkbox(self.grid.is_ticked(cell), self.theme.category(cell.category), self.theme),
                " ".into(),
            ]);
        }
        line.push_span(match progress.is_complete() {
            true => Span::styled(
                format!("★ {} SP", self.points(Set::Supported)),
                self.earned_style(Set::Supported),
            ),
            false => explain(&progress, self.ended).into(),
        });
        line.render(area, buf);
    }
}

impl Widget for SkillGrid<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let layout = self.layout(area);
        (&self.block).render(area, buf);
        self.render_heads(&layout.heads, layout.large_boxes, buf);
        self.render_support(layout.support, &layout.rows[0], buf);
        for ((row, &category), key) in layout.rows.iter().zip(Category::VARIANTS).zip(self.keys) {
            self.render_label(row, category, key, buf);
            for (area, &tick) in row.boxes.into_iter().zip(Tick::VARIANTS) {
                self.render_box(area, Cell { category, tick }, layout.large_boxes, buf);
            }
            self.render_verdict(row.verdict, &self.grid.progress(Set::Row(category)), buf);
        }
    }
}

/// A row's key and name, and its skills if there is room.
struct RowLabel<'a> {
    category: Category,
    key: &'a str,
    picked: bool,
    theme: &'a Theme,
}

impl Widget for RowLabel<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let (name, colour) = (self.category.to_string(), self.theme.category(self.category));
        let skills = if area.width >= LABEL_WITH_SKILLS {
            wrapped(&self.category.skills().iter().join(", "), LABEL_WITH_SKILLS - 3)
        } else {
            Vec::new()
        };
        let [lead, words] = after_key(middle(area, 1 + cells(skills.len())));
        let [top, bottom] = words.layout(&Layout::vertical([Length(1), Fill(1)]));
        Line::from(vec![pointer(self.picked), self.key.bold()]).render(lead, buf);
        if area.width >= LABEL_NAME_ONLY {
            Span::styled(name, colour.bold()).render(top, buf);
        }
        Paragraph::new(skills).style(self.theme.muted).render(bottom, buf);
    }
}

/// The columns of the pointer and the key, and the rest.
fn after_key(area: Rect) -> [Rect; 2] {
    area.layout(&Layout::horizontal([Length(3), Fill(1)]))
}
