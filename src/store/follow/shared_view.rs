//! The name of the screen that the GM is on, in a file beside the campaign, for `watch` to follow.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use crate::store::file::disk;

fn path_of(campaign: &Path) -> PathBuf {
    disk::sibling(campaign, ".", ".view")
}

pub(super) fn read(campaign: &Path) -> Option<String> {
    fs::read_to_string(path_of(campaign)).ok()
}

/// Writes on a thread of its own. There is no file for no view, or once this is dropped.
#[derive(Debug)]
pub struct SharedView {
    shown: Option<String>,
    worker: Option<(Sender<Option<String>>, JoinHandle<()>)>,
}

impl SharedView {
    pub fn start(campaign: &Path) -> Self {
        let (path, (views, queue)) = (path_of(campaign), mpsc::channel::<Option<String>>());
        // Play goes on without a second screen, so a failure is not worth a notice.
        let write = move |view: Option<String>| {
            let _ = match view {
                Some(view) => {
                    disk::stage(&path, view.as_bytes(), None).and_then(disk::Staged::replace)
                }
                None => fs::remove_file(&path),
            };
        };
        let thread = thread::spawn(move || {
            // A dashboard that was killed leaves its view behind.
            write(None);
            while let Ok(view) = queue.recv() {
                write(queue.try_iter().last().unwrap_or(view));
            }
        });
        Self { shown: None, worker: Some((views, thread)) }
    }

    pub fn show(&mut self, view: Option<String>) {
        if let Some((views, _)) = self.worker.as_ref().filter(|_| view != self.shown) {
            let _ = views.send(view.clone());
            self.shown = view;
        }
    }
}

impl Drop for SharedView {
    fn drop(&mut self) {
        self.show(None);
        if let Some((views, thread)) = self.worker.take() {
            drop(views);
            let _ = thread.join();
        }
    }
}
