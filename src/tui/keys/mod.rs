//! Keys and commands: what each asks for, and the user's overrides.

mod action;
mod key;
mod keymap;

pub use action::{Action, Scope};
pub use key::{Key, is_alt_chord, pressed, typed_char};
pub use keymap::{Config, KeyError, Keymap};
