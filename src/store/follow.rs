//! Following a campaign that another program writes.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::watch::{FileWatcher, SETTLE};
use super::{Stamp, StoreError, disk, load, shared_view};
use crate::campaign::Campaign;

const POLL: Duration = Duration::from_millis(500);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FollowMode {
    /// The players' screen. It polls as well, since some file systems send no events.
    Watch,
    /// A second dashboard. It polls only while it cannot watch or read the file.
    Standby,
}

#[derive(Debug)]
pub enum FollowEvent {
    Loaded(Result<Campaign, StoreError>),
    /// The GM has gone to another [`SharedView`](super::SharedView).
    View(Option<String>),
}

enum Wake {
    Changed,
    Stop,
}

/// Reports each new version of a campaign, for as long as it lives.
#[derive(Debug)]
pub struct Follower {
    alarm: Sender<Wake>,
    thread: Option<JoinHandle<()>>,
}

impl Follower {
    /// `stamp` is that of the version that the caller has, which is not loaded again.
    pub fn start(
        path: &Path,
        stamp: Stamp,
        mode: FollowMode,
        report: impl Fn(FollowEvent) + Send + 'static,
    ) -> Self {
        let (alarm, wakes) = mpsc::channel();
        let (worker, changed) = (Worker { path: path.into(), stamp, mode, report }, alarm.clone());
        Self { alarm, thread: Some(thread::spawn(move || worker.serve(changed, &wakes))) }
    }
}

/// No report comes afterwards, when another campaign may be open.
impl Drop for Follower {
    fn drop(&mut self) {
        let _ = self.alarm.send(Wake::Stop);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

struct Worker<R> {
    path: PathBuf,
    stamp: Stamp,
    mode: FollowMode,
    report: R,
}

impl<R: Fn(FollowEvent)> Worker<R> {
    fn serve(mut self, alarm: Sender<Wake>, wakes: &Receiver<Wake>) {
        let mut watcher = FileWatcher::start(&self.path, move || drop(alarm.send(Wake::Changed)));
        let (mut changed, mut readable, mut view) = (false, true, None);
        loop {
            // An event counts by itself, because a coarse clock can leave the stamp as it was.
            if changed || disk::stamp(&self.path) != self.stamp {
                if !changed {
                    watcher.restart();
                }
                readable = self.reload();
            }
            let newest = shared_view::read(&self.path);
            if newest != view {
                view = newest;
                (self.report)(FollowEvent::View(view.clone()));
            }

            let polls = self.mode == FollowMode::Watch || !readable || !watcher.is_running();
            let first = if polls { wakes.recv_timeout(POLL).ok() } else { wakes.recv().ok() };
            if watcher.is_stale() {
                thread::sleep(SETTLE);
                watcher.restart();
            }
            changed = false;
            for wake in first.into_iter().chain(wakes.try_iter()) {
                match wake {
                    Wake::Changed => changed = true,
                    Wake::Stop => return,
                }
            }
        }
    }

    /// Says whether the file could be read.
    fn reload(&mut self) -> bool {
        self.stamp = disk::stamp(&self.path);
        let loaded = load(&self.path);
        let readable = loaded.is_ok();
        (self.report)(FollowEvent::Loaded(loaded));
        readable
    }
}
