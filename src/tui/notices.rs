use std::path::Path;

use crate::store::{Report, shown};

/// What the GM must know about the file.
#[derive(Debug, Clone, Default)]
pub struct Notices {
    /// Why the file cannot be saved or, when following it, read. It stays until that is over.
    pub trouble: Option<String>,
    /// News of other writers and backups. It stays until it is dismissed.
    pub news: Option<String>,
    /// Printed once the screen is gone, where a full path has room.
    pub last_words: Vec<String>,
}

impl Notices {
    pub fn hear(&mut self, report: Report) {
        let name = |path: &Path| shown(Path::new(path.file_name().unwrap_or_default()));
        match report {
            Report::NotSaved(cause) => {
                self.trouble = Some(format!("NOT SAVED: {cause}. Play on; it keeps trying."))
            }
            Report::SavedAgain => self.trouble = None,
            Report::NoBackup(cause) => {
                self.news = Some(format!("No backup could be made: {cause}."))
            }
            Report::ChangedOutside(ours) => {
                self.news = Some(format!(
                    "Another program changed the file. Play on to keep this version, or quit to take \
                     the other. This one is also in {}.",
                    name(&ours)
                ));
                self.last_words.push(format!("Another program changed the campaign. The dashboard's version of that moment is in {}", shown(&ours)));
            }
            Report::SetAside(theirs) => {
                self.news = Some(format!(
                    "Another program changed the file. Its version is kept beside it, in {}.",
                    name(&theirs)
                ));
                self.last_words.push(format!(
                    "The other program's version of the campaign is in {}",
                    shown(&theirs)
                ));
            }
        }
    }

    /// The error itself may quote the file, and so the GM's notes.
    pub fn cannot_follow(&mut self) {
        self.trouble = Some("The file cannot be read now. This is its last good version.".into());
    }
}
