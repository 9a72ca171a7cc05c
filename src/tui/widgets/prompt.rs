//! The foot of the screen: a message, and under it the line with some hints.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::macros::{line, span};
use ratatui::prelude::*;
use ratatui::widgets::Clear;

use super::field::TextField;
use super::parts::{horizontal, vertical};
use super::status_line::StatusMessage;
use super::text::widest;
use super::ui::Ui;
use crate::tui::keys::Action;
use crate::tui::theme::filled;

/// A key that matters on this screen.
pub struct Hint {
    pub keys: String,
    pub label: &'static str,
    /// What a click on it does.
    pub action: Option<Action>,
}

impl Hint {
    pub fn new(keys: impl Into<String>, label: &'static str) -> Self {
        Self { keys: keys.into(), label, action: None }
    }
}

fn width(hints: &[Hint]) -> u16 {
    hints.iter().map(|hint| widest([&hint.keys]) + 1 + widest([hint.label]) + Ui::GAP).sum()
}

/// `label` says where the line goes; without one there is no line. A long message covers the bottom
/// of the panels, so that they never move.
pub fn draw_prompt(
    message: &StatusMessage,
    label: &str,
    field: &TextField,
    mut hints: Vec<Hint>,
    ui: &mut Ui,
) {
    let screen = ui.buf.area;
    let [_, above, row] =
        vertical(screen, [Fill(1), Length(message.height(screen.width)), Length(1)]);
    ui.draw(Clear, above.union(row));
    message.draw(above, ui);

    let [lead, rest] = horizontal(row, [Length(widest([label]) + 3), Fill(1)]);
    let room = rest.width.saturating_sub(widest([field.text()]) + 1);
    // Hints are dropped from the end, but for the last two: help and quit.
    while hints.len() > 2 && width(&hints) > room {
        hints.remove(hints.len() - 3);
    }
    let room = match width(&hints) {
        _ if field.text().is_empty() => room,
        needed => needed * u16::from(needed <= room),
    };
    let [text, footer] = horizontal(rest, [Fill(1), Length(room)]);
    if !label.is_empty() {
        ui.draw(span!(filled(ui.theme.accent); " {label} "), lead);
        field.draw_active(text, ui);
    }
    let button = |hint: Hint| (line![hint.keys.bold(), " ", ui.muted(hint.label)], hint.action);
    let buttons = hints.into_iter().map(button).collect();
    ui.buttons(buttons, footer.inner(Margin::new(1, 0)));
}
