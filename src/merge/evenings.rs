//! Decides which sessions of two copies are one evening.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use itertools::Itertools;

use super::union::{Copy, Parts};
use crate::campaign::parts::{Value, session_in, take_apart};
use crate::campaign::{Id, Key, LONGEST_BREAK, Moment, Phase, Rule, Session, SessionField};

/// Gives the sessions that are one evening one id, in both copies.
pub fn line_up(copies: &mut [Copy; 2]) {
    let [ours, theirs] = copies;
    let mut same = Evenings::default();
    for session in ours.sessions.iter().chain(&theirs.sessions) {
        session.joined.iter().for_each(|&other| same.join(session.id, other));
    }
    // An evening that one copy has taken back is taken back under each of its ids.
    for copy in [&*ours, &*theirs] {
        let is_gone = |id| !copy.campaign.all_sessions().any(|one| one.is_known_as(id));
        for key in copy.parts.stamps.keys() {
            if let Key::Session(id, SessionField::Joined(other)) = *key
                && is_gone(id)
                && is_gone(other)
            {
                same.join(id, other);
            }
        }
    }
    if ours.campaign.id == Id::NONE {
        upgraded_apart(ours, theirs).for_each(|(one, other)| same.join(one, other));
    }
    [&mut *ours, &mut *theirs].into_iter().for_each(|copy| same.rename(copy));
    cut_off_later_evenings(ours, theirs);
    cut_off_later_evenings(theirs, ours);
    let [our_own, their_own] =
        [(&*ours, &*theirs), (&*theirs, &*ours)].map(|(copy, other)| begun_apart(copy, other));
    // Each is joined at most once, so that a long evening does not fuse two short ones.
    let mut taken = HashSet::new();
    let pairs = our_own
        .iter()
        .cartesian_product(&their_own)
        .filter(|(one, other)| is_one_evening(one, other));
    for (one, other) in
        pairs.sorted_by_key(|(one, other)| (one.id.min(other.id), one.id.max(other.id)))
    {
        if !taken.contains(&one.id) && !taken.contains(&other.id) {
            taken.extend([one.id, other.id]);
            same.join(one.id, other.id);
        }
    }
    [ours, theirs].into_iter().for_each(|copy| same.rename(copy));
}

/// An older format's session is known by its first entry, which one copy may have removed.
fn upgraded_apart<'a>(ours: &'a Copy, theirs: &'a Copy) -> impl Iterator<Item = (Id, Id)> {
    let [our_own, their_own] = [(ours, theirs), (theirs, ours)].map(|(copy, other)| {
        let own = copy.sessions_unknown_to(other);
        HashMap::<_, _>::from_iter(own.flat_map(|one| one.plays().map(|entry| (entry.id, one.id))))
    });
    our_own.into_iter().filter_map(move |(entry, one)| Some((one, *their_own.get(&entry)?)))
}

fn begun_apart(copy: &Copy, other: &Copy) -> Vec<Arc<Session>> {
    let has_news = |one: &Session| {
        let ending = Key::Session(one.id, SessionField::Ending);
        one.entries.iter().any(|entry| copy.is_news_to(other, entry))
            || one.ended.is_some() && !other.parts.knows(ending)
    };
    copy.sessions_unknown_to(other).filter(|one| has_news(one)).cloned().collect()
}

/// When a session began and when its play stopped. One with only an ending may have taken all evening.
fn span(session: &Session) -> Option<(Moment, Moment)> {
    let played = session.plays().map(|entry| entry.at).minmax().into_option();
    let ended = session.ended.map(|ending| (ending.at.plus(-LONGEST_BREAK), ending.at));
    let seated = session.entries.iter().filter(|entry| entry.event.is_attendance());
    played.or(ended).or(seated.map(|entry| entry.at).minmax().into_option())
}

fn is_one_evening(one: &Session, other: &Session) -> bool {
    let Some((a, b)) = span(one).zip(span(other)) else { return false };
    let ended_before =
        |session: &Session, began: Moment| session.ended.is_some_and(|ending| ending.at < began);
    let is_close = a.0.max(b.0).since(a.1.min(b.1)) <= LONGEST_BREAK;
    is_close
        && !ended_before(one, b.0)
        && !ended_before(other, a.0)
        && one.shares_a_hero_with(other)
}

/// Where one copy ended an evening and the other played on in it another day, that is a new session.
fn cut_off_later_evenings(copy: &mut Copy, other: &Copy) {
    let is_open = |one: &Arc<Session>| one.ended.is_none() && one.id != Id::NONE;
    let Some(open) = copy.sessions.iter().position(is_open) else { return };
    let mut session = Session::clone(&copy.sessions[open]);
    let ending = Key::Session(session.id, SessionField::Ending);
    let is_ended_later = other.parts.stamp(ending) >= copy.parts.stamp(ending);
    let twin = other.sessions.iter().find(|one| one.id == session.id && is_ended_later);
    let Some((twin, ended)) = twin.and_then(|twin| Some((twin, twin.ended?))) else { return };
    let known: HashSet<Id> = twin.entries.iter().map(|entry| entry.id).collect();
    let (later, kept): (Vec<_>, _) = session.entries.drain(..).partition(|entry| {
        entry.phase == Phase::Play
            && entry.at.since(ended.at) > LONGEST_BREAK
            && !known.contains(&entry.id)
    });
    let Some(first) = later.iter().find(|entry| entry.event.is_play()) else { return };
    // Where the other copy made the same cut, that stands.
    let id = other.parts.get(Key::Place(first.id)).and_then(Value::session).unwrap_or(first.id);
    for entry in later.iter().filter(|entry| !other.parts.knows(Key::Entry(entry.id))) {
        let place = Key::Place(entry.id);
        copy.parts.stamps.insert(place, copy.parts.stamp(place).next());
    }
    let mut next = session.next();
    (next.id, next.place, next.entries, session.entries) = (id, id, later, kept);
    copy.sessions[open] = Arc::new(session);
    copy.sessions.push(Arc::new(next));
    copy.parts.values = take_apart(copy.campaign, &copy.sessions);
}

/// For each id that has been joined to another, a smaller one.
#[derive(Default)]
struct Evenings(HashMap<Id, Id>);

impl Evenings {
    fn first(&self, id: Id) -> Id {
        std::iter::successors(Some(id), |id| self.0.get(id).copied()).last().unwrap_or(id)
    }

    fn join(&mut self, one: Id, other: Id) {
        let (one, other) = (self.first(one), self.first(other));
        if one != other {
            self.0.insert(one.max(other), one.min(other));
        }
    }

    fn rename(&self, copy: &mut Copy) {
        if self.0.is_empty() {
            return;
        }
        let Parts { values, stamps } = std::mem::take(&mut copy.parts);
        let keys = values.keys().chain(stamps.keys()).copied().sorted().dedup();
        for old in keys {
            let (mut key, mut value) = (old, values.get(&old).cloned());
            session_in(&mut key, &mut value).into_iter().for_each(|id| *id = self.first(*id));
            let stamp = stamps.get(&old).copied().unwrap_or_default();
            // The stamps that a lost session's rules have left say nothing about their values.
            let is_lost_rule = matches!(old, Key::Rule(id, _) if !values.contains_key(&Key::Rule(id, Rule::Order)));
            let had = (copy.parts.stamp(key), copy.parts.has(key));
            if (stamp, value.is_some()) > had && (key == old || !is_lost_rule)
                || key == old && !copy.parts.knows(key)
            {
                copy.parts.set(key, value, stamp);
            }
            // The old id keeps its stamp, for a copy that still has it once the session is gone.
            if key != old {
                copy.parts.set(old, None, stamp);
            }
        }
        for session in copy.sessions.iter_mut().filter(|one| self.0.contains_key(&one.id)) {
            let session = Arc::make_mut(session);
            let first = self.first(session.id);
            let other = std::mem::replace(&mut session.id, first);
            // The stamp outlasts the session, so that no old copy brings it back under its other id.
            let joined = Key::Session(first, SessionField::Joined(other));
            copy.parts.set(joined, Some(Value::True), copy.parts.stamp(joined).max(other));
        }
    }
}
