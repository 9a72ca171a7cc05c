//! What happens to a key before a screen sees it: the rules that make slips harmless on every screen.

use std::rc::Rc;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use jiff::SignedDuration;

use super::just_type::KeyUse;
use super::{App, Role};
use crate::campaign::{self, Editor, Entry, clean};
use crate::tui::command::{Command, Effect};
use crate::tui::dialogs::{Dialog, Question};
use crate::tui::keys::{Action, Key, Scope, is_alt_chord, typed_char};
use crate::tui::screens::{Screen, Screens};
use crate::tui::status::StatusMessage;
use crate::tui::struck::Struck;

/// How long after it was placed the cursor can still be acted on.
const CURSOR_LIFE: SignedDuration = SignedDuration::from_secs(60);

/// All that a few letters can change.
#[derive(Clone)]
pub(super) struct Snapshot {
    editor: Rc<Editor>,
    struck: Rc<Vec<Struck>>,
    screens: Screens,
    big: bool,
    status: StatusMessage,
}

impl App {
    pub(super) fn on_key(&mut self, key: KeyEvent) -> Option<Effect> {
        let typed = typed_char(key).filter(|_| self.role == Role::Writer);
        // A word may step out of the big view for a moment, and must not uncover a note as it does.
        let in_word =
            typed.is_some_and(|c| !c.is_ascii_digit()) && self.just_type.follows_closely(self.now);
        self.was_big = self.is_big() || self.was_big && in_word;

        let Some(c) = typed else {
            self.just_type.forget();
            self.before_space = None;
            return if is_alt_chord(key) && self.scope() != Scope::Text {
                self.on_chord(key)
            } else {
                self.act(key)
            };
        };
        self.set_aside_abandoned_line(c);
        let in_one_go = self.just_type.is_in_one_go(self.now);
        // In `d 4` and `h great`, the space turns out to have been only a space.
        let mut before_space = self.before_space.take().filter(|_| in_one_go);
        if let Some(before) = before_space.take_if(|_| c.is_ascii_digit()) {
            self.put_back(before);
        }
        let usage = self.usage_of(key);
        let state =
            self.can_begin_phrase().then(|| before_space.unwrap_or_else(|| self.snapshot()));
        let words = self.first_words.of(self.editor.campaign());
        match self.just_type.push(c, usage, self.now, state, words) {
            Some((before, line)) => {
                self.put_back(before);
                self.run(self.start_typing(line))
            }
            None if c == ' ' && in_one_go && self.dialog.is_none() => self.on_space(key),
            None => self.act(key),
        }
    }

    fn can_begin_phrase(&self) -> bool {
        match &self.dialog {
            Some(Dialog::Question(question)) => !question.can_quit(),
            dialog => dialog.as_ref().and_then(Dialog::scope).is_none(),
        }
    }

    /// Acts on a space that came straight after another character, and keeps the state from before
    /// it if it may be only a space. One that takes back the last digit's tick is a correction.
    fn on_space(&mut self, key: KeyEvent) -> Option<Effect> {
        let (before, last) = (self.snapshot(), self.last_action.map(|(action, _)| action));
        let effect = self.act(key);
        let [had, has] =
            [&before.editor, &self.editor].map(|one| one.campaign().open().entries.len());
        let may_be_a_gap = match last {
            Some(
                Action::Strength | Action::Heart | Action::Wits | Action::Deeds | Action::Heroes,
            ) => true,
            Some(Action::Number) => has > had,
            _ => false,
        };
        self.before_space = may_be_a_gap.then_some(before);
        effect
    }

    fn usage_of(&self, key: KeyEvent) -> KeyUse {
        match (&self.dialog, self.keymap.lookup(self.scope(), key)) {
            (Some(Dialog::TypedEntry(_)), _) => KeyUse::Types,
            (Some(Dialog::Form(..) | Dialog::Picker(_) | Dialog::Menu(_)), _) => KeyUse::FillsForm,
            // Quitting cannot be put back, so any letter that continues the word settles it.
            (Some(Dialog::Question(question)), _) if question.can_quit() => KeyUse::Nothing,
            (Some(Dialog::Question(_)), Some(_)) => KeyUse::Answers,
            // A screen's own key leaves the question up.
            (Some(Dialog::Question(_)), None)
                if self.keymap.lookup(self.screen_scope(), key).is_some() =>
            {
                KeyUse::Acts
            }
            (_, Some((Action::Act, _))) if !self.cursor_is_placed() && !self.just_undid() => {
                KeyUse::Nothing
            }
            (_, Some(_)) => KeyUse::Acts,
            (_, None)
                if key.code == KeyCode::Char(' ') && self.just_undid()
                    || self.confirms_again(key) =>
            {
                KeyUse::Acts
            }
            (_, None) => KeyUse::Nothing,
        }
    }

    fn just_undid(&self) -> bool {
        matches!(self.last_action, Some((Action::Undo, _)))
    }

    /// Confirming something a second time is harmless, and passes without a word.
    fn confirms_again(&self, key: KeyEvent) -> bool {
        let confirms = |scope| {
            matches!(
                self.keymap.lookup(scope, key),
                Some((Action::Choose | Action::Yes | Action::Also, _))
            )
        };
        let is_repeated =
            self.dialog.is_none() && self.last_action == self.keymap.lookup(Scope::Question, key);
        let on_award = self.scope() == Scope::Award;
        on_award && confirms(Scope::Review)
            || (on_award || is_repeated) && confirms(Scope::Question)
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot {
            editor: Rc::clone(&self.editor),
            struck: Rc::clone(&self.struck),
            screens: self.screens.clone(),
            big: self.big,
            status: self.status.clone(),
        }
    }

    fn put_back(&mut self, before: Snapshot) {
        let revision = self.editor.revision();
        Snapshot {
            editor: self.editor,
            struck: self.struck,
            screens: self.screens,
            big: self.big,
            status: self.status,
        } = before;
        if self.editor.revision() != revision {
            Rc::make_mut(&mut self.editor).supersede(revision);
        }
    }

    /// The line stays in the log, struck through, so that the GM can see what to type again.
    fn set_aside_abandoned_line(&mut self, next: char) {
        let Some(Dialog::TypedEntry(entry)) = &self.dialog else { return };
        if let Some(line) = entry.abandoned(next, self.now).and_then(|line| line.parse().ok()) {
            let (session, entry) =
                (self.campaign().open_index(), Entry::new(self.now, campaign::Event::Note(line)));
            Rc::make_mut(&mut self.struck).push(Struck { session, entry, unrecorded: true });
            self.dialog = None;
        }
    }

    /// Outside a text field a chord is read as Esc and the key, but it never changes the campaign.
    fn on_chord(&mut self, key: KeyEvent) -> Option<Effect> {
        self.act(KeyCode::Esc.into());
        let before = self.snapshot();
        let effect = self.act(KeyEvent::new(key.code, key.modifiers - KeyModifiers::ALT));
        if self.editor.revision() != before.editor.revision() {
            self.put_back(before);
            self.refuse("nothing changed: Alt was held, or Esc came with that key");
        }
        effect
    }

    /// Does what the key table says.
    fn act(&mut self, key: KeyEvent) -> Option<Effect> {
        let found = self.keymap.lookup(self.scope(), key);
        if found.is_none() && self.scope() != Scope::Text && self.confirms_again(key) {
            return None;
        }
        let previous = std::mem::replace(&mut self.last_action, found);
        self.attempt(|app| match (found, app.scope()) {
            (Some((Action::Cancel, _)), _) => Command::info("Nothing was recorded."),
            (Some((Action::Interrupt, _)), _) => {
                app.dialog = None;
                Command::Request(Effect::Quit)
            }
            (_, Scope::Text) => app.with_dialog(|dialog, ctx| {
                dialog.edit_text(found.map(|(action, _)| action), &Event::Key(key), ctx)
            }),
            (Some((action, index)), _) => app.guarded(action, index, previous == found),
            (None, _) => app.on_unbound_key(key),
        })
    }

    /// An action, unless it is likely to be a slip. `repeated` says that the last key was the same.
    fn guarded(&mut self, action: Action, index: usize, repeated: bool) -> Command {
        let on_screen = self.dialog.is_none();
        match action {
            Action::Quit if self.just_type.is_pending() => {
                return Command::Open(Dialog::Question(Question::quit()));
            }
            Action::Act | Action::TakeBack if on_screen && !self.cursor_is_placed() => {
                return Command::info(format!(
                    "The cursor is at ▶. Move it or pick something, and then {} acts on it.",
                    self.keymap.key(action)
                ));
            }
            _ => {}
        }
        let names_its_target = matches!(
            action,
            Action::Number
                | Action::Act
                | Action::Choose
                | Action::TakeBack
                | Action::AddDie
                | Action::MoveUp
                | Action::MoveDown
        );
        match self.on_action(action, index) {
            Command::Apply(edit) if on_screen && !names_its_target => {
                Question::confirm(edit, &self.context())
            }
            Command::Apply(edit)
                if edit.takes_away()
                    && repeated
                    && action != Action::TakeBack
                    && self.screens.current() == Screen::Play =>
            {
                Command::refuse(format!(
                    "pressing it again takes nothing away; {} undoes",
                    self.keymap.key(Action::Undo)
                ))
            }
            command => command,
        }
    }

    fn cursor_is_placed(&self) -> bool {
        self.cursor_placed.is_some_and(|placed| self.now.since(placed).abs() <= CURSOR_LIFE)
    }

    fn on_unbound_key(&self, key: KeyEvent) -> Command {
        let [back, help] = [Action::Back, Action::Help].map(|action| self.keymap.key(action));
        match self.scope() {
            Scope::Question => Command::Nothing,

            Scope::Award => {
                Command::refuse(format!("not recorded: the award stays up until {back}"))
            }
            _ => Command::info(format!(
                "{} does nothing here. {help} lists the keys.",
                clean(&Key::from(key).to_string())
            )),
        }
    }
}
