use crossterm::event::{Event, KeyCode};
use tui_input::backend::crossterm::to_input_request;
use tui_input::{Input, InputRequest};

use crate::campaign::is_unprintable;

/// Above the longest note, so that it is the note's own limit that a typist meets.
const MAX_LINE: usize = 4000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a line holds at most {MAX_LINE} characters")]
pub struct Overflow;

/// One line of text that is being typed.
#[derive(Debug, Clone, Default)]
pub struct TextField {
    pub input: Input,
    /// The text is an old value, which the first character typed replaces.
    pub selected: bool,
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
    pub fn handle(&mut self, event: &Event) -> Result<(), Overflow> {
        match (event, to_input_request(event)) {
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

    fn insert(&mut self, text: &str) -> Result<(), Overflow> {
        let old = if self.selected { "" } else { self.text() };
        if old.chars().chain(text.chars()).nth(MAX_LINE).is_some() {
            return Err(Overflow);
        }
        let text =
            text.replace("\r\n", " ").replace(char::is_whitespace, " ").replace(is_unprintable, "");
        let cursor = self.input.cursor().min(old.chars().count());
        let line =
            old.chars().take(cursor).chain(text.chars()).chain(old.chars().skip(cursor)).collect();
        *self = Self {
            input: Input::new(line).with_cursor(cursor + text.chars().count()),
            selected: false,
        };
        Ok(())
    }
}

/// One of a few labels, picked with Left, Right and Space.
#[derive(Debug, Clone)]
pub struct ChoiceField {
    pub labels: Vec<String>,
    pub picked: usize,
}

impl ChoiceField {
    pub fn handle(&mut self, event: &Event) {
        let steps = match event.as_key_event().map(|key| key.code) {
            Some(KeyCode::Right | KeyCode::Char(' ')) => 1,
            Some(KeyCode::Left) => self.labels.len() - 1,
            _ => 0,
        };
        self.picked = (self.picked + steps) % self.labels.len();
    }
}
