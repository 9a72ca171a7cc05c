//! The dashboard.
//!
//! A key or a typed line becomes an action, [`App`] routes that to a screen or a dialog, and the
//! command that comes back changes the campaign. Only `runtime` does any I/O.

mod app;
mod command;
mod context;
mod dialogs;
mod keys;
mod line;
mod runtime;
mod screens;
mod theme;
mod widgets;

pub use app::{App, Role};
pub use command::Effect;
pub use dialogs::Welcome;
pub use keys::{Action, Config, Key, KeyError, Keymap, SCREENS, Scope};
pub use runtime::Dashboard;
pub use theme::Theme;
