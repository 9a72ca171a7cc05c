//! Writes in the line, and carries out its entries.

use crossterm::event::Event;
use itertools::Itertools;

use super::App;
use crate::phrase;
use crate::tui::app::Edit;
use crate::tui::command::{Command, Dialog, Effect};
use crate::tui::keys::{Action, Scope, Screen, typed_char};
use crate::tui::line::{self, Reader, Reading};
use crate::tui::widgets::{StatusMessage, TextField};

impl App {
    pub(super) fn reader(&self) -> Reader<'_> {
        let ctx = self.context();
        let question = matches!(self.dialog, Some(Dialog::Question(_))).then_some(Scope::Question);
        Reader {
            campaign: self.campaign(),
            keymap: &self.keymap,
            scopes: question.into_iter().chain([self.screen_scope()]).collect(),
            session: self.screens.typing_session(&ctx),
            bookkeeping: ctx.bookkeeping,
            pairs: self.screens.pairs(&ctx),
        }
    }

    /// Takes a character, a paste or an editing key.
    pub(super) fn write(&mut self, event: &Event, paused: bool) {
        let typed = event.as_key_event().and_then(typed_char).filter(|_| self.field.is_at_end());
        if let Err(error) = self.field.handle(event) {
            return self.refuse(&error.to_string());
        }
        (self.cursor_placed, self.is_writing) = (None, true);
        let mut line = std::mem::take(&mut self.line);
        let reader = self.reader();
        let sense = |text: &str| reader.sense(text);
        let was_in_doubt = line.is_in_doubt(&sense);
        let entries = match typed {
            Some(c) if self.field.text().ends_with(c) => line.push(c, paused, &sense),
            _ => {
                line.edit(self.field.text(), paused);
                Vec::new()
            }
        };
        // A GM who has forgotten Enter is not looking.
        self.effects.extend((!was_in_doubt && line.is_in_doubt(&sense)).then_some(Effect::Bell));
        self.line = line;
        self.carry_out(entries, true);
    }

    fn entries(&self, entered: bool) -> Vec<&str> {
        let reader = self.reader();
        self.line.entries(entered, &|text| reader.sense(text))
    }

    pub(super) fn submit(&mut self) {
        let entries = self.entries(true).into_iter().map_into().collect();
        self.set_line(String::new());
        self.carry_out(entries, true);
    }

    /// Records what is complete in the line, and logs the rest: the GM has gone on without Enter.
    pub fn settle_line(&mut self) {
        self.carry_out(self.entries(false).into_iter().map_into().collect(), false);
    }

    /// The last of the line's entries, and how many come before it.
    pub(super) fn last_entry(&self) -> (&str, usize) {
        let mut entries = self.entries(true);
        (entries.pop().unwrap_or_default(), entries.len())
    }

    pub(super) fn complete_word(&mut self) {
        let (text, (last, _)) = (self.field.text(), self.last_entry());
        let (head, words) = self.reader().completions(last);
        if let Some(longer) = phrase::completed(last, head.len(), &words) {
            let text = format!("{}{longer}", &text[..text.len() - last.len()]);
            self.line.edit(&text, false);
            self.field = TextField::starting_with(text);
        }
    }

    pub(super) fn preview(&self) -> StatusMessage {
        let (last, earlier) = self.last_entry();
        let reader = self.reader();
        if let (Some(Dialog::Question(question)), Reading::Command(action)) =
            (&self.dialog, reader.read(last))
            && let Some(label) = question.label(action)
        {
            return StatusMessage::info(format!("{} → {label}.", self.keymap.key(Action::Submit)));
        }
        let preview = line::preview(last, &reader, &self.context());
        let lead = match earlier {
            _ if self.line.is_in_doubt(&|text| reader.sense(text)) => "No Enter at the pause: ",
            0 => "",
            _ => "A new entry, after the pause: ",
        };
        StatusMessage { text: format!("{lead}{}", preview.text), ..preview }
    }

    /// `asked` says that the GM asked for the last entry, by Enter or by a digit.
    fn carry_out(&mut self, entries: Vec<String>, asked: bool) {
        let (mut earlier, count) = (Vec::new(), entries.len());
        for (index, text) in entries.into_iter().enumerate() {
            self.set_line(String::new());
            let is_last = index + 1 == count;
            let recorded = match is_last && asked || self.reader().sense(&text).is_complete() {
                true => self.carry_out_one(&text, index > 0),
                false => self.not_recorded(&text, "it was left unfinished"),
            };
            if !is_last {
                let refusal = || "The line before is in the log, not recorded.".into();
                earlier.push(if recorded { self.status.text.clone() } else { refusal() });
            }
        }
        if !earlier.is_empty() {
            self.status.text =
                format!("{} {}", self.status.text, earlier.iter().unique().join(" "));
        }
    }

    /// Says whether it was done. `after_pause` says that only a pause set it apart from the last.
    fn carry_out_one(&mut self, text: &str, after_pause: bool) -> bool {
        let reading = self.reader().read(text);
        let is_stray_answer =
            self.keymap.command(text.trim(), &[Scope::Question]).is_some_and(|action| {
                matches!(action, Action::Yes | Action::Also)
                    && self.screens.current() != Screen::Timeline
            });
        let is_phrase = matches!(reading, Reading::Phrase(_));
        let outcome = match reading {
            _ if is_stray_answer && !matches!(self.dialog, Some(Dialog::Question(_))) => {
                self.attempt(|_| Command::info("There is no question to answer."))
            }
            Reading::Command(action) => return self.perform(action),
            Reading::Import(files) => self.attempt(|app| {
                app.leave_dialog();
                Command::Request(Effect::Import(files))
            }),
            Reading::Digit(letter, digit) => {
                self.attempt(|app| match app.on_digit(letter, digit) {
                    // It may have been part of the line before, and a misreading must remove nothing.
                    Command::Apply(edit) if after_pause && app.unticks(&edit) => {
                        Command::refuse("type it again to untick")
                    }
                    command => command,
                })
            }
            Reading::Phrase(parsed) => self.attempt(|app| {
                app.leave_dialog();
                match parsed {
                    Ok(parsed) => Command::Apply(parsed.edit),
                    Err(_) if app.is_big() => Command::refuse("the line was not understood"),
                    Err(error) => Command::refuse(error),
                }
            }),
        };
        match (outcome, &mut self.dialog) {
            (Ok(()), Some(Dialog::Question(question))) => question.line = Some(text.into()),
            (Ok(()), _) => {}
            (Err(cause), _) => {
                self.refused_line = is_phrase.then(|| text.into());
                return self.not_recorded(text, &cause);
            }
        }
        true
    }

    /// Whether an edit would take back a deed's tick.
    fn unticks(&self, edit: &Edit) -> bool {
        let is_ticked =
            |at: usize, deed, hero| self.campaign().sessions()[at].is_ticked(deed, hero);
        matches!(*edit, Edit::ToggleDeed { session, number, hero } if is_ticked(session, number, hero))
    }

    fn not_recorded(&mut self, text: &str, cause: &str) -> bool {
        self.crossed_out.add_line(text, self.editor.campaign(), self.now);
        self.refuse(&format!("not recorded: {cause}"));
        false
    }
}
