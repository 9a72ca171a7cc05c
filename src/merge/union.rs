//! Keeps the newest of each part.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::sync::Arc;

use crate::campaign::parts::{Value, Values, take_apart};
use crate::campaign::{Campaign, Entry, Id, Key, Rule, Session, SessionField, Stamp, Stamps};

#[derive(Debug, Default)]
pub struct Parts {
    pub values: Values,
    pub stamps: Stamps,
}

impl Parts {
    pub fn stamp(&self, key: Key) -> Stamp {
        self.stamps.get(&key).copied().unwrap_or_default()
    }

    pub fn get(&self, key: Key) -> Option<&Value> {
        self.values.get(&key)
    }

    pub fn has(&self, key: Key) -> bool {
        self.values.contains_key(&key)
    }

    pub fn has_ended(&self, session: Id) -> bool {
        self.has(Key::Session(session, SessionField::Ending))
    }

    /// Gives a part another value, with the stamp that every copy would give it.
    pub fn mend(&mut self, key: Key, value: Option<Value>) {
        self.set(key, value, self.stamp(key).next());
    }

    /// Whether this has a part, or has removed it.
    pub fn knows(&self, key: Key) -> bool {
        self.has(key) || self.stamps.contains_key(&key)
    }

    pub fn set(&mut self, key: Key, value: Option<Value>, stamp: Stamp) {
        _ = match value {
            Some(value) => self.values.insert(key, value),
            None => self.values.remove(&key),
        };
        if stamp != Stamp::NONE {
            self.stamps.insert(key, stamp);
        }
    }
}

/// One of the two campaigns, without the sessions that both have alike.
pub struct Copy<'a> {
    pub campaign: &'a Campaign,
    pub sessions: Vec<Arc<Session>>,
    pub parts: Parts,
}

impl<'a> Copy<'a> {
    pub fn of(campaign: &'a Campaign, settled: &HashSet<Id>) -> Self {
        let unsettled = campaign.all_sessions().filter(|one| !settled.contains(&one.id));
        let (sessions, stamps) =
            (Vec::from_iter(unsettled.cloned()), Stamps::clone(&campaign.stamps));
        Self {
            campaign,
            parts: Parts { values: take_apart(campaign, &sessions), stamps },
            sessions,
        }
    }

    pub fn sessions_unknown_to(&self, other: &Self) -> impl Iterator<Item = &Arc<Session>> {
        let known: HashSet<Id> = other.sessions.iter().map(|one| one.id).collect();
        self.sessions.iter().filter(move |one| one.id != Id::NONE && !known.contains(&one.id))
    }

    /// Whether the other copy has never seen this entry.
    pub fn is_news_to(&self, other: &Self, entry: &Entry) -> bool {
        self.parts.knows(Key::Entry(entry.id)) && !other.parts.knows(Key::Entry(entry.id))
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.sessions.iter().flat_map(|session| &session.entries)
    }

    /// What this copy says of a part, and since when. None if it has nothing to say.
    fn version(&'a self, key: Key, other: &'a Self) -> Option<(Stamp, Option<&'a Value>)> {
        let (stamp, value) = (self.parts.stamp(key), self.parts.values.get(&key));
        // An older format recorded the removal of a value, where this one records that of a part.
        let is_withdrawn =
            stamp.is_undated() && other.parts.stamps.contains_key(&Key::Entry(stamp));
        let has_rules = |copy: &Self, id| copy.parts.has(Key::Rule(id, Rule::Order));
        match key {
            Key::Place(_) if value.is_none() => None,
            // Two ids that were once one evening are so whenever that evening is there.
            Key::Session(_, SessionField::Joined(_)) => Some((stamp, Some(&Value::True))),
            // A session that was emptied here has left its rules as the current ones.
            Key::Rule(id, rule) if !has_rules(self, id) => {
                let current = Key::Rule(Id::NONE, rule);
                let version = match stamp == self.parts.stamp(current) {
                    true => (stamp, self.parts.get(current)),
                    false => (stamp.next(), other.parts.get(key)),
                };
                (has_rules(other, id) && stamp > other.parts.stamp(key)).then_some(version)
            }
            _ => (!is_withdrawn).then_some((stamp, value)),
        }
    }
}

/// Settles equal stamps by the values alone, so that it does not matter which copy is whose.
fn break_tie(one: Option<&Value>, other: Option<&Value>) -> Ordering {
    let text = |value: Option<&Value>| {
        value.and_then(|value| serde_json::to_vec(value).ok()).map(|text| (text.len(), text))
    };
    match (one, other) {
        _ if one == other => Ordering::Equal,
        // What was entered before an evening began belongs to the first evening that followed.
        (Some(Value::Place(a)), Some(Value::Place(b))) if a.session != b.session => {
            (b.session == Id::NONE, b.session).cmp(&(a.session == Id::NONE, a.session))
        }
        _ => text(one).cmp(&text(other)),
    }
}

pub fn union(copies @ [ours, theirs]: &[Copy; 2]) -> Parts {
    let keys =
        copies.iter().flat_map(|copy| copy.parts.values.keys().chain(copy.parts.stamps.keys()));
    let mut parts = Parts::default();
    for key in keys.copied().collect::<HashSet<Key>>() {
        let versions = [ours.version(key, theirs), theirs.version(key, ours)].into_iter().flatten();
        let newest = versions.max_by(|a, b| a.0.cmp(&b.0).then_with(|| break_tie(a.1, b.1)));
        let latest = ours.parts.stamp(key).max(theirs.parts.stamp(key));
        match (key, newest) {
            // A removed entry has no place, but keeps the stamp of its last one.
            (Key::Place(_), _) | (Key::Rule(..), None) => {
                parts.set(key, newest.and_then(|(_, value)| value.cloned()), latest)
            }
            (_, Some((stamp, value))) => parts.set(key, value.cloned(), stamp),
            (_, None) => {}
        }
    }
    // An adventure ends with a session, so it goes on if the session does.
    let goes_on = |key: &Key| matches!(*key, Key::Session(id, SessionField::Adventure) if !parts.has_ended(id));
    for key in parts.values.keys().copied().filter(goes_on).collect::<Vec<_>>() {
        parts.mend(key, None);
    }
    settle_current_rules(copies, &mut parts);
    parts
}

/// A change of rule holds from the open session on, even if another copy began that session. But
/// two tables each keep their own.
fn settle_current_rules(copies: &[Copy; 2], parts: &mut Parts) {
    let is_open = |id: Id| id != Id::NONE && !parts.has_ended(id);
    let sessions = || copies.iter().flat_map(|copy| &copy.sessions);
    let open = sessions().map(|one| one.id).filter(|&id| is_open(id)).max();
    let is_apart = |one: &Arc<Session>| {
        sessions()
            .filter(|it| Some(it.id) == open)
            .all(|it| one.id != it.id && one.is_another_table(it))
    };
    let [first, last] = [Rule::Option(0), Rule::Order].map(|rule| Key::Rule(Id::NONE, rule));
    let mut changes = Vec::new();
    for (copy, other) in [(&copies[0], &copies[1]), (&copies[1], &copies[0])] {
        let is_further = copy.campaign.sessions().len() > other.campaign.sessions().len();
        for (&key, &stamp) in copy.parts.stamps.range(first..=last) {
            let (Key::Rule(_, rule), value) = (key, copy.parts.get(key)) else { continue };
            let is_news = stamp > other.parts.stamp(key) && !copy.sessions.iter().any(is_apart);
            let changed = match open.map(|open| Key::Rule(open, rule)) {
                Some(own) => {
                    (is_news && stamp > parts.stamp(own) && value != parts.get(own)).then_some(own)
                }
                // Equal stamps come from two tables, and the copy that is further on has the rule in force.
                None => (stamp == other.parts.stamp(key) && is_further).then_some(key),
            };
            changes.extend(changed.map(|key| (key, value.cloned(), stamp)));
        }
    }
    changes.into_iter().for_each(|(key, value, stamp)| parts.set(key, value, stamp));
}
