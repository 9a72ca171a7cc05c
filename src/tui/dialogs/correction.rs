//! An entry, typed again with a change. It takes the place of the line until it is done.

use crossterm::event::Event;

use crate::campaign::Edit;
use crate::phrase::{self, Destination, ParseError};
use crate::tui::context::Context;
use crate::tui::keys::Action;
use crate::tui::line::preview_phrase;
use crate::tui::widgets::{StatusMessage, TextField, Ui, draw_prompt};

pub struct Correction {
    field: TextField,
    destination: Destination,
    /// Why the last key was refused.
    pub error: Option<String>,
}

impl Correction {
    pub fn new(destination: Destination, line: String) -> Self {
        Self { field: TextField::starting_with(line), destination, error: None }
    }

    /// Gives the edit, once Enter is pressed.
    pub fn handle(
        &mut self,
        action: Option<Action>,
        event: &Event,
        ctx: &Context,
    ) -> Option<Result<Edit, ParseError>> {
        let (text, campaign) = (self.field.text(), ctx.campaign());
        self.error = None;
        match action {
            Some(Action::Submit) => {
                let parsed = phrase::parse(text, campaign, self.destination);
                return Some(parsed.map(|parsed| parsed.edit));
            }
            Some(Action::Complete) => {
                let (start, words) = phrase::completions(text, campaign, self.destination);
                let longer = phrase::completed(text, start, &words);
                self.field = longer.map_or(self.field.clone(), TextField::starting_with);
            }
            _ => self.error = self.field.handle(event).err().map(|error| error.to_string()),
        }
        None
    }

    pub fn draw(&self, ctx: &Context, ui: &mut Ui) {
        let parsed = phrase::parse(self.field.text(), ctx.campaign(), self.destination);
        let preview =
            self.error.as_ref().map_or_else(|| preview_phrase(parsed, ctx), StatusMessage::refused);
        draw_prompt(&preview, "Change to", &self.field, ctx.typing_hints(), ui);
    }
}
