//! Makes one session of each evening.

use std::sync::Arc;

use super::entries::{Numbered, key};
use super::evenings::{Evening, Record};
use super::heroes::NewIds;
use super::{Findings, Kept};
use crate::campaign::{Attendance, Campaign, Ending, Entry, Event, HeroId, Seats, Session};
use crate::rules::Options;
use crate::text::Name;

pub(super) fn build(
    evenings: &[Evening],
    ours: &Campaign,
    founders: &Seats,
    ids: &NewIds,
    findings: &mut Findings,
) -> Vec<Session> {
    let mut homes = Homes::of(evenings);
    let (mut sessions, mut party) = (Vec::new(), founders.clone());
    for (index, evening) in evenings.iter().enumerate() {
        let (our, their) = evening.clone().left_and_right();
        let logs = [our, their].map(|record| record.map_or(&[][..], |record| record.entries));
        let entries = interleave(logs, index, &mut homes);
        let arrived = entries.iter().filter(|one| homes.0[one.number].found[0].is_none()).count();
        findings.arrivals.entries.extend((arrived > 0).then_some((index, arrived)));

        let mut session = match evening {
            Evening::Both(our, their) => details_of_both(our, their, ours.number(index), findings),
            Evening::Left(only) | Evening::Right(only) => details(only),
        };
        session.entries = entries.into_iter().map(|one| one.entry.clone()).collect();
        let stopped = our.iter().chain(&their).filter_map(Record::span).map(|span| span.1).max();
        if session.ended.is_none() && index + 1 < evenings.len() {
            session.ended = stopped.map(|at| Ending { at, adventure: false });
        }
        match [our, their].map(|record| record.is_some_and(|record| record.ended.is_some())) {
            [false, _] if session.ended.is_some() => findings.arrivals.endings.push(index),
            [ended, ended_there] => findings.theirs_lacks |= ended && !ended_there,
        }

        let present = match evening {
            Evening::Both(..) => None,
            Evening::Left(only) => Some(only.session.present()),
            Evening::Right(only) => {
                Some(only.session.present().into_iter().map(|hero| ids.of(hero)).collect())
            }
        };
        if let Some((present, at)) = present.zip(stopped) {
            let corrections = keep_attendance(&present, &Attendance::of(&party, &session.entries));
            session.entries.extend(corrections.into_iter().map(|event| Entry::new(at, event)));
        }
        party = Attendance::of(&party, &session.entries).staying;
        sessions.push(session);
    }
    sessions
}

/// An evening pays those who were at it, whoever has joined or left in the other copy's evenings.
fn keep_attendance(present: &[HeroId], attendance: &Attendance) -> Vec<Event> {
    let now_present = attendance.present();
    if now_present == present {
        return Vec::new();
    }
    let added = now_present.iter().filter(|hero| !present.contains(hero));
    let dropped = present.iter().filter(|hero| !now_present.contains(hero));
    added.copied().map(Event::Absent).chain(dropped.copied().map(Event::Here)).collect()
}

/// For each entry's number, its evening in each copy and in the combined campaign.
struct Homes(Vec<Home>);

#[derive(Clone, Copy, Default)]
struct Home {
    found: [Option<usize>; 2],
    /// None once the entry has been placed.
    due: Option<usize>,
}

impl Homes {
    /// An entry that the copies have in different evenings goes into the earlier, unless that is
    /// only because its copy has not ended that evening.
    fn of(evenings: &[Evening]) -> Self {
        let mut homes = Vec::<Home>::new();
        for (index, evening) in evenings.iter().enumerate() {
            let records: [_; 2] = evening.as_ref().left_and_right().into();
            for (side, record) in records.into_iter().enumerate() {
                for one in record.into_iter().flat_map(|record| record.entries) {
                    homes.resize(homes.len().max(one.number + 1), Home::default());
                    let home = &mut homes[one.number];
                    home.found[side] = Some(index);
                    if home.due.is_none_or(|due| is_ended_only_in(&evenings[due], side)) {
                        home.due = Some(index);
                    }
                }
            }
        }
        Self(homes)
    }
}

fn is_ended_only_in(evening: &Evening, side: usize) -> bool {
    let Evening::Both(our, their) = evening else { return false };
    let ended = [our, their].map(|record| record.ended.is_some());
    ended[side] && !ended[1 - side]
}

/// The entries that are due on one evening, in order of time as far as that keeps each log's order.
fn interleave<'a>(logs: [&'a [Numbered]; 2], index: usize, homes: &mut Homes) -> Vec<&'a Numbered> {
    let (mut logs, mut entries) = (logs.map(|log| log.iter().peekable()), Vec::new());
    loop {
        let next = logs.each_mut().map(|log| {
            while log.next_if(|one| homes.0[one.number].due != Some(index)).is_some() {}
            log.peek().copied()
        });
        let is_in = |side: usize, one: &Numbered| homes.0[one.number].found[side] == Some(index);
        let next = match next {
            [None, None] => return entries,
            [Some(only), None] | [None, Some(only)] => only,
            [Some(our), Some(their)] if is_in(0, their) => our,
            [Some(our), Some(their)] if is_in(1, our) => their,
            [Some(our), Some(their)] => std::cmp::min_by_key(our, their, |one| key(&one.entry)),
        };
        homes.0[next.number].due = None;
        entries.push(next);
    }
}

fn details(record: &Record) -> Session {
    let title = if record.is_start { record.session.title.clone() } else { Name::default() };
    Session { title, date: record.date(), ended: record.ended, ..record.session.details() }
}

fn details_of_both(our: &Record, their: &Record, number: i64, findings: &mut Findings) -> Session {
    let (ours, theirs) = (details(our), details(their));
    let of_session = |what| format!("the {what} of session {number}");
    let title = findings.label(&of_session("title"), &ours.title, &theirs.title);
    let what = of_session("date");
    let date = findings.undisputed(&what, &ours.date, &theirs.date).unwrap_or_else(|| {
        let [our_day, their_day] = [ours.date, theirs.date].map(Option::unwrap_or_default);
        findings.conflict(&what, our_day, their_day, Kept::Ours);
        ours.date
    });
    let mut ended = ours.ended.or(theirs.ended);
    if let (Some(ending), Some(other)) = (&mut ended, theirs.ended) {
        if their.span().is_some_and(|(_, stopped)| stopped > ending.at) && other.at > ending.at {
            ending.at = other.at;
        }
        let what = format!("the adventure's end with session {number}");
        ending.adventure =
            findings.undisputed(&what, &ending.adventure, &other.adventure).unwrap_or(true);
    }

    let mut options = Arc::clone(&ours.options);
    if ours.options != theirs.options {
        let fits = |options: &Options| {
            our.entries.iter().chain(their.entries).all(|one| match one.entry.event {
                Event::Deed { number, hero, .. } => {
                    options.deed(number).is_some_and(|deed| deed.list.per_hero == hero.is_some())
                }
                _ => true,
            })
        };
        let kept = match (fits(&ours.options), fits(&theirs.options)) {
            (true, false) => Kept::Ours,
            (false, true) => Kept::Theirs,
            _ => findings.later(&ours.options, &theirs.options),
        };
        findings.conflict(&of_session("options"), "", "", kept);
        options = kept.pick(options, theirs.options);
    }
    Session { title, date, options, ended, ..ours }
}
