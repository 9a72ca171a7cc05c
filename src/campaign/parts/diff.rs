//! Finds what a change did to a campaign's parts, and stamps that.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::value::{Value, Values, add_details, add_entries, add_head, add_rules};
use crate::campaign::{Campaign, Id, Key, Session, Stamp};

#[derive(Debug, Clone)]
pub struct Difference {
    pub key: Key,
    pub old: Option<Value>,
    pub new: Option<Value>,
    /// It only followed from another change, and so must not overrule what another copy did to it.
    pub is_incidental: bool,
}

/// The sessions of each campaign that the other lacks or has differently.
fn unlike<'a>(one: &'a Campaign, other: &'a Campaign) -> [HashMap<Id, &'a Session>; 2] {
    let pairs = one.sessions.iter().zip(&other.sessions);
    let shared = pairs.take_while(|(one, other)| Arc::ptr_eq(one, other)).count();
    [one, other].map(|side| side.all_sessions().skip(shared).map(|one| (one.id, &**one)).collect())
}

fn same_rules(one: &Session, other: &Session) -> bool {
    (&one.options, &one.rule_ids) == (&other.options, &other.rule_ids)
}

/// It takes time in proportion to what changed, not to the campaign.
pub fn differences(old: &Campaign, new: &Campaign) -> Vec<Difference> {
    let sessions = unlike(old, new);
    let same_head = (&old.name, old.first_session, &old.founders, &old.heroes)
        == (&new.name, new.first_session, &new.founders, &new.heroes);
    let [mut before, after] = [(old, 0), (new, 1)].map(|(campaign, side)| {
        let mut values = Values::new();
        if !same_head {
            add_head(campaign, &mut values);
        }
        if !same_rules(old.newest(), new.newest()) {
            add_rules(Id::NONE, campaign.newest(), &mut values);
        }
        for session in sessions[side].values() {
            let twin = sessions[1 - side].get(&session.id).filter(|twin| same_rules(twin, session));
            if twin.is_none() && session.id != Id::NONE {
                add_rules(session.id, session, &mut values);
            }
            let twins = twin.iter().flat_map(|twin| &twin.entries);
            let alike =
                session.entries.iter().zip(twins).take_while(|(one, other)| one == other).count();
            add_details(session, &mut values);
            add_entries(session, &session.entries[alike..], &mut values);
        }
        values
    });
    let mut changed: Vec<_> =
        after.into_iter().map(|(key, new)| (key, before.remove(&key), Some(new))).collect();
    changed.extend(before.into_iter().map(|(key, old)| (key, Some(old), None)));
    let difference = |(key, old_value, new_value): (Key, Option<Value>, Option<Value>)| {
        let is_incidental = match (key, &old_value, &new_value) {
            (Key::Entry(_), None, _) => !old.stamps.contains_key(&key),
            (_, Some(Value::Place(from)), Some(Value::Place(to))) => {
                from.session == Id::NONE && to.session != Id::NONE
            }
            (Key::Place(_), ..) => true,
            (Key::Rule(id, _), ..) => {
                id != Id::NONE && !sessions.iter().all(|side| side.contains_key(&id))
            }
            _ => false,
        };
        Difference { key, old: old_value, new: new_value, is_incidental }
    };
    changed.into_iter().filter(|(_, old, new)| old != new).map(difference).collect()
}

/// Gives each difference its stamp, from the one that it had.
pub fn stamp(campaign: &mut Campaign, differences: &[Difference], stamp: impl Fn(Stamp) -> Stamp) {
    for Difference { key, .. } in differences.iter().filter(|one| !one.is_incidental) {
        let had = Arc::make_mut(&mut campaign.stamps).entry(*key).or_default();
        *had = stamp(*had);
    }
}

/// Gives ids to the entries and sessions that a change has added, and places that keep their order.
///
/// A session gets its id only as it begins, so two copies that play apart have two sessions.
pub fn identify(old: &Campaign, new: &mut Campaign, mut fresh: impl FnMut() -> Id) {
    for index in 0..new.sessions.len() {
        if old.sessions.get(index).is_some_and(|old| Arc::ptr_eq(old, &new.sessions[index])) {
            continue;
        }
        let earlier = index.checked_sub(1).map(|last| new.sessions[last].place);
        let session = Arc::make_mut(&mut new.sessions[index]);
        for entry in session.entries.iter_mut().filter(|entry| entry.id == Id::NONE) {
            entry.id = fresh();
        }
        if session.has_begun() == (session.id == Id::NONE) {
            (session.id, session.joined) =
                (if session.has_begun() { fresh() } else { Id::NONE }, Vec::new());
        }
        session.keep_order(earlier);
    }
    if !new.other_tables.is_empty() {
        let mut seen = HashSet::new();
        new.arrange(new.all_sessions().filter(|one| seen.insert(one.id)).cloned().collect());
    }
}
