//! A list from which one thing is chosen.

use ratatui::prelude::*;

use super::popup::ListPopup;
use crate::tui::command::{Command, Context};
use crate::tui::keys::Action;

pub struct Menu {
    title: &'static str,
    items: Vec<(String, Command)>,
    selected: usize,
}

impl Menu {
    pub fn new(title: &'static str, items: Vec<(String, Command)>) -> Self {
        Self { title, items, selected: 0 }
    }

    fn list(&self) -> ListPopup<'static> {
        ListPopup { intro: "", len: self.items.len(), selected: self.selected }
    }

    fn choose(&mut self, index: usize) -> Command {
        self.items
            .get_mut(index)
            .map_or(Command::Nothing, |(_, then)| std::mem::replace(then, Command::Nothing))
    }

    pub(super) fn handle(&mut self, action: Option<Action>) -> Command {
        match action {
            Some(Action::Submit) => return self.choose(self.selected),
            Some(step) => self.selected = self.list().step(step),
            None => {}
        }
        Command::Nothing
    }

    pub fn click(&mut self, screen: Rect, position: Position) -> Command {
        self.list().index_at(screen, position).map_or(Command::Nothing, |index| self.choose(index))
    }

    pub(super) fn render(&self, frame: &mut Frame, ctx: &Context) {
        let hints = format!(
            "{} opens it · {} cancels",
            ctx.keymap.key(Action::Submit),
            ctx.keymap.key(Action::Cancel)
        );
        self.list().render(
            self.title,
            hints,
            |index| self.items[index].0.as_str().into(),
            frame,
            ctx.theme,
        );
    }
}
