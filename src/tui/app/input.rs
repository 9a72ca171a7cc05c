//! Sends each key, paste and click to the line, the dialog or the screen that it is for.

use std::time::{Duration, Instant};

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;

use super::{App, Role};
use crate::campaign::Moment;
use crate::tui::command::{Command, Dialog, Effect};
use crate::tui::keys::{
    Action, Input, Key, Motion, Scope, Target, is_alt_chord, pressed, typed_char,
};
use crate::tui::widgets::StatusMessage;

/// After this much quiet, the GM may have forgotten Enter.
const PAUSE: Duration = Duration::from_secs(3);
/// How long after it was placed the cursor can still be acted on.
const CURSOR_LIFE: Duration = Duration::from_secs(60);

impl App {
    /// Handles one event from the terminal. `now` dates the entries, and `clock` times the pauses.
    pub fn handle(&mut self, event: Event, now: Moment, clock: Instant) -> Vec<Effect> {
        self.now = now;
        let paused = self.last_key.is_some_and(|last| clock.duration_since(last) >= PAUSE);
        self.cursor_placed.take_if(|placed| clock.duration_since(*placed) > CURSOR_LIFE);
        match event {
            Event::Key(key) if self.keymap.lookup(self.scope(), key) == Some(Action::Repaint) => {
                self.effects.push(Effect::Repaint)
            }
            Event::Key(key) => {
                if let Some(key) = pressed(key) {
                    self.last_key = Some(clock);
                    self.on_key(key, paused);
                }
            }
            Event::Paste(_) if self.scope() == Scope::Text => self.in_dialog(None, &event),
            Event::Paste(_) if self.role != Role::Watcher => {
                (self.last_key, self.refused_line) = (Some(clock), None);
                self.write(&event, paused);
            }
            Event::Mouse(mouse) => self.on_mouse(mouse, clock),
            Event::Paste(_) | Event::Resize(..) | Event::FocusGained | Event::FocusLost => {}
        }
        std::mem::take(&mut self.effects)
    }

    pub(super) fn scope(&self) -> Scope {
        self.dialog.as_ref().and_then(Dialog::scope).unwrap_or(self.screen_scope())
    }

    fn on_key(&mut self, key: KeyEvent, paused: bool) {
        let while_typing = self.keymap.lookup(Scope::Text, key).filter(|_| !is_alt_chord(key));
        let refused = self.refused_line.take();
        if self.scope() == Scope::Text {
            self.in_dialog(while_typing, &Event::Key(key));
        } else if self.role == Role::Watcher {
            self.press(key);
        } else if !self.field.text().is_empty() {
            self.while_typing(key, while_typing, paused);
        } else if let Some(text) = refused.filter(|_| is_mending(key)) {
            self.crossed_out.remove_line(&text);
            self.set_line(text);
            self.write(&Event::Key(key), false);
        } else if is_alt_chord(key) {
            // Esc and a key that arrive in one read look like this. Only a letter is safe to pass on.
            self.press(KeyCode::Esc.into());
            if Key::from(key).is_letter() {
                self.write(&Event::Key(key.code.into()), false);
            }
        } else {
            let is_text = |c: char| {
                c.is_alphanumeric()
                    || self
                        .action_of(key)
                        .is_none_or(|action| action == Action::Number || action.begins_pair())
            };
            match typed_char(key) {
                Some(c) if is_text(c) && c != ' ' => self.write(&Event::Key(key), false),
                _ => self.press(key),
            }
        }
    }

    fn while_typing(&mut self, key: KeyEvent, action: Option<Action>, paused: bool) {
        let is_chord = key.modifiers == KeyModifiers::CONTROL || matches!(key.code, KeyCode::F(_));
        let on_screen =
            self.action_of(key).filter(|&action| is_chord && action != Action::TakeBack);
        match action {
            Some(Action::Submit) => self.submit(),
            Some(Action::Cancel) => self.set_line(String::new()),
            Some(Action::Interrupt) => {
                self.settle_line();
                self.perform(Action::Quit);
            }
            Some(_) if paused && self.reader().sense(self.last_entry().0).is_complete() => {
                self.settle_line();
                self.press(key);
            }
            Some(Action::Complete) => self.complete_word(),
            Some(_) => {}
            None if on_screen.is_some() => self.press(key),
            None => self.write(&Event::Key(key), paused),
        }
    }

    fn action_of(&self, key: KeyEvent) -> Option<Action> {
        self.keymap
            .lookup(self.scope(), key)
            .or_else(|| self.keymap.lookup(self.screen_scope(), key))
    }

    /// Does what the key table says.
    fn press(&mut self, key: KeyEvent) {
        match self.action_of(key) {
            Some(Action::Act | Action::TakeBack) if self.cursor_placed.is_none() => {
                let key = Key::from(key);
                self.status = StatusMessage::info(format!(
                    "Move the cursor with an arrow, and then {key} acts on it."
                ));
            }
            Some(Action::Number) => {
                let digit = self.keymap.digit(key).unwrap_or_default();
                self.attempt_or_refuse(|app| app.on_digit(None, digit));
            }
            Some(action) => {
                if matches!(action, Action::Quit | Action::Campaigns) {
                    self.settle_line();
                }
                let placed = self.perform(action) && action.is_motion();
                self.cursor_placed = if placed { self.last_key } else { self.cursor_placed };
            }
            None => {}
        }
    }

    fn in_dialog(&mut self, action: Option<Action>, event: &Event) {
        self.attempt_or_refuse(|app| match action {
            Some(Action::Cancel) => Command::info("Nothing changed."),
            Some(Action::Interrupt) => {
                app.dialog = None;
                Command::Request(Effect::Quit)
            }
            _ => {
                let mut dialog = app.dialog.take();
                let command =
                    dialog.as_mut().map(|open| open.edit_text(action, event, &app.context()));
                app.dialog = dialog;
                command.unwrap_or_default()
            }
        });
    }

    fn on_mouse(&mut self, mouse: MouseEvent, clock: Instant) {
        let position = Position::new(mouse.column, mouse.row);
        let target =
            self.targets.iter().rfind(|(area, _)| area.contains(position)).map(|hit| hit.1);
        let motion = match (mouse.kind, target) {
            (MouseEventKind::Down(MouseButton::Left), Some(target)) => {
                return self.click(target, clock);
            }
            (MouseEventKind::ScrollUp, _) => Motion::Up,
            (MouseEventKind::ScrollDown, _) => Motion::Down,
            _ => return,
        };
        self.attempt_or_refuse(|app| app.on_input(Input::Wheel(target, motion)));
    }

    fn click(&mut self, target: Target, clock: Instant) {
        // What is clicked may change where the line would go.
        self.settle_line();
        (self.refused_line, self.last_action) = (None, None);
        match target {
            Target::Key(action) if self.role != Role::Watcher || action.works_in(Scope::Watch) => {
                _ = self.perform(action)
            }
            _ if self.role == Role::Watcher => {}
            _ => {
                self.cursor_placed = self.dialog.is_none().then_some(clock);
                self.attempt_or_refuse(|app| app.on_input(Input::Click(target)));
            }
        }
    }
}

/// Whether a key takes up a line that was just refused.
fn is_mending(key: KeyEvent) -> bool {
    key.code == KeyCode::Backspace || key.code == KeyCode::Left
}
