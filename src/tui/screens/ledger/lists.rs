//! The Ledger's two lists: the heroes, and one hero's gains and costs.

use itertools::Itertools;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::macros::{line, row, span};
use ratatui::prelude::*;
use ratatui::widgets::Table;

use crate::campaign::{HeroId, Seats};
use crate::tui::context::Context;
use crate::tui::keys::{Action, Pane};
use crate::tui::widgets::{Page, Selection, Ui, caption, ellipsize, widest};

const WIDTH_WITH_DATES: u16 = 60;

pub fn draw_heroes(seats: &Seats, at: Selection, area: Rect, ctx: &Context, ui: &mut Ui) {
    let campaign = ctx.campaign();
    let inner = ui.frame(ui.panel("Heroes", ui.theme.heroes, at.focused), area);
    let count = seats.heroes().count();
    let page = Page::new(inner, count + 1, at.row, 2);
    let (roster, staying) = (campaign.open().roster(), campaign.open().staying());
    let standing = |hero| {
        let balance = ctx.editor.ledger().account(hero).balance();
        let amount =
            |&one| span!(ui.theme.balance(one, balance[one]); "{:>3} {one} ", balance[one]);
        match staying.contains(&hero) {
            true => campaign.games().currencies().iter().map(amount).collect(),
            false if campaign.has_died(hero) => line![ui.muted("† died ")],
            false if roster.contains(&hero) => line![ui.muted("retiring ")],
            false => line![ui.muted("retired ")],
        }
    };
    let shown = seats.numbered().skip(page.rows.start).take(page.rows.len());
    let shown = shown.map(|(seat, hero)| (seat, hero, standing(hero))).collect_vec();
    let figures = widest(shown.iter().map(|(.., standing)| standing.to_string()));
    let rows = shown.into_iter().map(|(seat, hero, standing)| {
        let name = ellipsize(campaign.name_of(hero), page.area.width.saturating_sub(figures + 3));
        row![ui.digit(Some(seat), true), name, standing.right_aligned()]
    });
    let adding = page.rows.contains(&count).then(|| row!["+", "New hero"].style(ui.theme.muted));
    let rows = rows.chain(adding).map(|row| row.height(page.row_height));
    ui.draw(Table::new(rows, [Length(1), Max(40), Length(figures)]), page.area);
    page.mark(Pane::Heroes, at.focused, ui);
}

pub fn draw_history(hero: HeroId, at: Selection, area: Rect, ctx: &Context, ui: &mut Ui) {
    let campaign = ctx.campaign();
    let order = caption(if area.width >= 34 { "newest first" } else { "" }, ui.theme.muted);
    let inner =
        ui.frame(ui.panel("Gains and costs", ui.theme.accent, at.focused).title(order), area);
    let page = Page::new(inner, ctx.editor.history_len(hero), at.row, 1);
    if page.rows.is_empty() {
        let key = ui.keymap.key(Action::Revise);
        return ui
            .placeholder(&format!("Nothing yet. {key} on the hero sets opening points."), inner);
    }
    let lines = ctx.editor.history(hero, page.rows.start).take(page.rows.len()).collect_vec();
    let number_width = 1 + widest([campaign.open_number().to_string()]);
    let when_width = number_width + if inner.width >= WIDTH_WITH_DATES { 12 } else { 0 };
    let amount_width = 3 + widest(lines.iter().map(|line| format!("{:+}", line.amount)));
    let room = page.area.width.saturating_sub(when_width + amount_width + 2);
    let rows = lines.iter().map(|line| {
        let number =
            line.session.map_or("–".into(), |index| format!("#{}", campaign.number(index)));
        let date = line.date(campaign).map(|date| date.strftime("%e %b %Y").to_string());
        let when = format!("{number:<0$} {1}", number_width.into(), date.unwrap_or_default());
        let amount =
            span!(ui.theme.currency(line.currency).bold(); "{:+} {}", line.amount, line.currency);
        let reason = ellipsize(&line.reason_in_words(campaign), room);
        row![ui.muted(when), line![amount].right_aligned(), reason]
    });
    ui.draw(Table::new(rows, [Length(when_width), Length(amount_width), Fill(1)]), page.area);
    page.mark(Pane::History, at.focused, ui);
}
