//! A question that is answered in the line. Each answer is shown with what it would do.

use ratatui::macros::{line, span};
use ratatui::prelude::*;

use super::popup::Popup;
use crate::tui::keys::{Action, Target};
use crate::tui::theme::filled;
use crate::tui::widgets::{Ui, cells, wrapped_within};

/// The rows that a question takes besides its answers' effects.
const OTHER_ROWS: u16 = 8;

pub struct Question<T> {
    pub title: String,
    /// The typed line that led to it, if one did.
    pub line: Option<String>,
    pub intro: String,
    pub answers: Vec<Answer<T>>,
}

pub struct Answer<T> {
    pub key: Action,
    pub label: String,
    /// What it would do to the balances.
    pub effects: Vec<String>,
    pub then: T,
}

impl<T> Question<T> {
    pub fn label(&self, key: Action) -> Option<&str> {
        self.answers.iter().find(|answer| answer.key == key).map(|answer| answer.label.as_str())
    }

    /// A key that is not one of the answers leaves the question up.
    pub fn answer(&mut self, key: Action) -> Option<T> {
        let index = self.answers.iter().position(|answer| answer.key == key)?;
        Some(self.answers.remove(index).then)
    }

    pub fn draw(&self, screen: Rect, ui: &mut Ui) {
        let width = Popup::text_width(screen).saturating_sub(5);
        let room =
            (screen.height.saturating_sub(OTHER_ROWS) / cells(self.answers.len()).max(1)).max(1);
        let mut lines = Vec::new();
        for Answer { key, label, effects, .. } in &self.answers {
            lines.extend((!lines.is_empty()).then_some((line![], None)));
            let button = span!(filled(ui.theme.accent); " {} ", ui.keymap.key(*key));
            lines.push((line![button, format!(" {label}").bold()], Some(*key)));
            let separator = if effects.len() > room.into() { "; " } else { "\n" };
            let effects = wrapped_within(&effects.join(separator), width, room);
            lines.extend(effects.iter().map(|effect| (line![format!("     {effect}")], None)));
        }
        let keys = format!("{} goes back", ui.keymap.key(Action::Back));
        let body = Popup { title: &self.title, intro: &self.intro, keys }.draw(
            cells(lines.len()),
            screen,
            ui,
        );
        for ((line, key), row) in lines.into_iter().zip(body.rows()) {
            ui.draw(line, row);
            ui.targets.extend(key.map(|key| (row, Target::Key(key))));
        }
    }
}
