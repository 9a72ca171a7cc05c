//! The only part of the dashboard that touches the terminal, the clock and the store.

mod clipboard;
mod events;
mod other_writers;
mod terminal;
mod uncertain_width;

use std::env;
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use crossterm::event::Event;

use crate::campaign::{Campaign, Moment};
use crate::store::{
    self, AppDirs, Autosaver, FollowEvent, FollowMode, Follower, Opened, SaveEvent, SaveFile,
    SharedView, Stamp, display_path,
};
use crate::tui::app::{App, Role};
use crate::tui::command::{Dialog, Effect};
use crate::tui::dialogs::{Decision, Welcome};
use crate::tui::keys::{Action, Keymap, Scope, Screen};
use crate::tui::screens::questions;
use crate::tui::theme::Theme;
use crate::tui::widgets::status_line::StatusMessage;
use clipboard::Clipboard;
use events::{EventQueue, Message};
use other_writers::LockWait;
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
    /// Made at the first copy.
    clipboard: Option<Clipboard>,
    keymap: Keymap,
    theme: Theme,
}

impl Dashboard {
    pub fn start(keymap: Keymap, theme: Theme) -> Result<Self> {
        let queue = EventQueue::new()?;
        let terminal = TerminalGuard::open()?;
        queue.read_terminal();
        Ok(Self { terminal, queue, clipboard: None, keymap, theme })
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
                match message {
                    Message::Input(Event::Key(key), _)
                        if self.keymap.lookup(Scope::Text, key) == Some(Action::Repaint) =>
                    {
                        self.terminal.repaint()
                    }
                    Message::Input(event, _) => match welcome.handle(event, &self.keymap) {
                        Some(Decision::Make(campaign)) => return Ok(Some(campaign)),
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
                    Message::Store(_) | Message::Follow(_) | Message::Copied(_) => {}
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
        let Opened { campaign, path, file, stamp } = opened;
        let role = if file.is_some() { Role::Writer } else { reader_role };
        let app = App::new(
            campaign,
            role,
            display_path(&path),
            self.keymap.clone(),
            self.theme,
            Moment::now(),
        );
        let mut event_loop = EventLoop {
            app,
            path,
            writer: None,
            follower: None,
            lock_wait: None,
            clipboard: &mut self.clipboard,
            queue: &self.queue,
            dirs,
            saved_revision: 0,
            next: Next::Quit,
        };
        match file {
            Some(file) => event_loop.start_writing(file),
            None => event_loop.start_following(stamp, role),
        }

        let outcome = loop {
            let flow = match self.terminal.draw(|frame| event_loop.app.draw(frame)) {
                Ok(()) => {
                    event_loop.share_view();
                    self.queue
                        .batch()
                        .try_for_each(|message| event_loop.handle(message, &mut self.terminal))
                }
                Err(_) => event_loop.handle(Message::Terminate, &mut self.terminal),
            };
            match flow {
                // Before the next frame, so that a stalled terminal cannot hold up a save.
                Continue(()) => event_loop.save(),
                Break(outcome) => break outcome,
            }
            event_loop.follow_other_writers();
        };
        let EventLoop { mut app, next, writer, follower, .. } = event_loop;
        // Their threads end first, so that no report of theirs reaches the next campaign.
        drop((writer, follower));
        self.queue.reports().into_iter().for_each(|report| app.notices.on_save_event(report));
        outcome.map(|()| (next, app.notices.exit_messages))
    }
}

/// What the dashboard that writes a campaign keeps running.
struct Writer {
    autosaver: Autosaver,
    view: SharedView,
}

struct EventLoop<'a> {
    app: App,
    path: PathBuf,
    writer: Option<Writer>,
    follower: Option<Follower>,
    lock_wait: Option<LockWait>,
    clipboard: &'a mut Option<Clipboard>,
    queue: &'a EventQueue,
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
            Message::Input(event, at) => {
                let mut effects = self.app.handle(event, Moment::now(), at).into_iter();
                return effects.try_for_each(|effect| self.carry_out(effect, terminal));
            }
            Message::Store(report) => self.on_save_event(report),
            // Left over from before this dashboard took over.
            Message::Follow(_) if self.writer.is_some() => {}
            Message::Follow(FollowEvent::Loaded(Ok(campaign))) => self.app.reload(campaign),
            Message::Follow(FollowEvent::Loaded(Err(_))) => self.app.notices.cannot_follow(),
            Message::Follow(FollowEvent::View(view)) => {
                self.app.follow(view.and_then(|view| view.parse().ok()).unwrap_or(Screen::Play))
            }
            Message::Copied(text) => self.app.confirm_copy(&text),
            Message::Resized => terminal.repaint(),
            Message::Suspend => {
                // A failure has its own notice, and is retried once the process runs again.
                let _ = self.flush();
                terminal.suspend();
            }
            Message::Resume => terminal.resume(),
            Message::Terminate => {
                self.app.settle_line();
                return Break(self.flush().or_else(|cause| self.rescue(&cause)));
            }
        }
        Continue(())
    }

    fn carry_out(
        &mut self,
        effect: Effect,
        terminal: &mut TerminalGuard,
    ) -> ControlFlow<Result<()>> {
        match effect {
            Effect::Quit => return self.quit(),
            Effect::Abandon => return Break(Ok(())),
            Effect::SaveElsewhere(path) => return self.save_elsewhere(&path),
            Effect::Copy(text) => self.copy(text, terminal),
            Effect::Bell => terminal.ring(),
            Effect::Repaint => terminal.repaint(),
            Effect::ListCampaigns => self.app.offer_campaigns(self.dirs.campaigns()),
            Effect::Switch(path) => return self.switch(path),
        }
        Continue(())
    }

    fn start_writing(&mut self, file: SaveFile) {
        let report = self.queue.callback(Message::Store);
        let autosaver = Autosaver::start(file, self.app.campaign().clone(), report);
        self.writer = Some(Writer { autosaver, view: SharedView::start(&self.path) });
        (self.follower, self.lock_wait) = (None, None);
        self.saved_revision = self.app.editor().revision();
    }

    fn start_following(&mut self, stamp: Stamp, role: Role) {
        let mode = if role == Role::Watcher { FollowMode::Watch } else { FollowMode::Standby };
        self.follower =
            Some(Follower::start(&self.path, stamp, mode, self.queue.callback(Message::Follow)));
        self.lock_wait = (role == Role::Follower).then(|| LockWait::wait(&self.path, self.queue));
    }

    fn autosaver(&self) -> Option<&Autosaver> {
        self.writer.as_ref().map(|writer| &writer.autosaver)
    }

    /// Play is where `watch` starts, so an ordinary evening writes no view.
    fn share_view(&mut self) {
        if let Some((writer, screen)) = self.writer.as_mut().zip(self.app.shared_screen()) {
            writer.view.show((screen != Screen::Play).then(|| screen.to_string()));
        }
    }

    /// Some terminals ignore the request, and over SSH there is no system clipboard, so both are tried.
    fn copy(&mut self, text: String, terminal: &mut TerminalGuard) {
        let _ = terminal.copy(&text);
        let start = || Clipboard::start(self.queue.callback(Message::Copied));
        self.clipboard.get_or_insert_with(start).copy(text);
    }

    fn on_save_event(&mut self, report: SaveEvent) {
        match (&report, &mut self.lock_wait) {
            (SaveEvent::SavedAgain, _) => {
                self.app.status = StatusMessage::info("Everything is saved again.")
            }
            (SaveEvent::Unlocked, Some(lock_wait)) => lock_wait.is_due = true,
            (SaveEvent::Refused { saved, .. }, _) => {
                self.app.reload(Campaign::clone(saved));
                self.app.status = StatusMessage::refused("not recorded: the file is full");
                // A later change may have been saved since, and the file must match the screen.
                self.save_now();
            }
            _ => {}
        }
        self.app.notices.on_save_event(report);
    }

    fn save(&mut self) {
        if self.saved_revision != self.app.editor().revision() {
            self.save_now();
        }
    }

    fn save_now(&mut self) {
        if let Some(Writer { autosaver, .. }) = &self.writer {
            self.saved_revision = self.app.editor().revision();
            self.app.take_replaced().into_iter().for_each(|old| autosaver.keep_replaced(old));
            autosaver.save(self.app.campaign().clone());
        }
    }

    fn quit(&mut self) -> ControlFlow<Result<()>> {
        let Err(cause) = self.flush() else { return Break(Ok(())) };
        self.app.dialog =
            Some(Dialog::Question(questions::unsaved(&cause, display_path(&self.rescue_path()))));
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
        saved.map_err(|_| anyhow!("the latest changes could not be saved anywhere: {cause}"))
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
