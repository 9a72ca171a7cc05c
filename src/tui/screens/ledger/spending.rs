//! The Ledger's big view: every hero's points and what they can buy, so that all can decide at once.

use std::cmp::Reverse;

use itertools::Itertools;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::macros::{line, row, span};
use ratatui::prelude::*;
use ratatui::widgets::{Row, Table};

use crate::campaign::{HeroId, NextRank};
use crate::report::players::{HeroView, spenders};
use crate::rules::Currency;
use crate::text::counted;
use crate::tui::context::Context;
use crate::tui::keys::row_of;
use crate::tui::widgets::*;

const MIN_SIZE: Size = Size::new(15, 6);
const WIDTH_WITH_PRICES: u16 = 19;
/// The rows that are kept for a currency's purchases before its balance goes into large type.
const MIN_PURCHASE_ROWS: u16 = 4;

pub fn draw(selected: HeroId, area: Rect, ctx: &Context, ui: &mut Ui) {
    let heroes = spenders(ctx.campaign());
    let currencies = ctx.campaign().games().currencies();
    let tiles = Tiles::cards(area, MIN_SIZE, 1, heroes.len(), row_of(&heroes, Some(selected)));
    for &(index, area) in &tiles.areas {
        let hero = HeroView::of(ctx.editor, heroes[index]);
        let footnote = match tiles.footnote(index) {
            page if page.is_empty() && hero.marks > 0 => counted(hero.marks, "mark"),
            page => page,
        };
        let block =
            ui.panel(ellipsize(&hero.name, area.width.saturating_sub(4)), ui.theme.heroes, false);
        ui.draw(block.title_bottom(caption(footnote, ui.theme.muted)), area);
        let inner = area.inner(Margin::new(if area.width >= 20 { 2 } else { 1 }, 1));
        let parts = Tiles::new(inner, 1, cells(currencies.len()), currencies.len(), 0);
        for (part, area) in parts.areas {
            draw_currency(&hero, currencies[part], area, ui);
        }
    }
}

/// A balance, and under it what it buys.
fn draw_currency(hero: &HeroView, currency: Currency, area: Rect, ui: &mut Ui) {
    let large = Font::SMALL.glyph.height;
    let height = if area.height >= large + MIN_PURCHASE_ROWS { large } else { 1 };
    let [top, list] = vertical(area, [Length(height), Fill(1)]);
    let balance = hero.balance[currency];
    ui.draw(Figure::new(balance, currency, ui.theme.balance(currency, balance)), top);
    let rows = purchases(hero, currency, list.height.into(), ui);
    ui.draw(
        Table::new(rows, [Fill(1), Length(if area.width >= WIDTH_WITH_PRICES { 3 } else { 0 })]),
        list,
    );
}

/// The dearest ranks within reach, or else how far off the nearest is.
fn purchases(hero: &HeroView, currency: Currency, room: usize, ui: &Ui) -> Vec<Row<'static>> {
    let priced = hero
        .next_ranks
        .iter()
        .filter(|next| next.price.is_some() && next.talent.currency() == currency);
    let cost = |next: &NextRank| next.price.map_or(0, |price| price.amount);
    let within_reach = priced.clone().filter(|next| next.shortfall == 0);
    let row = |next: &NextRank| {
        row![
            line![span!(ui.theme.success; "✓ "), next.talent.at(next.rank + 1)],
            line![span!(ui.theme.currency(currency); cost(next))].right_aligned()
        ]
    };
    let mut rows = within_reach.sorted_by_key(|next| Reverse(cost(next))).map(row).collect_vec();
    let count = rows.len();
    if let Some(short @ 1..) = priced.map(|next| next.shortfall).min() {
        rows.push(row![ui.muted(format!("{short} {currency} short"))]);
    } else if count > room {
        rows.truncate(room.saturating_sub(1));
        let lead = if rows.is_empty() { "to buy" } else { "more" };
        rows.push(row![ui.muted(format!("{} {lead}", count - rows.len()))]);
    }
    rows
}
