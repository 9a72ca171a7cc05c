//! The dashboard.
//!
//! An event becomes an `Action` through the key table, [`update`] turns it into an edit, and
//! [`draw`] paints from `&App`. Neither does any I/O: that is left to the event loop.

mod app;
mod cursor;
mod dialog;
mod field;
mod form;
mod runtime;
mod status;

mod keys;
mod layout;
mod notices;
mod settings;
mod theme;
mod update;
mod view;
mod welcome;
mod wording;

pub use app::{App, Role};
pub use keys::{Config, KeyError, Keymap};
pub use layout::Layout;
pub use runtime::{Dashboard, WelcomeReason};
pub use theme::Theme;
pub use update::{Effect, update};
pub use view::draw;
