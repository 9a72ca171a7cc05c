//! What each action does.

use itertools::Itertools;

use super::App;
use crate::tui::command::{Command, Dialog, Effect, Share};
use crate::tui::context::Context;
use crate::tui::dialogs::Help;
use crate::tui::keys::{Action, Input, Screen};
use crate::tui::screens::end_session::{ask_to_end, ask_to_reopen, ask_to_split};
use crate::tui::screens::pickers;

impl App {
    /// Does an action, or says why not. Says whether it was done.
    pub(super) fn perform(&mut self, action: Action) -> bool {
        let repeated = self.last_action.replace(action) == Some(action);
        self.attempt_or_refuse(|app| match (&mut app.dialog, action) {
            (Some(Dialog::Question(question)), Action::Back | Action::No) => {
                let line = question.line.iter();
                line.for_each(|line| {
                    app.crossed_out.add_line(line, app.editor.campaign(), app.now)
                });
                Command::info("Nothing changed.")
            }
            (Some(Dialog::Question(question)), _) if action.is_answer() => {
                question.answer(action).unwrap_or_default()
            }
            (Some(Dialog::Question(_)), Action::Choose) => Command::Nothing,
            (Some(dialog), Action::Back | Action::Help | Action::Choose) if dialog.only_shows() => {
                app.dialog = None;
                Command::Nothing
            }
            (dialog, _) => {
                if !(action.is_motion() && dialog.as_ref().is_some_and(Dialog::only_shows)) {
                    app.leave_dialog();
                }
                let command = app.on_action(action);
                let is_second_space =
                    repeated && action == Action::Act && app.screens.current() == Screen::Play;
                match command {
                    Command::Apply(edit) if is_second_space && edit.takes_away() => {
                        Command::refuse("pressing it again takes nothing away")
                    }
                    command => command,
                }
            }
        })
    }

    /// A pair, or a bare digit. A pair's key that is no letter came just before its digit.
    pub(super) fn on_digit(&mut self, letter: Option<Action>, digit: usize) -> Command {
        self.leave_dialog();
        let last = self.last_action.take();
        self.on_input(match letter.or(last).map(Input::from) {
            Some(Input::Pick(pick)) => Input::Pair(pick, digit),
            _ => Input::Digit(digit),
        })
    }

    pub(super) fn on_input(&mut self, input: Input) -> Command {
        match &mut self.dialog {
            None => self.with_screens(|screens, ctx| screens.handle(input, ctx)),
            Some(dialog) => dialog.point(input),
        }
    }

    fn on_action(&mut self, action: Action) -> Command {
        let (screen, ctx) = (self.screens.current(), self.context());
        if let Some(tab) = Screen::TABS.into_iter().find(|tab| tab.action() == action) {
            return Command::Show(tab);
        }
        match action {
            Action::Reopen => ask_to_reopen(&ctx),
            Action::NextScreen => Command::Show(screen.beside(1)),
            Action::PreviousScreen => Command::Show(screen.beside(Screen::TABS.len() - 1)),
            Action::BigView => {
                (self.big, self.cursor_placed) = (!self.is_big(), None);
                if screen.has_big_view() { Command::Nothing } else { Command::Show(Screen::Play) }
            }
            Action::Import => Command::Write("import ".into()),
            Action::Share => Command::Request(Effect::Share(Share::On)),
            Action::ShareOff => Command::Request(Effect::Share(Share::Off)),
            Action::ShareNew => Command::Request(Effect::Share(Share::New)),
            Action::Type => Command::Write("/".into()),
            Action::NewHero => Command::info(Context::HOW_TO_ADD_HERO),
            Action::Table => pickers::for_table(&ctx),
            Action::End => ask_to_end(None, &ctx),
            Action::Split => ask_to_split(&ctx),
            Action::TakeOther if self.notices.is_replaced => {
                Command::Request(Effect::Switch(Some(self.path.clone().into())))
            }
            Action::TakeOther => Command::info(
                "No other campaign is waiting. `tallymark restore` lists the backups.",
            ),
            Action::Help => {
                Command::Open(Dialog::Help(Help::new(self.screen_scope(), self.path.clone(), &ctx)))
            }
            Action::Undo | Action::Redo => self.step_history(action == Action::Undo),
            Action::Campaigns => Command::Request(Effect::ListCampaigns),
            Action::Repaint => Command::Request(Effect::Repaint),
            Action::Quit => Command::Request(Effect::Quit),
            Action::CopyRecap | Action::Charts | Action::Pace => self.on_input(action.into()),
            _ if action.works_in(self.screen_scope()) => self.on_input(action.into()),
            _ => {
                let places = action.declaration().scopes.iter().join(" or the ");
                Command::refuse(format!("that works only on the {places}"))
            }
        }
    }
}
