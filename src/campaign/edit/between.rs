//! The time between evenings, which belongs with the session that has just ended.

use super::transaction::Transaction;
use crate::campaign::{Entry, Event, LONGEST_BREAK, Moment, Recipient};

impl Transaction<'_> {
    /// The session whose award an event is entered after, if the books are being done between evenings.
    pub(super) fn evening_just_played(&self, event: &Event) -> Option<usize> {
        let last_play = self.campaign.open().plays().next_back();
        match last_play {
            _ if !self.occasion.bookkeeping || !event.is_bookkeeping() => None,
            None => self.campaign.last_ended().filter(|&last| !self.needs_new_rate(last, event)),
            // Nobody has ended that evening yet.
            Some(play) => (self.occasion.now.since(play.at) > LONGEST_BREAK)
                .then(|| self.campaign.open_index()),
        }
    }

    /// A card is cashed at its session's rate. Once that has been changed, cashing goes into the open
    /// session, and so does whatever may be paid for by it.
    fn needs_new_rate(&self, last: usize, event: &Event) -> bool {
        let open = self.campaign.open();
        open.options.xp_per_mark != self.session(last).options.xp_per_mark
            && open.events().chain([event]).any(|event| matches!(event, Event::Cash(_)))
    }

    /// An event for all as one for each member of the party, so that no later attendance can change it.
    pub(super) fn for_whole_party(&self, event: &Event) -> Vec<Event> {
        event.shared_among(self.campaign.open().staying())
    }

    /// An evening is beginning. Whatever was given to all long before it was for the whole party.
    pub(super) fn begin_evening(&mut self) {
        let (open, now) = (self.campaign.open_index(), self.occasion.now);
        let session = self.campaign.open();
        let is_near_an_evening = |at: Moment| {
            let signs = session.entries.iter().filter(|entry| entry.event.begins_evening());
            signs
                .map(|entry| entry.at)
                .chain([now])
                .any(|other| other.since(at).abs() <= LONGEST_BREAK)
        };
        let shares = |entry: &Entry| {
            let is_for_all = entry.event.recipient() == Some(Recipient::All);
            (is_for_all && !is_near_an_evening(entry.at))
                .then(|| self.for_whole_party(&entry.event))
        };
        let shares: Vec<_> = session.entries.iter().map(shares).collect();
        self.rewrite(open, |position, _| shares[position].clone());
    }
}
