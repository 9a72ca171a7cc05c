//! Moves a campaign in time, for the demo.

use std::sync::Arc;

use jiff::SignedDuration;

use crate::campaign::{Campaign, Moment};

impl Campaign {
    /// The same campaign, moved in time so that its newest entry was made at `now`:
    /// the demo is always in mid-session.
    pub fn moved_to(mut self, now: Moment) -> Self {
        let newest = self.open().entries.last().map_or(now, |entry| entry.at);
        let days = SignedDuration::from_hours(now.since(newest).as_hours() / 24 * 24);
        for session in self.sessions.iter_mut().map(Arc::make_mut) {
            match &mut session.ended {
                // Past evenings move by whole days, and so stay evenings.
                Some(ending) => {
                    let times = session.entries.iter_mut().map(|entry| &mut entry.at);
                    times.chain([&mut ending.at]).for_each(|at| *at = at.plus(days));
                }
                None => session
                    .entries
                    .iter_mut()
                    .for_each(|entry| entry.at = now.plus(entry.at.since(newest))),
            }
        }
        self
    }
}
