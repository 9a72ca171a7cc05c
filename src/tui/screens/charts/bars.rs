//! A bar for what each session paid. The One Ring pays everyone alike; without it, the bars are the party's XP.

use itertools::Itertools;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::macros::span;
use ratatui::prelude::*;
use ratatui::widgets::{Bar, BarChart, BarGroup, Padding};

use crate::campaign::Trends;
use crate::report::amounts;
use crate::report::settings::Setting;
use crate::rules::one_ring::{BOOK_AWARD, MOST_POINTS};
use crate::rules::{Currency, Games, Points};
use crate::tui::context::Context;
use crate::tui::keys::{Pane, Target};
use crate::tui::theme::filled;
use crate::tui::widgets::{Ui, caption, cells, ellipsize, horizontal, vertical, visible, widest};

/// The columns before the bars.
const LABEL_WIDTH: u16 = 11;
/// The columns that a session takes, at least and at most.
const MIN_PITCH: u16 = 5;
const MAX_PITCH: u16 = 13;

pub fn draw(selected: usize, trends: &Trends, area: Rect, ctx: &Context, ui: &mut Ui) {
    let campaign = ctx.campaign();
    let game = if campaign.games().one_ring() { Games::OneRing } else { Games::How };
    let (count, room) = (campaign.open_index(), area.width.saturating_sub(4 + LABEL_WIDTH));
    let narrowest = MIN_PITCH.max(widest([campaign.open_number().to_string()]) + 2);
    let pitch = (room / cells(count)).clamp(narrowest, MAX_PITCH);
    let shown = visible(count, selected.min(count - 1), room / pitch);

    let new_rules = |index| Setting::new_in(campaign, index);
    let change = |index| Some(format!("▲{} {}", campaign.number(index), new_rules(index)?));
    let mut changes = shown.clone().filter_map(change);
    let totals = match [trends.total, trends.book_total].map(|points| amounts(points, game)) {
        [total, book] if game.one_ring() => format!("{total} in all; the book gives {book}"),
        _ => "for the party".into(),
    };
    let inner = frame("Points per session", [&totals, &changes.join(" · ")], area, ui);
    let [body, axis] = vertical(inner, [Fill(1), Length(1)]);
    let [_, plot] = horizontal(body, [Length(LABEL_WIDTH), Fill(1)]);
    let currencies = game.currencies().iter().copied();
    let key =
        Line::from_iter(currencies.clone().map(|it| span!(ui.theme.currency(it).bold(); "{it} ")));
    ui.draw(key, body.rows().next_back().unwrap_or_default());
    ui.draw(ui.muted("session"), axis);
    for (index, x) in shown.clone().zip((plot.x..).step_by(pitch.into())) {
        let column = Rect { x, width: pitch - 1, ..inner }.intersection(inner);
        let style =
            if index == selected { Style::new().bold().underlined() } else { ui.theme.muted };
        let sign = if new_rules(index).is_some() { "▲" } else { "" };
        let number = span!(style; "{sign}{}", campaign.number(index));
        ui.draw(number.into_centered_line(), column.intersection(axis));
        ui.on_click(column, Target::Row(Pane::Charts, index));
    }

    let paid = |index: usize| match game {
        Games::How => ctx.editor.earned_by_all(index),
        _ => campaign.sessions()[index].award(None).total(),
    };
    let paid = shown.map(paid).collect_vec();
    let amounts = paid.iter().cartesian_product(game.currencies()).map(|(paid, &one)| paid[one]);
    let (max, eighths) = (amounts.fold(MOST_POINTS, i64::max), 8 * i64::from(plot.height));
    let height = |value: i64| (value.max(0) * eighths / max).max((value > 0).into());
    let bar = |value: i64, currency| {
        let (style, bar) = (ui.theme.currency(currency), Bar::new(height(value).unsigned_abs()));
        // A figure takes a whole row, which would overstate a shorter bar.
        let figure = if height(value) >= 8 { value.to_string() } else { String::new() };
        bar.text_value(figure).style(style).value_style(filled(style))
    };
    let group =
        |paid: &Points| BarGroup::new(currencies.clone().map(|it| bar(paid[it], it)).collect_vec());
    let series = cells(game.currencies().len());
    let chart = BarChart::grouped(paid.iter().map(group).collect_vec()).max(eighths.unsigned_abs());
    let width = (pitch - 1) / series;
    ui.draw(chart.bar_width(width).bar_gap(0).group_gap(pitch - width * series), plot);
    let book = body.rows().rev().nth(height(BOOK_AWARD[Currency::SP]) as usize / 8);
    if let Some(row) = book.filter(|_| game.one_ring()) {
        ui.draw(ui.muted("the book"), row);
        for at in row.intersection(plot).positions() {
            if ui.buf[at].symbol() == " " {
                ui.buf[at].set_symbol("▁").set_style(ui.theme.muted);
            }
        }
    }
}

/// A chart's border, with a remark at its top and one at its foot.
pub fn frame(title: &str, [top, foot]: [&str; 2], area: Rect, ui: &mut Ui) -> Rect {
    let foot = caption(ellipsize(foot, area.width.saturating_sub(4)), ui.theme.muted);
    let block = ui.panel(title, ui.theme.accent, false).padding(Padding::horizontal(1));
    ui.frame(block.title(caption(top, ui.theme.muted)).title_bottom(foot), area)
}
