use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::Effect;
use crate::tui::app::App;
use crate::tui::cursor::Pane;
use crate::tui::dialog::Dialog;
use crate::tui::keys::{Action, Context};
use crate::tui::layout::Target;

impl App {
    pub(super) fn point(&mut self, mouse: MouseEvent) -> Option<Effect> {
        let target = self.layout.target_at(Position::new(mouse.column, mouse.row));
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => return self.click(target?),
            MouseEventKind::ScrollUp => self.wheel(target, Action::Up, -1),
            MouseEventKind::ScrollDown => self.wheel(target, Action::Down, 1),
            _ => {}
        }
        None
    }

    /// The wheel leaves the focus alone: a brushed touchpad must not change what a digit does.
    fn wheel(&mut self, target: Option<Target>, action: Action, by: isize) {
        match (&self.dialog, target) {
            (Some(Dialog::Help { scroll }), _) => drop(self.read_help(*scroll, action)),
            (None, Some(Target::Row(pane, _))) if self.panes().contains(&pane) => {
                self.scroll(pane, by)
            }
            _ => {}
        }
    }

    /// The target comes from the last frame, and keys since then may have moved on from it.
    fn click(&mut self, target: Target) -> Option<Effect> {
        let context = self.context();
        let passive = self.is_passive();
        match (target, &mut self.dialog) {
            (Target::Key(action), _)
                if context != Context::Text && self.keymap.allows(context, action) =>
            {
                return self.perform(action, 0);
            }
            (Target::Field(index), Some(Dialog::Form(form, _))) => {
                form.active = index.min(form.fields.len() - 1)
            }
            (_, Some(_)) => {}
            _ if passive => {}
            (Target::Box(cell), None) => {
                self.cursor.cell = cell;
                self.click_on(Pane::Grid, true);
            }
            (Target::Row(pane, row), None) => {
                // In a list, the first click selects and the second acts.
                let again = self.focus() == Some(pane) && self.row(pane) == row;
                self.select(pane, row);
                self.click_on(
                    pane,
                    again || matches!(pane, Pane::Deeds | Pane::Cards | Pane::Party),
                );
            }
            _ => {}
        }
        None
    }

    fn click_on(&mut self, pane: Pane, act: bool) {
        if self.panes().contains(&pane) {
            self.set_focus(pane);
            if act {
                self.act();
            }
        }
    }
}
