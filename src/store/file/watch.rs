//! The system's reports of changes to a campaign's file.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::lock;
use crate::store::disk;
use crate::store::file::gather::is_named_as_conflict;

/// How long another program is given to finish replacing a file or a folder.
pub const SETTLE: Duration = Duration::from_millis(200);

/// Calls back whenever a file or its sidecars may have changed. Some file systems report nothing.
pub struct FileWatcher {
    path: PathBuf,
    changed: Arc<dyn Fn() + Send + Sync>,
    stale: Arc<AtomicBool>,
    /// None if the folder is gone, or the system has run out of watches.
    watcher: Option<RecommendedWatcher>,
}

impl FileWatcher {
    pub fn start(path: &Path, changed: impl Fn() + Send + Sync + 'static) -> Self {
        let changed = Arc::new(changed);
        let mut watcher = Self { path: path.into(), changed, stale: Arc::default(), watcher: None };
        watcher.restart();
        watcher
    }

    pub fn is_running(&self) -> bool {
        self.watcher.is_some()
    }

    /// Whether the folder may have been moved or deleted, taking the watch with it.
    pub fn is_stale(&self) -> bool {
        self.stale.load(Relaxed)
    }

    /// Watches whichever folder is at the path now.
    pub fn restart(&mut self) {
        (self.watcher, self.stale) = (None, Arc::default());
        let folder = disk::folder_of(&self.path);
        let paths = [self.path.clone(), lock::sidecar_of(&self.path), folder.into()];
        let (changed, stale) = (Arc::clone(&self.changed), Arc::clone(&self.stale));
        let handler = move |event: notify::Result<Event>| {
            let Ok(event) = event else { return };
            let concerns = |ours: &PathBuf| {
                event.paths.iter().any(|path| path.file_name() == ours.file_name())
            };
            let is_conflict = event.paths.iter().any(|path| is_named_as_conflict(path, &paths[0]));
            if event.need_rescan()
                || !event.kind.is_access() && (is_conflict || paths.iter().any(concerns))
            {
                let [campaign, sidecar, folder] = &paths;
                let is_removed =
                    event.kind.is_remove() && (concerns(campaign) || concerns(sidecar));
                stale.fetch_or(is_removed || event.paths.contains(folder), Relaxed);
                changed();
            }
        };
        // Reads would wake the watcher too, for every file in the folder.
        let config = notify::Config::default().with_event_kinds(notify::EventKindMask::CORE);
        self.watcher = RecommendedWatcher::new(handler, config).ok().and_then(|mut watcher| {
            // Every save replaces the file, so it is the folder that is watched.
            watcher.watch(folder, RecursiveMode::NonRecursive).ok().map(|()| watcher)
        });
    }
}
