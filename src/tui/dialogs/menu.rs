//! A list from which one thing is chosen.

use ratatui::prelude::*;

use crate::tui::context::Context;
use crate::tui::dialogs::popup::ListPopup;
use crate::tui::keys::Action;

pub struct Menu<T> {
    title: &'static str,
    items: Vec<(String, T)>,
    selected: usize,
}

impl<T> Menu<T> {
    pub fn new(title: &'static str, items: Vec<(String, T)>) -> Self {
        Self { title, items, selected: 0 }
    }

    fn list(&self) -> ListPopup<'static> {
        ListPopup { intro: "", len: self.items.len(), selected: self.selected }
    }

    fn choose(&mut self, index: usize) -> Option<T> {
        (index < self.items.len()).then(|| self.items.remove(index).1)
    }

    pub fn handle(&mut self, action: Option<Action>) -> Option<T> {
        match action {
            Some(Action::Submit) => return self.choose(self.selected),
            Some(step) => self.selected = self.list().step(step),
            None => {}
        }
        None
    }

    pub fn click(&mut self, screen: Rect, position: Position) -> Option<T> {
        self.list().index_at(screen, position).and_then(|index| self.choose(index))
    }

    pub fn render(&self, frame: &mut Frame, ctx: &Context) {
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
