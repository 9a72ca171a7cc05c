//! What happens to a key before a screen sees it: the rules that make slips harmless on every screen.

use std::rc::Rc;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use jiff::SignedDuration;

use super::just_type::KeyUse;
use super::{App, Role};
use crate::campaign::{self, Editor, Entry, clean};
use crate::phrase;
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
            return if is_alt_chord(key) && self.scope() != Scope::Text {
                self.on_chord(key)
            } else {
                self.act(key)
            };
        };
        self.set_aside_abandoned_line();
        let usage = self.usage_of(key);
        let state = self.dialog.as_ref().and_then(Dialog::scope).is_none().then(|| self.snapshot());
        match self
            .just_type
            .push(c, usage, self.now, state, || phrase::first_words(self.editor.campaign()))
        {
            Some((before, line)) => {
                self.put_back(before);
                self.run(self.start_typing(line))
            }
            None => self.act(key),
        }
    }

    fn usage_of(&self, key: KeyEvent) -> KeyUse {
        match (&self.dialog, self.keymap.lookup(self.scope(), key)) {
            (Some(Dialog::TypedEntry(_)), _) => KeyUse::Types,
            (Some(Dialog::Form(..) | Dialog::Picker(_) | Dialog::Menu(_)), _) => KeyUse::FillsForm,
            // Quitting cannot be put back, so any letter that continues the word settles it.
            (Some(Dialog::Question(question)), _) if question.can_quit() => KeyUse::Nothing,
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

    /// Confirming the end of a session a second time is harmless, and passes without a word.
    fn confirms_again(&self, key: KeyEvent) -> bool {
        let confirms = |scope| {
            matches!(
                self.keymap.lookup(scope, key),
                Some((Action::Choose | Action::Yes | Action::Also, _))
            )
        };
        self.scope() == Scope::Award && (confirms(Scope::Review) || confirms(Scope::Question))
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
    fn set_aside_abandoned_line(&mut self) {
        let Some(Dialog::TypedEntry(entry)) = &self.dialog else { return };
        if let Some(line) = entry.abandoned(self.now).and_then(|line| line.parse().ok()) {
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
            _ if self.confirms_again(key) => Command::Nothing,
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
