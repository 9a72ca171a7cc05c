//! Runs one campaign after another: keys in, and frames and saves out.

use std::ops::ControlFlow::{self, Break, Continue};
use std::path::PathBuf;

use anyhow::Result;

use super::clipboard::Clipboard;
use super::dashboard::Dashboard;
use super::events::Message;
use super::rescue;
use crate::campaign::{Books, Moment};
use crate::import;
use crate::report::players::Stage;
use crate::share::{self, Server, ShareError};
use crate::store::{Autosaver, FollowEvent, Follower, Opened, SaveFile, display_path};
use crate::tui::app::{App, Role};
use crate::tui::command::{Effect, Share};
use crate::tui::dialogs::Welcome;

/// The most messages handled between two frames, so that a flood of keys is still drawn and saved.
const BATCH: usize = 256;

/// Where the GM goes from a campaign.
enum Next {
    Quit,
    Open(PathBuf),
    NewCampaign,
}

type Flow = ControlFlow<Result<Next>>;

impl Dashboard {
    /// Runs this campaign, and each one that the GM switches to. One that cannot be written is
    /// followed in `reader_role`.
    pub fn run(mut self, mut opened: Opened, reader_role: Role) -> Result<()> {
        let mut shares = self.share.is_some();
        loop {
            let left = opened.path.clone();
            let mut event_loop = EventLoop::new(&mut self, opened, reader_role);
            if std::mem::take(&mut shares) {
                event_loop.share(Share::On);
            }
            let path = match event_loop.run()? {
                Next::Quit => return Ok(()),
                Next::Open(path) => path,
                Next::NewCampaign => self.create(Welcome::new_campaign(), None)?.unwrap_or(left),
            };
            self.dirs.remember(&path);
            opened = self.dirs.open(&path)?;
        }
    }
}

struct EventLoop<'a> {
    dashboard: &'a mut Dashboard,
    app: App,
    autosaver: Option<Autosaver>,
    follower: Option<Follower>,
    saved_revision: u64,
    /// What the players' page and `watch` show.
    stage: Stage,
    shown_revision: Option<u64>,
}

impl<'a> EventLoop<'a> {
    fn new(dashboard: &'a mut Dashboard, opened: Opened, reader_role: Role) -> Self {
        let follower = opened.file.is_none().then(|| {
            let (own_copy, report) =
                (dashboard.dirs.own_copy(&opened.path), dashboard.queue.callback(Message::Follow));
            Follower::start(&opened, own_copy, reader_role == Role::Follower, report)
        });
        let Opened { campaign, path, file, news, .. } = opened;
        let role = if file.is_some() { Role::Writer } else { reader_role };
        let (keymap, theme) = (dashboard.keymap.clone(), dashboard.theme);
        let mut app = App::new(campaign, role, display_path(&path), keymap, theme, Moment::now());
        if !news.is_empty() && role != Role::Watcher {
            app.tell(news.join(" "));
        }
        let (autosaver, saved_revision, stage, shown_revision) = Default::default();
        let mut new =
            Self { dashboard, app, autosaver, follower, saved_revision, stage, shown_revision };
        file.into_iter().for_each(|file| new.start_writing(file));
        new.dashboard.to_import.take().into_iter().for_each(|typed| new.import(&typed));
        new
    }

    fn run(mut self) -> Result<Next> {
        let next = loop {
            if let Break(next) = self.turn() {
                break next;
            }
        };
        // Their threads end first, so that no report of theirs reaches the next campaign.
        (self.autosaver, self.follower) = (None, None);
        for report in self.dashboard.queue.reports() {
            self.app.on_save_event(report);
        }
        self.dashboard.last_words.0.extend(self.app.last_words());
        next
    }

    /// Draws a frame, and handles what has happened since.
    fn turn(&mut self) -> Flow {
        let server = self.dashboard.server.as_ref();
        self.app.set_sharing(server.map(|server| (&*server.link, server.watching())));
        if self.dashboard.terminal.draw(|frame| self.app.draw(frame)).is_err() {
            return self.handle(Message::Terminate);
        }
        self.show_players();
        self.handle(self.dashboard.queue.wait())?;
        for _ in 0..BATCH {
            let Some(message) = self.dashboard.queue.waiting() else { break };
            self.handle(message)?;
        }
        // Before the next frame, so that a stalled terminal cannot hold up a save.
        self.save(false);
        if self.app.can_receive() {
            self.receive();
        }
        Continue(())
    }

    fn handle(&mut self, message: Message) -> Flow {
        match message {
            Message::Input(event, at) => {
                let effects = self.app.handle(event, Moment::now(), at);
                return effects.into_iter().try_for_each(|effect| self.carry_out(effect));
            }
            Message::Store(report) => self.app.on_save_event(report),
            // Left over from before this dashboard took over.
            Message::Follow(_) if self.autosaver.is_some() => {}
            Message::Follow(FollowEvent::Loaded(loaded)) => match *loaded {
                Ok(Opened { campaign, file: Some(file), .. }) => {
                    self.app.take_over(campaign);
                    self.start_writing(file);
                }
                Ok(opened) => self.app.reload(opened.campaign),
                Err(_) => self.app.cannot_follow(),
            },
            Message::Follow(FollowEvent::Stage(stage)) => self.app.follow(stage),
            Message::Copied(text) => self.app.confirm_copy(&text),
            Message::Watching => {}
            Message::Resized => self.dashboard.terminal.repaint(),
            Message::Suspend => {
                // A failure has its own notice, and is retried once the process runs again.
                let _ = self.flush();
                self.dashboard.terminal.suspend();
            }
            Message::Resume => self.dashboard.terminal.resume(),
            Message::Terminate => {
                self.app.settle_line();
                let Err(cause) = self.flush() else { return Break(Ok(Next::Quit)) };
                let saved =
                    rescue::save_anywhere(self.app.campaign(), &cause, &self.dashboard.dirs);
                return Break(saved.map(|news| self.leave_with(news)));
            }
        }
        Continue(())
    }

    fn carry_out(&mut self, effect: Effect) -> Flow {
        match effect {
            Effect::Quit => {
                let Err(cause) = self.flush() else { return Break(Ok(Next::Quit)) };
                let path = rescue::suggested_path(self.app.campaign(), &self.dashboard.dirs);
                self.app.ask_about_unsaved(&cause, display_path(&path));
            }
            Effect::Switch(path) => match self.flush() {
                Ok(()) => return Break(Ok(path.map_or(Next::NewCampaign, Next::Open))),
                Err(cause) => self.app.refuse(&format!("this campaign is not saved yet: {cause}")),
            },
            Effect::Abandon => return Break(Ok(Next::Quit)),
            Effect::SaveElsewhere(path) => {
                match rescue::save_as(&path, self.app.campaign(), &self.dashboard.dirs) {
                    Ok(news) => return Break(Ok(self.leave_with(news))),
                    Err(cause) => self.app.refuse(&cause.to_string()),
                }
            }
            Effect::Copy(text) => self.copy(text),
            Effect::Import(typed) => self.import(&typed),
            Effect::Share(request) => self.share(request),
            Effect::Bell => self.dashboard.terminal.ring(),
            Effect::Repaint => self.dashboard.terminal.repaint(),
            Effect::ListCampaigns => self.app.offer_campaigns(self.dashboard.dirs.campaigns()),
        }
        self.app.take_effects().into_iter().try_for_each(|effect| self.carry_out(effect))
    }

    fn leave_with(&mut self, news: String) -> Next {
        self.dashboard.last_words.0.push(news);
        Next::Quit
    }

    fn import(&mut self, typed: &str) {
        let sources = import::paths_in(typed).iter().map(|path| import::read(path)).collect();
        self.app.offer_import(typed, sources);
    }

    /// Some terminals ignore the request, and over SSH there is no system clipboard, so both are tried.
    fn copy(&mut self, text: String) {
        let Dashboard { terminal, queue, clipboard, .. } = self.dashboard;
        if !terminal.copy(&text) {
            self.app.terminal_cannot_copy();
        }
        clipboard
            .get_or_insert_with(|| Clipboard::start(queue.callback(Message::Copied)))
            .copy(text);
    }

    fn share(&mut self, request: Share) {
        let Dashboard { server, share, dirs, queue, .. } = self.dashboard;
        server.take_if(|_| request != Share::On);
        let start = || -> Result<Server, ShareError> {
            let secret = share::secret(
                &dirs.config_file().with_file_name("share-secret"),
                request == Share::New,
            )?;
            let first = (Books::clone(self.app.editor()), self.stage);
            Server::start(share.flatten(), secret, first, queue.callback(|()| Message::Watching))
        };
        let started = (server.is_none() && request != Share::Off).then(start);
        let trouble = started.and_then(|started| started.map(|new| *server = Some(new)).err());
        self.app.show_link(server.is_some(), trouble.map(|cause| cause.to_string()));
    }

    /// Hands any change to the players' page and to `watch`.
    fn show_players(&mut self) {
        let (stage, revision) =
            (self.app.stage().unwrap_or(self.stage), Some(self.app.editor().revision()));
        if let Some(autosaver) = self.autosaver.as_ref().filter(|_| stage != self.stage) {
            autosaver.show(stage);
        }
        if let Some(server) = &self.dashboard.server
            && (stage, revision) != (self.stage, self.shown_revision)
        {
            server.show(Books::clone(self.app.editor()), stage);
        }
        (self.stage, self.shown_revision) = (stage, revision);
    }

    fn start_writing(&mut self, file: SaveFile) {
        let report = self.dashboard.queue.callback(Message::Store);
        self.autosaver = Some(Autosaver::start(file, self.app.campaign().clone(), report));
        self.autosaver.iter().for_each(Autosaver::finish_on_panic);
        (self.follower, self.stage) = (None, Stage::Play);
        self.saved_revision = self.app.editor().revision();
    }

    /// Saves any change, or with `is_due` even none.
    fn save(&mut self, is_due: bool) {
        let revision = self.app.editor().revision();
        if std::mem::replace(&mut self.saved_revision, revision) != revision || is_due {
            self.autosaver.iter().for_each(|autosaver| autosaver.save(self.app.campaign().clone()));
        }
    }

    /// Says whether another version was waiting.
    fn receive(&mut self) -> bool {
        let Some(arrivals) = self.autosaver.as_ref().and_then(Autosaver::arrivals) else {
            return false;
        };
        let (mut must_save, mut to_keep) = (false, None);
        for theirs in arrivals {
            let received = self.app.receive(&theirs, Moment::now());
            (must_save, to_keep) = (must_save || received.must_save, to_keep.or(received.to_keep));
        }
        self.save(must_save);
        self.autosaver.iter().for_each(|autosaver| autosaver.resume(to_keep.take()));
        true
    }

    /// Waits until everything is on disk, along with whatever has arrived meanwhile.
    fn flush(&mut self) -> Result<(), String> {
        self.save(false);
        loop {
            let outcome = self.autosaver.as_ref().map_or(Ok(()), Autosaver::flush);
            if !self.receive() {
                return outcome;
            }
        }
    }
}
