//! The terminal and what lasts from one campaign to the next.

use std::net::SocketAddr;

use anyhow::Result;

use super::clipboard::Clipboard;
use super::events::EventQueue;
use super::sharing::Sharer;
use super::terminal::TerminalGuard;
use crate::tui::keys::Keymap;
use crate::tui::theme::Theme;

/// The terminal, taken over until this is dropped.
pub struct Dashboard {
    pub(super) terminal: TerminalGuard,
    pub(super) queue: EventQueue,
    /// Made at the first copy.
    pub(super) clipboard: Option<Clipboard>,
    /// The file that was named in the welcome form.
    pub(super) to_import: Option<String>,
    pub(super) sharer: Sharer,
    pub(super) keymap: Keymap,
    pub(super) theme: Theme,
}

impl Dashboard {
    /// Has the players' page start with the campaign, on this address or else on a private one.
    pub fn share(&mut self, address: Option<SocketAddr>) {
        (self.sharer.address, self.sharer.is_wanted) = (address, true);
    }

    pub fn start(keymap: Keymap, theme: Theme) -> Result<Self> {
        let queue = EventQueue::new()?;
        let terminal = TerminalGuard::open()?;
        queue.read_terminal();
        Ok(Self {
            terminal,
            queue,
            clipboard: None,
            sharer: Sharer::default(),
            to_import: None,
            keymap,
            theme,
        })
    }
}
