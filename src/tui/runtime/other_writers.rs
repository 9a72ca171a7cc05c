//! Carries another program's version of the file to the app, and takes over from another dashboard.

use std::path::Path;

use super::EventLoop;
use super::events::{EventQueue, Message};
use crate::store::{self, Autosaver, Opened, SaveFile};

/// A read-only dashboard's wait for the right to write.
pub struct LockWait {
    /// The lock may be free.
    pub is_due: bool,
}

impl LockWait {
    pub fn wait(path: &Path, queue: &EventQueue) -> Self {
        store::report_when_unlocked(path, queue.callback(Message::Store));
        Self { is_due: false }
    }
}

impl EventLoop<'_> {
    /// Call after each batch of messages.
    pub(super) fn follow_other_writers(&mut self) {
        if self.app.can_receive() {
            self.receive();
        }
        let Some(lock_wait) = self.lock_wait.as_mut().filter(|lock_wait| lock_wait.is_due) else {
            return;
        };
        match SaveFile::open(&self.path) {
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
        let Some(theirs) = self.autosaver().and_then(Autosaver::arrival) else { return false };
        let save_now = self.app.receive(theirs);
        self.save();
        // Two dashboards that each insisted at once would overwrite each other without end.
        self.autosaver().into_iter().for_each(|autosaver| autosaver.resume(save_now));
        true
    }

    /// Waits until everything is on disk, along with whatever has arrived meanwhile.
    pub(super) fn flush(&mut self) -> Result<(), String> {
        self.save();
        loop {
            let outcome = self.autosaver().map_or(Ok(()), Autosaver::flush);
            if !self.receive() {
                return outcome;
            }
            self.app.dialog = None;
            self.app.notices.exit_messages.push(
                "Another program had just changed the file. `tallymark restore` lists its version."
                    .into(),
            );
        }
    }
}
