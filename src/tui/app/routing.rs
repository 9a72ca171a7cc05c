//! Sends each key, paste and click to the dialog or the screen that it is for.

use crossterm::event::{Event, KeyEvent, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::{App, Role};
use crate::campaign::{Edit, Editor, Moment, clean};
use crate::phrase::Destination;
use crate::rules::one_ring::Category;
use crate::tui::command::{Command, Effect};
use crate::tui::dialogs::{Dialog, Help, TypedEntry};
use crate::tui::keys::{Action, Key, Scope, keystrokes};
use crate::tui::screens::{Input, Motion, Pick, Screen, ask_to_split};

impl App {
    /// Handles one event from the terminal. The time is passed in, so that tests can set it.
    pub fn handle(&mut self, event: Event, now: Moment) -> Option<Effect> {
        self.now = now;
        let command = match event {
            Event::Key(key) => {
                return keystrokes(key).into_iter().find_map(|key| {
                    let command = self.on_key(key);
                    self.run(command)
                });
            }
            Event::Paste(_) if self.scope() == Scope::Text => {
                self.with_dialog(|dialog, ctx| dialog.edit_text(None, &event, ctx))
            }
            Event::Paste(_) => Command::refuse("pasted text is only taken while typing"),
            Event::Mouse(mouse) => self.on_mouse(mouse),
            Event::Resize(..) | Event::FocusGained | Event::FocusLost => Command::Nothing,
        };
        self.run(command)
    }

    /// The keys that work on the screen, whatever dialog is over it.
    fn screen_scope(&self) -> Scope {
        if self.role == Role::Watcher { Scope::Watch } else { self.screens.current().scope() }
    }

    fn scope(&self) -> Scope {
        self.dialog.as_ref().and_then(Dialog::scope).unwrap_or(self.screen_scope())
    }

    fn on_key(&mut self, key: KeyEvent) -> Command {
        match (self.keymap.lookup(self.scope(), key), self.scope()) {
            (Some((Action::Cancel, _)), _) => Command::info("Nothing was recorded."),
            (Some((Action::Interrupt, _)), _) => {
                self.dialog = None;
                Command::Request(Effect::Quit)
            }
            (found, Scope::Text) => {
                let action = found.map(|(action, _)| action);
                self.with_dialog(|dialog, ctx| dialog.edit_text(action, &Event::Key(key), ctx))
            }
            (Some((action, index)), _) => self.on_action(action, index),
            (None, scope) => self.on_unbound_key(key, scope),
        }
    }

    fn on_unbound_key(&self, key: KeyEvent, scope: Scope) -> Command {
        let confirms = |scope| {
            matches!(
                self.keymap.lookup(scope, key),
                Some((Action::Choose | Action::Yes | Action::Also, _))
            )
        };
        let [back, help] = [Action::Back, Action::Help].map(|action| self.keymap.key(action));
        match scope {
            Scope::Question => Command::Nothing,
            // Confirming the end of a session again is harmless, and passes without a word.
            Scope::Award if confirms(Scope::Review) || confirms(Scope::Question) => {
                Command::Nothing
            }
            Scope::Award => {
                Command::refuse(format!("not recorded: the award stays up until {back}"))
            }
            _ => Command::info(format!(
                "{} does nothing here. {help} lists the keys.",
                clean(&Key::from(key).to_string())
            )),
        }
    }

    /// `index` says which of the action's keys it was.
    fn on_action(&mut self, action: Action, index: usize) -> Command {
        // Help scrolls and closes, and gives way to any other key.
        let scrolls = matches!(
            action,
            Action::Up
                | Action::Down
                | Action::PageUp
                | Action::PageDown
                | Action::First
                | Action::Last
        );
        if !scrolls
            && self.dialog.take_if(|dialog| matches!(dialog, Dialog::Help(_))).is_some()
            && matches!(action, Action::Back | Action::Help | Action::Act | Action::Choose)
        {
            return Command::Nothing;
        }
        let tab = |steps| Screen::TABS[(self.screens.current().tab() + steps) % Screen::TABS.len()];
        match action {
            Action::Strength => self.on_input(Input::Pick(Pick::Row(Category::Strength))),
            Action::Heart => self.on_input(Input::Pick(Pick::Row(Category::Heart))),
            Action::Wits => self.on_input(Input::Pick(Pick::Row(Category::Wits))),
            Action::Deeds => self.on_input(Input::Pick(Pick::Deeds)),
            Action::Heroes => self.on_input(Input::Pick(Pick::Heroes)),
            Action::Number => self.on_input(Input::Digit(index)),
            Action::Act => self.on_input(Input::Toggle),
            Action::Choose => self.on_input(Input::Choose),
            Action::TakeBack => self.on_input(Input::TakeBack),
            Action::Back if self.dialog.is_none() => self.on_input(Input::Back),
            Action::Up => self.on_input(Input::Move(Motion::Up)),
            Action::Down => self.on_input(Input::Move(Motion::Down)),
            Action::Left => self.on_input(Input::Move(Motion::Left)),
            Action::Right => self.on_input(Input::Move(Motion::Right)),
            Action::PageUp => self.on_input(Input::Move(Motion::PageUp)),
            Action::PageDown => self.on_input(Input::Move(Motion::PageDown)),
            Action::First => self.on_input(Input::Move(Motion::First)),
            Action::Last => self.on_input(Input::Move(Motion::Last)),

            // The key table gives each of these to one screen only.
            Action::AddDie => Command::Apply(Edit::AddDie),
            Action::Revise => self.screens.ledger.edit(&self.context()),
            Action::Retire => {
                self.with_screens(|screens, ctx| screens.ledger.toggle_retirement(ctx))
            }
            Action::Reopen => self.screens.timeline.ask_to_reopen(&self.context()),
            Action::AdventureEnd => self.screens.timeline.toggle_adventure_end(&self.context()),
            Action::Charts => {
                self.screens.timeline.toggle_charts();
                Command::Nothing
            }

            Action::Play => Command::Show(Screen::Play),
            Action::Review => Command::Show(Screen::Review),
            Action::Ledger => Command::Show(Screen::Ledger),
            Action::Timeline => Command::Show(Screen::Timeline),
            Action::Options => Command::Show(Screen::Options),
            Action::NextScreen => Command::Show(tab(1)),
            Action::PreviousScreen => Command::Show(tab(Screen::TABS.len() - 1)),
            Action::BigView if self.screens.current().has_big_view() => {
                self.big = !self.big;
                Command::Nothing
            }
            Action::BigView => {
                self.big = true;
                Command::Show(Screen::Play)
            }

            Action::Type => {
                let destination =
                    Destination { session: self.screens.session(self.campaign()), replacing: None };
                TypedEntry::open(destination, String::new(), &self.context())
            }
            Action::NewHero => Dialog::new_hero(),
            Action::Split => ask_to_split(&self.context()),
            Action::CopyRecap => self.screens.copy(&self.context()),
            Action::Help => {
                Command::Open(Dialog::Help(Help::new(self.screen_scope(), self.path.clone())))
            }
            Action::Undo => self.step_history(Editor::undo, "Undone: ", "undo"),
            Action::Redo => self.step_history(Editor::redo, "Redone: ", "redo"),
            Action::Quit => Command::Request(Effect::Quit),

            Action::Back | Action::No => Command::info("Nothing changed."),
            Action::Yes | Action::Also | Action::Abandon => match &mut self.dialog {
                Some(Dialog::Question(question)) => question.answer(action),
                _ => Command::Nothing,
            },
            // These exist only in a text field, which takes its keys before they get here.
            Action::Submit
            | Action::Complete
            | Action::NextField
            | Action::PreviousField
            | Action::Cancel
            | Action::Interrupt => Command::Nothing,
        }
    }

    fn on_input(&mut self, input: Input) -> Command {
        if self.dialog.is_none() {
            return self.with_screens(|screens, ctx| screens.handle(input, ctx));
        }
        let terminal = self.terminal;

        self.with_dialog(|dialog, ctx| {
            match (dialog, input) {
                (Dialog::Help(help), Input::Move(motion) | Input::Wheel(_, motion)) => {
                    help.scroll(motion, terminal, ctx)
                }
                (Dialog::Form(form, _), Input::Click(position)) => form.click(terminal, position),
                (Dialog::Question(question), Input::Click(position)) => {
                    return question.click(terminal, position, ctx);
                }
                _ => {}
            }
            Command::Nothing
        })
    }

    fn on_mouse(&mut self, mouse: MouseEvent) -> Command {
        let position = Position::new(mouse.column, mouse.row);
        match mouse.kind {
            MouseEventKind::ScrollUp => self.on_input(Input::Wheel(position, Motion::Up)),
            MouseEventKind::ScrollDown => self.on_input(Input::Wheel(position, Motion::Down)),
            MouseEventKind::Down(MouseButton::Left) => {
                match self.action_at(position).filter(|_| self.dialog.is_none()) {
                    Some(action) if self.keymap.allows(self.scope(), action) => {
                        self.on_action(action, 0)
                    }
                    _ if self.role == Role::Watcher => Command::Nothing,
                    _ => self.on_input(Input::Click(position)),
                }
            }
            _ => Command::Nothing,
        }
    }
}
