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
        let crossed_out = &mut self.0;
        let (session, after) = (campaign.open_index(), campaign.open());
        let same =
            before.entries.iter().zip(&after.entries).take_while(|(old, new)| old == new).count();
        let mut lost: Vec<&Entry> = before.entries[same..].iter().collect();
        for entry in &after.entries[same..] {
            // A test that got another die is still the same test.
            let is_same_test = |old: &Entry| {
                old.at == entry.at
                    && old.event.recipient() == entry.event.recipient()
                    && old.event.test().zip(entry.event.test()).is_some()
            };
            let kept = lost
                .iter()
                .position(|old| *old == entry)
                .or_else(|| lost.iter().position(|old| is_same_test(old)));
            match (kept, crossed_out.iter().rposition(|old| old.entry == *entry)) {
                (Some(index), _) => _ = lost.remove(index),
                (None, Some(index)) => _ = crossed_out.remove(index),
                (None, None) => {}
            }
        }
        for entry in lost {
            let place = crossed_out.partition_point(|earlier| earlier.entry.at <= entry.at);
            crossed_out
                .insert(place, CrossedOut { session, entry: entry.clone(), unrecorded: false });
        }
        // The next new hero may get a deleted one's id.
        crossed_out.retain(|old| {
            old.entry.event.heroes().iter().all(|&hero| campaign.hero(hero).is_some())
        });
    }
}
