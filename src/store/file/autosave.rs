//! Saving in the background.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::campaign::Campaign;
use crate::store::error::io_message;
use crate::store::file::disk;
use crate::store::file::watch::{FileWatcher, SETTLE};
use crate::store::{SaveEvent, SaveFile};

/// Lets a burst of keys save once, and the frame go out before the work starts.
const GATHER: Duration = Duration::from_millis(4);
const RETRY: Duration = Duration::from_secs(1);

enum Job {
    Save(Campaign),
    KeepReplaced(Campaign),
    /// The other version has been dealt with.
    Resume {
        save_now: bool,
    },
    /// The file was touched, perhaps by another program.
    Check,
    Flush(Sender<Result<(), String>>),
    Stop,
}

/// Saves on a thread of its own, so that the screen never waits for the disk.
#[derive(Debug)]
pub struct Autosaver {
    jobs: Sender<Job>,
    arrivals: Receiver<Campaign>,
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
        let (alarm, (deliver, arrivals)) = (jobs.clone(), mpsc::channel());
        let thread = thread::spawn(move || {
            file.sweep();
            // Without a watcher the GM hears later: each save and the last flush check as well.
            let changed = alarm.clone();
            let watcher = FileWatcher::start(file.path(), move || drop(changed.send(Job::Check)));
            // Covers a change made between the opening of the file and the start of the watch.
            let _ = alarm.send(Job::Check);
            let worker = Worker {
                file,
                watcher,
                saved: campaign.clone(),
                campaign,
                unsaved: false,
                replaced: Vec::new(),
                theirs: None,
                is_overwritten: false,
                deliver,
                failure: None,
                report,
            };
            worker.serve(&queue);
        });
        Self { jobs, arrivals, thread: Some(thread) }
    }

    /// Another program's version of the file. Nothing is saved from then until [`Self::resume`].
    pub fn arrival(&self) -> Option<Campaign> {
        self.arrivals.try_recv().ok()
    }

    /// Lets the campaign replace the version that arrived: now, or else at its next change or flush.
    pub fn resume(&self, save_now: bool) {
        let _ = self.jobs.send(Job::Resume { save_now });
    }

    /// Backs up a version that has given way to another copy, before the next save.
    pub fn keep_replaced(&self, campaign: Campaign) {
        let _ = self.jobs.send(Job::KeepReplaced(campaign));
    }

    /// Returns at once.
    pub fn save(&self, campaign: Campaign) {
        // If the thread has died, `flush` says so.
        let _ = self.jobs.send(Job::Save(campaign));
    }

    /// Waits until everything is on disk or another version has arrived, or says what failed.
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
    watcher: FileWatcher,
    campaign: Campaign,
    /// The last version that reached the disk.
    saved: Campaign,
    unsaved: bool,
    /// Versions that are still to be backed up.
    replaced: Vec<Campaign>,
    /// The version that has arrived, while the dashboard deals with it.
    theirs: Option<Campaign>,
    /// The file holds a version that the dashboard has turned down.
    is_overwritten: bool,
    deliver: Sender<Campaign>,
    failure: Option<String>,
    report: R,
}

impl<R: FnMut(SaveEvent)> Worker<R> {
    fn serve(mut self, queue: &Receiver<Job>) {
        loop {
            // No timer runs unless something is wrong, so an idle dashboard never wakes.
            let first = if self.failure.is_some() || !self.watcher.is_running() {
                queue.recv_timeout(RETRY)
            } else {
                queue.recv().map_err(RecvTimeoutError::from)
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
                    Job::KeepReplaced(campaign) => self.replaced.push(campaign),
                    Job::Resume { save_now } => {
                        // Writing back what has just arrived would only wake the sync tool.
                        self.is_overwritten = self.theirs.take().as_ref() != Some(&self.campaign);
                        self.unsaved = self.is_overwritten && (save_now || self.unsaved);
                        if !self.is_overwritten {
                            self.saved = self.campaign.clone();
                        }
                    }
                    Job::Flush(reply) => waiting.push(reply),
                    Job::Check => {}
                    Job::Stop => stop = true,
                }
            }
            if self.theirs.is_none() && (due || self.failure.is_none()) {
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

    fn save_or_check(&mut self, leaving: bool) -> io::Result<()> {
        while let Some(campaign) = self.replaced.first() {
            self.file.keep_replaced(campaign)?;
            self.replaced.remove(0);
        }
        // The GM may be moving the file, so only a change or a last look makes it again.
        self.unsaved |= leaving && (self.is_overwritten || !self.file.path().exists());
        if self.unsaved {
            self.save()?;
            (self.unsaved, self.is_overwritten) = (false, false);
        } else if leaving || !self.file.looks_untouched() {
            self.file.check(&self.campaign, &mut self.report)?;
        }
        Ok(())
    }

    fn save(&mut self) -> io::Result<()> {
        match self.file.save(&self.campaign, &mut self.report) {
            // No retry could succeed, so the change is given up.
            Err(cause) if disk::is_too_large(&cause) && self.campaign != self.saved => {
                self.campaign = self.saved.clone();
                (self.report)(SaveEvent::Refused {
                    cause: io_message(&cause),
                    saved: Box::new(self.saved.clone()),
                });
            }
            outcome => {
                outcome?;
                self.saved = self.campaign.clone();
            }
        }
        Ok(())
    }

    fn work(&mut self, leaving: bool) {
        if self.watcher.is_stale() && !leaving {
            thread::sleep(SETTLE);
        }
        if self.watcher.is_stale() || !self.watcher.is_running() {
            self.watcher.restart();
        }
        let outcome = self.save_or_check(leaving);
        if let Some(theirs) = self.file.take_arrival() {
            self.theirs = Some(theirs.clone());
            let _ = self.deliver.send(theirs);
            return (self.report)(SaveEvent::Arrived);
        }
        let failure = outcome.err().map(|cause| io_message(&cause));
        if failure != self.failure {
            (self.report)(failure.clone().map_or(SaveEvent::SavedAgain, SaveEvent::NotSaved));
            self.failure = failure;
        }
    }
}
