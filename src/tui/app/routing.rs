//! Sends each key, paste and click to the dialog or the screen that it is for.

use crossterm::event::{Event, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::{App, Role};
use crate::campaign::{Editor, Moment};
use crate::phrase::Destination;
use crate::rules::one_ring::Category;
use crate::tui::command::{Command, Effect};
use crate::tui::dialogs::{Dialog, Help, Picker, TypedEntry, ask_to_split};
use crate::tui::keys::{Action, Scope, pressed};
use crate::tui::screens::{Input, Motion, Pick, Screen};
use crate::tui::status::StatusMessage;

impl App {
    /// Handles one event from the terminal. The time is passed in, so that tests can set it.
    pub fn handle(&mut self, event: Event, now: Moment) -> Option<Effect> {
        self.now = now;
        match event {
            // It leaves everything as it is, even a word that is half typed.
            Event::Key(key) if self.keymap.repaints(self.scope(), key) => Some(Effect::Repaint),
            Event::Key(key) => self.on_key(pressed(key)?),
            Event::Paste(_) if self.scope() == Scope::Text => {
                self.just_type.forget();
                self.attempt(|app| {
                    app.with_dialog(|dialog, ctx| dialog.edit_text(None, &event, ctx))
                })
            }
            Event::Paste(_) => self.run(Command::refuse("pasted text is only taken while typing")),
            Event::Mouse(mouse) => self.attempt(|app| app.on_mouse(mouse)),
            Event::Resize(..) | Event::FocusGained | Event::FocusLost => None,
        }
    }

    /// Runs the command that `decide` gives. If it is refused, even the focus stays as it was.
    pub(super) fn attempt(&mut self, decide: impl FnOnce(&mut Self) -> Command) -> Option<Effect> {
        let before = (self.screens.clone(), self.cursor_placed);
        self.refused = false;
        let command = decide(self);
        let effect = self.run(command);
        if self.refused {
            (self.screens, self.cursor_placed) = before;
        }
        effect
    }

    pub(super) fn start_typing(&self, line: String) -> Command {
        let destination =
            Destination { session: self.screens.typing_session(&self.context()), replacing: None };
        TypedEntry::open(destination, line, &self.context())
    }

    /// The keys that work on the screen, whatever dialog is over it.
    pub(super) fn screen_scope(&self) -> Scope {
        if self.role == Role::Watcher { Scope::Watch } else { self.screens.current().scope() }
    }

    pub(super) fn scope(&self) -> Scope {
        self.dialog.as_ref().and_then(Dialog::scope).unwrap_or(self.screen_scope())
    }

    /// `index` says which of the action's keys it was.
    pub(super) fn on_action(&mut self, action: Action, index: usize) -> Command {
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
            Action::AddDie => self.with_screens(|screens, ctx| screens.play.add_die(ctx)),
            Action::Revise if self.screens.current() == Screen::Timeline => {
                self.screens.timeline.date_form(&self.context())
            }
            Action::Revise => self.screens.ledger.edit(&self.context()),
            Action::MoveUp | Action::MoveDown => self.with_screens(|screens, ctx| {
                screens.ledger.move_hero(action == Action::MoveDown, ctx)
            }),
            Action::Retire => {
                self.with_screens(|screens, ctx| screens.ledger.toggle_retirement(ctx))
            }
            Action::Reopen => self.screens.timeline.ask_to_reopen(&self.context()),
            Action::AdventureEnd => self.screens.timeline.toggle_adventure_end(&self.context()),
            Action::Pace => {
                self.screens.timeline.toggle_pace();
                Command::Nothing
            }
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
                (self.big, self.cursor_placed) = (!self.big, None);
                Command::Nothing
            }
            Action::BigView => {
                self.big = true;
                Command::Show(Screen::Play)
            }

            Action::Type => {
                self.just_type.forget();
                self.start_typing(String::new())
            }
            Action::NewHero => Dialog::new_hero(),
            Action::Table => Picker::for_table(&self.context()),
            Action::Campaigns => Command::Request(Effect::ListCampaigns),
            Action::Split => ask_to_split(&self.context()),
            Action::TakeOther => self.take_other(),
            Action::CopyRecap => self.screens.copy(&self.context()),
            Action::Help => {
                Command::Open(Dialog::Help(Help::new(self.screen_scope(), self.path.clone())))
            }
            Action::Undo => self.step_history(Editor::undo, StatusMessage::undone, "undo"),
            Action::Redo => self.step_history(Editor::redo, StatusMessage::redone, "redo"),
            Action::Repaint => Command::Request(Effect::Repaint),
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
            if !matches!(input, Input::Wheel(..) | Input::Back) {
                self.cursor_placed = Some(self.now);
            }
            return self.with_screens(|screens, ctx| screens.handle(input, ctx));
        }
        let terminal = self.terminal;

        self.with_dialog(|dialog, ctx| {
            match (dialog, input) {
                (Dialog::Help(help), Input::Move(motion) | Input::Wheel(_, motion)) => {
                    help.scroll(motion, terminal, ctx)
                }
                (Dialog::Picker(picker), Input::Click(position)) => {
                    picker.click(terminal, position)
                }
                (Dialog::Menu(menu), Input::Click(position)) => {
                    return menu.click(terminal, position);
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
        if mouse.kind.is_down() {
            self.just_type.forget();
            self.last_action = None;
        }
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
