//! An event becomes a change to the app. No I/O happens here, and the time is passed in.

mod dialogs;
mod forms;
mod ledger;
mod motion;
mod mouse;
mod sessions;
mod table;
mod timeline;
mod typing;

use std::path::PathBuf;

use crossterm::event::{Event, KeyEvent};

use super::app::{App, Role};
use super::cursor::{Pane, Screen};
use super::dialog::{Answer, Consequence, Dialog, Purpose, Question};
use super::keys::{Action, Context, Key, keystrokes};
use super::settings::Setting;
use super::status::{StatusMessage, Tone};
use super::wording::sentence;
use crate::campaign::{Edit, EditError, Moment, clean};
use crate::phrase::Destination;
use crate::rules::one_ring::Category;

/// What the event loop is asked to do.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Effect {
    Quit,
    /// Quit, although something is not saved.
    Abandon,
    SaveElsewhere(PathBuf),
    Copy(String),
}

pub fn update(app: &mut App, event: Event, now: Moment) -> Option<Effect> {
    app.now = now;
    match event {
        Event::Key(key) => keystrokes(key).into_iter().find_map(|key| {
            let found = app.keymap.lookup(app.context(), key);
            match (found, app.context()) {
                (_, Context::Text) => {
                    app.edit_text(found.map(|(action, _)| action), &Event::Key(key))
                }
                (Some((action, index)), _) => app.perform(action, index),
                (None, _) => app.unbound(key),
            }
        }),
        Event::Paste(_) if app.context() == Context::Text => app.edit_text(None, &event),
        Event::Paste(_) => {
            app.status = StatusMessage::refused("pasted text is only taken while typing");
            None
        }
        Event::Mouse(mouse) => app.point(mouse),
        Event::Resize(..) | Event::FocusGained | Event::FocusLost => None,
    }
}

impl App {
    fn context(&self) -> Context {
        match self.dialog {
            Some(Dialog::Typing(_) | Dialog::Form(..)) => Context::Text,
            Some(Dialog::Question(_)) => Context::Question,
            Some(Dialog::Help { .. }) | None => self.screen_context(),
        }
    }

    fn unbound(&mut self, key: KeyEvent) -> Option<Effect> {
        let confirms = |context| {
            matches!(
                self.keymap.lookup(context, key),
                Some((Action::Choose | Action::Yes | Action::Also, _))
            )
        };
        self.status = match self.context() {
            Context::Question => return None,
            // Confirming again is harmless, and passes without a word.
            Context::Award if [Context::Review, Context::Question].into_iter().any(confirms) => {
                return None;
            }
            Context::Award => StatusMessage::refused(format!(
                "not recorded: the award stays up until {}",
                self.keymap.key(Action::Back)
            )),
            _ => StatusMessage::info(format!(
                "{} does nothing here. {} lists the keys.",
                clean(&Key::from(key).to_string()),
                self.keymap.key(Action::Help)
            )),
        };
        None
    }

    /// `index` says which of the action's keys it was.
    fn perform(&mut self, action: Action, index: usize) -> Option<Effect> {
        match self.dialog.take() {
            Some(Dialog::Question(question)) => return self.answer(question, action),
            Some(Dialog::Help { scroll }) if self.read_help(scroll, action) => return None,
            // Help gives way to any other key, so that no tick is lost to it.
            _ => {}
        }
        match action {
            Action::Quit => return Some(Effect::Quit),
            Action::CopyRecap => return Some(self.copy_recap()),
            Action::Help => self.dialog = Some(Dialog::Help { scroll: 0 }),
            Action::Back => self.back(),
            Action::Play => self.show(Screen::Play),
            Action::Review => self.show(Screen::Review),
            Action::Ledger => self.show(Screen::Ledger),
            Action::Timeline => self.show(Screen::Timeline),
            Action::Options => self.show(Screen::Options),
            Action::NextScreen => self.show(self.screen.tabs_on(1)),
            Action::PreviousScreen => self.show(self.screen.tabs_on(Screen::TABS.len() - 1)),
            Action::BigView => self.toggle_big_view(),
            Action::Strength => self.pick_row(Category::Strength),
            Action::Heart => self.pick_row(Category::Heart),
            Action::Wits => self.pick_row(Category::Wits),
            Action::Deeds => self.pick(Pane::Deeds),
            Action::Heroes => {
                self.pick(if self.screen == Screen::Play { Pane::Cards } else { Pane::Party })
            }
            Action::Number => self.press_digit(index),
            Action::Act => self.act(),
            Action::Choose if self.screen == Screen::Review => self.ask_to_end(None),
            Action::Choose if matches!(self.focus(), Some(Pane::Deeds | Pane::Party)) => {
                self.back()
            }
            Action::Choose => self.act(),
            Action::TakeBack => self.take_back(),
            Action::AddDie => self.submit(Edit::AddDie),
            Action::Type => self.start_typing(
                Destination { session: self.viewed(), replacing: None },
                String::new(),
            ),
            Action::NewHero => self.open_form(Purpose::NewHero),
            Action::Undo => self.rewind(true),
            Action::Redo => self.rewind(false),
            Action::Split => self.ask_to_split(),
            Action::Revise => self.revise(),
            Action::Retire => self.toggle_retirement(),
            Action::Charts => self.charts = !self.charts,
            Action::Reopen => self.ask_to_reopen(),
            Action::AdventureEnd => self.submit(Edit::ToggleAdventureEnd(self.viewed())),
            motion => self.travel(motion),
        }
        None
    }

    /// Acts on what is under the cursor.
    fn act(&mut self) {
        let Some(pane) = self.focus() else { return };
        match pane {
            Pane::Grid => self.toggle_box(),
            Pane::Deeds | Pane::Cards | Pane::Party => self.press_digit(self.row(pane)),
            Pane::Heroes => self.set_focus(Pane::Ranks),
            Pane::Ranks => self.ask_to_buy(),
            Pane::History => {
                self.status = StatusMessage::info("Entries are changed on the Timeline.")
            }
            Pane::Sessions => self.open_form(Purpose::Title(self.viewed())),
            Pane::Entries => self.change_entry(),
            Pane::Settings => {
                let setting = Setting::listed(self.campaign().games())[self.row(pane)];
                match setting.cycle(self.campaign()) {
                    Some(edit) => self.submit(edit),
                    None => self.open_form(Purpose::Setting(setting)),
                }
            }
        }
    }

    fn show(&mut self, screen: Screen) {
        if self.screen == screen && screen != Screen::Review {
            return;
        }
        if self.screen == Screen::Award {
            self.status = StatusMessage::latest(self.campaign());
        }
        self.screen = screen;
        if let Tone::Point(_) = self.status.tone {
            self.status.tone = Tone::Done;
        }
        // Play keeps its choice, so that a run of marks survives a look at another screen.
        if screen != Screen::Play {
            self.cursor.set_focus(screen, None);
        }
        if screen == Screen::Timeline {
            self.select(Pane::Sessions, self.campaign().open_index());
        }
    }

    fn toggle_big_view(&mut self) {
        if matches!(self.screen, Screen::Play | Screen::Review | Screen::Award) {
            self.big = !self.big;
        } else {
            self.big = true;
            self.show(Screen::Play);
        }
    }

    /// Steps out by one level, but never out of the big view: the log would show the GM's notes.
    fn back(&mut self) {
        let inner_pane = self.focus() != self.panes().first().copied();
        match (self.screen, self.gap()) {
            (Screen::Timeline, _) if self.charts => self.charts = false,
            (Screen::Ledger | Screen::Timeline, _) if inner_pane => {
                self.cursor.set_focus(self.screen, None)
            }
            (_, Some(gap)) => self.editor.accept_gap(gap),
            (Screen::Play, None) => self.notices.news = None,
            _ => self.show(Screen::Play),
        }
    }

    /// Says so if this dashboard may not change the campaign.
    fn may_edit(&mut self) -> bool {
        if self.role != Role::Writer {
            self.status = StatusMessage::refused("nothing changed: this dashboard is read-only");
        }
        self.role == Role::Writer
    }

    fn submit(&mut self, edit: Edit) {
        if let Err(error) = self.try_submit(edit) {
            self.status = StatusMessage::refused(error);
        }
    }

    /// Every edit from every screen passes through here.
    fn try_submit(&mut self, edit: Edit) -> Result<(), EditError> {
        if !self.may_edit() {
            return Ok(());
        }

        match self.editor.apply(edit.clone(), self.now) {
            Ok(applied) => self.status = StatusMessage::of_edit(&applied, &self.editor),
            Err(limit @ EditError::PastPhaseLimit { .. }) => {
                let anyway = (Action::Yes, "Buy it anyway".into(), Edit::Anyway(Box::new(edit)));
                self.ask("Go past the book's limit?".into(), sentence(limit), vec![anyway]);
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// NextRanks each edit that is possible, with its effects; if none is, says why.
    fn ask(&mut self, title: String, intro: String, choices: Vec<(Action, String, Edit)>) {
        if !self.may_edit() {
            return;
        }
        let mut answers = Vec::new();
        let mut errors = Vec::new();
        for (key, label, edit) in choices {
            match self.editor.preview(edit.clone(), self.now) {
                Ok((applied, _)) => answers.push(Answer {
                    key,
                    label,
                    effects: super::wording::effects(self.campaign(), &applied.effects),
                    then: Consequence::Edit(edit),
                }),
                Err(EditError::PastPhaseLimit { .. }) => return self.submit(edit),
                Err(error) => errors.push(error),
            }
        }
        match errors.first() {
            Some(error) if answers.is_empty() => self.status = StatusMessage::refused(error),
            error => {
                let intro = error.map_or(intro, sentence);
                self.dialog = Some(Dialog::Question(Question { title, intro, answers }));
            }
        }
    }

    fn rewind(&mut self, undo: bool) {
        if !self.may_edit() {
            return;
        }
        let open = self.campaign().open_index();
        let (change, lead, verb) = if undo {
            (self.editor.undo(), "Undone: ", "undo")
        } else {
            (self.editor.redo(), "Redone: ", "redo")
        };
        self.status = change.map_or(StatusMessage::info(format!("Nothing to {verb}.")), |change| {
            StatusMessage::with_effects(lead, &change, self.campaign())
        });
        match self.screen {
            Screen::Award if undo => self.screen = Screen::Review,
            Screen::Review
                if self.campaign().open_index() > open && !self.campaign().open().has_play() =>
            {
                self.screen = Screen::Award
            }
            _ => {}
        }
    }
}
