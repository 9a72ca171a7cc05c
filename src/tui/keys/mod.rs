//! Keys and commands: what each asks for, and the user's overrides.

mod action;
mod input;
mod key;
mod keymap;
mod screen;

pub use action::{Action, SCREENS, Scope};
pub use input::{Input, Item, Motion, Pane, Pick, Target, row_of};
pub use key::{Key, is_alt_chord, pressed, typed_char};
pub use keymap::{Config, KeyError, Keymap};
pub use screen::Screen;
