//! The award: what the session that has just ended gave, why, and each hero's balance.

use itertools::Itertools;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::macros::{line, span};
use ratatui::prelude::*;
use ratatui::widgets::{Block, BorderType};

use crate::campaign::Campaign;
use crate::report::HeroSummary;
use crate::report::players::DeedList;
use crate::rules::{Currency, Points};
use crate::text::counted;
use crate::tui::command::Command;
use crate::tui::context::Context;
use crate::tui::keys::{Action, Input};
use crate::tui::screens::panels::{Cursor, Mode, Panel, Panels};
use crate::tui::theme::filled;
use crate::tui::widgets::{Hint, Ui, caption, cells, ellipsize, middle, vertical};

const MAX_WIDTH: u16 = 110;

#[derive(Debug, Clone, Default)]
pub struct Award {
    /// The row that is kept in view, when the party does not fit.
    scroll: usize,
}

pub fn session(campaign: &Campaign) -> usize {
    campaign.last_ended().unwrap_or(0)
}

impl Award {
    pub fn hints(&self, ctx: &Context) -> Vec<Hint> {
        ctx.hints([
            (Action::Ledger, "spend the points"),
            (Action::CopyRecap, "copy recap"),
            (Action::Back, "back to play"),
            (Action::Undo, "undo"),
            (Action::BigView, "big"),
        ])
    }

    pub fn handle(&mut self, input: Input, ctx: &Context) -> Command {
        match input {
            Input::Move(motion) | Input::Wheel(_, motion) => {
                let heroes = HeroSummary::all(ctx.editor, session(ctx.campaign()));
                self.scroll = motion.step(self.scroll, heroes.len());
                Command::Nothing
            }
            Input::Back => Command::Back,
            Input::Digit(_) => {
                Command::refuse("the session has ended, and a digit does nothing on its award")
            }
            _ => Command::Nothing,
        }
    }

    pub fn draw(&self, area: Rect, ctx: &Context, ui: &mut Ui) {
        let panels = Panels::new(ctx, session(ctx.campaign()), Mode::Showing, Cursor::default());
        let panels = panels.or_focus((self.scroll > 0).then_some(Panel::Heroes));
        let (session, number) = (panels.session, ctx.campaign().number(panels.index));
        let area = area.centered_horizontally(Length(MAX_WIDTH));
        let is_shared =
            session.options.games.one_ring() || panels.award.total() != Points::default();
        let passes = format!("{} passed tonight", counted(session.passes(), "test"));
        let why = if is_shared { reasons(&panels, area.width, ui) } else { vec![line![passes]] };

        let rows = cells(HeroSummary::all(ctx.editor, panels.index).len());
        let why_height = cells(why.len()).min(area.height / 4);
        let figures = match area.height.saturating_sub(4 + why_height + rows.min(6)) {
            _ if !is_shared => 0,
            room if room >= 8 + rows => 8,
            4.. => 4,
            _ => 1,
        };
        let banner = 2 + figures + why_height;
        let [banner, party] =
            vertical(middle(area, banner + 2 + 2 * rows), [Length(banner), Fill(1)]);
        let what = if session.ends_adventure() { "and the adventure have" } else { "has" };
        let title = caption(format!("★ Session {number} {what} ended ★"), filled(ui.theme.earned));
        let whom = if is_shared { "Awarded to every hero who was here" } else { "" };
        let block = Block::bordered().border_type(BorderType::Double).border_style(ui.theme.earned);
        let block =
            block.title(title.centered()).title_bottom(caption(whom, Style::new()).centered());
        let [large, words] = vertical(ui.frame(block, banner), [Length(figures), Fill(1)]);
        panels.draw_figures(large, ui);
        ui.draw(Text::from(why).centered(), words);
        panels.draw_party_table(self.scroll, party, ui);
    }
}

/// A line for the rolls, and one for each list that paid.
fn reasons(panels: &Panels, width: u16, ui: &Ui) -> Vec<Line<'static>> {
    let line = |points, currency, why: &str| {
        let amount = span!(ui.theme.gain(currency, points); "+{points} {currency}  ");
        line![amount, ellipsize(why, width.saturating_sub(12))]
    };
    let award = &panels.award;
    let mut lines = Vec::from_iter(award.is_flat.then(|| line!["The book's flat award"]));
    if panels.has(Panel::Grid) {
        let why = award.completed().unwrap_or("No row was completed".into());
        lines.push(line(award.grid_points(), Currency::SP, &why));
    }
    for list in DeedList::all(panels.ctx.campaign(), panels.session, award) {
        let done = list.items.iter().filter(|item| item.ticked);
        let done = done
            .map(|item| if item.story.is_empty() { &item.label } else { &item.story })
            .join("; ");
        if let Some(points @ 1..) = list.points {
            lines.push(line(points, list.currency, &format!("{}: {done}", list.title)));
        }
    }
    lines
}
