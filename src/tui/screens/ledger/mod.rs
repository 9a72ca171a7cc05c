//! The Ledger: the heroes and, for one of them, a character sheet and every gain and cost.

mod forms;
mod lists;
mod sheet;
mod spending;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;

use crate::campaign::{Edit, HeroId, NextRank, Seats, Talent};
use crate::report;
use crate::tui::command::Command;
use crate::tui::context::Context;
use crate::tui::keys::{Action, Input, Motion, Pane, Target, row_of};
use crate::tui::widgets::{Hint, Selection, Ui, cells, horizontal, vertical};

/// Below this, only the pane with the focus is shown.
const MIN_SIZE: Size = Size::new(72, 14);
const MIN_LIST_HEIGHT: u16 = 6;

#[derive(Debug, Clone, Default)]
pub struct LedgerScreen {
    focus: Pane,
    hero: Option<HeroId>,
    /// The row under the heroes is selected, which adds one.
    adding: bool,
    rank: usize,
    history_row: usize,
}

fn seats(ctx: &Context) -> Seats {
    ctx.campaign().seats_and_rest(ctx.campaign().open_index())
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
    fn hero(&self, ctx: &Context) -> Option<HeroId> {
        self.hero.filter(|&hero| ctx.campaign().hero(hero).is_some()).or(seats(ctx).heroes().next())
    }

    /// A pane's selected row, and how many it has.
    fn row(&self, pane: Pane, hero: HeroId, ctx: &Context) -> (usize, usize) {
        let heroes: Vec<_> = seats(ctx).heroes().collect();
        let (row, len) = match pane {
            Pane::Ranks => (self.rank, ctx.editor.next_ranks(hero).len()),
            Pane::History => (self.history_row, ctx.editor.history_len(hero)),
            _ if self.adding => (heroes.len(), heroes.len() + 1),
            _ => (row_of(&heroes, Some(hero)), heroes.len() + 1),
        };
        (row.min(len.saturating_sub(1)), len)
    }

    fn select(&mut self, pane: Pane, row: usize, ctx: &Context) {
        match pane {
            Pane::Ranks => self.rank = row,
            Pane::History => self.history_row = row,
            _ => {
                let hero = seats(ctx).heroes().nth(row);
                (self.hero, self.adding, self.history_row) =
                    (hero.or(self.hero), hero.is_none(), 0);
            }
        }
    }

    fn scroll(&mut self, pane: Pane, motion: Motion, hero: HeroId, ctx: &Context) {
        let (row, len) = self.row(pane, hero, ctx);
        self.select(pane, motion.step(row, len), ctx);
    }

    pub fn handle(&mut self, input: Input, ctx: &Context) -> Command {
        let Some(hero) = self.hero(ctx) else {
            return match input {
                Input::Back => Command::Back,
                Input::Choose => forms::new_hero(),
                _ => Command::info(Context::NO_HEROES),
            };
        };
        match (input, self.focus) {
            (Input::Do(action), _) => return self.perform(action, hero, ctx),
            (Input::Back, Pane::Heroes) => return Command::Back,
            (Input::Choose, Pane::Heroes) if self.adding => return forms::new_hero(),
            (Input::Choose, Pane::Ranks) => {
                return forms::buy(hero, &self.selected_rank(hero, ctx), ctx);
            }
            (Input::Choose, Pane::History) => {
                return Command::info("Entries are changed on the Timeline.");
            }
            (Input::TakeBack, Pane::Heroes) if !self.adding => return forms::delete(hero, ctx),
            (Input::Choose | Input::Move(Motion::Right), Pane::Heroes)
            | (Input::Move(Motion::Left), Pane::History) => self.focus = Pane::Ranks,
            (Input::Back | Input::Move(Motion::Left), _) => self.focus = Pane::Heroes,
            (Input::Move(Motion::Right), _) => self.focus = Pane::History,
            (Input::Move(motion), pane) | (Input::Wheel(Some(Target::Row(pane, _)), motion), _) => {
                self.scroll(pane, motion, hero, ctx)
            }
            (Input::Digit(digit), _) => {
                match seats(ctx).numbered().position(|(seat, _)| seat == digit) {
                    Some(row) => self.select(Pane::Heroes, row, ctx),
                    None => return Command::refuse(format!("there is no hero {}", digit + 1)),
                }
            }
            // The first click selects, and the second acts.
            (Input::Click(Target::Row(pane, row)), focus)
                if pane == focus && row == self.row(pane, hero, ctx).0 =>
            {
                return self.handle(Input::Choose, ctx);
            }
            (Input::Click(Target::Row(pane, row)), _) => {
                self.focus = pane;
                self.select(pane, row, ctx);
            }
            _ => {}
        }
        Command::Nothing
    }

    fn selected_rank(&self, hero: HeroId, ctx: &Context) -> NextRank {
        ctx.editor.next_ranks(hero).swap_remove(self.row(Pane::Ranks, hero, ctx).0)
    }

    /// The commands that are about the selected hero.
    fn perform(&mut self, action: Action, hero: HeroId, ctx: &Context) -> Command {
        let Some(hero) = ctx.campaign().hero(hero) else { return Command::Nothing };
        // The list may be about to change its order.
        self.hero = Some(hero.id);
        match action {
            Action::CopyRecap => {
                Command::Copy(report::sheet(ctx.editor, hero.id), format!("{}'s sheet", hero.name))
            }
            Action::MoveUp | Action::MoveDown => {
                Command::Apply(Edit::MoveHero { hero: hero.id, later: action == Action::MoveDown })
            }
            Action::Retire => forms::retire(hero.id, ctx),
            _ if self.focus != Pane::Ranks => forms::hero(hero, ctx),
            _ => match self.selected_rank(hero.id, ctx) {
                next if next.is_new_skill() => forms::skill(hero, None, ctx),
                NextRank { talent: Talent::How(name), .. } => forms::skill(hero, Some(name), ctx),
                NextRank { talent: Talent::OneRing(ability), .. } => forms::sheet(hero, ability),
            },
        }
    }

    pub fn hints(&self, ctx: &Context) -> Vec<Hint> {
        let mut hints = match self.shows_party(ctx) {
            true => ctx.hints([(Action::BigView, "one hero's sheet")]),
            false => ctx.hints([
                (Action::Choose, "buy"),
                (Action::Revise, "edit"),
                (Action::BigView, "whole party"),
                (Action::CopyRecap, "copy sheet"),
                (Action::Retire, "retire"),
            ]),
        };
        hints.extend([ctx.typing_hint(), ctx.hint(Action::Undo, "undo")]);
        hints
    }

    pub fn draw(&self, area: Rect, ctx: &Context, ui: &mut Ui) {
        let Some(hero) = self.hero(ctx) else {
            let inner = ui.frame(ui.panel("Heroes", ui.theme.heroes, false), area);
            return ui.placeholder(Context::NO_HEROES, inner);
        };
        if self.shows_party(ctx) {
            return spending::draw(hero, area, ctx, ui);
        }
        let [list, sheet, history] = if area.width < MIN_SIZE.width || area.height < MIN_SIZE.height
        {
            [Pane::Heroes, Pane::Ranks, Pane::History]
                .map(|pane| if pane == self.focus { area } else { Rect::ZERO })
        } else {
            // The sheet's rows are spaced out only if that hides no hero.
            let [close, spaced] =
                [1, 2].map(|height| sheet::height(&ctx.editor.next_ranks(hero), height));
            let has_room = spaced + 3 + cells(ctx.campaign().heroes.len()) <= area.height;
            let height = if has_room { spaced.max(area.height / 3) } else { close };
            let [top, sheet] =
                vertical(area, [Fill(1), Length(height.min(area.height - MIN_LIST_HEIGHT))]);
            let [list, history] = horizontal(top, [Fill(1), Fill(1)]);
            [list, sheet, history]
        };
        let selected =
            |pane| Selection { row: self.row(pane, hero, ctx).0, focused: self.focus == pane };
        lists::draw_heroes(&seats(ctx), selected(Pane::Heroes), list, ctx, ui);
        sheet::draw(hero, selected(Pane::Ranks), sheet, ctx, ui);
        lists::draw_history(hero, selected(Pane::History), history, ctx, ui);
    }
}
