//! Keys as the table knows them, whatever the terminal, layout or state of Caps Lock.

use std::fmt;

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use itertools::Itertools;
use serde::Deserialize;

/// Pairs of rows: what a layout sends, and what the same keys send on a US keyboard.
const LAYOUTS: [(&str, &str); 2] =
    [("&é\"'(-è_ç", "123456789"), ("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm")];

/// The keys that have names, the first of which is the one shown.
const NAMES: [(&str, KeyCode); 20] = [
    ("Enter", KeyCode::Enter),
    ("Esc", KeyCode::Esc),
    ("Space", KeyCode::Char(' ')),
    ("Tab", KeyCode::Tab),
    ("Shift-Tab", KeyCode::BackTab),
    ("BackTab", KeyCode::BackTab),
    ("Backspace", KeyCode::Backspace),
    ("Delete", KeyCode::Delete),
    ("Del", KeyCode::Delete),
    ("Insert", KeyCode::Insert),
    ("Ins", KeyCode::Insert),
    ("Up", KeyCode::Up),
    ("Down", KeyCode::Down),
    ("Left", KeyCode::Left),
    ("Right", KeyCode::Right),
    ("Home", KeyCode::Home),
    ("End", KeyCode::End),
    ("PageUp", KeyCode::PageUp),
    ("PageDown", KeyCode::PageDown),
    ("Shift-BackTab", KeyCode::BackTab),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Key {
    pub code: KeyCode,
    pub ctrl: bool,
}

impl Key {
    pub(super) fn is_printable(self) -> bool {
        matches!(self.code, KeyCode::Char(_)) && !self.ctrl
    }

    pub fn is_letter(self) -> bool {
        self.is_printable() && self.code.as_char().is_some_and(char::is_alphabetic)
    }

    pub(super) fn on_us_layout(self) -> Option<Self> {
        let mut pairs = LAYOUTS.iter().flat_map(|(theirs, us)| theirs.chars().zip(us.chars()));
        let (_, us) = pairs.find(|&(theirs, _)| self.code == KeyCode::Char(theirs))?;
        Some(Self { code: KeyCode::Char(us), ..self })
    }
}

impl From<KeyEvent> for Key {
    fn from(event: KeyEvent) -> Self {
        let ctrl = event.modifiers.contains(KeyModifiers::CONTROL);
        let code = match event.code {
            KeyCode::Char('h' | 'H') if ctrl => {
                return Self { code: KeyCode::Backspace, ctrl: false };
            }
            KeyCode::Char(c) => KeyCode::Char(c.to_lowercase().next().unwrap_or(c)),
            KeyCode::Tab if event.modifiers.contains(KeyModifiers::SHIFT) => KeyCode::BackTab,
            code => code,
        };
        Self { code, ctrl }
    }
}

impl From<char> for Key {
    fn from(c: char) -> Self {
        KeyEvent::from(KeyCode::Char(c)).into()
    }
}

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let lower = name.to_lowercase();
        let (bare, modifiers) = match lower.strip_prefix("ctrl-") {
            Some(bare) => (bare, KeyModifiers::CONTROL),
            None => (lower.as_str(), KeyModifiers::NONE),
        };
        let named =
            NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(bare)).map(|&(_, code)| code);
        let function = bare
            .strip_prefix('f')
            .and_then(|number| number.parse().ok())
            .filter(|number| (1..=24).contains(number));
        let character = if matches!(bare, "hyphen" | "minus") {
            Some('-')
        } else {
            bare.chars().exactly_one().ok()
        };
        match named.or(function.map(KeyCode::F)).or(character.map(KeyCode::Char)) {
            Some(code) => Ok(KeyEvent::new(code, modifiers).into()),
            None if ["alt-", "cmd-", "shift-"].iter().any(|held| lower.contains(held)) => {
                Err(format!("{name:?} cannot be used: no key depends on Alt, Cmd or letter case"))
            }
            None => Err(format!(
                "{name:?} is not a key; write one like \"z\", \"ctrl-z\", \"f2\" or \"space\""
            )),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.ctrl { "Ctrl-" } else { "" })?;
        match (NAMES.iter().find(|(_, code)| *code == self.code), self.code) {
            (Some((name, _)), _) => f.write_str(name),
            (None, KeyCode::Char(c)) => {
                write!(f, "{}", if self.ctrl { c.to_ascii_uppercase() } else { c })
            }
            (None, code) => code.fmt(f),
        }
    }
}

/// The key that an event from the terminal stands for; none for a release.
pub fn pressed(mut event: KeyEvent) -> Option<KeyEvent> {
    let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
    if event.modifiers.contains(alt_gr)
        && matches!(event.code, KeyCode::Char(c) if cfg!(windows) || !c.is_ascii_alphabetic())
    {
        event.modifiers -= alt_gr;
    }
    (event.kind == KeyEventKind::Press).then_some(event)
}

/// Whether Alt was held. Esc and a key that arrive in one read look the same.
pub fn is_alt_chord(event: KeyEvent) -> bool {
    event.modifiers.contains(KeyModifiers::ALT)
}

/// The character that a key would type.
pub fn typed_char(event: KeyEvent) -> Option<char> {
    event
        .code
        .as_char()
        .filter(|_| !event.modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT))
}
