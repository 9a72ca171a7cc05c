//! The dashboard.
//!
//! The key table turns a key into an action, [`App`] routes that to a screen or a dialog, and the
//! command that comes back changes the campaign. Only `runtime` does any I/O.

mod app;
mod command;
mod dialogs;
mod keys;
mod line;
mod memo;
mod notices;
mod option_forms;
mod runtime;
mod screens;
mod settings;
mod status;
mod struck;
mod theme;
mod widgets;
mod wording;

pub use app::{App, Role};
pub use command::Effect;
pub use keys::{Config, Key, KeyError, Keymap};
pub use runtime::{Dashboard, Next, WelcomeReason};
pub use screens::Screen;
pub use theme::Theme;
