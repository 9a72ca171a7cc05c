use crossterm::event::Event;

use crate::campaign::{Edit, EditError};
use crate::phrase::{self, Destination, ParseError};

use crate::tui::app::App;
use crate::tui::dialog::{Dialog, Typing};
use crate::tui::field::TextField;
use crate::tui::keys::Action;
use crate::tui::status::StatusMessage;
use crate::tui::wording::sentence;

impl App {
    pub(super) fn start_typing(&mut self, place: Destination, line: String) {
        if self.may_edit() {
            let preview = self.preview(&line, place);
            self.dialog = Some(Dialog::Typing(Typing {
                field: TextField::starting_with(line),
                place,
                preview,
            }));
        }
    }

    pub(super) fn type_on(&mut self, mut typing: Typing, action: Option<Action>, event: &Event) {
        let (line, place) = (typing.field.text(), typing.place);
        let error = match action {
            Some(Action::Submit) if line.trim().is_empty() => return,
            Some(Action::Submit) => {
                match self.read(line, place).map(|edit| self.try_submit(edit)) {
                    Ok(Ok(())) => return,
                    Ok(Err(EditError::Unchanged)) => {
                        return self.status = StatusMessage::info("Nothing changed.");
                    }
                    Ok(Err(error)) => {
                        Some(StatusMessage::refused(format!("not recorded: {error}")))
                    }
                    Err(error) => Some(StatusMessage::refused(format!("not recorded: {error}"))),
                }
            }
            Some(Action::Complete) => {
                if let Some(longer) = phrase::complete(line, self.campaign(), place) {
                    typing.field = TextField::starting_with(longer);
                }
                None
            }
            _ => typing.field.handle(event).err().map(StatusMessage::refused),
        };
        typing.preview = error.unwrap_or_else(|| self.preview(typing.field.text(), place));
        self.dialog = Some(Dialog::Typing(typing));
    }

    fn read(&self, line: &str, place: Destination) -> Result<Edit, ParseError> {
        phrase::parse(line, self.campaign(), place).map(|event| place.edit(event))
    }

    fn preview(&self, line: &str, place: Destination) -> StatusMessage {
        if line.trim().is_empty() {
            return StatusMessage::info(self.examples(place));
        }
        match self.read(line, place).map(|edit| (self.editor.preview(edit.clone(), self.now), edit))
        {
            Ok((Ok((applied, editor)), _)) => StatusMessage::of_edit(&applied, &editor),
            Ok((Err(EditError::Unchanged), _)) => {
                StatusMessage::info("Change any word, or the name to give it to another hero.")
            }
            Ok((Err(limit @ EditError::PastPhaseLimit { .. }), _)) => {
                StatusMessage::info(format!("{limit}: this will ask first."))
            }
            Ok((Err(error), _)) => StatusMessage::refused(error),
            // A line that is still being typed is not a mistake yet.
            Err(error @ (ParseError::Incomplete(_) | ParseError::Ambiguous { .. })) => {
                StatusMessage::info(sentence(error))
            }
            Err(error) => StatusMessage::refused(error),
        }
    }

    fn examples(&self, place: Destination) -> String {
        let examples =
            phrase::examples(self.campaign(), &self.campaign().sessions()[place.session]);
        let lines: Vec<String> = examples.into_iter().take(4).map(|example| example.line).collect();
        format!("Such as: {}", lines.join(" · "))
    }
}
