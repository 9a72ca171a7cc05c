//! What undo keeps of a change: the old values of the parts that it touched.
//!
//! Parts are known by id, so whatever has arrived from another copy since is not in the way.

use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;

use crate::campaign::parts::{Difference, Value, assemble, session_in, take_apart};
use crate::campaign::{Campaign, Event, Id, Key, Session};

#[derive(Debug, Clone)]
pub(super) struct Patch(Box<[(Key, Option<Value>)]>);

impl Patch {
    pub fn reversing(differences: Vec<Difference>) -> Self {
        // A session that began with this change keeps its rules: another copy may be playing in it.
        let is_kept = |one: &Difference| {
            one.is_incidental && matches!(one.key, Key::Rule(..)) && one.old.is_none()
        };
        let undone = differences.into_iter().filter(|one| !is_kept(one));
        Self(undone.map(|one| (one.key, one.old)).collect())
    }

    pub fn has(&self, key: Key) -> bool {
        self.0.iter().any(|(own, _)| *own == key)
    }

    /// What the entries that it puts back say, oldest first.
    pub fn events(&self) -> impl Iterator<Item = &Event> {
        let values = self.0.iter().sorted_by_key(|(key, _)| key).flat_map(|(_, value)| value);
        values
            .filter_map(|old| if let Value::Entry(_, event, _) = old { Some(event) } else { None })
    }

    /// The campaign with the old values back in it.
    pub fn apply(&self, campaign: &Campaign) -> Campaign {
        let open = campaign.open().id;
        let has_own_rules =
            self.0.iter().any(|(key, _)| matches!(key, Key::Rule(id, _) if *id != Id::NONE));
        let (mut changes, mut entries, mut sessions) = (Vec::new(), HashSet::new(), HashSet::new());
        for (mut key, mut value) in self.0.iter().cloned() {
            // Since the change, its session may have turned out to be another copy's evening.
            if let Some(id) = session_in(&mut key, &mut value) {
                let known = campaign.all_sessions().rfind(|one| one.is_known_as(*id));
                *id = known.map_or(*id, |one| one.id);
                sessions.insert(*id);
            }
            match key {
                Key::Entry(id) | Key::Place(id) => _ = entries.insert(id),
                Key::Rule(Id::NONE, rule) if !has_own_rules => {
                    changes.push((Key::Rule(open, rule), value.clone()))
                }
                _ => {}
            }
            changes.push((key, value));
        }
        let is_touched = |session: &&Arc<Session>| {
            take_all(&mut entries, session)
                || session.ended.is_none()
                || sessions.contains(&session.id)
        };
        let (touched, whole): (Vec<_>, Vec<_>) =
            campaign.all_sessions().rev().partition(is_touched);
        let mut values = take_apart(campaign, touched);
        for (key, value) in changes {
            _ = match value {
                Some(value) => values.insert(key, value),
                None => values.remove(&key),
            };
        }
        let whole = whole.into_iter().cloned().collect();
        assemble(campaign, values, whole, Arc::clone(&campaign.stamps))
    }
}

/// Takes a session's entries out of those that are sought, and says whether it had any.
fn take_all(sought: &mut HashSet<Id>, session: &Session) -> bool {
    let before = sought.len();
    if before > 0 {
        session.entries.iter().for_each(|entry| _ = sought.remove(&entry.id));
    }
    sought.len() < before
}
