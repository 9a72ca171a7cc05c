//! A hero's ranks, laid out as on a character sheet, each with the price of the next.

use std::ops::Range;

use itertools::Itertools;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::{Block, Row, Table};

use super::page::{Tiles, visible};
use super::pointer;
use super::text::{cells, ellipsize};
use crate::campaign::{NextRank, Talent};
use crate::rules::one_ring::Ability;
use crate::tui::theme::Theme;

/// A column that holds a skill's name, pips and price; and one with room to spell out the price.
const COLUMN_WIDTH: u16 = 25;
const ROOMY_COLUMN_WIDTH: u16 = 37;
const COLUMNS: usize = 3;
/// The rows of the One Ring's skills, and of its proficiencies with Valour and Wisdom.
const SKILL_ROWS: usize = 6;
const COMBAT_ROWS: usize = 2;

pub struct Sheet<'a> {
    /// HOW skills first, then the One Ring's abilities in the book's order.
    pub ranks: &'a [NextRank],
    pub block: Block<'a>,
    pub selected: usize,
    pub focused: bool,
    pub theme: &'a Theme,
}

/// Some consecutive ranks under a heading.
struct Column {
    area: Rect,
    ranks: Range<usize>,
    row_height: u16,
}

fn how_count(ranks: &[NextRank]) -> usize {
    ranks.iter().take_while(|next| matches!(next.talent, Talent::How(_))).count()
}

/// The number of rows in each band of columns: HOW skills, One Ring skills, and combat.
fn band_rows(ranks: &[NextRank]) -> [usize; 3] {
    let one_ring = usize::from(how_count(ranks) < ranks.len());
    // Without the One Ring's columns to line up with, HOW skills read better as a list.
    let how_columns = if one_ring > 0 { COLUMNS } else { 1 };
    [how_count(ranks).div_ceil(how_columns), one_ring * SKILL_ROWS, one_ring * COMBAT_ROWS]
}

/// The height of a framed sheet that shows every rank, with rows this far apart.
pub fn height(ranks: &[NextRank], row_height: u16) -> u16 {
    let bands = band_rows(ranks).into_iter().filter(|&rows| rows > 0);
    2 + bands.map(|rows| cells(rows + 1).saturating_mul(row_height)).sum::<u16>()
}

impl Sheet<'_> {
    fn columns(&self, area: Rect) -> Vec<Column> {
        let inner = self.block.inner(area);
        let fits =
            inner.width >= cells(COLUMNS) * COLUMN_WIDTH && area.height >= height(self.ranks, 1);
        let row_height = if area.height >= height(self.ranks, 2) { 2 } else { 1 };
        if !fits || how_count(self.ranks) == self.ranks.len() {
            let ranks = visible(
                self.ranks.len(),
                self.selected,
                (inner.height / row_height).saturating_sub(1),
            );
            return vec![Column { area: inner, ranks, row_height }];
        }
        let bands = band_rows(self.ranks);
        let heights = bands.map(|rows| if rows > 0 { cells(rows + 1) * row_height } else { 0 });
        let how = how_count(self.ranks);
        let ranges =
            [0..how, how..how + COLUMNS * SKILL_ROWS, how + COLUMNS * SKILL_ROWS..self.ranks.len()];
        let mut columns = Vec::new();
        for (band, rows, range) in
            itertools::izip!(inner.layout::<3>(&Layout::vertical(heights)), bands, ranges)
        {
            let tiles = Tiles::new(band, cells(COLUMNS), 1, COLUMNS, 0);
            for (column, area) in tiles.areas {
                let start = range.start + column * rows;
                columns.push(Column {
                    area,
                    ranks: start..(start + rows).min(range.end),
                    row_height,
                });
            }
        }
        columns.retain(|column| !column.ranks.is_empty());
        columns
    }

    pub fn index_at(&self, area: Rect, position: Position) -> Option<usize> {
        let mut column =
            self.columns(area).into_iter().find(|column| column.area.contains(position))?;
        let row = ((position.y - column.area.y) / column.row_height).checked_sub(1)?;
        column.ranks.nth(row.into())
    }

    fn colour(&self, talent: &Talent) -> Style {
        match talent {
            Talent::OneRing(Ability::Skill(skill)) => self.theme.category(skill.category()),
            Talent::OneRing(_) => self.theme.ap,
            Talent::How(_) => self.theme.xp,
        }
    }

    fn row(&self, index: usize, name_width: u16, roomy: bool) -> Row<'static> {
        let (NextRank { talent, rank, price, shortfall }, theme) = (&self.ranks[index], self.theme);
        let colour = self.colour(talent);
        let selected = self.focused && index == self.selected;
        let name = Span::styled(
            ellipsize(&talent.to_string(), name_width),
            if selected { Style::new().bold() } else { Style::new() },
        );
        let pips = match talent {
            Talent::OneRing(_) => Line::from(vec![
                Span::styled("◆".repeat(*rank as usize), colour),
                Span::styled("◇".repeat((talent.top_rank() - rank) as usize), theme.muted),
            ]),
            Talent::How(_) if *rank == 0 => Line::default(),
            Talent::How(_) => Line::styled(talent.rank_label(*rank), colour.bold()),
        };
        let cost =
            price.map(|price| if roomy { price.to_string() } else { price.amount.to_string() });
        let verdict = match (price, shortfall, roomy) {
            (None, ..) => Span::styled("top", theme.muted),
            (_, 0, true) => Span::styled("can buy", theme.success.bold()),
            (_, 0, false) => Span::styled("✓", theme.success.bold()),
            (.., true) => Span::styled(format!("({shortfall} short)"), theme.muted),
            (.., false) => Span::default(),
        };
        let cost = Line::styled(
            cost.unwrap_or_default(),
            if *shortfall == 0 { Style::new() } else { theme.muted },
        );
        Row::new([
            Line::from(vec![pointer(selected), name]),
            pips,
            cost.right_aligned(),
            verdict.into(),
        ])
    }

    fn render_column(&self, column: &Column, buf: &mut Buffer) {
        let ranks = &self.ranks[column.ranks.clone()];
        let roomy = column.area.width >= ROOMY_COLUMN_WIDTH;
        let only_how = how_count(ranks) == ranks.len();
        let digits = cells(
            ranks
                .iter()
                .filter_map(|next| next.price)
                .map(|price| price.amount.to_string().len())
                .max()
                .unwrap_or(0),
        )
        .max(2);
        let pips = if only_how { 3 } else { 6 };
        let (cost, verdict) = if roomy { (digits + 3, digits + 8) } else { (digits, digits + 1) };
        // A very wide column would put a name far from its rank.
        let name = column.area.width.saturating_sub(pips + cost + verdict + 4).min(if only_how {
            24
        } else {
            12
        });

        let [head, body] =
            column.area.layout(&Layout::vertical([Length(column.row_height), Fill(1)]));
        let (headings, colours): (Vec<_>, Vec<_>) = ranks
            .iter()
            .map(|next| (next.talent.heading(), self.colour(&next.talent)))
            .dedup()
            .unzip();
        let currency = ranks
            .iter()
            .filter_map(|next| next.price)
            .map(|price| price.currency)
            .all_equal_value()
            .ok()
            .filter(|_| !roomy);
        let heading = Line::from(vec![
            Span::styled(
                format!(" {}", headings.join(", ")),
                colours.first().copied().unwrap_or_default().bold(),
            ),
            Span::styled(
                currency.map(|currency| format!(", in {currency}")).unwrap_or_default(),
                self.theme.muted,
            ),
        ]);
        heading.render(head.rows().next_back().unwrap_or(head), buf);
        let rows = column
            .ranks
            .clone()
            .map(|index| self.row(index, name, roomy).height(column.row_height));
        Widget::render(Table::new(rows, [name + 1, pips, cost, verdict]), body, buf);
    }
}

impl Widget for Sheet<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        (&self.block).render(area, buf);
        self.columns(area).iter().for_each(|column| self.render_column(column, buf));
    }
}
