//! The Timeline: every session, and the entries of one, any of which can be corrected.

mod draw;
mod forms;

use crate::campaign::{Campaign, Edit};
use crate::tui::command::Command;
use crate::tui::context::Context;
use crate::tui::keys::{Action, Input, Motion, Pane, Target};
use crate::tui::screens::memo::Memo;
use crate::tui::screens::panels::{Cursor, Mode, Panel, Panels};
use crate::tui::screens::{charts, entries, questions};
use crate::tui::widgets::Hint;

#[derive(Debug, Clone)]
pub struct Timeline {
    /// It has the focus, unless the cursor has picked a panel.
    pane: Pane,
    /// Past the end for the open session, and for the newest entry.
    session: usize,
    entry: usize,
    cursor: Cursor,
    statistics: Memo<charts::Statistics>,
}

impl Default for Timeline {
    fn default() -> Self {
        let (cursor, statistics) = Default::default();
        Self { pane: Pane::Sessions, session: usize::MAX, entry: usize::MAX, cursor, statistics }
    }
}

impl Timeline {
    pub fn session(&self, campaign: &Campaign) -> usize {
        self.session.min(campaign.open_index())
    }

    /// Every hero has a digit here, so that one who was left out can be marked present.
    fn panels<'a>(&self, ctx: &Context<'a>) -> Panels<'a> {
        let index = self.session(ctx.campaign());
        let seats = ctx.campaign().seats_and_rest(index);
        let panels = Panels::new(ctx, index, Mode::Correcting, self.cursor);
        Panels { heroes: seats.heroes().collect(), seats, ..panels }
    }

    /// A pane's selected row, and how many it has.
    fn row(&self, pane: Pane, ctx: &Context) -> (usize, usize) {
        let (sessions, index) = (ctx.campaign().sessions(), self.session(ctx.campaign()));
        if pane != Pane::Entries {
            return (index, sessions.len());
        }
        let len = entries::listed(&sessions[index], ctx).len();
        (self.entry.min(len.saturating_sub(1)), len)
    }

    fn select(&mut self, pane: Pane, row: usize) {
        match pane {
            Pane::Entries => self.entry = row,
            _ => (self.session, self.entry) = (row, usize::MAX),
        }
    }

    fn scroll(&mut self, pane: Pane, motion: Motion, ctx: &Context) {
        let (row, len) = self.row(pane, ctx);
        self.select(pane, motion.turned().step(row, len));
    }

    fn focus(&mut self, pane: Pane) {
        (self.pane, self.cursor.picked) = (pane, None);
    }

    pub fn handle(&mut self, input: Input, ctx: &Context) -> Command {
        let panels = self.panels(ctx);
        let (session, on_grid) = (panels.index, panels.is_focused(Panel::Grid));
        let listed = entries::listed(panels.session, ctx);
        let entry = listed.get(self.row(Pane::Entries, ctx).0).map(|&(position, _)| position);
        match (input, panels.focus.is_none().then_some(self.pane)) {
            (Input::Do(Action::Revise), _) => return forms::date(session, ctx),
            (Input::Do(Action::AdventureEnd), _) => {
                return questions::confirm(Edit::ToggleAdventureEnd(session), ctx);
            }
            (Input::Do(Action::Charts | Action::Pace), _) => {
                self.focus(if self.pane == Pane::Charts { Pane::Sessions } else { Pane::Charts })
            }
            (Input::Back, Some(Pane::Sessions)) => return Command::Back,
            (Input::Back, _) | (Input::Choose, None) => self.focus(Pane::Sessions),
            (Input::Move(motion) | Input::Wheel(_, motion), Some(Pane::Charts)) => {
                self.scroll(Pane::Charts, motion, ctx)
            }
            (Input::Move(Motion::Left), _) if !on_grid => self.focus(Pane::Sessions),
            (Input::Move(Motion::Right), _) if !on_grid => self.focus(Pane::Entries),
            (Input::Move(motion), Some(pane))
            | (Input::Wheel(Some(Target::Row(pane, _)), motion), _) => {
                self.scroll(pane, motion, ctx)
            }
            (Input::Choose, Some(Pane::Entries)) => {
                return entry.map_or(Command::Nothing, |at| forms::correct(session, at, ctx));
            }
            (Input::Choose, _) => return forms::title(session, ctx),
            (Input::TakeBack, Some(Pane::Entries)) => {
                return entry.map_or(Command::Nothing, |position| {
                    Command::Apply(Edit::Remove { session, position })
                });
            }
            (Input::Click(Target::Row(Pane::Charts, row)), _) => self.select(Pane::Charts, row),
            // The first click selects, and the second acts.
            (Input::Click(Target::Row(pane, row)), focus)
                if focus == Some(pane) && row == self.row(pane, ctx).0 =>
            {
                return self.handle(Input::Choose, ctx);
            }
            (Input::Click(Target::Row(pane, row)), _) => {
                self.focus(pane);
                self.select(pane, row);
            }
            _ => return self.cursor.handle(input, &panels),
        }
        Command::Nothing
    }

    pub fn hints(&self, ctx: &Context) -> Vec<Hint> {
        let mut hints = match (self.panels(ctx).digit_hint(), self.pane) {
            (Some(digits), _) => vec![digits],
            (_, Pane::Charts) => {
                return ctx.hints([
                    (Action::Left, "earlier"),
                    (Action::Right, "later"),
                    (Action::Charts, "back"),
                ]);
            }
            (_, Pane::Entries) => {
                ctx.hints([(Action::Choose, "change"), (Action::TakeBack, "remove")])
            }
            _ => ctx.hints([
                (Action::Choose, "title"),
                (Action::Revise, "date"),
                (Action::Right, "entries"),
            ]),
        };
        hints.extend(ctx.hints([(Action::Charts, "charts"), (Action::CopyRecap, "copy recap")]));
        hints.extend(ctx.hints([(Action::Reopen, "reopen"), (Action::Undo, "undo")]));
        hints
    }
}
