//! The charts' second page: how fast each hero earns, and the HOW methods side by side.

use itertools::Itertools;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::{Padding, Paragraph};
use strum::VariantArray;
use unicode_width::UnicodeWidthStr;

use super::input::Motion;
use crate::campaign::{MethodComparison, Pace};
use crate::report::house_rules;
use crate::rules::counted;
use crate::rules::how::{Method, three_dice};
use crate::tui::command::Context;
use crate::tui::memo::Memo;
use crate::tui::widgets::page::render_scrollbar;
use crate::tui::widgets::panel;
use crate::tui::widgets::text::{cells, ellipsize, wrapped};

const NAME_WIDTH: u16 = 14;
const BAR_WIDTH: usize = 10;
const GOALS: std::ops::RangeInclusive<i64> = 8..=16;
/// The columns that the tables need, and so the width of their notes.
const TEXT_WIDTH: u16 = 72;

#[derive(Debug, Clone, Default)]
pub struct PacePage {
    scroll: usize,
    lines: Memo<Vec<Line<'static>>>,
}

impl PacePage {
    fn lines(&self, ctx: &Context) -> std::rc::Rc<Vec<Line<'static>>> {
        self.lines.get(ctx.editor, || {
            let mut sections = vec![pace_lines(ctx)];
            if ctx.campaign().games().how() {
                sections.extend([method_lines(ctx), odds_lines(ctx)]);
            }
            sections.join(&Line::default())
        })
    }

    fn last_scroll(&self, ctx: &Context) -> usize {
        self.lines(ctx).len().saturating_sub(ctx.area.height.saturating_sub(2).into())
    }

    pub fn scroll(&mut self, motion: Motion, ctx: &Context) {
        self.scroll = motion.step(self.scroll, self.last_scroll(ctx) + 1);
    }

    pub fn render(&self, ctx: &Context, buf: &mut Buffer) {
        let (lines, first) = (self.lines(ctx), self.scroll.min(self.last_scroll(ctx)));
        let block =
            panel("Pace", ctx.theme.accent, true, ctx.theme).padding(Padding::horizontal(1));
        let [_, text, _] = block.inner(ctx.area).layout(&Layout::horizontal([
            Fill(1),
            Length(TEXT_WIDTH + 4),
            Fill(1),
        ]));
        let shown = first..lines.len().min(first + usize::from(text.height));
        block.render(ctx.area, buf);
        Paragraph::new(lines[shown.clone()].to_vec()).render(text, buf);
        render_scrollbar(ctx.area.inner(Margin::new(0, 1)), shown, lines.len(), buf);
    }
}

fn name_column(name: &str) -> String {
    let name = ellipsize(name, NAME_WIDTH - 1);
    format!("{name}{}", " ".repeat(NAME_WIDTH.saturating_sub(cells(name.width())).into()))
}

fn pace_lines(ctx: &Context) -> Vec<Line<'static>> {
    let (paces, theme) = (Pace::all(ctx.editor), ctx.theme);
    let mut lines = vec![Line::styled("Earned per evening attended", theme.accent.bold())];
    for &currency in ctx.campaign().games().currencies() {
        let paces = paces.iter().filter(|pace| pace.currency == currency).collect_vec();
        let fastest =
            paces.iter().filter_map(|pace| pace.per_evening()).fold(f64::EPSILON, f64::max);
        for pace in paces {
            let rate = pace.per_evening();
            let bar =
                "■".repeat((rate.unwrap_or(0.0) / fastest * BAR_WIDTH as f64).ceil() as usize);
            let rate = rate.map_or("–".into(), |rate| format!("{rate:.1}"));
            lines.push(Line::from(vec![
                name_column(ctx.campaign().name_of(pace.hero)).into(),
                Span::styled(
                    format!("{bar:BAR_WIDTH$}{rate:>6} {currency}"),
                    theme.currency(currency),
                ),
                Span::styled(format!(" over {:<4}", pace.attended), theme.muted),
                next_rank(pace).into(),
            ]));
        }
    }
    lines
}

fn next_rank(pace: &Pace) -> String {
    let Some(price) = pace.next.as_ref().and_then(|next| next.price) else {
        return "every rank is bought".into();
    };
    let when = match pace.evenings_to_go() {
        None => "has no estimate yet".into(),
        Some(0) => "is already earned".into(),
        Some(evenings) => format!("in {}", counted(evenings, "evening", "evenings")),
    };
    format!("next rank ({price}) {when}")
}

fn table_row(label: &str, values: impl IntoIterator<Item = impl ToString>) -> String {
    let values = values.into_iter().map(|value| format!("{:>18}", value.to_string())).join("");
    name_column(label) + &values
}

fn method_lines(ctx: &Context) -> Vec<Line<'static>> {
    let (comparison, theme) = (MethodComparison::of(ctx.campaign()), ctx.theme);
    let tests = counted(comparison.tests as i64, "test", "tests");
    let mut lines = vec![
        Line::styled(format!("XP for the {tests} of the ended sessions"), theme.accent.bold()),
        Line::styled(table_row("", Method::VARIANTS), theme.muted),
    ];
    for (&hero, totals) in &comparison.heroes {
        lines.push(table_row(ctx.campaign().name_of(hero), totals).into());
    }
    let feats = "The Fantasy Trip also pays for damage, spells and hours, which are not tests.";
    for note in house_rules::unscored(comparison.unscored).into_iter().chain([feats.into()]) {
        lines.extend(wrapped(&note, TEXT_WIDTH).into_iter().map(|line| line.style(theme.muted)));
    }
    lines
}

fn odds_lines(ctx: &Context) -> Vec<Line<'static>> {
    let (options, theme) = (&ctx.campaign().open().options, ctx.theme);
    let methods = [Method::HashMarks, Method::GoalRoll];
    let heads =
        ["Passes, of 216".into()].into_iter().chain(methods.map(|method| method.to_string()));
    let mut lines = vec![
        Line::styled("What a test on three dice is worth, on average", theme.accent.bold()),
        Line::styled(table_row("Goal", heads), theme.muted),
    ];
    for goal in GOALS {
        let passes = three_dice(goal).filter(|test| test.passed()).count().to_string();
        let worths = methods.map(|method| format!("{:.2} XP", options.average_worth(method, goal)));
        lines.push(table_row(&goal.to_string(), [passes].into_iter().chain(worths)).into());
    }
    lines
}
