//! Follows a campaign that another dashboard writes. It polls, since some file systems send no events.

use std::fs::File;
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::disk;
use super::file::{lock, stage};
use super::{Opened, SaveFile, StoreError};
use crate::report::players::Stage;

const POLL: Duration = Duration::from_millis(100);

#[derive(Debug)]
pub enum FollowEvent {
    /// A new version, with the right to write it if the other dashboard has let go of that.
    Loaded(Box<Result<Opened, StoreError>>),
    Stage(Stage),
}

/// Follows for as long as it lives.
#[derive(Debug)]
pub struct Follower(Option<(Sender<()>, JoinHandle<()>)>);

impl Follower {
    /// The version that was `opened` is not loaded again.
    pub fn start(
        opened: &Opened,
        own_copy: PathBuf,
        may_write: bool,
        report: impl Fn(FollowEvent) + Send + 'static,
    ) -> Self {
        let (path, mut stamp, (running, stopped)) =
            (opened.path.clone(), opened.stamp, mpsc::channel());
        // Held open, so that a folder which is swapped does not look as if its writer had gone.
        let sidecar_of = |path: &PathBuf| File::open(lock::sidecar_of(path));
        let mut sidecar = sidecar_of(&path);
        let thread = thread::spawn(move || {
            let (mut shown, mut is_readable) = (Stage::Play, true);
            loop {
                let is_let_go =
                    |file: &File| file.try_lock_shared().is_ok() && file.unlock().is_ok();
                let (newest, is_free) =
                    (disk::stamp(&path), may_write && sidecar.as_ref().map_or(true, is_let_go));
                if std::mem::replace(&mut stamp, newest) != newest || is_free && is_readable {
                    let open = if is_free { SaveFile::open } else { Opened::read_only };
                    let loaded = open(&path, Some(own_copy.clone()));
                    is_readable = loaded.is_ok();
                    sidecar = if is_free { sidecar_of(&path) } else { sidecar };
                    report(FollowEvent::Loaded(loaded.into()));
                }
                if std::mem::replace(&mut shown, stage::read(&path)) != shown {
                    report(FollowEvent::Stage(shown));
                }
                if stopped.recv_timeout(POLL) != Err(RecvTimeoutError::Timeout) {
                    return;
                }
            }
        });
        Self(Some((running, thread)))
    }
}

/// No report comes afterwards, when another campaign may be open.
impl Drop for Follower {
    fn drop(&mut self) {
        let _ = self.0.take().map(|(_, thread)| thread).map(JoinHandle::join);
    }
}
