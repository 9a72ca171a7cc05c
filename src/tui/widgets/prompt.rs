//! The foot of the screen: a message, and under it the line with some hints.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Flex;
use ratatui::prelude::*;
use ratatui::widgets::Clear;

use super::field::TextField;
use super::footer::{Footer, Hint};
use super::status_line::StatusLine;
use super::text::widest;
use crate::tui::keys::Action;
use crate::tui::theme::{Theme, filled};
use crate::tui::widgets::status_line::StatusMessage;

/// A long message covers the bottom of the panels, so that they never move.
const MAX_MESSAGE_HEIGHT: u16 = 3;

pub struct Prompt<'a> {
    /// Says where the line goes.
    pub label: &'a str,
    pub field: &'a TextField,
    /// They have whatever room the text leaves.
    pub hints: Vec<Hint>,
    pub theme: &'a Theme,
}

impl Prompt<'_> {
    /// The areas of the label, the text and the hints.
    fn layout(&self, screen: Rect) -> [Rect; 3] {
        let [line] = screen.layout(&Layout::vertical([1]).flex(Flex::End));
        let (label, text) = (widest([self.label]) + 2, widest([self.field.text()]) + 1);
        let [label, _, rest] =
            line.layout(&Layout::horizontal([Length(label), Length(1), Fill(1)]));
        let needed = if self.field.text().is_empty() { 0 } else { Footer::width(&self.hints) };
        let hints = match rest.width.saturating_sub(text) {
            room if room < needed => 0,
            room if needed == 0 => room,
            _ => needed,
        };
        let [text, hints] = rest.layout(&Layout::horizontal([Fill(1), Length(hints)]));
        [label, text, hints]
    }

    pub fn action_at(self, screen: Rect, position: Position) -> Option<Action> {
        let [.., hints] = self.layout(screen);
        Footer(self.hints, self.theme).action_at(hints, position)
    }

    pub fn render(self, frame: &mut Frame, message: &StatusMessage) {
        let (screen, message) = (frame.area(), StatusLine(message, self.theme));
        let height = message.height(screen.width).min(MAX_MESSAGE_HEIGHT);
        let [above, line] = screen.layout(&Layout::vertical([height, 1]).flex(Flex::End));
        let [label, text, hints] = self.layout(screen);
        frame.render_widget(Clear, above.union(line));
        frame.render_widget(message, above);
        if !self.label.is_empty() {
            frame.render_widget(
                Span::styled(format!(" {} ", self.label), filled(self.theme.accent)),
                label,
            );
            self.field.render_active(frame, text);
        }
        frame.render_widget(Footer(self.hints, self.theme), hints);
    }
}
