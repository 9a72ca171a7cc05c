use crossterm::event::Event;

use super::Effect;
use super::motion::stride;
use crate::campaign::Edit;
use crate::tui::app::App;
use crate::tui::dialog::{Consequence, Dialog, Purpose, Question};
use crate::tui::form::Form;
use crate::tui::keys::Action;
use crate::tui::status::StatusMessage;

impl App {
    /// A key or a paste in typed entry or a form.
    pub(super) fn edit_text(&mut self, action: Option<Action>, event: &Event) -> Option<Effect> {
        match (action, self.dialog.take()?) {
            (Some(Action::Interrupt), _) => return Some(Effect::Quit),
            (Some(Action::Cancel), _) => self.status = StatusMessage::info("Nothing was recorded."),
            (_, Dialog::Typing(typing)) => self.type_on(typing, action, event),
            (_, Dialog::Form(mut form, purpose)) => {
                if form.handle(action, event) {
                    return self.send_form(form, purpose);
                }
                self.dialog = Some(Dialog::Form(form, purpose));
            }
            (_, other) => self.dialog = Some(other),
        }
        None
    }

    pub(super) fn answer(&mut self, question: Question, action: Action) -> Option<Effect> {
        let answer = question.answers.iter().find(|answer| answer.key == action);
        match (answer.map(|answer| answer.then.clone()), action) {
            (Some(Consequence::Edit(Edit::End { adventure, at_gap: None })), _) => {
                self.end_session(adventure)
            }
            (Some(Consequence::Edit(edit)), _) => self.submit(edit),
            (Some(Consequence::Abandon), _) => return Some(Effect::Abandon),
            (Some(Consequence::SaveElsewhere(path)), _) => {
                let form = Form::new("Save elsewhere", "A new file, which opens next time.")
                    .with_text("File", path, "");
                self.dialog = Some(Dialog::Form(form, Purpose::SaveElsewhere));
            }
            (None, Action::Quit) => return Some(Effect::Quit),
            (None, Action::Back | Action::No) => {
                self.status = StatusMessage::info("Nothing changed.")
            }
            (None, _) => self.dialog = Some(Dialog::Question(question)),
        }
        None
    }

    /// Scrolls or closes help, and says whether that is all that the key does.
    pub(super) fn read_help(&mut self, scroll: usize, action: Action) -> bool {
        let scrolled = stride(action)
            .map(|by| scroll.saturating_add_signed(by).min(self.layout.help_overflow));
        self.dialog = scrolled.map(|scroll| Dialog::Help { scroll });
        scrolled.is_some()
            || matches!(action, Action::Back | Action::Help | Action::Act | Action::Choose)
    }
}
