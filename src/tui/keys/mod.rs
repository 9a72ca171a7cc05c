//! Keys and commands: what each asks for, and the user's overrides.

mod action;
mod input;
mod key;
mod keymap;
mod screen;

pub use action::{Action, Scope};
pub use input::{Input, Motion, Pick, row_of};
pub use key::{Key, is_alt_chord, pressed, typed_char};
pub use keymap::{Config, KeyError, Keymap};
pub use screen::Screen;

pub use action::SCREENS;
