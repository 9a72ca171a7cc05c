//! The Timeline's page of statistics: what each session paid, what is missed, and each hero's pace.

mod bars;

use itertools::Itertools;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::macros::{line, row, span};
use ratatui::prelude::*;
use ratatui::widgets::{Row, Table};

use crate::campaign::{Missed, Pace, Paces, Trends};
use crate::report::house_rules;
use crate::text::counted;
use crate::tui::context::Context;
use crate::tui::screens::memo::Memo;
use crate::tui::widgets::*;

/// From this width, the most missed boxes and deeds stand beside the other charts.
const WIDTH_WITH_SIDE_COLUMN: u16 = 118;
const MISSED_SIZE: Size = Size::new(38, 5);
const MAX_MISSED_WIDTH: u16 = 56;
const BAR_WIDTH: usize = 6;

/// What takes a pass over the whole campaign to work out.
pub type Statistics = (Trends, Paces);

pub fn draw(selected: usize, memo: &Memo<Statistics>, area: Rect, ctx: &Context, ui: &mut Ui) {
    let (campaign, games) = (ctx.campaign(), ctx.campaign().games());
    if campaign.last_ended().is_none() {
        let inner = ui.frame(ui.panel("Charts", ui.theme.accent, false), area);
        return ui.placeholder("The charts begin once a session has ended.", inner);
    }
    let (trends, paces) = &*memo.get(ctx.editor, || (Trends::of(campaign), Paces::of(ctx.editor)));
    let pace =
        if games.how() { (3 + cells(paces.heroes.len())).min(area.height * 3 / 5) } else { 0 };
    let [top, pace] = vertical(area, [Fill(1), Length(pace)]);
    let [awards, missed] = match area.width {
        _ if !games.one_ring() || top.height < 2 * MISSED_SIZE.height => [top, Rect::ZERO],
        WIDTH_WITH_SIDE_COLUMN.. => {
            horizontal(top, [Fill(1), Length((area.width * 2 / 5).min(MAX_MISSED_WIDTH))])
        }
        _ => vertical(top, [Fill(1), Length(MISSED_SIZE.height.max(top.height / 3))]),
    };
    bars::draw(selected, trends, awards, ctx, ui);
    draw_missed(&trends.missed, missed, ui);
    draw_pace(paces, pace, ctx, ui);
}

/// XP differs from hero to hero, so each has a row: their pace, and what each method would have paid.
fn draw_pace(paces: &Paces, area: Rect, ctx: &Context, ui: &mut Ui) {
    let row = |pace: &Pace| {
        let next = match pace.evenings_to_go() {
            None => "–".into(),
            Some(0) => "earned".into(),
            Some(evenings) => counted(evenings, "evening"),
        };
        let rate = pace.per_evening().map_or("–".into(), |rate| format!("{rate:.1}"));
        let figures = [rate, next].into_iter().chain(pace.by_method.map(|xp| xp.to_string()));
        let figures = figures.map(|figure| line![figure].right_aligned());
        Row::new([line![ctx.campaign().name_of(pace.hero)]].into_iter().chain(figures))
    };
    let heads = ["", "XP a night", "Next bonus", "Hash marks", "Goal-roll", "TFT"];
    let head = Row::new(heads.map(|head| line![head].right_aligned())).style(ui.theme.muted);
    let unseen = paces.heroes.len().saturating_sub(area.height.saturating_sub(3).into());
    let notes = [
        (unseen > 0).then(|| format!("{unseen} more heroes")),
        house_rules::unscored(paces.unscored),
    ];
    let tests = format!("and XP for {} by each method", counted(paces.tests, "test"));
    let inner = bars::frame("Pace", [&tests, &notes.iter().flatten().join(" · ")], area, ui);
    let widths = [Max(24), Length(10), Length(12), Length(11), Length(10), Length(6)];
    ui.draw(Table::new(paces.heroes.iter().map(row), widths).header(head), inner);
}

fn draw_missed(missed: &[Missed], area: Rect, ui: &mut Ui) {
    let sessions = missed.iter().map(|missed| missed.chances).max().unwrap_or(0).to_string();
    let inner = bars::frame("Most often missed", [&format!("of {sessions}"), ""], area, ui);
    let missed = &missed[..missed.partition_point(|missed| missed.misses > 0)];
    if missed.is_empty() || inner.is_empty() {
        return ui.placeholder("No box or deed has been missed.", inner);
    }
    let columns = (inner.width / MISSED_SIZE.width).max(1);
    let tiles = Tiles::new(inner, columns, 1, columns.into(), 0).areas.into_iter();
    for ((_, area), missed) in tiles.zip(missed.chunks(inner.height.into())) {
        let width = area.width.saturating_sub(cells(BAR_WIDTH + sessions.len()) + 5);
        let rows = missed.iter().map(|Missed { label, row, misses, chances }| {
            let colour = row.map_or(ui.theme.ap, |category| ui.theme.category(category));
            let filled = (BAR_WIDTH * misses).div_ceil(*chances);
            let bar =
                line![span!(colour; "■".repeat(filled)), ui.muted("·".repeat(BAR_WIDTH - filled))];
            row![ellipsize(label, width), bar, line![misses.to_string()].right_aligned()]
        });
        ui.draw(Table::new(rows, [width, cells(BAR_WIDTH), cells(sessions.len())]), area);
    }
}
