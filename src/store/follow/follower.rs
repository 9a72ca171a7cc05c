//! Reports each new version of a campaign. It polls, since some file systems send no events.

use std::path::Path;
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::shared_view;
use crate::campaign::Campaign;
use crate::store::file::disk;
use crate::store::{FileStamp, Gathered, StoreError};

const POLL: Duration = Duration::from_millis(100);

#[derive(Debug)]
pub enum FollowEvent {
    Loaded(Result<Campaign, StoreError>),
    /// The GM has gone to another [`SharedView`](super::shared_view::SharedView).
    View(Option<String>),
}

/// Follows for as long as it lives.
#[derive(Debug)]
pub struct Follower(Option<(Sender<()>, JoinHandle<()>)>);

impl Follower {
    /// `stamp` is that of the version that the caller has, which is not loaded again.
    pub fn start(
        path: &Path,
        own_copy: PathBuf,
        mut stamp: FileStamp,
        report: impl Fn(FollowEvent) + Send + 'static,
    ) -> Self {
        let (path, (running, stopped)) = (path.to_owned(), mpsc::channel());
        let thread = thread::spawn(move || {
            let mut view = None;
            loop {
                let newest = disk::stamp(&path);
                if std::mem::replace(&mut stamp, newest) != newest {
                    report(FollowEvent::Loaded(
                        Gathered::everything(&path, Some(&own_copy))
                            .map(|gathered| gathered.campaign),
                    ));
                }
                let newest = shared_view::read(&path);
                if newest != view {
                    view = newest;
                    report(FollowEvent::View(view.clone()));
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
        if let Some((running, thread)) = self.0.take() {
            drop(running);
            let _ = thread.join();
        }
    }
}
