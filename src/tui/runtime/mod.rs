//! The only part of the dashboard that touches the terminal, the clock and the store.

mod events;
mod other_writers;
mod terminal;

use std::env;
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::{Path, PathBuf};

use color_eyre::eyre::{Result, eyre};

use crate::campaign::{Campaign, Moment};
use crate::store::{self, AppDirs, Autosaver, Opened, SaveEvent, display_path};
use crate::tui::app::{App, Role};
use crate::tui::command::Effect;
use crate::tui::dialogs::{Decision, Dialog, Question, Welcome};
use crate::tui::keys::Keymap;
use crate::tui::status::StatusMessage;
use crate::tui::theme::Theme;
use events::{EventQueue, Message};
use other_writers::Succession;
use terminal::TerminalGuard;

/// Why a campaign has to be made before the dashboard can open.
#[derive(Debug, Clone, Copy)]
pub enum WelcomeReason<'a> {
    FirstRun,
    NewCampaign,
    MissingFile(&'a Path),
}

/// Where the GM goes from a campaign.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Next {
    Quit,
    Open(PathBuf),
    NewCampaign,
}

/// The terminal, taken over until this is dropped.
pub struct Dashboard {
    terminal: TerminalGuard,
    queue: EventQueue,
    keymap: Keymap,
    theme: Theme,
}

impl Dashboard {
    pub fn start(keymap: Keymap, theme: Theme) -> Result<Self> {
        let queue = EventQueue::new()?;
        let terminal = TerminalGuard::open()?;
        queue.read_terminal();
        Ok(Self { terminal, queue, keymap, theme })
    }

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
            self.terminal.draw(|frame| welcome.render(frame, &self.keymap, &self.theme))?;
            for message in self.queue.batch() {
                let Message::Input(event) = message else { return Ok(None) };
                match welcome.handle(event, &self.keymap) {
                    Some(Decision::Make(campaign)) => return Ok(Some(campaign)),
                    Some(Decision::Leave) => return Ok(None),
                    None => {}
                }
            }
        }
    }

    /// Runs until the GM leaves the campaign. Also returns what they should still be told once the screen is gone.
    /// Without a file to write, the campaign is followed in `reader_role`.
    pub fn run(
        &mut self,
        opened: Opened,
        reader_role: Role,
        dirs: &AppDirs,
    ) -> Result<(Next, Vec<String>)> {
        let Opened { campaign, path, file } = opened;
        let autosaver = file.map(|file| {
            Autosaver::start(file, campaign.clone(), self.queue.callback(Message::Store))
        });
        let mut watcher = autosaver
            .is_none()
            .then(|| store::follow(&path, self.queue.callback(Message::Reloaded)))
            .transpose()?;
        let role = if autosaver.is_some() { Role::Writer } else { reader_role };
        let app = App::new(
            campaign,
            role,
            display_path(&path),
            self.keymap.clone(),
            self.theme,
            Moment::now(),
        );
        let succession = (role == Role::Follower).then(|| Succession::wait(&path, &self.queue));
        let mut event_loop =
            EventLoop { app, autosaver, succession, dirs, saved_revision: 0, next: Next::Quit };

        let outcome = loop {
            let flow = match self.terminal.draw(|frame| event_loop.app.draw(frame)) {
                Ok(()) => self
                    .queue
                    .batch()
                    .try_for_each(|message| event_loop.handle(message, &mut self.terminal)),
                Err(_) => event_loop.handle(Message::Terminate, &mut self.terminal),
            };
            match flow {
                // Before the next frame, so that a stalled terminal cannot hold up a save.
                Continue(()) => event_loop.save(),
                Break(outcome) => break outcome,
            }
            event_loop.heed_other_writers(&self.queue);
            watcher.take_if(|_| event_loop.autosaver.is_some());
        };
        self.queue.reports().for_each(|report| event_loop.on_save_event(report));
        outcome.map(|()| (event_loop.next, event_loop.app.notices.exit_messages))
    }
}

struct EventLoop<'a> {
    app: App,
    autosaver: Option<Autosaver>,
    succession: Option<Succession>,
    dirs: &'a AppDirs,
    saved_revision: u64,
    next: Next,
}

impl EventLoop<'_> {
    fn handle(
        &mut self,
        message: Message,
        terminal: &mut TerminalGuard,
    ) -> ControlFlow<Result<()>> {
        match message {
            Message::Input(event) => match self.app.handle(event, Moment::now()) {
                Some(Effect::Quit) => return self.quit(),
                Some(Effect::Abandon) => return Break(Ok(())),
                Some(Effect::SaveElsewhere(path)) => return self.save_elsewhere(&path),
                Some(Effect::Copy(text)) => {
                    if let Err(cause) = terminal.copy(&text) {
                        self.app.status = StatusMessage::refused(format!(
                            "cannot copy ({cause}); use `tallymark recap`"
                        ));
                    }
                }
                Some(Effect::ListCampaigns) => self.app.offer_campaigns(self.dirs.campaigns()),
                Some(Effect::Switch(path)) => return self.switch(path),
                None => {}
            },
            Message::Store(report) => self.on_save_event(report),
            // Left over from before this dashboard took over.
            Message::Reloaded(_) if self.autosaver.is_some() => {}
            Message::Reloaded(Ok(campaign)) => self.app.reload(campaign),
            Message::Reloaded(Err(_)) => self.app.notices.cannot_follow(),
            Message::Terminate => return Break(self.flush().or_else(|cause| self.rescue(&cause))),
        }
        Continue(())
    }

    fn on_save_event(&mut self, report: SaveEvent) {
        if report == SaveEvent::SavedAgain {
            self.app.status = StatusMessage::info("Everything is saved again.");
        }
        if let Some(succession) = &mut self.succession {
            succession.is_due |= report == SaveEvent::Unlocked;
        }
        self.app.notices.on_save_event(report);
    }

    fn save(&mut self) {
        if let Some(autosaver) = &self.autosaver
            && self.saved_revision != self.app.editor().revision()
        {
            self.saved_revision = self.app.editor().revision();
            self.app.take_replaced().into_iter().for_each(|old| autosaver.keep_replaced(old));
            autosaver.save(self.app.campaign().clone());
        }
    }

    fn quit(&mut self) -> ControlFlow<Result<()>> {
        let Err(cause) = self.flush() else { return Break(Ok(())) };
        self.app.dialog =
            Some(Dialog::Question(Question::unsaved(&cause, display_path(&self.rescue_path()))));
        Continue(())
    }

    fn switch(&mut self, path: Option<PathBuf>) -> ControlFlow<Result<()>> {
        if let Err(cause) = self.flush() {
            self.app.refuse(&format!("this campaign is not saved yet: {cause}"));
            return Continue(());
        }
        self.next = path.map_or(Next::NewCampaign, Next::Open);
        Break(Ok(()))
    }

    fn rescue_path(&self) -> PathBuf {
        self.dirs.path_for(&format!("{} rescued", self.app.campaign().name))
    }

    fn save_elsewhere(&mut self, typed: &Path) -> ControlFlow<Result<()>> {
        let in_home =
            typed.strip_prefix("~").ok().zip(env::home_dir()).map(|(rest, home)| home.join(rest));
        let Err(cause) = self.save_copy(in_home.as_deref().unwrap_or(typed)) else {
            return Break(Ok(()));
        };
        self.app.refuse(&cause.to_string());
        Continue(())
    }

    /// There is nobody to ask, so the campaign goes wherever it can.
    fn rescue(&mut self, cause: &str) -> Result<()> {
        let in_data_folder = self.rescue_path();
        let in_temp = env::temp_dir().join(format!("tallymark-rescued-{}.ron", std::process::id()));
        let saved = self.save_copy(&in_data_folder).or_else(|_| self.save_copy(&in_temp));
        saved.map_err(|_| eyre!("the latest changes could not be saved anywhere: {cause}"))
    }

    fn save_copy(&mut self, path: &Path) -> Result<(), store::StoreError> {
        self.dirs.add(path, self.app.campaign())?;
        self.app
            .notices
            .exit_messages
            .push(format!("The campaign is now saved in {}", display_path(path)));
        Ok(())
    }
}
