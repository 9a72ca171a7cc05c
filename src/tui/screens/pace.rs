//! The charts' second page: how fast each hero earns, and the HOW methods side by side.

use itertools::Itertools;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::{Padding, Row, Table};
use strum::VariantArray;

use crate::campaign::{MethodComparison, Pace};
use crate::report::house_rules;
use crate::rules::how::{Method, three_dice};
use crate::text::counted;
use crate::tui::context::Context;
use crate::tui::keys::Motion;
use crate::tui::screens::memo::Memo;
use crate::tui::widgets::page::render_scrollbar;
use crate::tui::widgets::panel;
use crate::tui::widgets::text::{ellipsize, wrapped};

const NAME_WIDTH: u16 = 14;
const BAR_WIDTH: u16 = 10;
const VALUE_WIDTH: u16 = 18;
const GOALS: std::ops::RangeInclusive<i64> = 8..=16;
/// The columns that the tables need, and so the width of their notes.
const TEXT_WIDTH: u16 = 76;

/// The page scrolls as a whole, so each of its lines is a table of one row.
type PageLine = Table<'static>;

#[derive(Debug, Clone, Default)]
pub struct PacePage {
    scroll: usize,
    lines: Memo<Vec<PageLine>>,
}

impl PacePage {
    fn lines(&self, ctx: &Context) -> std::rc::Rc<Vec<PageLine>> {
        self.lines.get(ctx.editor, || {
            let mut sections = vec![pace_lines(ctx)];
            if ctx.campaign().games().how() {
                sections.extend([method_lines(ctx), odds_lines(ctx)]);
            }
            sections.join(&PageLine::default())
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
            Length(TEXT_WIDTH),
            Fill(1),
        ]));
        let shown = first..lines.len().min(first + usize::from(text.height));
        block.render(ctx.area, buf);
        for (line, row) in lines[shown.clone()].iter().zip(text.rows()) {
            Widget::render(line, row, buf);
        }
        render_scrollbar(ctx.area.inner(Margin::new(0, 1)), shown, lines.len(), buf);
    }
}

fn across(line: impl Into<Line<'static>>) -> PageLine {
    Table::new([Row::new([line.into()])], [Fill(1)])
}

fn name(name: &str) -> Line<'static> {
    ellipsize(name, NAME_WIDTH - 1).to_string().into()
}

fn pace_lines(ctx: &Context) -> Vec<PageLine> {
    let (paces, theme) = (Pace::all(ctx.editor), ctx.theme);
    let mut lines = vec![across(Line::styled("Earned per evening attended", theme.accent.bold()))];
    for &currency in ctx.campaign().games().currencies() {
        let paces = paces.iter().filter(|pace| pace.currency == currency).collect_vec();
        let fastest =
            paces.iter().filter_map(|pace| pace.per_evening()).fold(f64::EPSILON, f64::max);
        for pace in paces {
            let (rate, colour) = (pace.per_evening(), theme.currency(currency));
            let bar = (rate.unwrap_or(0.0) / fastest * f64::from(BAR_WIDTH)).ceil() as usize;
            let rate = rate.map_or("–".into(), |rate| format!("{rate:.1}"));
            let row = Row::new([
                name(ctx.campaign().name_of(pace.hero)),
                Line::styled("■".repeat(bar), colour),
                Line::styled(format!("{rate} {currency}"), colour).right_aligned(),
                Line::styled(format!(" over {} ", pace.attended), theme.muted),
                next_rank(pace).into(),
            ]);
            let widths = [Length(NAME_WIDTH), Length(BAR_WIDTH), Length(9), Length(9), Fill(1)];
            lines.push(Table::new([row], widths).column_spacing(0));
        }
    }
    lines
}

fn next_rank(pace: &Pace) -> String {
    let Some(price) = pace.next.as_ref().and_then(|next| next.price) else {
        return "every rank is bought".into();
    };
    let when = match pace.evenings_to_go() {
        None => "has no estimate".into(),
        Some(0) => "is earned".into(),
        Some(evenings) => format!("in {}", counted(evenings, "evening", "evenings")),
    };
    format!("next rank ({price}) {when}")
}

fn table_row(label: &str, values: impl IntoIterator<Item = impl ToString>) -> PageLine {
    let values = values.into_iter().map(|value| Line::from(value.to_string()).right_aligned());
    let widths = [NAME_WIDTH].into_iter().chain([VALUE_WIDTH; Method::VARIANTS.len()]);
    Table::new([Row::new([name(label)].into_iter().chain(values))], widths).column_spacing(0)
}

fn method_lines(ctx: &Context) -> Vec<PageLine> {
    let (comparison, theme) = (MethodComparison::of(ctx.campaign()), ctx.theme);
    let tests = counted(comparison.tests as i64, "test", "tests");
    let mut lines = vec![
        across(Line::styled(
            format!("XP for the {tests} of the ended sessions"),
            theme.accent.bold(),
        )),
        table_row("", Method::VARIANTS).style(theme.muted),
    ];
    for (&hero, totals) in &comparison.heroes {
        lines.push(table_row(ctx.campaign().name_of(hero), totals));
    }
    let feats = "The Fantasy Trip also pays for damage, spells and hours, which are not tests.";
    for note in house_rules::unscored(comparison.unscored).into_iter().chain([feats.into()]) {
        lines.extend(
            wrapped(&note, TEXT_WIDTH).into_iter().map(|line| across(line).style(theme.muted)),
        );
    }
    lines
}

fn odds_lines(ctx: &Context) -> Vec<PageLine> {
    let (options, theme) = (&ctx.campaign().open().options, ctx.theme);
    let methods = [Method::HashMarks, Method::GoalRoll];
    let heads =
        ["Passes, of 216".into()].into_iter().chain(methods.map(|method| method.to_string()));
    let mut lines = vec![
        across(Line::styled("What a test on three dice is worth, on average", theme.accent.bold())),
        table_row("Goal", heads).style(theme.muted),
    ];
    for goal in GOALS {
        let passes = three_dice(goal).filter(|test| test.passed()).count().to_string();
        let worths = methods.map(|method| format!("{:.2} XP", options.average_worth(method, goal)));
        lines.push(table_row(&goal.to_string(), [passes].into_iter().chain(worths)));
    }
    lines
}
