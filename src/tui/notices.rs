//! Messages about the save file, shown above every screen.

use std::path::Path;

use crate::store::{SaveEvent, display_path};

/// What the GM must know about the file.
#[derive(Debug, Clone, Default)]
pub struct Notices {
    /// Why the file cannot be saved or, when following it, read. It stays until that is over.
    pub trouble: Option<String>,
    /// News of other writers and backups. It stays until it is dismissed.
    pub news: Option<String>,
    /// Printed once the screen is gone, where a full path has room.
    pub exit_messages: Vec<String>,
}

impl Notices {
    pub fn on_save_event(&mut self, report: SaveEvent) {
        let name = |path: &Path| display_path(Path::new(path.file_name().unwrap_or_default()));
        match report {
            SaveEvent::NotSaved(cause) => {
                self.trouble = Some(format!("NOT SAVED: {cause}. Play on; it keeps trying."))
            }
            SaveEvent::SavedAgain => self.trouble = None,
            SaveEvent::NoBackup(cause) => {
                self.news = Some(format!("No backup could be made: {cause}."))
            }
            SaveEvent::ChangedOutside(ours) => {
                self.news = Some(format!(
                    "Another program changed the file. Play on to keep this version, or quit to take \
                     the other. This one is also in {}.",
                    name(&ours)
                ));
                self.exit_messages.push(format!("Another program changed the campaign. The dashboard's version of that moment is in {}", display_path(&ours)));
            }
            SaveEvent::SetAside(theirs) => {
                self.news = Some(format!(
                    "Another program changed the file. Its version is kept beside it, in {}.",
                    name(&theirs)
                ));
                self.exit_messages.push(format!(
                    "The other program's version of the campaign is in {}",
                    display_path(&theirs)
                ));
            }
        }
    }

    /// The error itself may quote the file, and so the GM's notes.
    pub fn cannot_follow(&mut self) {
        self.trouble = Some("The file cannot be read now. This is its last good version.".into());
    }
}
