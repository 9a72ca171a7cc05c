//! Runs the form that makes a campaign.

use std::path::Path;

use anyhow::Result;
use crossterm::event::Event;

use super::dashboard::Dashboard;
use super::events::Message;
use crate::campaign::Campaign;
use crate::store::{self, display_path};
use crate::tui::dialogs::{Decision, Welcome};
use crate::tui::keys::{Action, Scope};
use crate::tui::widgets::Ui;

/// Why a campaign has to be made before the dashboard can open.
#[derive(Debug, Clone, Copy)]
pub enum WelcomeReason<'a> {
    FirstRun,
    NewCampaign,
    MissingFile(&'a Path),
}

impl Dashboard {
    /// Asks for a new campaign; none if the user leaves instead.
    pub fn welcome(&mut self, reason: WelcomeReason) -> Result<Option<Campaign>> {
        let mut welcome = match reason {
            WelcomeReason::FirstRun => Welcome::first_run(),
            WelcomeReason::NewCampaign => Welcome::new_campaign(),
            WelcomeReason::MissingFile(path) => {
                let name = display_path(Path::new(path.file_stem().unwrap_or_default()));
                Welcome::missing_file(
                    &display_path(path),
                    &name,
                    !store::backups_of(path)?.is_empty(),
                )
            }
        };
        loop {
            self.terminal.draw(|frame| {
                _ = Ui::paint(frame, &self.theme, &self.keymap, |ui| welcome.draw(ui))
            })?;
            for message in self.queue.batch() {
                match message {
                    Message::Input(Event::Key(key), _)
                        if self.keymap.lookup(Scope::Text, key) == Some(Action::Repaint) =>
                    {
                        self.terminal.repaint()
                    }
                    Message::Input(event, _) => match welcome.handle(event, &self.keymap) {
                        Some(Decision::Make(campaign, to_import)) => {
                            self.to_import = to_import;
                            return Ok(Some(campaign));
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
                    Message::Watching(count) => self.sharer.watching = count,
                    Message::Store(_) | Message::Follow(_) | Message::Copied(_) => {}
                }
            }
        }
    }
}
