//! Turns the players' page on and off, and hands it each change.

use std::net::SocketAddr;

use super::events::{EventQueue, Message};
use crate::campaign::Books;
use crate::report::players::Stage;
use crate::share::{self, Server, ShareError};
use crate::store::AppDirs;
use crate::tui::app::App;
use crate::tui::command::Share;
use crate::tui::keys::Screen;

/// It lasts from one campaign to the next.
#[derive(Default)]
pub struct Sharer {
    /// Where `--share` said to listen.
    pub address: Option<SocketAddr>,
    /// Sharing begins with the next campaign that is opened.
    pub is_wanted: bool,
    server: Option<Server>,
    pub watching: usize,
    stage: Stage,
    /// The revision that the page has.
    shown: Option<u64>,
}

impl Sharer {
    /// Call as a campaign opens.
    pub fn attach(&mut self, app: &mut App, dirs: &AppDirs, queue: &EventQueue) {
        self.shown = None;
        match &self.server {
            Some(server) => app.set_sharing(Some(server.link()), self.watching),
            None if std::mem::take(&mut self.is_wanted) => {
                self.carry_out(Share::On, app, dirs, queue)
            }
            None => {}
        }
    }

    pub fn carry_out(&mut self, request: Share, app: &mut App, dirs: &AppDirs, queue: &EventQueue) {
        if request != Share::On {
            (self.server, self.watching) = (None, 0);
        }
        let started = match self.server {
            None if request != Share::Off => self.start(request == Share::New, app, dirs, queue),
            _ => Ok(()),
        };
        app.set_sharing(self.server.as_ref().map(Server::link), self.watching);
        app.show_link(started.err().map(|cause| cause.to_string()));
    }

    fn start(
        &mut self,
        renew: bool,
        app: &App,
        dirs: &AppDirs,
        queue: &EventQueue,
    ) -> Result<(), ShareError> {
        let secret = share::secret(&dirs.config_file().with_file_name("share-secret"), renew)?;
        let first = (Books::clone(app.editor()), self.stage);
        self.server =
            Some(Server::start(self.address, secret, first, queue.callback(Message::Watching))?);
        Ok(())
    }

    pub fn count(&mut self, watching: usize, app: &mut App) {
        self.watching = watching;
        app.set_sharing(self.server.as_ref().map(Server::link), watching);
    }

    /// Call after each frame.
    pub fn update(&mut self, app: &App) {
        let stage = app.shared_screen().map_or(self.stage, |screen| match screen {
            Screen::Review => Stage::Review,
            Screen::Award => Stage::Award,
            Screen::Ledger => Stage::Spending,
            _ => Stage::Play,
        });
        let now = (stage, Some(app.editor().revision()));
        if let Some(server) = self.server.as_ref().filter(|_| now != (self.stage, self.shown)) {
            server.show(Books::clone(app.editor()), stage);
        }
        (self.stage, self.shown) = now;
    }
}
