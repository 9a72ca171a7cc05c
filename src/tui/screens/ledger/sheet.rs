//! A hero's ranks, laid out as on a character sheet, each with the price of the next.

use std::ops::Range;

use itertools::Itertools;
use ratatui::macros::{line, row, span};
use ratatui::prelude::*;
use ratatui::widgets::{Block, Row, Table};

use crate::campaign::{HeroId, NextRank, Talent};
use crate::report::amounts;
use crate::rules::one_ring::Ability;
use crate::tui::context::Context;
use crate::tui::keys::{Pane, Target};
use crate::tui::widgets::*;

/// A column that holds a skill's name, pips and price; and one with room to spell out the price.
const COLUMN_WIDTH: u16 = 25;
const ROOMY_COLUMN_WIDTH: u16 = 37;

/// The HOW skills, the One Ring's skills, and the rest of its sheet. Each is a band of columns.
fn bands(ranks: &[NextRank]) -> impl Iterator<Item = &[NextRank]> {
    ranks.chunk_by(|one, other| one.talent.currency() == other.talent.currency())
}

/// Without the One Ring's columns to line up with, HOW skills read better as a list.
fn columns(ranks: &[NextRank]) -> usize {
    if bands(ranks).count() > 1 { 3 } else { 1 }
}

/// The height of a framed sheet that shows every rank, with rows this far apart.
pub fn height(ranks: &[NextRank], row_height: u16) -> u16 {
    let rows: usize = bands(ranks).map(|band| 1 + band.len().div_ceil(columns(ranks))).sum();
    2 + cells(rows) * row_height
}

pub fn draw(hero: HeroId, at: Selection, area: Rect, ctx: &Context, ui: &mut Ui) {
    let ranks = ctx.editor.next_ranks(hero);
    let next = at.focused.then_some(&ranks[at.row]);
    let mut inner = ui.frame(block(hero, next, area.width, ctx, ui), area);
    let row_height = if area.height >= height(&ranks, 2) { 2 } else { 1 };
    let sheet = Sheet { ranks: &ranks, pointer: at.focused.then_some(at.row), row_height };
    if columns(&ranks) == 1 || inner.width < 3 * COLUMN_WIDTH || area.height < height(&ranks, 1) {
        let shown = visible(ranks.len(), at.row, (inner.height / row_height).saturating_sub(1));
        return sheet.draw_column(shown, inner, ui);
    }
    let mut first = 0;
    for band in bands(&ranks) {
        let rows = band.len().div_ceil(3);
        let height = cells(rows + 1) * row_height;
        for (column, (_, area)) in
            band.chunks(rows).zip(Tiles::new(Rect { height, ..inner }, 3, 1, 3, 0).areas)
        {
            sheet.draw_column(first..first + column.len(), area, ui);
            first += column.len();
        }
        inner.y += height;
    }
}

/// The hero's name and balance, and under them the price of the selected rank.
fn block(
    hero: HeroId,
    selected: Option<&NextRank>,
    width: u16,
    ctx: &Context,
    ui: &Ui,
) -> Block<'static> {
    let (campaign, games) = (ctx.campaign(), ctx.campaign().games());
    let account = ctx.editor.ledger().account(hero);
    let is_in_debt = games.currencies().iter().any(|&currency| account.balance()[currency] < 0);
    let mut balance = amounts(account.balance(), games) + if is_in_debt { ", in debt" } else { "" };
    if games.how() && account.marks > 0 {
        balance += &format!(", +{} XP on the card", campaign.open().options.cash(account.marks));
    }
    let footnote = match selected {
        Some(NextRank { talent, rank, price: Some(price), shortfall }) => {
            let verdict =
                if *shortfall == 0 { "can buy".into() } else { format!("{shortfall} short") };
            caption(
                format!("{} costs {price}: {verdict}", talent.at(rank + 1)),
                Style::new().bold(),
            )
        }
        _ => {
            let [earned, spent] =
                [account.earned, account.spent].map(|points| amounts(points, games));
            caption(format!("earned {earned} · spent {spent}"), ui.theme.muted)
        }
    };
    let name = ellipsize(campaign.name_of(hero), width.saturating_sub(widest([&balance]) + 7));
    let style = if is_in_debt { ui.theme.error } else { ui.theme.accent };
    let block = ui.panel(name, ui.theme.accent, selected.is_some());
    block.title(caption(balance, style.bold())).title_bottom(footnote)
}

fn colour(talent: &Talent, ui: &Ui) -> Style {
    match talent {
        Talent::OneRing(Ability::Skill(skill)) => ui.theme.category(skill.category()),
        _ => ui.theme.currency(talent.currency()),
    }
}

struct Sheet<'a> {
    ranks: &'a [NextRank],
    pointer: Option<usize>,
    row_height: u16,
}

impl Sheet<'_> {
    /// Some consecutive ranks under a heading.
    fn draw_column(&self, shown: Range<usize>, area: Rect, ui: &mut Ui) {
        let ranks = &self.ranks[shown.clone()];
        let roomy = area.width >= ROOMY_COLUMN_WIDTH;
        let only_how = ranks.iter().all(|next| matches!(next.talent, Talent::How(_)));
        let digits =
            widest(ranks.iter().flat_map(|next| next.price).map(|price| price.amount.to_string()))
                .max(2);
        let (cost, verdict) = if roomy { (digits + 3, digits + 8) } else { (digits, digits + 1) };
        // A very wide column would put a name far from its rank.
        let (pips, longest_name) = if only_how { (3, 24) } else { (6, 12) };
        let name = area.width.saturating_sub(pips + cost + verdict + 4).min(longest_name);

        let headings = ranks.iter().map(|next| next.talent.heading()).dedup().join(", ");
        let mut heading = line![span!(colour(&ranks[0].talent, ui).bold(); " {headings}")];
        if let (Ok(currency), false) =
            (ranks.iter().map(|next| next.talent.currency()).all_equal_value(), roomy)
        {
            heading.push_span(ui.muted(format!(", in {currency}")));
        }
        let [head, body] =
            vertical(area, [Constraint::Length(self.row_height), Constraint::Fill(1)]);
        ui.draw(heading, head.rows().next_back().unwrap_or(head));
        let rows = shown.clone().map(|index| self.row(index, name, roomy, ui));
        ui.draw(Table::new(rows, [name + 1, pips, cost, verdict]), body);
        for (index, row) in shown.zip(body.rows().step_by(self.row_height.into())) {
            ui.on_click(Rect { height: self.row_height, ..row }, Target::Row(Pane::Ranks, index));
        }
    }

    fn row(&self, index: usize, name_width: u16, roomy: bool, ui: &Ui) -> Row<'static> {
        let NextRank { talent, rank, price, shortfall } = &self.ranks[index];
        let selected = self.pointer == Some(index);
        let name = Span::raw(ellipsize(&talent.to_string(), name_width));
        let [had, lacking] = talent.pips(*rank);
        let verdict = match (price, shortfall, roomy) {
            (None, ..) => ui.muted("top"),
            (_, 0, _) => span!(ui.theme.success.bold(); if roomy { "can buy" } else { "✓" }),
            (.., true) => ui.muted(format!("({shortfall} short)")),
            (.., false) => Span::default(),
        };
        let cost =
            price.map(|price| if roomy { price.to_string() } else { price.amount.to_string() });
        let style = if *shortfall == 0 { Style::new() } else { ui.theme.muted };
        let name = line![pointer(selected), if selected { name.bold() } else { name }];
        let pips = line![span!(colour(talent, ui); had), ui.muted(lacking)];
        let cost = Line::styled(cost.unwrap_or_default(), style).right_aligned();
        row![name, pips, cost, verdict].height(self.row_height)
    }
}
