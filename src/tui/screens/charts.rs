//! The Timeline's page of statistics: what each session paid, what is missed, and each hero's pace.

use std::ops::Range;

use itertools::Itertools;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::{Padding, Row, Table};

use crate::campaign::{Item, MethodComparison, Missed, Pace, Trends};
use crate::report::house_rules;
use crate::report::settings::Setting;
use crate::rules::one_ring::{BOOK_AWARD, MOST_POINTS};
use crate::rules::{Currency, Games, Points};
use crate::text::counted;
use crate::tui::context::Context;
use crate::tui::screens::memo::Memo;
use crate::tui::widgets::bars::{self, SessionBars};
use crate::tui::widgets::page::{Tiles, visible};
use crate::tui::widgets::text::{cells, ellipsize, widest};
use crate::tui::widgets::{Framed, Placeholder, caption, panel};

/// From this width, the most missed boxes and deeds stand beside the other charts.
const WIDTH_WITH_SIDE_COLUMN: u16 = 118;
const MISSED_WIDTH: u16 = 38;
const MAX_MISSED_WIDTH: u16 = 56;
const MISSED_HEIGHT: u16 = 5;
/// The columns that a session takes, at least and at most.
const PITCH: Range<u16> = 5..13;

/// What takes a pass over the whole campaign to work out.
#[derive(Debug, Clone)]
pub struct Statistics {
    trends: Trends,
    paces: Vec<Pace>,
    methods: MethodComparison,
}

struct ChartsLayout {
    awards: Rect,
    heroes: Rect,
    missed: Rect,
    /// The ended sessions that are in view, and the columns that each takes.
    sessions: Range<usize>,
    pitch: u16,
    selected: usize,
}

impl ChartsLayout {
    fn new(selected: usize, ctx: &Context) -> Self {
        let (area, campaign) = (ctx.area, ctx.campaign());
        let games = campaign.games();
        let pace = if games.how() {
            (3 + cells(campaign.open().staying().len())).min(area.height * 3 / 5)
        } else {
            0
        };
        let [top, heroes] = area.layout(&Layout::vertical([Fill(1), Length(pace)]));
        let [main, missed] = match area.width {
            _ if !games.one_ring() || top.height < 2 * MISSED_HEIGHT => [top, Rect::ZERO],
            WIDTH_WITH_SIDE_COLUMN.. => top.layout(&Layout::horizontal([
                Fill(1),
                Length((area.width * 2 / 5).min(MAX_MISSED_WIDTH)),
            ])),
            _ => {
                top.layout(&Layout::vertical([Fill(1), Length(MISSED_HEIGHT.max(top.height / 3))]))
            }
        };
        let awards = main;
        let (count, plot) =
            (campaign.open_index(), main.width.saturating_sub(4 + bars::LABEL_WIDTH));
        let narrowest = PITCH.start.max(widest([campaign.open_number().to_string()]) + 2);
        let pitch = (plot / cells(count).max(1)).clamp(narrowest, PITCH.end);
        let sessions = visible(count, selected.min(count.saturating_sub(1)), plot / pitch);
        Self { awards, heroes, missed, sessions, pitch, selected }
    }

    /// The session numbers, with ▲ where the house rules changed.
    fn axis(&self, ctx: &Context) -> Vec<Span<'static>> {
        let label = |index: usize| {
            let mark = if rule_change(index, ctx).is_some() { "▲" } else { "" };
            let style = if index == self.selected {
                Style::new().bold().underlined()
            } else {
                ctx.theme.muted
            };
            Span::styled(format!("{mark}{}", ctx.campaign().number(index)), style)
        };
        self.sessions.clone().map(label).collect()
    }
}

/// How a session's options differ from the one before.
fn rule_change(index: usize, ctx: &Context) -> Option<String> {
    let sessions = ctx.campaign().sessions();
    let (old, new) = (&sessions[index.checked_sub(1)?].options, &sessions[index].options);
    (old != new).then(|| Setting::differences(ctx.campaign(), old, new))
}

pub fn session_at(position: Position, selected: usize, ctx: &Context) -> Option<usize> {
    let mut layout = ChartsLayout::new(selected, ctx);
    let column = position.x.checked_sub(layout.awards.x + 2 + bars::LABEL_WIDTH)?;
    layout.sessions.nth((column / layout.pitch).into()).filter(|_| layout.awards.contains(position))
}

pub fn render(selected: usize, memo: &Memo<Statistics>, ctx: &Context, buf: &mut Buffer) {
    if ctx.campaign().last_ended().is_none() {
        panel("Charts", ctx.theme.accent, false, ctx.theme).render(ctx.area, buf);
        return Placeholder("The charts begin once a session has ended.", ctx.theme)
            .render(ctx.area, buf);
    }
    let layout = ChartsLayout::new(selected, ctx);
    let (campaign, games) = (ctx.campaign(), ctx.campaign().games());
    let statistics = memo.get(ctx.editor, || Statistics {
        trends: Trends::of(campaign),
        paces: Pace::all(ctx.editor),
        methods: MethodComparison::of(campaign),
    });
    render_awards(&layout, &statistics.trends, ctx, buf);
    if games.one_ring() {
        render_missed(layout.missed, &statistics.trends, ctx, buf);
    }
    if games.how() {
        render_pace(layout.heroes, &statistics, ctx, buf);
    }
}

/// The One Ring pays everyone alike, so there is one chart. Without it, the chart has the party's XP.
fn render_awards(layout: &ChartsLayout, trends: &Trends, ctx: &Context, buf: &mut Buffer) {
    let (campaign, theme, one_ring) =
        (ctx.campaign(), ctx.theme, ctx.campaign().games().one_ring());
    let currencies = if one_ring { Games::OneRing } else { Games::How }.currencies();
    let paid = |index: usize, currency| match one_ring {
        true => trends.awards[index][currency],
        false => campaign
            .heroes
            .iter()
            .map(|hero| ctx.editor.earned(hero.id, index..index + 1)[currency])
            .sum(),
    };
    let series = currencies
        .iter()
        .map(|&currency| {
            (
                layout.sessions.clone().map(|index| paid(index, currency)).collect_vec(),
                theme.currency(currency),
            )
        })
        .collect_vec();
    let label = currencies
        .iter()
        .map(|&currency| Span::styled(format!("{currency} "), theme.currency(currency).bold()))
        .collect();
    let pair =
        |points: Points| format!("{} SP + {} AP", points[Currency::SP], points[Currency::AP]);
    let totals = if one_ring {
        format!("{} in all; the book gives {}", pair(trends.total), pair(trends.book_total))
    } else {
        "for the party".into()
    };
    let mut changes = layout.sessions.clone().filter_map(|index| {
        Some(format!("▲{} {}", campaign.number(index), rule_change(index, ctx)?))
    });
    let block = panel("Points per session", theme.accent, false, theme)
        .title(caption(totals, theme.muted))
        .title_bottom(caption(
            ellipsize(&changes.join(" · "), layout.awards.width.saturating_sub(4)),
            theme.muted,
        ))
        .padding(Padding::horizontal(1));
    let bars = SessionBars {
        max: series.iter().flat_map(|(values, _)| values).copied().fold(MOST_POINTS, i64::max),
        label,
        series,
        reference: one_ring.then_some(BOOK_AWARD[Currency::SP]),
        axis: layout.axis(ctx),
        pitch: layout.pitch,
        theme,
    };
    Framed(block, bars).render(layout.awards, buf);
}

/// XP differs from hero to hero, so each has a row: their pace, and what each method would have paid.
fn render_pace(area: Rect, statistics: &Statistics, ctx: &Context, buf: &mut Buffer) {
    let (Statistics { paces, methods, .. }, theme) = (statistics, ctx.theme);
    let right = |text: String| Line::from(text).right_aligned();
    let row = |pace: &Pace| {
        let next = match pace.evenings_to_go() {
            None => "–".into(),
            Some(0) => "earned".into(),
            Some(evenings) => counted(evenings, "evening", "evenings"),
        };
        let rate = pace.per_evening().map_or("–".into(), |rate| format!("{rate:.1}"));
        let totals = methods.heroes.get(&pace.hero).into_iter().flatten().map(ToString::to_string);
        Row::new(
            [Line::from(ctx.campaign().name_of(pace.hero))]
                .into_iter()
                .chain([rate, next].into_iter().chain(totals).map(right)),
        )
    };
    let heads = ["", "XP a night", "Next bonus", "Hash marks", "Goal-roll", "TFT"];
    let head = Row::new(heads.map(|head| right(head.into()))).style(theme.muted);
    let paces = paces.iter().filter(|pace| pace.currency == Currency::XP);
    let unseen = paces.clone().count().saturating_sub(area.height.saturating_sub(3).into());
    let notes = [
        (unseen > 0).then(|| format!("{unseen} more heroes")),
        house_rules::unscored(methods.unscored),
    ];
    let block = panel("Pace", theme.accent, false, theme)
        .title(caption(
            format!("and XP for {} by each method", counted(methods.tests as i64, "test", "tests")),
            theme.muted,
        ))
        .title_bottom(caption(
            ellipsize(&notes.into_iter().flatten().join(" · "), area.width.saturating_sub(4)),
            theme.muted,
        ))
        .padding(Padding::horizontal(1));
    let widths = [Constraint::Max(24), Length(10), Length(12), Length(11), Length(10), Length(6)];
    Widget::render(Table::new(paces.map(row), widths).header(head).block(block), area, buf);
}

fn render_missed(area: Rect, trends: &Trends, ctx: &Context, buf: &mut Buffer) {
    const BAR_WIDTH: usize = 6;
    let (theme, sessions) =
        (ctx.theme, trends.missed.iter().map(|missed| missed.chances).max().unwrap_or(0));
    let block = panel("Most often missed", theme.accent, false, theme)
        .title(caption(format!("of {sessions}"), theme.muted))
        .padding(Padding::horizontal(1));
    let inner = block.inner(area);
    block.render(area, buf);
    let missed = trends.missed.iter().take_while(|missed| missed.misses > 0).collect_vec();
    if missed.is_empty() || inner.is_empty() {
        return Placeholder("No box or deed has been missed.", theme).render(inner, buf);
    }
    let (columns, count_width) =
        ((inner.width / MISSED_WIDTH).max(1), widest([sessions.to_string()]));
    for ((_, area), missed) in Tiles::new(inner, columns, 1, columns.into(), 0)
        .areas
        .into_iter()
        .zip(missed.chunks(inner.height.into()))
    {
        let label_width = area.width.saturating_sub(cells(BAR_WIDTH) + count_width + 5);
        let rows = missed.iter().map(|&&Missed { ref item, misses, chances }| {
            let (label, colour) = match item {
                Item::Box(cell) => (cell.to_string(), theme.category(cell.category)),
                Item::Deed(wording, currency) => (wording.clone(), theme.currency(*currency)),
            };
            let filled = (BAR_WIDTH * misses).div_ceil(chances);
            let bar = vec![
                Span::styled("■".repeat(filled), colour),
                Span::styled("·".repeat(BAR_WIDTH - filled), theme.muted),
            ];
            Row::new([
                ellipsize(&label, label_width).into(),
                Line::from(bar),
                Line::from(misses.to_string()).right_aligned(),
            ])
        });
        Widget::render(Table::new(rows, [label_width, cells(BAR_WIDTH), count_width]), area, buf);
    }
}
