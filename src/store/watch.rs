//! Following changes to a file.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::{StoreError, disk, load};
use crate::campaign::Campaign;

/// Calls back whenever a file may have changed, for as long as it lives.
#[derive(Debug)]
pub struct FileWatcher {
    _watcher: RecommendedWatcher,
}

impl FileWatcher {
    pub(super) fn start(
        path: &Path,
        changed: impl Fn() + Send + 'static,
    ) -> Result<Self, StoreError> {
        let name = path.file_name().map(ToOwned::to_owned);
        let handler = move |event: notify::Result<notify::Event>| {
            let concerns_file = |event: notify::Event| {
                event.need_rescan()
                    || !event.kind.is_access()
                        && event.paths.iter().any(|path| path.file_name() == name.as_deref())
            };
            if event.is_ok_and(concerns_file) {
                changed();
            }
        };
        // Reads would wake the watcher too, for every file in the folder.
        let config = notify::Config::default().with_event_kinds(notify::EventKindMask::CORE);
        let started = RecommendedWatcher::new(handler, config).and_then(|mut watcher| {
            // Every save replaces the file, so it is the folder that is watched.
            watcher.watch(disk::folder_of(path), RecursiveMode::NonRecursive)?;
            Ok(Self { _watcher: watcher })
        });
        started.map_err(|cause| StoreError::io("follow", path, std::io::Error::other(cause)))
    }
}

/// Loads a campaign now and after each change, for as long as the watcher lives. It never writes.
pub fn follow(
    path: &Path,
    loaded: impl Fn(Result<Campaign, StoreError>) + Send + 'static,
) -> Result<FileWatcher, StoreError> {
    let path: PathBuf = disk::resolve(path)?;
    let (alarm, changes) = mpsc::channel();
    // Covers a save made between the caller's own load and the start of the watch.
    let first = alarm.clone();
    let watcher = FileWatcher::start(&path, move || alarm.send(()).unwrap_or(()))?;
    let _ = first.send(());
    thread::spawn(move || {
        while changes.recv().is_ok() {
            changes.try_iter().for_each(drop);
            loaded(load(&path));
        }
    });
    Ok(watcher)
}
