//! What has been taken back since the dashboard opened. The log keeps it, struck through.

use crate::campaign::{Campaign, Entry, Event, Moment, Session};
use crate::text::Note;

#[derive(Debug, Clone)]
pub struct CrossedOut {
    pub session: usize,
    pub entry: Entry,
    /// It is a typed line that could not be recorded, held as a note.
    pub unrecorded: bool,
}

/// Oldest first.
#[derive(Debug, Clone, Default)]
pub struct CrossedOutLog(pub Vec<CrossedOut>);

impl CrossedOutLog {
    /// Keeps a typed line that was not recorded, or as much of it as a note holds.
    pub fn add_line(&mut self, line: &str, campaign: &Campaign, now: Moment) {
        let entry = Entry::new(now, Event::Note(Note::truncated(line)));
        self.0.push(CrossedOut { session: campaign.open_index(), entry, unrecorded: true });
    }

    /// Drops the newest line, if it is this one.
    pub fn remove_line(&mut self, line: &str) {
        self.0.pop_if(|last| {
            last.unrecorded && last.entry.event == Event::Note(Note::truncated(line))
        });
    }

    /// Adds the entries that the open session has lost, and drops those that it has got back.
    pub fn update(&mut self, before: &Session, campaign: &Campaign) {
        let (old, new) = (&before.entries, &campaign.open().entries);
        let same = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        // A test that got another die is still the same test.
        let is_kept = |old: &Entry| {
            new[same..]
                .iter()
                .any(|new| new == old || new.id == old.id && new.event.test().is_some())
        };
        self.0.retain(|gone| !is_kept(&gone.entry));
        for entry in old[same..].iter().filter(|entry| !is_kept(entry)).cloned() {
            let place = self.0.partition_point(|earlier| earlier.entry.at <= entry.at);
            self.0.insert(
                place,
                CrossedOut { session: campaign.open_index(), entry, unrecorded: false },
            );
        }
        // The next new hero may get a deleted one's id.
        self.0
            .retain(|gone| gone.entry.event.heroes().iter().all(|&id| campaign.hero(id).is_some()));
    }
}
