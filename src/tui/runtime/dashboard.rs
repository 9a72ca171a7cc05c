//! The terminal and what lasts from one campaign to the next.

use std::env;
use std::io::{self, Write};
use std::net::SocketAddr;

use anyhow::{Context, Result};

use super::clipboard::Clipboard;
use super::events::EventQueue;
use super::terminal::TerminalGuard;
use crate::share::Server;
use crate::store::{AppDirs, display_path};
use crate::tui::keys::Keymap;
use crate::tui::theme::Theme;

/// The terminal, taken over until this is dropped.
pub struct Dashboard {
    pub(super) terminal: TerminalGuard,
    /// After the terminal, so that it is dropped when the screen is gone.
    pub(super) last_words: LastWords,
    pub(super) queue: EventQueue,
    /// Made at the first copy.
    pub(super) clipboard: Option<Clipboard>,
    /// The file that was named in the welcome form.
    pub(super) to_import: Option<String>,
    /// Whether `--share` was given, and with which address.
    pub(super) share: Option<Option<SocketAddr>>,
    pub(super) server: Option<Server>,
    pub(super) keymap: Keymap,
    pub(super) theme: Theme,
    pub(super) dirs: AppDirs,
}

impl Dashboard {
    pub fn start(share: Option<Option<SocketAddr>>) -> Result<Self> {
        let dirs = AppDirs::of_user()?;
        let keymap =
            Keymap::new(dirs.config()?).with_context(|| display_path(&dirs.config_file()))?;
        let no_color = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let theme = if no_color { Theme::plain() } else { Theme::colour() };
        let (queue, terminal) = (EventQueue::new()?, TerminalGuard::open()?);
        queue.read_terminal();
        let (last_words, clipboard, to_import, server) = Default::default();
        Ok(Self {
            terminal,
            last_words,
            queue,
            clipboard,
            to_import,
            share,
            server,
            keymap,
            theme,
            dirs,
        })
    }
}

/// What the GM should still be told, where a full path has room.
#[derive(Default)]
pub struct LastWords(pub Vec<String>);

impl Drop for LastWords {
    fn drop(&mut self) {
        // The terminal may be gone by now.
        self.0.iter().for_each(|line| _ = writeln!(io::stderr(), "{line}"));
    }
}
