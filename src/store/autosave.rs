//! Saving in the background.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::error::io_message;
use super::{FileWatcher, SaveEvent, SaveFile};
use crate::campaign::Campaign;

/// Lets a burst of keys save once, and the frame go out before the work starts.
const GATHER: Duration = Duration::from_millis(4);
const RETRY: Duration = Duration::from_secs(1);

enum Job {
    Save(Campaign),
    /// The file was touched, perhaps by another program.
    Check,
    Flush(Sender<Result<(), String>>),
    Stop,
}

/// Saves on a thread of its own, so that the screen never waits for the disk.
#[derive(Debug)]
pub struct Autosaver {
    jobs: Sender<Job>,
    thread: Option<JoinHandle<()>>,
}

impl Autosaver {
    /// `campaign` is what the file holds now.
    pub fn start(
        file: SaveFile,
        campaign: Campaign,
        report: impl FnMut(SaveEvent) + Send + 'static,
    ) -> Self {
        let (jobs, queue) = mpsc::channel();
        let alarm = jobs.clone();
        let thread = thread::spawn(move || {
            file.sweep();
            // Without a watcher the GM hears later: each save and the last flush check as well.
            let _watcher = FileWatcher::start(file.path(), move || drop(alarm.send(Job::Check)));
            Worker { file, campaign, unsaved: false, failure: None, report }.serve(&queue);
        });
        Self { jobs, thread: Some(thread) }
    }

    /// Returns at once.
    pub fn save(&self, campaign: Campaign) {
        // If the thread has died, `flush` says so.
        let _ = self.jobs.send(Job::Save(campaign));
    }

    /// Waits until everything is on disk, or says why it is not.
    pub fn flush(&self) -> Result<(), String> {
        let (reply, outcome) = mpsc::channel();
        let _ = self.jobs.send(Job::Flush(reply));
        outcome.recv().unwrap_or_else(|_| Err("the saving thread has stopped".into()))
    }
}

/// Even a panic finishes the save that is under way.
impl Drop for Autosaver {
    fn drop(&mut self) {
        let _ = self.jobs.send(Job::Stop);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

struct Worker<R> {
    file: SaveFile,
    campaign: Campaign,
    unsaved: bool,
    failure: Option<String>,
    report: R,
}

impl<R: FnMut(SaveEvent)> Worker<R> {
    fn serve(mut self, queue: &Receiver<Job>) {
        loop {
            // No timer runs unless a save has failed, so an idle dashboard never wakes.
            let first = match self.failure {
                Some(_) => queue.recv_timeout(RETRY),
                None => queue.recv().map_err(RecvTimeoutError::from),
            };
            if matches!(first, Ok(Job::Save(_))) {
                thread::sleep(GATHER);
            }
            let (mut waiting, mut stop) =
                (Vec::new(), matches!(first, Err(RecvTimeoutError::Disconnected)));
            let mut due = first.is_err();
            for job in first.into_iter().chain(queue.try_iter()) {
                // A failed save touches the folder, and must not be retried for that alone.
                due |= !matches!(job, Job::Check | Job::Stop);
                match job {
                    Job::Save(campaign) => (self.campaign, self.unsaved) = (campaign, true),
                    Job::Flush(reply) => waiting.push(reply),
                    Job::Check => {}
                    Job::Stop => stop = true,
                }
            }
            if due || self.failure.is_none() {
                self.work(!waiting.is_empty());
            }
            for reply in waiting {
                let _ = reply.send(self.failure.clone().map_or(Ok(()), Err));
            }
            if stop {
                return;
            }
        }
    }

    fn work(&mut self, leaving: bool) {
        // Editors remove a file for a moment as they save, so only a last look counts it as lost.
        self.unsaved |= leaving && !self.file.path().exists();
        let outcome = if self.unsaved {
            self.file.save(&self.campaign, &mut self.report)
        } else if leaving || !self.file.looks_untouched() {
            self.file.check(&mut self.report)
        } else {
            Ok(())
        };
        self.unsaved &= outcome.is_err();
        let failure = outcome.err().map(|cause| io_message(&cause));
        if failure != self.failure {
            (self.report)(failure.clone().map_or(SaveEvent::SavedAgain, SaveEvent::NotSaved));
            self.failure = failure;
        }
    }
}
