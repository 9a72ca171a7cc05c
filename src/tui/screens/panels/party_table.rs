//! Who was here, and each hero's points before and after the session.

use itertools::Itertools;
use ratatui::macros::{line, span};
use ratatui::prelude::*;
use ratatui::widgets::{Row, Table};

use super::session::{Panel, Panels};
use crate::report::HeroSummary;
use crate::rules::Currency;
use crate::text::counted;
use crate::tui::keys::{Item, Target};
use crate::tui::widgets::*;

/// The digit and the checkbox.
const LEAD_WIDTH: u16 = 6;
const GAP: u16 = 2;
const MIN_NAME_WIDTH: u16 = 8;
const MIN_REASONS_WIDTH: u16 = 24;

type Column = Vec<Line<'static>>;

fn width_of(column: &Column) -> u16 {
    cells(column.iter().map(Line::width).max().unwrap_or(0))
}

/// "25 +1 → 26 SP" for each hero, with the figures lined up.
fn balances(heroes: &[HeroSummary], currency: Currency, in_full: bool, ui: &Ui) -> Column {
    let figures = |hero: &HeroSummary| {
        let after = hero.after.balance()[currency].to_string();
        let before = if in_full { format!("{} ", hero.before()[currency]) } else { String::new() };
        match (hero.award[currency], hero.spent[currency]) {
            (0, 0) => [String::new(), String::new(), after],
            (gain, 0) => [before, format!("{gain:+}"), after],
            (gain, spent) => [before, format!("{gain:+} -{spent}"), after],
        }
    };
    let rows = heroes.iter().map(figures).collect_vec();
    let [left, middle, right] =
        [0, 1, 2].map(|part| usize::from(widest(rows.iter().map(|row| &row[part]))));
    let line = |(hero, [before, gain, after]): (&HeroSummary, [String; 3])| {
        let arrow = if gain.is_empty() { "   ".repeat(middle.min(1)) } else { " → ".into() };
        let gain = span!(ui.theme.gain(currency, hero.award[currency]); "{gain:<middle$}");
        let style = ui.theme.balance(currency, hero.after.balance()[currency]);
        line![
            format!("{before:>left$}"),
            gain,
            ui.muted(arrow),
            span!(style; "{after:>right$} {currency}")
        ]
    };
    heroes.iter().zip(rows).map(line).collect()
}

impl Panels<'_> {
    /// The height of a table that has rows this far apart.
    pub fn party_height(&self, row_height: u16) -> u16 {
        2 + cells(self.heroes.len()).max(1) * row_height
    }

    fn figures(&self, heroes: &[HeroSummary], in_full: bool, ui: &Ui) -> Vec<Column> {
        let games = self.ctx.campaign().games();
        let card = |hero: &HeroSummary| match hero.after.marks {
            0 => line![],
            marks if !in_full => line![counted(marks, "mark")],
            marks => line![format!(
                "{} = {} XP",
                counted(marks, "mark"),
                self.session.options.cash(marks)
            )],
        };
        let has_cards = games.how() && heroes.iter().any(|hero| hero.after.marks > 0);
        let columns =
            games.currencies().iter().map(|&currency| balances(heroes, currency, in_full, ui));
        columns.chain(has_cards.then(|| heroes.iter().map(card).collect())).collect()
    }

    fn reasons(&self, hero: &HeroSummary) -> String {
        let reasons = hero.reasons.iter().filter(|_| self.ctx.campaign().games().how());
        let states = [hero.died.then_some("† died"), (!hero.present).then_some("absent")];
        states.into_iter().flatten().chain(reasons.map(String::as_str)).join(", ")
    }

    pub fn draw_party_table(&self, selected: usize, area: Rect, ui: &mut Ui) {
        let all = HeroSummary::all(self.ctx.editor, self.index);
        if all.is_empty() {
            return self.draw_roster(area, ui);
        }
        let mut block = self.heroes_block(ui);
        let page = Page::new(block.inner(area), all.len(), selected, 2);
        let heroes = &all[page.rows.clone()];
        let name = |hero: &HeroSummary| self.ctx.campaign().name_of(hero.hero);

        // Names come before detail, and detail before reasons.
        let room_beside = |columns: &[Column]| {
            let figures: u16 = columns.iter().map(|column| width_of(column) + GAP).sum();
            page.area.width.saturating_sub(LEAD_WIDTH + figures)
        };
        let longest = widest(heroes.iter().map(name));
        let mut columns = self.figures(heroes, true, ui);
        if room_beside(&columns) < longest.min(2 * MIN_NAME_WIDTH) {
            columns = self.figures(heroes, false, ui);
        }
        let name_width = longest.min(room_beside(&columns).max(MIN_NAME_WIDTH));
        let rest = room_beside(&columns).saturating_sub(name_width + GAP);
        let reasons_width = Some(rest).filter(|rest| rest * page.row_height >= MIN_REASONS_WIDTH);
        // Without room for everyone's reasons, the selected hero's go on the border.
        let why = all.get(selected).map(|hero| (name(hero), self.reasons(hero)));
        if let Some((name, why)) = why.filter(|(_, why)| reasons_width.is_none() && !why.is_empty())
        {
            block = block.title_bottom(caption(format!("{name}: {why}"), ui.theme.muted));
        }

        let rows = heroes.iter().enumerate().map(|(row, hero)| {
            let mut cells =
                vec![Text::from(self.hero_line(hero.hero, hero.present, name_width, ui))];
            cells.extend(columns.iter().map(|column| column[row].clone().into()));
            let reasons = reasons_width
                .map(|width| wrapped_within(&self.reasons(hero), width, page.row_height));
            cells.extend(reasons.map(|lines| Text::from(lines).style(ui.theme.muted)));
            Row::new(cells).height(page.row_height)
        });
        let widths = [LEAD_WIDTH + name_width].into_iter().chain(columns.iter().map(width_of));
        let table = Table::new(rows, widths.chain(reasons_width)).column_spacing(GAP);
        ui.draw(block, area);
        ui.draw(table, page.area);
        let target = |row: usize| Target::Item(Item::Hero(all[row].hero));
        page.mark_with(pointer(self.is_focused(Panel::Heroes)), target, ui);
    }
}
