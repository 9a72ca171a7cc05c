//! The Timeline's charts, which show whether the house rule is steering play.

use std::ops::Range;

use itertools::Itertools;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::{Padding, Row, Table};

use crate::campaign::{HeroId, Item, Missed, Trends};
use crate::report::settings::Setting;
use crate::rules::one_ring::{BOOK_AWARD, MOST_POINTS};
use crate::rules::{Currency, Points};
use crate::tui::context::Context;
use crate::tui::screens::memo::Memo;
use crate::tui::widgets::bars::{self, SessionBars, Strip};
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
/// More heroes than this would each get too little height to read.
const MAX_HEROES: usize = 12;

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
        let [main, missed] = match area.width {
            _ if !campaign.games().one_ring() => [area, Rect::ZERO],
            WIDTH_WITH_SIDE_COLUMN.. => area.layout(&Layout::horizontal([
                Fill(1),
                Length((area.width * 2 / 5).min(MAX_MISSED_WIDTH)),
            ])),
            _ => area.layout(&Layout::vertical([Fill(1), Length(MISSED_HEIGHT)])),
        };
        // A whole number of rows for each point, and the border and the axis.
        let per_point = (main.height / 3 / MOST_POINTS as u16).max(1);
        let awards =
            if campaign.games().one_ring() { per_point * MOST_POINTS as u16 + 3 } else { 0 };
        let [awards, heroes] = main.layout(&Layout::vertical([Length(awards), Fill(1)]));
        let (count, plot) = (
            campaign.open_index(),
            main.width.saturating_sub(4 + bars::LABEL_WIDTH + bars::TOTAL_WIDTH),
        );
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
    let column = position.x.checked_sub(layout.heroes.x + 2 + bars::LABEL_WIDTH)?;
    layout
        .sessions
        .nth((column / layout.pitch).into())
        .filter(|_| !layout.missed.contains(position))
}

pub fn render(selected: usize, trends: &Memo<Trends>, ctx: &Context, buf: &mut Buffer) {
    if ctx.campaign().last_ended().is_none() {
        panel("Charts", ctx.theme.accent, false, ctx.theme).render(ctx.area, buf);
        return Placeholder("The charts begin once a session has ended.", ctx.theme)
            .render(ctx.area, buf);
    }
    let layout = ChartsLayout::new(selected, ctx);
    render_heroes(&layout, ctx, buf);
    if ctx.campaign().games().one_ring() {
        let trends = trends.get(ctx.editor, || Trends::of(ctx.campaign()));
        render_awards(&layout, &trends, ctx, buf);
        render_missed(layout.missed, &trends, ctx, buf);
    }
}

fn render_awards(layout: &ChartsLayout, trends: &Trends, ctx: &Context, buf: &mut Buffer) {
    let theme = ctx.theme;
    let pair =
        |points: Points| format!("{} SP + {} AP", points[Currency::SP], points[Currency::AP]);
    let block = panel("Points per session", theme.accent, false, theme)
        .title(caption(format!("{} in all", pair(trends.total)), theme.accent.bold()))
        .title_bottom(caption(
            format!("the book's flat award would give {}", pair(trends.book_total)),
            theme.muted,
        ))
        .padding(Padding::horizontal(1));
    let awards = &trends.awards[layout.sessions.clone()];
    let series = [Currency::SP, Currency::AP].map(|currency| {
        (awards.iter().map(|award| award[currency]).collect(), theme.currency(currency))
    });
    let strip = Strip {
        label: Line::from(vec![
            Span::styled("SP", theme.sp.bold()),
            " and ".into(),
            Span::styled("AP", theme.ap.bold()),
        ]),
        series: series.into(),
        total: String::new(),
    };
    let bars = SessionBars {
        strips: vec![strip],
        max: awards
            .iter()
            .flat_map(|award| [award[Currency::SP], award[Currency::AP]])
            .fold(MOST_POINTS, i64::max),
        reference: Some(BOOK_AWARD[Currency::SP]),
        axis: layout.axis(ctx),
        pitch: layout.pitch,
        theme,
    };
    bars.render(block.inner(layout.awards), buf);
    block.render(layout.awards, buf);
}

fn render_heroes(layout: &ChartsLayout, ctx: &Context, buf: &mut Buffer) {
    let (campaign, theme) = (ctx.campaign(), ctx.theme);
    let currency = if campaign.games().how() { Currency::XP } else { Currency::SP };
    let heroes = campaign.seats_and_rest(campaign.open_index()).heroes().collect_vec();
    let room = usize::from(layout.heroes.height.saturating_sub(3)).min(MAX_HEROES);
    let strip = |&hero: &HeroId| {
        let earned = |sessions| ctx.editor.earned(hero, sessions)[currency];
        let values = layout.sessions.clone().map(|index| earned(index..index + 1)).collect();
        Strip {
            label: ellipsize(campaign.name_of(hero), bars::LABEL_WIDTH - 1).into(),
            series: vec![(values, theme.currency(currency))],
            total: earned(0..campaign.open_index()).to_string(),
        }
    };
    let strips = heroes.iter().take(room).map(strip).collect_vec();
    let max = strips.iter().flat_map(|strip| &strip.series[0].0).copied().max().unwrap_or(0);

    let changes = layout.sessions.clone().filter_map(|index| {
        Some(format!("▲{} {}", campaign.number(index), rule_change(index, ctx)?))
    });
    let unseen = (heroes.len() > room).then(|| format!("{} more heroes", heroes.len() - room));
    let footnote = ellipsize(
        &unseen.into_iter().chain(changes).join(" · "),
        layout.heroes.width.saturating_sub(4),
    );
    let block =
        panel(format!("{currency} earned each session, up to {max}"), theme.accent, false, theme)
            .title(caption("in all", theme.muted))
            .title_bottom(caption(footnote, theme.muted))
            .padding(Padding::horizontal(1));
    let bars = SessionBars {
        strips,
        max,
        reference: None,
        axis: layout.axis(ctx),
        pitch: layout.pitch,
        theme,
    };
    Framed(block, bars).render(layout.heroes, buf);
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
