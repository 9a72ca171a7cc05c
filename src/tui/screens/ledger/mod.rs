//! The Ledger: the heroes and, for one of them, a character sheet and every gain and cost.

mod actions;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::{Row, Table};

use crate::campaign::{Campaign, HeroId, LedgerLine, NextRank, Seats, Source};
use crate::report::amounts;
use crate::tui::command::Command;
use crate::tui::context::Context;
use crate::tui::keys::{Action, Input, Motion, row_of};
use crate::tui::screens::spending;
use crate::tui::widgets::footer::Hint;
use crate::tui::widgets::page::{Page, list_pointer};
use crate::tui::widgets::sheet::{self, Sheet};
use crate::tui::widgets::text::{cells, ellipsize, first_that_fits, widest};
use crate::tui::widgets::{Placeholder, caption, panel};

/// Below this, only the pane with the focus is shown.
const MIN_SIZE: Size = Size::new(72, 14);
/// From this size the heroes have the whole width, and from this width the history has a column.
const ROOMY: Size = Size::new(96, 26);
const WIDTH_WITH_HISTORY_COLUMN: u16 = 118;
const HISTORY_WIDTH_WITH_DATES: u16 = 60;
const MIN_LIST_HEIGHT: u16 = 6;
const MIN_SHEET_WIDTH: u16 = 80;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Pane {
    #[default]
    Heroes,
    Ranks,
    History,
}

#[derive(Debug, Clone, Default)]
pub struct LedgerScreen {
    focus: Pane,
    hero: Option<HeroId>,
    /// The row under the heroes is selected, which adds one.
    adding: bool,
    rank: usize,
    history_row: usize,
}

/// The selected hero's page, and where its parts go.
struct LedgerLayout {
    seats: Seats,
    heroes: Vec<HeroId>,
    hero: HeroId,
    /// The sheet's rows. With HOW on, the first is for a new skill.
    ranks: Vec<NextRank>,
    history_len: usize,
    list: Rect,

    sheet: Rect,
    history: Rect,
}

pub fn hints(screen: &LedgerScreen, ctx: &Context) -> Vec<Hint> {
    if screen.shows_party(ctx) {
        return vec![
            ctx.hint(Action::BigView, "one hero's sheet"),
            ctx.typing_hint(),
            ctx.hint(Action::Undo, "undo"),
        ];
    }
    let hints = [
        (Action::Choose, "buy"),
        (Action::Revise, "edit"),
        (Action::BigView, "whole party"),
        (Action::CopyRecap, "copy sheet"),
        (Action::Retire, "retire"),
        (Action::Undo, "undo"),
    ];
    let mut hints = Vec::from(hints.map(|(action, label)| ctx.hint(action, label)));
    hints.insert(4, ctx.typing_hint());
    hints
}

impl LedgerScreen {
    pub fn focus_heroes(&mut self) {
        (self.focus, self.adding) = (Pane::Heroes, false);
    }

    /// In the big view the whole party stands in for the list, until a hero's sheet is opened.
    fn shows_party(&self, ctx: &Context) -> bool {
        ctx.big && self.focus == Pane::Heroes
    }

    /// None if there are no heroes.
    fn layout(&self, ctx: &Context) -> Option<LedgerLayout> {
        let (campaign, area) = (ctx.campaign(), ctx.area);
        let seats = campaign.seats_and_rest(campaign.open_index());
        let heroes: Vec<_> = seats.heroes().collect();
        let hero = *heroes.get(row_of(&heroes, self.hero))?;
        let ranks: Vec<_> =
            ctx.editor.new_skill(hero).into_iter().chain(ctx.editor.next_ranks(hero)).collect();
        let history_len = ctx.editor.ledger().account(hero).line_count(campaign.games());
        let [mut list, mut sheet, mut history] = [Rect::ZERO; 3];

        let list_height = (3 + cells(heroes.len())).max(MIN_LIST_HEIGHT);
        let sheet_height = |room: u16| {
            let spaced = sheet::height(&ranks, 2);
            if spaced <= room { spaced } else { sheet::height(&ranks, 1).min(room) }
        };
        if area.width < MIN_SIZE.width || area.height < MIN_SIZE.height {
            *match self.focus {
                Pane::Heroes => &mut list,
                Pane::Ranks => &mut sheet,
                Pane::History => &mut history,
            } = area;
        } else if area.width < ROOMY.width || area.height < ROOMY.height {
            let height = sheet::height(&ranks, 1).min(area.height - MIN_LIST_HEIGHT);
            let [top, bottom] = area.layout(&Layout::vertical([Fill(1), Length(height)]));
            [list, history] = top.layout(&Layout::horizontal([Fill(1), Fill(1)]));
            sheet = bottom;
        } else {
            // A HOW sheet is a few rows, so there the history goes under it instead.
            let has_column = area.width >= WIDTH_WITH_HISTORY_COLUMN && campaign.games().one_ring();
            let column = if has_column {
                (area.width - MIN_SHEET_WIDTH).min(area.width * 7 / 20)
            } else {
                0
            };
            let [main, side] = area.layout(&Layout::horizontal([Fill(1), Length(column)]));
            let top = list_height.min(
                main.height
                    .saturating_sub(sheet::height(&ranks, 1) + MIN_LIST_HEIGHT)
                    .max(main.height / 3),
            );
            let rows = match has_column {
                true => [Fill(1), Length(sheet_height(main.height - top)), Length(0)],
                false => [
                    Length(top),
                    Length(sheet_height(main.height - top - MIN_LIST_HEIGHT)),
                    Fill(1),
                ],
            };
            let [top, middle, bottom] = main.layout(&Layout::vertical(rows));
            list = top;
            (sheet, history) = (middle, if has_column { side } else { bottom });
        }
        Some(LedgerLayout { seats, heroes, hero, ranks, history_len, list, sheet, history })
    }

    pub fn handle(&mut self, input: Input, ctx: &Context) -> Command {
        let Some(layout) = self.layout(ctx) else {
            return match input {
                Input::Back => Command::Back,
                Input::Choose => actions::new_hero_form(),
                _ => Command::info(ctx.no_heroes()),
            };
        };
        match input {
            Input::Move(Motion::Left) => {
                self.focus = if self.focus == Pane::History { Pane::Ranks } else { Pane::Heroes }
            }
            Input::Move(Motion::Right) => {
                self.focus = if self.focus == Pane::Heroes { Pane::Ranks } else { Pane::History }
            }
            Input::Move(motion) => self.scroll(self.focus, motion, &layout),
            Input::Digit(digit) => {
                match layout.seats.numbered().position(|(seat, _)| seat == digit) {
                    Some(row) => self.select(Pane::Heroes, row, &layout),
                    None => return Command::refuse(format!("there is no hero {}", digit + 1)),
                }
            }
            Input::TakeBack if self.focus == Pane::Heroes && !self.adding => {
                return actions::ask_to_delete(layout.hero, ctx);
            }
            Input::Click(_) if self.shows_party(ctx) => {}
            Input::Choose => return self.choose(&layout, ctx),
            Input::Back if self.focus == Pane::Heroes => return Command::Back,
            Input::Back => self.focus = Pane::Heroes,
            Input::Click(position) => match self.row_at(position, &layout, ctx) {
                // The first click selects, and the second acts.
                Some((pane, row)) if pane == self.focus && row == self.row(pane, &layout).0 => {
                    return self.choose(&layout, ctx);
                }
                Some((pane, row)) => {
                    self.focus = pane;
                    self.select(pane, row, &layout);
                }
                None => {}
            },
            Input::Wheel(position, motion) => {
                if let Some((pane, _)) = self.row_at(position, &layout, ctx) {
                    self.scroll(pane, motion, &layout);
                }
            }
            Input::Pick(_) | Input::Pair(..) | Input::Toggle | Input::TakeBack => {}
        }
        Command::Nothing
    }

    /// A pane's selected row, and how many it has.
    fn row(&self, pane: Pane, layout: &LedgerLayout) -> (usize, usize) {
        let (row, len) = match pane {
            Pane::Heroes if self.adding => (layout.heroes.len(), layout.heroes.len() + 1),
            Pane::Heroes => (row_of(&layout.heroes, self.hero), layout.heroes.len() + 1),
            Pane::Ranks => (self.rank, layout.ranks.len()),
            Pane::History => (self.history_row, layout.history_len),
        };
        (row.min(len.saturating_sub(1)), len)
    }

    fn select(&mut self, pane: Pane, row: usize, layout: &LedgerLayout) {
        match pane {
            Pane::Heroes => {
                self.adding = row == layout.heroes.len();
                (self.hero, self.history_row) = (layout.heroes.get(row).copied().or(self.hero), 0);
            }
            Pane::Ranks => self.rank = row,
            Pane::History => self.history_row = row,
        }
    }

    fn scroll(&mut self, pane: Pane, motion: Motion, layout: &LedgerLayout) {
        let (row, len) = self.row(pane, layout);
        self.select(pane, motion.step(row, len), layout);
    }

    fn page(&self, pane: Pane, area: Rect, layout: &LedgerLayout) -> Page {
        let (row, len) = self.row(pane, layout);
        Page::spaced(area, len, row, if pane == Pane::Heroes { 2 } else { 1 })
    }

    fn row_at(
        &self,
        position: Position,
        layout: &LedgerLayout,
        ctx: &Context,
    ) -> Option<(Pane, usize)> {
        let in_list = |pane, area| Some((pane, self.page(pane, area, layout).index_at(position)?));
        let on_sheet =
            || Some((Pane::Ranks, self.sheet(layout, ctx).index_at(layout.sheet, position)?));
        in_list(Pane::Heroes, layout.list)
            .or_else(|| in_list(Pane::History, layout.history))
            .or_else(on_sheet)
    }

    pub fn render(&self, ctx: &Context, buf: &mut Buffer) {
        let Some(layout) = self.layout(ctx) else {
            panel("Heroes", ctx.theme.heroes, false, ctx.theme).render(ctx.area, buf);
            return Placeholder(&ctx.no_heroes(), ctx.theme).render(ctx.area, buf);
        };
        if self.shows_party(ctx) {
            return spending::render(self.hero, ctx, buf);
        }
        self.render_heroes(&layout, ctx, buf);

        self.sheet(&layout, ctx).render(layout.sheet, buf);
        self.render_history(&layout, ctx, buf);
    }

    fn render_heroes(&self, layout: &LedgerLayout, ctx: &Context, buf: &mut Buffer) {
        let (campaign, theme, focused) = (ctx.campaign(), ctx.theme, self.focus == Pane::Heroes);
        let page = self.page(Pane::Heroes, layout.list, layout);
        let (roster, staying) = (campaign.open().roster(), campaign.open().staying());
        let standing = |hero: HeroId| match (staying.contains(&hero), roster.contains(&hero)) {
            (true, _) => {
                let balance = ctx.editor.ledger().account(hero).balance();
                let amount = |&currency| {
                    Span::styled(
                        format!("{:>3} {currency} ", balance[currency]),
                        theme.balance(currency, balance[currency]),
                    )
                };
                campaign.games().currencies().iter().map(amount).collect()
            }
            (false, _) if campaign.has_died(hero) => Line::styled("† died ", theme.muted),
            (false, true) => Line::styled("retiring ", theme.muted),
            (false, false) => Line::styled("retired ", theme.muted),
        };
        let standings: Vec<Line> = page
            .rows
            .clone()
            .filter_map(|row| layout.heroes.get(row).copied().map(standing))
            .collect();
        let figures = widest(standings.iter().map(ToString::to_string));
        let labels = ctx.seat_labels(&layout.seats);
        let rows = page.rows.clone().zip(standings).map(|(row, standing)| {
            let name = ellipsize(
                campaign.name_of(layout.heroes[row]),
                page.row_width().saturating_sub(figures + 3),
            );
            Row::new([
                labels[row].as_str().bold().into(),
                Line::from(name),
                standing.right_aligned(),
            ])
            .height(page.row_height)
        });
        let adding = Row::new(["+", "New hero"]).style(theme.muted).height(page.row_height);
        let rows = rows.chain(page.rows.contains(&layout.heroes.len()).then_some(adding));
        panel("Heroes", theme.heroes, focused, theme).render(layout.list, buf);
        page.render(
            Table::new(rows, [Length(1), Constraint::Max(40), Length(figures)]),
            list_pointer(focused, theme),
            buf,
        );
    }

    fn sheet<'a>(&self, layout: &'a LedgerLayout, ctx: &Context<'a>) -> Sheet<'a> {
        let (campaign, theme, focused) = (ctx.campaign(), ctx.theme, self.focus == Pane::Ranks);
        let (account, games) = (ctx.editor.ledger().account(layout.hero), campaign.games());
        let (selected, _) = self.row(Pane::Ranks, layout);
        let card = if games.how() && account.marks > 0 {
            format!(", +{} XP on the card", campaign.open().options.cash(account.marks))
        } else {
            String::new()
        };
        let debt = if games.currencies().iter().any(|&currency| account.balance()[currency] < 0) {
            ", in debt"
        } else {
            ""
        };
        let balance = format!("{}{debt}{card}", amounts(account.balance(), games));
        let name = ellipsize(
            campaign.name_of(layout.hero),
            layout.sheet.width.saturating_sub(widest([&balance]) + 7),
        );
        let footnote = match layout.ranks.get(selected).filter(|_| focused) {
            Some(NextRank { talent, rank, price: Some(price), shortfall }) => {
                let verdict =
                    if *shortfall == 0 { "can buy".into() } else { format!("{shortfall} short") };
                caption(
                    format!("{} costs {price}: {verdict}", talent.at(rank + 1)),
                    Style::new().bold(),
                )
            }
            _ => caption(
                format!(
                    "earned {} · spent {}",
                    amounts(account.earned, games),
                    amounts(account.spent, games)
                ),
                theme.muted,
            ),
        };
        let style = if debt.is_empty() { theme.accent } else { theme.error };
        let block = panel(name, theme.accent, focused, theme)
            .title(caption(balance, style.bold()))
            .title_bottom(footnote);
        Sheet { ranks: &layout.ranks, block, selected, focused, theme }
    }

    fn render_history(&self, layout: &LedgerLayout, ctx: &Context, buf: &mut Buffer) {
        let (campaign, theme, focused) = (ctx.campaign(), ctx.theme, self.focus == Pane::History);
        let page = self.page(Pane::History, layout.history, layout);
        let order = first_that_fits(
            page.area.width.saturating_sub(20),
            ["newest first".into(), String::new()],
        );
        panel("Gains and costs", theme.accent, focused, theme)
            .title(caption(order, theme.muted))
            .render(layout.history, buf);
        if layout.history_len == 0 {
            let words = format!(
                "Nothing yet. {} on the hero sets opening points.",
                ctx.keymap.key(Action::Revise)
            );
            return Placeholder(&words, theme).render(page.area, buf);
        }
        let lines: Vec<_> =
            ctx.editor.history(layout.hero, page.rows.start).take(page.rows.len()).collect();
        let date_width = if page.area.width >= HISTORY_WIDTH_WITH_DATES { 12 } else { 0 };
        let session_width = 1 + widest([campaign.open_number().to_string()]) + date_width;
        let amount_width = 3 + widest(lines.iter().map(|line| format!("{:+}", line.amount)));
        let room = page.row_width().saturating_sub(session_width + amount_width + 2);
        let rows = lines.iter().map(|line| {
            let session =
                line.session.map_or("–".into(), |index| format!("#{}", campaign.number(index)));
            let date = line
                .date(campaign)
                .map(|date| date.strftime("%e %b %Y").to_string())
                .unwrap_or_default();
            Row::new([
                Line::styled(
                    format!(
                        "{session:<width$} {date}",
                        width = usize::from(session_width - date_width)
                    ),
                    theme.muted,
                ),
                Line::styled(
                    format!("{:+} {}", line.amount, line.currency),
                    theme.currency(line.currency).bold(),
                )
                .right_aligned(),
                ellipsize(&in_words(line, campaign), room).into(),
            ])
        });
        page.render(
            Table::new(rows, [Length(session_width), Length(amount_width), Fill(1)]),
            list_pointer(focused, theme),
            buf,
        );
    }
}

/// An export gives an award's deeds by number, which nobody remembers.
fn in_words(line: &LedgerLine, campaign: &Campaign) -> String {
    let Some(index) = line.session.filter(|_| line.source == Source::Award) else {
        return line.reason(campaign);
    };
    campaign.sessions()[index].award(Some(line.hero)).reason_in_words(line.currency)
}
