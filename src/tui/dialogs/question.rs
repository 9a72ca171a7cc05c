//! A question that is answered in the line. Each answer is shown with what it would do.

use ratatui::prelude::*;
use ratatui::widgets::Paragraph;

use crate::tui::context::Context;
use crate::tui::dialogs::popup::{self, Popup};
use crate::tui::keys::Action;
use crate::tui::theme::filled;
use crate::tui::widgets::text::{cells, wrapped_within};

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

    /// The popup and its rows, each with the answer that a click on it gives.
    fn layout(&self, screen: Rect, ctx: &Context) -> (Popup, Vec<(Line<'static>, Option<Action>)>) {
        let width = popup::text_width(screen).saturating_sub(5);
        let room =
            (screen.height.saturating_sub(OTHER_ROWS) / cells(self.answers.len()).max(1)).max(1);
        let mut rows = Vec::new();
        for answer in &self.answers {
            rows.extend((!rows.is_empty()).then(|| (Line::default(), None)));
            let key =
                Span::styled(format!(" {} ", ctx.keymap.key(answer.key)), filled(ctx.theme.accent));
            rows.push((
                Line::from(vec![key, format!(" {}", answer.label).bold()]),
                Some(answer.key),
            ));
            let separator = if answer.effects.len() > room.into() { "; " } else { "\n" };
            let effects = wrapped_within(&answer.effects.join(separator), width, room);
            rows.extend(effects.into_iter().map(|effect| (format!("     {effect}").into(), None)));
        }
        (Popup::new(screen, &self.intro, cells(rows.len())), rows)
    }

    pub fn click(&mut self, position: Position, ctx: &Context) -> Option<T> {
        let (popup, rows) = self.layout(ctx.above_line(), ctx);
        let clicked = popup.body.rows().zip(rows).find(|(row, _)| row.contains(position));
        clicked.and_then(|(_, (_, key))| key).and_then(|key| self.answer(key))
    }

    pub fn render(&self, frame: &mut Frame, ctx: &Context) {
        let (popup, rows) = self.layout(ctx.above_line(), ctx);
        let (body, buf) = (popup.body, frame.buffer_mut());
        popup::dim(buf, ctx.theme);
        popup.render(
            &self.title,
            format!("{} goes back", ctx.keymap.key(Action::Back)),
            ctx.theme,
            buf,
        );
        Paragraph::new(Text::from_iter(rows.into_iter().map(|(line, _)| line))).render(body, buf);
    }
}
