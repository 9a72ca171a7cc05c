//! Play: the screen that is open while the game runs.

mod layout;
mod needs;

use ratatui::layout::Rect;

use crate::campaign::Edit;
use crate::tui::command::Command;
use crate::tui::context::Context;
use crate::tui::keys::{Action, Input};
use crate::tui::screens::panels::{Cursor, Mode, Panel, Panels};
use crate::tui::screens::{PlayersView, Stage};
use crate::tui::widgets::{Hint, Ui};

#[derive(Debug, Clone, Default)]
pub struct Play {
    cursor: Cursor,
    /// The editor's revision when the cursor was last moved by an arrow.
    moved_at: Option<u64>,
}

impl Play {
    fn panels<'a>(&self, ctx: &Context<'a>) -> Panels<'a> {
        let panels = Panels::new(ctx, ctx.campaign().open_index(), Mode::Playing, self.cursor);
        // A stray digit must not change attendance, so the roster has no focus until it is picked.
        let cards = panels.has_cards().then_some(Panel::Heroes);
        panels.or_focus(Some(Panel::Grid)).or_focus(cards)
    }

    pub fn handle(&mut self, input: Input, ctx: &Context) -> Command {
        match input {
            Input::Do(Action::AddDie) => return self.add_die(ctx),
            Input::Do(Action::CopyRecap) => {
                let needs = PlayersView::of(ctx.editor, Stage::Play).still_needed();
                return Command::Copy(vec![needs], "what is still needed".into());
            }
            Input::Move(_) => self.moved_at = Some(ctx.editor.revision()),
            _ => {}
        }
        self.cursor.handle(input, &self.panels(ctx))
    }

    /// Adds a die to the test just passed or, if the cursor was moved to a card since, to the newest there.
    fn add_die(&mut self, ctx: &Context) -> Command {
        let panels = self.panels(ctx);
        let moved =
            self.moved_at == Some(ctx.editor.revision()) && panels.is_focused(Panel::Heroes);
        // This edit makes the next revision, and a second `+` is for the same card.
        self.moved_at = moved.then(|| ctx.editor.revision() + 1);
        let card = panels.heroes.get(panels.hero_row()).filter(|_| moved);
        Command::Apply(Edit::AddDie(card.copied()))
    }

    pub fn hints(&self, ctx: &Context) -> Vec<Hint> {
        let panels = self.panels(ctx);
        let rows = Action::ROWS.map(|action| ctx.keymap.key(action)).join(" ");
        let is_marking = panels.has_cards() && panels.is_focused(Panel::Heroes);
        let first = [
            panels.table_hint(),
            panels.has(Panel::Grid).then(|| Hint::new(rows, "row")),
            panels.digit_hint(),
            is_marking.then(|| ctx.hint(Action::AddDie, "die")),
            Some(ctx.typing_hint()),
        ];
        let rest = ctx.hints([
            (Action::Undo, "undo"),
            (Action::BigView, "big"),
            (Action::Review, "review"),
        ]);
        first.into_iter().flatten().chain(rest).collect()
    }

    pub fn draw(&self, area: Rect, ctx: &Context, ui: &mut Ui) {
        let panels = self.panels(ctx);
        match panels.has(Panel::Grid) {
            true if ctx.big => layout::big(panels, area, ui),
            true => layout::with_grid(&panels, area, ui),
            false => layout::without_grid(&panels, area, ui),
        }
    }
}
