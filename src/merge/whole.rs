//! A merge from start to finish.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::union::{Copy, union};
use super::{evenings, mend, needs};
use crate::campaign::parts::assemble;
use crate::campaign::{Campaign, Id, Key, Session, SessionField, ValidationError};
use crate::text::{Name, fold};

const NEXT_TITLE: Key = Key::Session(Id::NONE, SessionField::Title);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum MergeError {
    #[error("it holds a different campaign, {0}")]
    DifferentCampaign(Name),
    #[error("the two do not fit together ({0})")]
    Impossible(#[from] ValidationError),
}

/// The result is the same whichever copy is `ours`, except that it stays at our table.
/// It takes time in proportion to the size of the copies.
pub fn merge(ours: &Campaign, theirs: &Campaign) -> Result<Campaign, MergeError> {
    if !is_one_campaign(ours, theirs) {
        return Err(MergeError::DifferentCampaign(theirs.name.clone()));
    }
    // Most sessions are the same in both, and need not be taken apart.
    let by_id: HashMap<Id, &Arc<Session>> =
        theirs.all_sessions().map(|one| (one.id, one)).collect();
    let is_settled = |one: &&Arc<Session>| one.ended.is_some() && by_id.get(&one.id) == Some(one);
    let whole: Vec<_> = ours.all_sessions().filter(is_settled).cloned().collect();
    let settled: HashSet<Id> = whole.iter().map(|one| one.id).collect();
    let mut copies = [ours, theirs].map(|campaign| Copy::of(campaign, &settled));

    evenings::line_up(&mut copies);
    let mut parts = union(&copies);
    needs::keep_what_is_needed(&copies, &mut parts);
    let has_title = parts.values.contains_key(&NEXT_TITLE);
    let places = parts.values.iter().filter_map(|(&key, value)| Some((key, value.session()?)));
    let places: HashMap<Key, Id> = places.filter(|&(_, session)| session != Id::NONE).collect();
    let mut merged = assemble(ours, parts.values, whole, Arc::new(parts.stamps));
    // An entry whose session is gone has moved to another, and no old copy may move it back.
    let has_moved = |key: &Key| places.get(key).is_some_and(|&from| from != merged.newest().id);
    let entries = merged.newest().entries.iter().map(|entry| Key::Place(entry.id));
    let mut moved: Vec<_> = entries.filter(has_moved).collect();
    if has_title && merged.newest().id != Id::NONE {
        // The title has gone to the session that began, and must not be given to the next as well.
        moved.extend([NEXT_TITLE, Key::Session(merged.newest().id, SessionField::Title)]);
    }
    let stamps = Arc::make_mut(&mut merged.stamps);
    for key in moved {
        stamps.insert(key, stamps.get(&key).copied().unwrap_or_default().next());
    }
    merged.id = ours.id.max(theirs.id);
    mend::mend(&copies, &mut merged);
    keep_stamps_of_lost_rules([ours, theirs], &mut merged);
    merged.validate()?;
    Ok(merged)
}

/// The rules of a session that is gone have no values to settle, so each keeps its later stamp.
fn keep_stamps_of_lost_rules(copies: [&Campaign; 2], merged: &mut Campaign) {
    let ids: HashSet<Id> = merged.all_sessions().map(|one| one.id).chain([Id::NONE]).collect();
    let is_lost = |key: &Key| matches!(key, Key::Rule(id, _) if !ids.contains(id));
    let stamps = Arc::make_mut(&mut merged.stamps);
    stamps.retain(|key, _| !is_lost(key));
    for (&key, &stamp) in
        copies.iter().flat_map(|copy| copy.stamps.iter()).filter(|(key, _)| is_lost(key))
    {
        stamps.entry(key).and_modify(|had| *had = stamp.max(*had)).or_insert(stamp);
    }
}

/// A campaign from an older format has no id. Any one sign can then be lost to a rename or shared
/// by chance, so it takes two of three.
pub fn is_one_campaign(ours: &Campaign, theirs: &Campaign) -> bool {
    if ours.id != Id::NONE || theirs.id != Id::NONE {
        return ours.id == theirs.id;
    }
    let names: HashSet<_> = ours.heroes.iter().map(|hero| fold(&hero.name)).collect();
    let same_name = fold(&ours.name) == fold(&theirs.name);
    let share_a_hero = names.is_empty()
        || theirs.heroes.is_empty()
        || theirs.heroes.iter().any(|hero| names.contains(&fold(&hero.name)));
    let share_an_entry = || {
        let [ours, theirs] =
            [ours, theirs].map(|one| one.entries().map(|entry| entry.id).collect::<HashSet<_>>());
        ours.is_empty() && theirs.is_empty() || !ours.is_disjoint(&theirs)
    };
    same_name && share_a_hero || (same_name || share_a_hero) && share_an_entry()
}
