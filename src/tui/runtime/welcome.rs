//! Runs the form that makes a campaign.

use std::path::PathBuf;

use anyhow::Result;
use crossterm::event::Event;

use super::dashboard::Dashboard;
use super::events::Message;
use crate::tui::dialogs::{Decision, Welcome};
use crate::tui::keys::{Action, Scope};
use crate::tui::widgets::Ui;

impl Dashboard {
    /// Makes a campaign, at `path` or else in the data folder. Gives its file, or none if the GM leaves.
    pub fn create(&mut self, mut form: Welcome, path: Option<PathBuf>) -> Result<Option<PathBuf>> {
        loop {
            let (theme, keymap) = (&self.theme, &self.keymap);
            self.terminal.draw(|frame| _ = Ui::paint(frame, theme, keymap, |ui| form.draw(ui)))?;
            let is_repaint = |key| keymap.lookup(Scope::Text, key) == Some(Action::Repaint);
            match self.queue.wait() {
                Message::Input(Event::Key(key), _) if is_repaint(key) => self.terminal.repaint(),
                Message::Input(event, _) => match form.handle(event, keymap) {
                    Some(Decision::Make(campaign, to_import)) => {
                        let path = path.unwrap_or_else(|| self.dirs.path_for(&campaign.name));
                        self.dirs.add(&path, &campaign)?;
                        self.to_import = to_import;
                        return Ok(Some(path));
                    }
                    Some(Decision::Leave) => return Ok(None),
                    None => {}
                },
                Message::Suspend => self.terminal.suspend(),
                Message::Resume => self.terminal.resume(),
                Message::Terminate => {
                    // It also ends the campaign that the GM would go back to.
                    self.queue.callback(|()| Message::Terminate)(());
                    return Ok(None);
                }
                Message::Resized => self.terminal.repaint(),
                // These are about a campaign, and none is open.
                _ => {}
            }
        }
    }
}
