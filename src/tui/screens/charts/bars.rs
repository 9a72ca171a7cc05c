//! A bar for what each session paid. The One Ring pays everyone alike; without it, the bars are the party's XP.

use itertools::Itertools;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::macros::span;
use ratatui::prelude::*;
use ratatui::widgets::{Bar, BarChart, BarGroup};

use super::frame;
use crate::campaign::Trends;
use crate::report::amounts;
use crate::report::settings::Setting;
use crate::rules::one_ring::{BOOK_AWARD, MOST_POINTS};
use crate::rules::{Currency, Games, Points};
use crate::tui::context::Context;
use crate::tui::keys::{Pane, Target};
use crate::tui::theme::filled;
use crate::tui::widgets::{Ui, cells, horizontal, vertical, visible, widest};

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
    let mut changes = shown
        .clone()
        .filter_map(|index| Some(format!("▲{} {}", campaign.number(index), new_rules(index)?)));
    let totals = match [trends.total, trends.book_total].map(|points| amounts(points, game)) {
        [total, book] if game.one_ring() => format!("{total} in all; the book gives {book}"),
        _ => "for the party".into(),
    };
    let inner = frame("Points per session", [&totals, &changes.join(" · ")], area, ui);
    let [body, axis] = vertical(inner, [Fill(1), Length(1)]);
    let [_, plot] = horizontal(body, [Length(LABEL_WIDTH), Fill(1)]);
    let key: Line = game
        .currencies()
        .iter()
        .map(|&one| span!(ui.theme.currency(one).bold(); "{one} "))
        .collect();
    ui.draw(key, body.rows().next_back().unwrap_or_default());
    ui.draw(ui.muted("session"), axis);
    for (index, x) in shown.clone().zip((plot.x..).step_by(pitch.into())) {
        let column = Rect { x, width: pitch - 1, ..inner }.intersection(inner);
        let style =
            if index == selected { Style::new().bold().underlined() } else { ui.theme.muted };
        let sign = if new_rules(index).is_some() { "▲" } else { "" };
        ui.draw(
            span!(style; "{sign}{}", campaign.number(index)).into_centered_line(),
            column.intersection(axis),
        );
        ui.on_click(column, Target::Row(Pane::Charts, index));
    }

    let paid = |index: usize| {
        if game.one_ring() {
            campaign.sessions()[index].award(None).total()
        } else {
            ctx.editor.earned_by_all(index)
        }
    };
    let paid = shown.map(paid).collect_vec();
    let amounts = paid.iter().cartesian_product(game.currencies()).map(|(paid, &one)| paid[one]);
    let (max, eighths) = (amounts.fold(MOST_POINTS, i64::max), 8 * i64::from(plot.height));
    let height = |value: i64| (value.max(0) * eighths / max).max((value > 0).into());
    if let Some(row) = body
        .rows()
        .rev()
        .nth(height(BOOK_AWARD[Currency::SP]) as usize / 8)
        .filter(|_| game.one_ring())
    {
        ui.draw(ui.muted(format!("the book   {}", "▁".repeat(plot.width.into()))), row);
    }
    let bar = |value: i64, style: Style| {
        // A figure takes a whole row, which would overstate a shorter bar.
        let figure = if height(value) >= 8 { value.to_string() } else { String::new() };
        Bar::new(height(value).unsigned_abs())
            .text_value(figure)
            .style(style)
            .value_style(filled(style))
    };
    let group = |paid: &Points| {
        BarGroup::new(
            game.currencies()
                .iter()
                .map(|&one| bar(paid[one], ui.theme.currency(one)))
                .collect_vec(),
        )
    };
    let series = cells(game.currencies().len());
    let chart = BarChart::grouped(paid.iter().map(group).collect_vec()).max(eighths.unsigned_abs());
    let width = (pitch - 1) / series;
    ui.draw(chart.bar_width(width).bar_gap(0).group_gap(pitch - width * series), plot);
}
