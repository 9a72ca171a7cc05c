//! A line of text that is being typed.

use crossterm::event::{Event, KeyEvent, KeyModifiers};
use ratatui::prelude::*;
use ratatui::widgets::Paragraph;
use tui_input::backend::crossterm::to_input_request;
use tui_input::{Input, InputRequest};

use super::text::cells;
use super::ui::Ui;
use crate::text::{TooLong, is_unprintable};
use crate::tui::keys::is_alt_chord;

/// Longer than any note, so that a long note gets the error about notes.
const MAX_LINE: usize = 4000;

#[derive(Debug, Clone, Default)]
pub struct TextField {
    input: Input,
    /// The text is an old value, which the first character typed replaces.
    selected: bool,
}

impl TextField {
    pub fn starting_with(text: String) -> Self {
        Self { input: Input::new(text), selected: false }
    }

    pub fn replacing(text: String) -> Self {
        Self { selected: !text.is_empty(), input: Input::new(text) }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    /// Takes a key or a paste.
    pub fn handle(&mut self, event: &Event) -> Result<(), TooLong> {
        // tui-input has its word keys on Meta, which terminals send as Alt.
        let as_meta = event
            .as_key_event()
            .filter(|&key| is_alt_chord(key))
            .map(|key| Event::Key(KeyEvent::new(key.code, KeyModifiers::META)));
        match (event, to_input_request(as_meta.as_ref().unwrap_or(event))) {
            (Event::Paste(text), _) => self.insert(text),
            (_, Some(InputRequest::InsertChar(c))) => self.insert(c.encode_utf8(&mut [0; 4])),
            (_, Some(request)) => {
                self.selected = false;
                self.input.handle(request);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Draws the text, scrolled to keep the caret in view, and puts the terminal's cursor there.
    pub fn draw_active(&self, area: Rect, ui: &mut Ui) {
        let scroll = self.input.visual_scroll(area.width.saturating_sub(2).into());
        let text = if self.selected { self.text().reversed() } else { self.text().into() };
        ui.draw(Paragraph::new(text).scroll((0, cells(scroll))), area);
        let column = cells(self.input.visual_cursor().saturating_sub(scroll));
        ui.caret = area.positions().take(usize::from(column) + 1).last();
    }

    pub fn is_at_end(&self) -> bool {
        self.input.cursor() == self.text().chars().count()
    }

    /// A copy with a dot for every character.
    pub fn masked(&self) -> Self {
        let dots = "•".repeat(self.text().chars().count());
        Self { input: Input::new(dots).with_cursor(self.input.cursor()), selected: false }
    }

    fn insert(&mut self, text: &str) -> Result<(), TooLong> {
        let old = if self.selected { "" } else { self.text() };
        if old.chars().chain(text.chars()).nth(MAX_LINE).is_some() {
            return Err(TooLong(MAX_LINE));
        }
        let text =
            text.replace("\r\n", " ").replace(char::is_whitespace, " ").replace(is_unprintable, "");
        let cursor = self.input.cursor().min(old.chars().count());
        let line =
            old.chars().take(cursor).chain(text.chars()).chain(old.chars().skip(cursor)).collect();
        self.input = Input::new(line).with_cursor(cursor + text.chars().count());
        self.selected = false;
        Ok(())
    }
}
