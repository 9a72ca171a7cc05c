//! The record of what has been taken out of a campaign, so that another copy does not put it back.
//!
//! The record only grows. Undoing a removal brings the thing back and leaves the removal listed,
//! which tells a copy that has seen the same removal that the thing is there on purpose.

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::campaign::model::fact::{Fingerprint, Key, facts_only_in};
use crate::campaign::{Campaign, Moment};

/// It holds a fingerprint, so that the words of a removed note are gone from the file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Removal {
    Entry(Moment, Fingerprint),
    /// An entry, and the one that took its place.
    Corrected(Moment, Fingerprint, Fingerprint),
    /// A hero, what they began with, or an ending.
    Detail(Fingerprint),
}

impl Removal {
    pub(crate) fn key(self) -> Key {
        match self {
            Self::Entry(at, old) | Self::Corrected(at, old, _) => (Some(at), old),
            Self::Detail(old) => (None, old),
        }
    }
}

impl Campaign {
    /// Oldest first.
    pub fn removals(&self) -> &[Removal] {
        &self.removals
    }

    pub fn with_removals(self, removals: Vec<Removal>) -> Self {
        Self { removals: removals.into(), ..self }
    }

    /// Records whatever an earlier state of the campaign had and this one does not.
    pub(crate) fn record_removals_since(&mut self, before: &Self) {
        let [gone, new] = facts_only_in([before, self])
            .map(|facts| facts.into_iter().map(|(_, key)| key).collect_vec());
        let [gone_at, new_at] = [&gone, &new].map(|keys| keys.iter().copied().into_group_map());
        let removal = |&(at, old): &Key| match (at, &gone_at[&at][..], new_at.get(&at)) {
            (Some(at), [_], Some(new)) if new.len() == 1 => Removal::Corrected(at, old, new[0]),
            (Some(at), ..) => Removal::Entry(at, old),
            (None, ..) => Removal::Detail(old),
        };
        if !gone.is_empty() {
            Arc::make_mut(&mut self.removals).extend(gone.iter().map(removal));
        }
    }
}
