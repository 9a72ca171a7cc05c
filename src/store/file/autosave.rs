//! Saving in the background.

use std::{io, panic};

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::stage;
use crate::campaign::Campaign;
use crate::merge::Version;
use crate::report::players::Stage;
use crate::store::disk;
use crate::store::error::io_message;
use crate::store::file::watch::{FileWatcher, SETTLE};
use crate::store::{SaveEvent, SaveFile};

/// Lets a burst of keys save once, and the frame go out before the work starts.
const GATHER: Duration = Duration::from_millis(4);
const RETRY: Duration = Duration::from_secs(1);

enum Job {
    Save(Campaign),
    /// The arrivals have been dealt with. Any version here has lost something by that, or was not merged.
    Resume(Option<Campaign>),
    /// The file was touched, perhaps by another program.
    Check,
    Show(Stage),
    Flush(Sender<Result<(), String>>),
    Stop,
}

/// Saves on a thread of its own, so that the screen never waits for the disk.
#[derive(Debug)]
pub struct Autosaver {
    jobs: Sender<Job>,
    arrivals: Receiver<Vec<Version>>,
    thread: Option<JoinHandle<()>>,
}

impl Autosaver {
    /// `campaign` is the one that was opened.
    pub fn start(
        mut file: SaveFile,
        campaign: Campaign,
        report: impl FnMut(SaveEvent) + Send + 'static,
    ) -> Self {
        let (jobs, queue) = mpsc::channel();
        let (alarm, (deliver, arrivals)) = (jobs.clone(), mpsc::channel());
        let thread = thread::spawn(move || {
            file.sweep();
            // A dashboard that was killed leaves its stage behind.
            stage::write(file.path(), Stage::Play);
            if !file.is_behind {
                // What fails here is tried again with the first save.
                let _ = file.put_away();
            }
            // Without a watcher the GM hears later: each save and the last flush check as well.
            let changed = alarm.clone();
            let watcher = FileWatcher::start(file.path(), move || drop(changed.send(Job::Check)));
            // Covers a change made between the opening of the file and the start of the watch.
            let _ = alarm.send(Job::Check);
            let worker = Worker {
                unsaved: file.is_behind,
                file,
                watcher,
                saved: campaign.clone(),
                campaign,
                to_keep: None,
                is_waiting: false,
                deliver,
                failure: None,
                report,
            };
            worker.serve(&queue);
        });
        Self { jobs, arrivals, thread: Some(thread) }
    }

    /// Other versions of the campaign. Nothing is saved from then until [`Self::resume`].
    pub fn arrivals(&self) -> Option<Vec<Version>> {
        self.arrivals.try_recv().ok()
    }

    /// Lets saving go on. `to_keep` is backed up first, along with the file.
    pub fn resume(&self, to_keep: Option<Campaign>) {
        let _ = self.jobs.send(Job::Resume(to_keep));
    }

    /// Returns at once.
    pub fn save(&self, campaign: Campaign) {
        // If the thread has died, `flush` says so.
        let _ = self.jobs.send(Job::Save(campaign));
    }

    /// Has `watch` follow to another stage.
    pub fn show(&self, stage: Stage) {
        let _ = self.jobs.send(Job::Show(stage));
    }

    /// A release ends at a panic on any thread. This has it wait for the save that is under way.
    pub fn finish_on_panic(&self) {
        let (report, jobs) = (panic::take_hook(), self.jobs.clone());
        panic::set_hook(Box::new(move |cause| {
            report(cause);
            let (reply, outcome) = mpsc::channel();
            let _ = jobs.send(Job::Flush(reply));
            // The panic may be the saving thread's own.
            let _ = outcome.recv_timeout(10 * RETRY);
        }));
    }

    /// Waits until everything is on disk or another version has arrived, or says what failed.
    pub fn flush(&self) -> Result<(), String> {
        let (reply, outcome) = mpsc::channel();
        let _ = self.jobs.send(Job::Flush(reply));
        outcome.recv().unwrap_or_else(|_| Err("the saving thread has stopped".into()))
    }
}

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
    /// A version that is still to be backed up.
    to_keep: Option<Campaign>,
    /// The dashboard has yet to deal with what has arrived.
    is_waiting: bool,
    deliver: Sender<Vec<Version>>,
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
            let (mut due, mut shown) = (first.is_err(), None);
            for job in first.into_iter().chain(queue.try_iter()) {
                // A failed save touches the folder, and must not be retried for that alone.
                due |= !matches!(job, Job::Check | Job::Show(_) | Job::Stop);
                match job {
                    Job::Save(campaign) => (self.campaign, self.unsaved) = (campaign, true),
                    Job::Resume(to_keep) => (self.is_waiting, self.to_keep) = (false, to_keep),
                    Job::Flush(reply) => waiting.push(reply),
                    Job::Check => {}
                    Job::Show(stage) => shown = Some(stage),
                    Job::Stop => (stop, shown) = (true, Some(Stage::Play)),
                }
            }
            if !self.is_waiting && (due || self.failure.is_none()) {
                self.work(!waiting.is_empty());
            }
            shown.into_iter().for_each(|shown| stage::write(self.file.path(), shown));
            for reply in waiting {
                let _ = reply.send(self.failure.clone().map_or(Ok(()), Err));
            }
            if stop {
                return;
            }
        }
    }

    fn save_or_check(&mut self, leaving: bool) -> io::Result<()> {
        self.to_keep.iter().try_for_each(|ours| self.file.keep_both(ours))?;
        self.to_keep = None;
        // The GM may be moving the file, so only a change or a last look makes it again.
        self.unsaved |= leaving && !self.file.path().exists();
        if self.unsaved {
            self.save()?;
            self.unsaved = false;
        } else if leaving || !self.file.looks_untouched() {
            self.file.check(&self.campaign)?;
        }
        self.file.look_beside(&self.campaign);
        if leaving {
            self.file.close(&self.campaign);
        }
        Ok(())
    }

    fn save(&mut self) -> io::Result<()> {
        match self.file.save(&self.campaign) {
            // No retry could succeed, so the change is given up.
            Err(cause) if disk::is_too_large(&cause) && self.campaign != self.saved => {
                self.campaign = self.saved.clone();
                (self.report)(SaveEvent::Refused(io_message(&cause), self.saved.clone().into()));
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
        self.file.events.drain(..).for_each(&mut self.report);
        let arrivals = std::mem::take(&mut self.file.arrivals);
        if !arrivals.is_empty() {
            self.is_waiting = true;
            let _ = self.deliver.send(arrivals);
            return (self.report)(SaveEvent::Arrived);
        }
        let failure = outcome.err().map(|cause| io_message(&cause));
        if failure != self.failure {
            (self.report)(failure.clone().map_or(SaveEvent::SavedAgain, SaveEvent::NotSaved));
            self.failure = failure;
        }
    }
}
