//! What to do when another version of the campaign arrives.

use itertools::Itertools;

use super::report::Report;
use super::whole::{MergeError, merge};
use crate::campaign::parts::{Difference, differences, stamp};
use crate::campaign::{Campaign, Id, Key, Moment, SessionField};

/// A campaign as it was found in a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Version {
    pub campaign: Campaign,
    /// If the file was edited by hand since it was saved, the sum of the ids that were deleted from it.
    pub deleted: Option<u64>,
}

impl From<Campaign> for Version {
    fn from(campaign: Campaign) -> Self {
        Self { campaign, deleted: None }
    }
}

#[derive(Debug, Clone)]
pub struct Reception {
    pub campaign: Campaign,
    /// The other version lacks something, so the file must be written.
    pub must_save: bool,
    /// What this does to our version.
    pub report: Report,
}

/// `now` only stamps what was edited by hand.
pub fn receive(ours: &Campaign, theirs: &Version, now: Moment) -> Result<Reception, MergeError> {
    let edited =
        theirs.deleted.map(|deleted| with_edits_stamped(ours, &theirs.campaign, deleted, now));
    let campaign = merge(ours, edited.as_ref().unwrap_or(&theirs.campaign))?;
    let (must_save, report) = (!campaign.is_same_as(&theirs.campaign), Report::of(ours, &campaign));
    Ok(Reception { campaign, must_save, report })
}

/// An editor changes values and leaves their stamps, so what differs under equal stamps is its work.
fn with_edits_stamped(ours: &Campaign, edited: &Campaign, deleted: u64, now: Moment) -> Campaign {
    let mut changes = differences(ours, edited);
    changes.retain(|change| ours.stamps.get(&change.key) == edited.stamps.get(&change.key));
    // Of the entries that it lacks, the newest may simply have come after it was saved.
    let lacking = changes.iter().filter_map(|change| match change.key {
        Key::Entry(id) if change.new.is_none() => Some(id),
        _ => None,
    });
    let mut sums = lacking.sorted().scan(0_u64, |sum, id| {
        *sum = sum.wrapping_add(id.0);
        Some((*sum, id))
    });
    let last_deleted = sums.find(|&(sum, _)| sum == deleted).map_or(Id::NONE, |(_, id)| id);
    changes.retain(|change| match change.key {
        Key::Entry(id) => change.new.is_some() || id <= last_deleted,
        Key::Session(_, field) => !matches!(field, SessionField::Joined(_)),
        _ => true,
    });
    let (mut edited, later) =
        (edited.clone(), ours.latest_stamp().max(edited.latest_stamp()).later(now, deleted));
    stamp(&mut edited, &changes, |_| later);
    edited
}

/// A backup as the newest version, so that no other copy takes it for an older one.
pub fn restored(current: &Campaign, backup: &Campaign, now: Moment) -> Campaign {
    let mut restored = backup.clone();
    restored.stamps = current.stamps.clone();
    let mut changes = differences(current, &restored);
    for Difference { key, new, is_incidental, .. } in &mut changes {
        *is_incidental &= new.is_none() && !matches!(key, Key::Entry(_));
    }
    let later =
        current.latest_stamp().max(backup.latest_stamp()).later(now, backup.latest_stamp().0);
    stamp(&mut restored, &changes, |_| later);
    // Sessions that have since turned out to be one evening stay one.
    merge(&restored, current).unwrap_or(restored)
}
