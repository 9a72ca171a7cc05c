//! Mends what is wrong only because two copies were put together.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use itertools::Itertools;

use super::union::Copy;
use crate::campaign::parts::{differences, stamp};
use crate::campaign::{
    Campaign, Ending, Entry, Event, HeroId, Id, Key, LONGEST_BREAK, Session, Stamp, checksum,
    clash_key,
};
use crate::text::Name;

pub fn mend(copies: &[Copy; 2], merged: &mut Campaign) {
    let before = merged.clone();
    end_evenings_that_are_over(copies, merged);
    buy_each_rank_once(copies, merged);
    keep_attendance(copies, merged);
    tell_namesakes_apart(merged);
    let mended = differences(&before, merged);
    stamp(merged, &mended, Stamp::next);
}

/// An open session ends if a later one follows it, unless they are two tables on one night.
fn end_evenings_that_are_over(copies: &[Copy; 2], merged: &mut Campaign) {
    let mut sessions: Vec<_> = merged.all_sessions().cloned().collect();
    for session in sessions.iter_mut().filter(|one| one.ended.is_none()) {
        let Some(stopped) = session.plays().map(|entry| entry.at).max() else { continue };
        // What had ended before it in its own copy is earlier, whatever the clock said.
        let campaigns = copies.iter().map(|copy| copy.campaign);
        let own = campaigns.filter(|copy| session.is_known_as(copy.open().id));
        let earlier: HashSet<Id> = own.flat_map(Campaign::sessions).map(|one| one.id).collect();
        let follows = |other: &Arc<Session>| {
            let began = other.plays().next().map(|first| first.at);
            let are_tables = || other.attendance().chosen && session.attendance().chosen;
            other.id > session.id
                && !earlier.contains(&other.id)
                && (began.is_some() || other.ended.is_some())
                && (began.is_some_and(|began| began.since(stopped) > LONGEST_BREAK)
                    || !are_tables() && other.shares_a_hero_with(session))
        };
        if merged.all_sessions().any(follows) {
            Arc::make_mut(session).ended = Some(Ending { at: stopped, adventure: false });
        }
    }
    if sessions.iter().all(|one| one.ended.is_some()) {
        sessions.push(Arc::new(merged.newest().next()));
    }
    merged.arrange(sessions);
}

/// Changes the sessions with this id.
fn change(merged: &mut Campaign, id: Id, change: impl FnOnce(&mut Session)) {
    let session =
        merged.sessions.iter_mut().chain(&mut merged.other_tables).find(|one| one.id == id);
    session.map(Arc::make_mut).map(change);
}

/// The same rank, bought in both copies, is one purchase: the earlier.
fn buy_each_rank_once([ours, theirs]: &[Copy; 2], merged: &mut Campaign) {
    let purchase = |entry: &Entry| {
        entry.event.bought().map(|(hero, talent, rank)| (hero, talent.checksum(), rank))
    };
    let mut held = HashMap::new();
    for session in merged.all_sessions() {
        held.extend(
            session.entries.iter().filter_map(|it| Some((it.id, (purchase(it)?, session.id)))),
        );
    }
    let [our_own, their_own] = [(ours, theirs), (theirs, ours)].map(|(copy, other)| {
        let ids =
            copy.entries().map(|entry| entry.id).filter(|&id| !other.parts.has(Key::Entry(id)));
        HashMap::<_, _>::from_iter(ids.filter_map(|id| Some((held.get(&id)?.0, id))))
    });
    for later in our_own.iter().filter_map(|(bought, id)| Some(*id.max(their_own.get(bought)?))) {
        change(merged, held[&later].1, |session| session.entries.retain(|entry| entry.id != later));
    }
}

/// An evening pays those who were at it, whoever has joined or left in the other copy's evenings.
fn keep_attendance([ours, theirs]: &[Copy; 2], merged: &mut Campaign) {
    let sides = [(ours, theirs), (theirs, ours)].into_iter();
    let sources =
        sides.flat_map(|(copy, other)| copy.sessions.iter().map(move |one| (one, copy, other)));
    let sources = sources.into_group_map_by(|(one, ..)| one.id);
    for index in 0..merged.sessions.len() + merged.other_tables.len() {
        let Some(session) = merged.all_sessions().nth(index).cloned() else { break };
        let Some(sources) = sources.get(&session.id).filter(|_| session.id != Id::NONE) else {
            continue;
        };
        let (present, mut wanted) = (session.present(), Vec::new());
        for &(own, copy, other) in sources {
            let news = own.entries.iter().filter(|entry| copy.is_news_to(other, entry));
            // Whoever rolled was there, and so was a table that the other copy had not heard of.
            let seen = news
                .filter(|entry| entry.event.is_play() || matches!(entry.event, Event::Table(_)));
            let seen: HashSet<HeroId> = seen.flat_map(|entry| entry.event.heroes()).collect();
            wanted.extend(
                own.present().into_iter().filter(|hero| sources.len() == 1 || seen.contains(hero)),
            );
        }
        let is_closed = sources.len() == 1 && session.ended.is_some();
        let extra = present.iter().copied().filter(|hero| is_closed && !wanted.contains(hero));
        let missing = wanted.iter().copied().filter(|hero| !present.contains(hero));
        let missing = missing.filter(|&hero| merged.hero(hero).is_some()).sorted().dedup();
        let events = extra.map(Event::Absent).chain(missing.map(Event::Here)).collect_vec();
        let last = session.entries.iter().map(|entry| entry.at).max();
        let Some(at) = last.or(session.ended.map(|ending| ending.at)) else { continue };
        for event in events {
            change(merged, session.id, |Session { id, entries, .. }| {
                let id = Id::at(at, checksum((id, &event, entries.len())));
                let place = entries.last().map_or(id, |last| id.max(last.place.next()));
                entries.push(Entry { id, place, ..Entry::new(at, event) });
            });
            merged.update_all_parties();
        }
    }
}

/// Each copy may have given one name to a different hero. The later gets a number.
fn tell_namesakes_apart(merged: &mut Campaign) {
    let mut taken: HashSet<_> = merged.heroes.iter().map(|hero| clash_key(&hero.name)).collect();
    let mut seen = HashSet::new();
    for hero in merged.heroes.iter_mut().filter(|hero| !seen.insert(clash_key(&hero.name))) {
        let stem: String = hero.name.chars().take(70).collect();
        let mut names = (2..).map_while(|number| format!("{stem} {number}").parse().ok());
        hero.name = names.find(|name: &Name| taken.insert(clash_key(name))).unwrap_or_default();
    }
}
