//! The award: what the session that has just ended gave, why, and each hero's balance.

use itertools::Itertools;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::{Block, BorderType, Paragraph};

use crate::campaign::Campaign;
use crate::report::players::{PlayersView, Stage};
use crate::rules::{Currency, Points};
use crate::text::counted;
use crate::tui::command::Command;
use crate::tui::context::Context;
use crate::tui::keys::{Action, Input};
use crate::tui::screens::panels::award_figures;
use crate::tui::theme::filled;
use crate::tui::widgets::footer::Hint;
use crate::tui::widgets::party_table::{MAX_ROW_HEIGHT, PartyTable};
use crate::tui::widgets::text::{cells, ellipsize};
use crate::tui::widgets::{Digits, middle, on_border, panel};

const MAX_WIDTH: u16 = 110;
/// The rows of the banner's figures, in large and in small type.
const FIGURE_HEIGHTS: [u16; 2] = [8, 4];

#[derive(Debug, Clone, Default)]
pub struct Award {
    /// The row that is kept in view, when the party does not fit.
    scroll: usize,
}

pub fn session(campaign: &Campaign) -> usize {
    campaign.last_ended().unwrap_or(0)
}

pub fn hints(ctx: &Context) -> Vec<Hint> {
    let hints = [
        (Action::Ledger, "spend the points"),
        (Action::CopyRecap, "copy recap"),
        (Action::Back, "back to play"),
        (Action::Undo, "undo"),
        (Action::BigView, "big"),
    ];
    hints.map(|(action, label)| ctx.hint(action, label)).into()
}

impl Award {
    pub fn handle(&mut self, input: Input, ctx: &Context) -> Command {
        match input {
            Input::Move(motion) | Input::Wheel(_, motion) => {
                self.scroll = motion
                    .step(self.scroll, PlayersView::of(ctx.editor, Stage::Award).heroes.len());
                Command::Nothing
            }
            Input::Back => Command::Back,
            Input::Digit(_) => {
                Command::refuse("the session has ended, and a digit does nothing on its award")
            }
            _ => Command::Nothing,
        }
    }

    pub fn render(&self, ctx: &Context, buf: &mut Buffer) {
        let (campaign, theme, view) =
            (ctx.campaign(), ctx.theme, PlayersView::of(ctx.editor, Stage::Award));
        let (session, number) =
            (&campaign.sessions()[session(campaign)], campaign.number(session(campaign)));
        let area = ctx.area.centered_horizontally(Length(MAX_WIDTH));
        let is_shared = session.options.games.one_ring() || view.award != Points::default();
        let why = if is_shared {
            reasons(&view, session.options.book_award(), ctx)
        } else {
            vec![
                format!("{} passed tonight", counted(session.passes() as i64, "test", "tests"))
                    .into(),
            ]
        };
        let (rows, why_height) = (cells(view.heroes.len()), cells(why.len()).min(area.height / 4));
        let room = area.height.saturating_sub(4 + why_height + rows.min(6));
        let figures = FIGURE_HEIGHTS
            .into_iter()
            .find(|&height| {
                height <= room && (height == FIGURE_HEIGHTS[1] || height + rows <= room)
            })
            .unwrap_or(1)
            * u16::from(is_shared);
        let (banner, party) = (2 + figures + why_height, 2 + rows * MAX_ROW_HEIGHT);
        let [banner, party] =
            middle(area, banner + party).layout(&Layout::vertical([Length(banner), Fill(1)]));

        let what = if session.ends_adventure() { "and the adventure have" } else { "has" };
        let title = on_border(format!(" ★ Session {number} {what} ended ★ "), filled(theme.earned));
        let whom = if is_shared { " Awarded to every hero who was here " } else { "" };
        let block = Block::bordered()
            .border_type(BorderType::Double)
            .border_style(theme.earned)
            .title(Line::from(title).centered())
            .title_bottom(Line::from(on_border(whom.into(), Style::new())).centered());
        let [large, words] =
            block.inner(banner).layout(&Layout::vertical([Length(figures), Fill(1)]));
        block.render(banner, buf);
        award_figures(session, ctx).render(large, buf);
        Paragraph::new(why).centered().render(words, buf);
        PartyTable {
            heroes: view
                .heroes
                .iter()
                .filter_map(|hero| Some((&*hero.name, hero.tonight.clone()?)))
                .collect(),
            options: &session.options,
            currencies: view.currencies,
            block: panel("Heroes", theme.heroes, false, theme),
            selected: self.scroll,
            focused: self.scroll > 0,
            digits: Digits { labels: &[], style: theme.muted },
            theme,
        }
        .render(party, buf);
    }
}

/// A line for the rolls, and one for each list that paid.
fn reasons(view: &PlayersView, is_flat: bool, ctx: &Context) -> Vec<Line<'static>> {
    let line = |points, currency, why: String| {
        let why = ellipsize(&why, ctx.area.width.min(MAX_WIDTH).saturating_sub(12));
        Line::from(vec![
            Span::styled(format!("+{points} {currency}  "), ctx.theme.gain(currency, points)),
            why.into(),
        ])
    };
    let rolls = view.grid.iter().map(|(_, sets)| {
        let complete = sets
            .iter()
            .filter(|set| set.progress.is_complete())
            .map(|set| set.progress.set)
            .join(", ");
        let why = if complete.is_empty() {
            "No row was completed".into()
        } else {
            format!("Completed {complete}")
        };
        line(sets.iter().map(|set| set.points).sum(), Currency::SP, why)
    });
    let lists = view.lists.iter().filter_map(|list| {
        let done = list.items.iter().filter(|item| item.ticked);
        let done = done
            .map(|item| if item.story.is_empty() { &item.label } else { &item.story })
            .join("; ");
        Some(line(
            list.points.filter(|&points| points > 0)?,
            list.currency,
            format!("{}: {done}", list.title),
        ))
    });
    is_flat.then(|| "The book's flat award".into()).into_iter().chain(rolls).chain(lists).collect()
}
