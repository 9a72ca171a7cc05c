//! Runs one campaign: keys in, and frames and saves out.

use std::ops::ControlFlow::{self, Break, Continue};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::clipboard::Clipboard;
use super::dashboard::Dashboard;
use super::events::{EventQueue, Message};
use super::rescue;
use super::sharing::Sharer;
use super::terminal::TerminalGuard;
use crate::campaign::Moment;
use crate::import;
use crate::store::{
    self, AppDirs, Autosaver, FileStamp, FollowEvent, Follower, Opened, SaveEvent, SaveFile,
    SharedView, display_path,
};
use crate::tui::app::{App, Role};
use crate::tui::command::Effect;
use crate::tui::keys::Screen;

/// Where the GM goes from a campaign.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Next {
    Quit,
    Open(PathBuf),
    NewCampaign,
}

impl Dashboard {
    /// Runs until the GM leaves the campaign. Also returns what they should still be told once the screen is gone.
    /// Without a file to write, the campaign is followed in `reader_role`.
    pub fn run(
        &mut self,
        opened: Opened,
        reader_role: Role,
        dirs: &AppDirs,
    ) -> Result<(Next, Vec<String>)> {
        let Opened { campaign, path, file, stamp, news } = opened;
        let role = if file.is_some() { Role::Writer } else { reader_role };
        let mut app = App::new(
            campaign,
            role,
            display_path(&path),
            self.keymap.clone(),
            self.theme,
            Moment::now(),
        );
        if !news.is_empty() {
            app.tell(news.join(" "));
        }
        self.sharer.attach(&mut app, dirs, &self.queue);
        let mut event_loop = EventLoop {
            sharer: &mut self.sharer,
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

        self.to_import.take().into_iter().for_each(|typed| event_loop.import(&typed));

        let outcome = loop {
            let flow = match self.terminal.draw(|frame| event_loop.app.draw(frame)) {
                Ok(()) => {
                    event_loop.share_view();
                    event_loop.sharer.update(&event_loop.app);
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
        self.queue.reports().into_iter().for_each(|report| app.on_save_event(report));
        outcome.map(|()| (next, app.last_words()))
    }
}

/// A read-only dashboard's wait for the right to write.
struct LockWait {
    /// The lock may be free.
    is_due: bool,
}

impl LockWait {
    fn wait(path: &Path, queue: &EventQueue) -> Self {
        store::report_when_unlocked(path, {
            let post = queue.callback(Message::Store);
            move || post(SaveEvent::Unlocked)
        });
        Self { is_due: false }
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
    sharer: &'a mut Sharer,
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
            Message::Follow(FollowEvent::Loaded(Err(_))) => self.app.cannot_follow(),
            Message::Follow(FollowEvent::View(view)) => {
                self.app.follow(view.and_then(|view| view.parse().ok()).unwrap_or(Screen::Play))
            }
            Message::Copied(text) => self.app.confirm_copy(&text),
            Message::Watching(count) => self.sharer.count(count, &mut self.app),
            Message::Resized => terminal.repaint(),
            Message::Suspend => {
                // A failure has its own notice, and is retried once the process runs again.
                let _ = self.flush();
                terminal.suspend();
            }
            Message::Resume => terminal.resume(),
            Message::Terminate => {
                self.app.settle_line();
                let Err(cause) = self.flush() else { return Break(Ok(())) };
                let saved = rescue::save_anywhere(self.app.campaign(), &cause, self.dirs);
                return Break(saved.map(|news| self.app.tell_on_exit(news)));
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
            Effect::SaveElsewhere(path) => {
                match rescue::save_as(&path, self.app.campaign(), self.dirs) {
                    Ok(news) => {
                        self.app.tell_on_exit(news);
                        return Break(Ok(()));
                    }
                    Err(cause) => self.app.refuse(&cause.to_string()),
                }
            }
            Effect::Copy(text) => self.copy(text, terminal),
            Effect::Import(typed) => {
                self.import(&typed);
                return self
                    .app
                    .take_effects()
                    .into_iter()
                    .try_for_each(|effect| self.carry_out(effect, terminal));
            }
            Effect::Share(request) => {
                self.sharer.carry_out(request, &mut self.app, self.dirs, self.queue)
            }
            Effect::Bell => terminal.ring(),
            Effect::Repaint => terminal.repaint(),
            Effect::ListCampaigns => self.app.offer_campaigns(self.dirs.campaigns()),
            Effect::Switch(path) => return self.switch(path),
        }
        Continue(())
    }

    fn import(&mut self, typed: &str) {
        let sources = import::paths_in(typed).iter().map(|path| import::read(path)).collect();
        self.app.offer_import(typed, sources);
    }

    fn start_writing(&mut self, file: SaveFile) {
        let report = self.queue.callback(Message::Store);
        let autosaver = Autosaver::start(file, self.app.campaign().clone(), report);
        self.writer = Some(Writer { autosaver, view: SharedView::start(&self.path) });
        (self.follower, self.lock_wait) = (None, None);
        self.saved_revision = self.app.editor().revision();
    }

    fn start_following(&mut self, stamp: FileStamp, role: Role) {
        self.follower = Some(Follower::start(
            &self.path,
            self.dirs.own_copy(&self.path),
            stamp,
            self.queue.callback(Message::Follow),
        ));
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
        if !terminal.copy(&text) {
            self.app.terminal_cannot_copy();
        }
        let start = || Clipboard::start(self.queue.callback(Message::Copied));
        self.clipboard.get_or_insert_with(start).copy(text);
    }

    fn on_save_event(&mut self, report: SaveEvent) {
        if let (SaveEvent::Unlocked, Some(lock_wait)) = (&report, &mut self.lock_wait) {
            lock_wait.is_due = true;
        }
        self.app.on_save_event(report);
    }

    fn save(&mut self) {
        if self.saved_revision != self.app.editor().revision() {
            self.save_now();
        }
    }

    fn save_now(&mut self) {
        if let Some(Writer { autosaver, .. }) = &self.writer {
            self.saved_revision = self.app.editor().revision();

            autosaver.save(self.app.campaign().clone());
        }
    }

    fn quit(&mut self) -> ControlFlow<Result<()>> {
        let Err(cause) = self.flush() else { return Break(Ok(())) };
        let path = rescue::suggested_path(self.app.campaign(), self.dirs);
        self.app.ask_about_unsaved(&cause, display_path(&path));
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

    /// Call after each batch of messages.
    fn follow_other_writers(&mut self) {
        if self.app.can_receive() {
            self.receive();
        }
        let Some(lock_wait) = self.lock_wait.as_mut().filter(|lock_wait| lock_wait.is_due) else {
            return;
        };
        match self.dirs.open(&self.path) {
            Ok(Opened { campaign, file: Some(file), .. }) => {
                self.app.take_over(campaign);
                self.start_writing(file);
            }
            Ok(Opened { path, .. }) => *lock_wait = LockWait::wait(&path, self.queue),
            // The file cannot be read now. Its next change brings another try.
            Err(_) => {}
        }
    }

    /// Says whether another version was waiting.
    fn receive(&mut self) -> bool {
        let Some(arrivals) = self.autosaver().and_then(Autosaver::arrivals) else { return false };
        let mut to_keep = None;
        for theirs in arrivals {
            let received = self.app.receive(&theirs, Moment::now());
            if received.must_save {
                self.save_now();
            }
            to_keep = to_keep.or(received.to_keep);
        }
        self.save();
        self.autosaver().into_iter().for_each(|autosaver| autosaver.resume(to_keep.take()));
        true
    }

    /// Waits until everything is on disk, along with whatever has arrived meanwhile.
    fn flush(&mut self) -> Result<(), String> {
        self.save();
        loop {
            let outcome = self.autosaver().map_or(Ok(()), Autosaver::flush);
            if !self.receive() {
                return outcome;
            }
        }
    }
}
