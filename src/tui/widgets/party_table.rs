//! Who was here, and each hero's points before and after the session.

use itertools::Itertools;
use ratatui::layout::Constraint::Length;
use ratatui::prelude::*;
use ratatui::widgets::{Block, Row, Table};

use super::page::Page;
use super::text::{cells, short_name, widest, wrapped_within};
use super::{Digits, caption, checkbox, pointer};
use crate::report::HeroSummary;
use crate::rules::{Currency, Options};
use crate::text::counted;
use crate::tui::theme::Theme;

pub const MAX_ROW_HEIGHT: u16 = 2;
/// The digit and the checkbox.
const LEAD_WIDTH: u16 = 6;
const COLUMN_GAP: u16 = 2;
const MIN_NAME_WIDTH: u16 = 8;
const MIN_REASONS_WIDTH: u16 = 24;

pub struct PartyTable<'a> {
    pub heroes: Vec<(&'a str, HeroSummary)>,
    pub options: &'a Options,
    pub currencies: &'a [Currency],
    pub block: Block<'a>,
    pub selected: usize,
    pub focused: bool,
    pub digits: Digits<'a>,
    pub theme: &'a Theme,
}

/// How much the columns of figures say.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Detail {
    Full,
    WithoutCardValue,
    WithoutBalanceBefore,
}

impl PartyTable<'_> {
    pub fn page(&self, area: Rect) -> Page {
        Page::spaced(area, self.heroes.len(), self.selected, MAX_ROW_HEIGHT)
    }

    /// "25 +1 → 26 SP" for each hero, with the figures lined up.
    fn balance_column(
        &self,
        summaries: &[&HeroSummary],
        currency: Currency,
        detail: Detail,
    ) -> Vec<Line<'static>> {
        let figures = |summary: &HeroSummary| {
            let spent = summary.spent[currency];
            let after = summary.after.balance()[currency].to_string();
            if spent == 0 && summary.award[currency] == 0 {
                return [String::new(), String::new(), after];
            }
            let spent = if spent > 0 { format!(" -{spent}") } else { String::new() };
            let before = if detail == Detail::WithoutBalanceBefore {
                String::new()
            } else {
                format!("{} ", summary.before()[currency])
            };
            [before, format!("{:+}{spent}", summary.award[currency]), after]
        };
        let rows = summaries.iter().map(|summary| figures(summary)).collect_vec();
        let [left, middle, right] =
            [0, 1, 2].map(|part| usize::from(widest(rows.iter().map(|row| &row[part]))));
        let line = |(summary, [before, gain, after]): (&&HeroSummary, [String; 3])| {
            Line::from(vec![
                format!("{before:>left$}").into(),
                Span::styled(
                    format!("{gain:<middle$}"),
                    self.theme.gain(currency, summary.award[currency]),
                ),
                Span::styled(
                    if !gain.is_empty() {
                        " → "
                    } else if middle > 0 {
                        "   "
                    } else {
                        ""
                    },
                    self.theme.muted,
                ),
                Span::styled(
                    format!("{after:>right$} {currency}"),
                    self.theme.balance(currency, summary.after.balance()[currency]),
                ),
            ])
        };
        summaries.iter().zip(rows).map(line).collect()
    }

    fn columns(&self, summaries: &[&HeroSummary], detail: Detail) -> Vec<Vec<Line<'static>>> {
        let card = |summary: &&HeroSummary| match (
            counted(summary.after.marks, "mark", "marks"),
            detail,
        ) {
            _ if summary.after.marks == 0 => Line::default(),
            (marks, Detail::Full) => {
                format!("{marks} = {} XP", self.options.cash(summary.after.marks)).into()
            }
            (marks, _) => marks.into(),
        };
        let has_cards = self.has_xp() && summaries.iter().any(|summary| summary.after.marks > 0);
        let balances = self
            .currencies
            .iter()
            .map(|&currency| self.balance_column(summaries, currency, detail));
        balances.chain(has_cards.then(|| summaries.iter().map(card).collect())).collect()
    }

    fn has_xp(&self) -> bool {
        self.currencies.contains(&Currency::XP)
    }

    fn reasons(&self, summary: &HeroSummary) -> String {
        let reasons = summary.reasons.iter().map(String::as_str).filter(|_| self.has_xp());
        [summary.died.then_some("† died"), (!summary.present).then_some("absent")]
            .into_iter()
            .flatten()
            .chain(reasons)
            .join(", ")
    }
}

impl Widget for PartyTable<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let (page, theme) = (self.page(area), self.theme);
        let shown = &self.heroes[page.rows.clone()];
        let summaries = shown.iter().map(|(_, summary)| summary).collect_vec();

        // Names come before detail, and detail before reasons.
        let width_of =
            |column: &Vec<Line>| cells(column.iter().map(Line::width).max().unwrap_or(0));
        let room_beside = |columns: &[Vec<Line>]| {
            let figures: u16 = columns.iter().map(|column| width_of(column) + COLUMN_GAP).sum();
            page.row_width().saturating_sub(LEAD_WIDTH + figures)
        };
        let longest_name = widest(shown.iter().map(|(name, _)| name));
        let layouts = [Detail::Full, Detail::WithoutCardValue, Detail::WithoutBalanceBefore]
            .into_iter()
            .map(|detail| self.columns(&summaries, detail));
        let columns = layouts
            .find_or_last(|columns| room_beside(columns) >= longest_name.min(2 * MIN_NAME_WIDTH))
            .unwrap_or_default();
        let name_width = longest_name.min(room_beside(&columns).max(MIN_NAME_WIDTH));
        let reasons_width = Some(room_beside(&columns).saturating_sub(name_width + COLUMN_GAP))
            .filter(|&width| width * page.row_height >= MIN_REASONS_WIDTH);

        let rows =
            page.rows.clone().zip(shown).enumerate().map(|(row, (index, (name, summary)))| {
                let name = Span::styled(
                    short_name(name, self.heroes.iter().map(|(other, _)| *other), name_width),
                    if summary.present { Style::new().bold() } else { theme.muted },
                );
                let lead = Line::from(vec![
                    self.digits.get(index),
                    " ".into(),
                    checkbox(summary.present, theme.heroes, theme),
                    " ".into(),
                    name,
                ]);
                let reasons = reasons_width.map(|width| {
                    Text::from(wrapped_within(&self.reasons(summary), width, page.row_height))
                        .style(theme.muted)
                });
                let figures = columns.iter().map(|column| Text::from(column[row].clone()));
                Row::new([lead.into()].into_iter().chain(figures).chain(reasons))
                    .height(page.row_height)
            });
        let widths = [LEAD_WIDTH + name_width]
            .into_iter()
            .chain(columns.iter().map(width_of))
            .chain(reasons_width);
        let table = Table::new(rows, widths.map(Length)).column_spacing(COLUMN_GAP);

        // Without room for everyone's reasons, the selected hero's go on the border.
        let selected = self.heroes.get(self.selected).filter(|_| reasons_width.is_none());
        let reasons = selected
            .map(|(name, summary)| (name, self.reasons(summary)))
            .filter(|(_, reasons)| !reasons.is_empty());
        let reasons =
            reasons.map(|(name, reasons)| format!("{name}: {reasons}")).unwrap_or_default();
        self.block.clone().title_bottom(caption(reasons, theme.muted)).render(area, buf);
        page.render(table, pointer(self.focused), buf);
    }
}
