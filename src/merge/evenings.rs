//! Lines up the sessions of two copies, evening by evening.

use std::collections::BTreeMap;

use itertools::{EitherOrBoth, Itertools};
use jiff::civil::Date;
use std::collections::HashMap;

use super::entries::{Logs, Numbered};
use crate::campaign::{Campaign, Ending, LONGEST_BREAK, Moment, Phase, Session};

/// One copy's record of an evening: a session, or part of one that the other copy has as several.
#[derive(Debug, Clone, Copy)]
pub(super) struct Record<'a> {
    pub session: &'a Session,
    pub entries: &'a [Numbered],
    pub ended: Option<Ending>,
    /// Whether the session begins here, so that its title and date are this evening's.
    pub is_start: bool,
}

/// An evening as our copy has it, as theirs does, or both.
pub(super) type Evening<'a> = EitherOrBoth<Record<'a>>;

impl Record<'_> {
    fn plays(&self) -> impl Iterator<Item = &Numbered> {
        self.entries.iter().filter(|one| one.entry.event.is_play())
    }

    /// When play began and stopped; none for an evening that is still to come.
    pub fn span(&self) -> Option<(Moment, Moment)> {
        let played = self.plays().map(|one| one.entry.at).minmax().into_option();
        played.or(self.ended.map(|ending| (ending.at, ending.at)))
    }

    /// The day that the GM set.
    pub fn date(&self) -> Option<Date> {
        self.session.date.filter(|_| self.is_start)
    }
}

/// A record, with what decides its place.
struct Placed<'a> {
    record: Record<'a>,
    /// The first record of the other copy that has some of the same play.
    partner: Option<usize>,
    span: Option<(Moment, Moment)>,
}

impl Placed<'_> {
    fn start(&self) -> Option<(Date, Moment)> {
        self.span.map(|(first, _)| (self.record.date().unwrap_or(first.local().date()), first))
    }

    fn is_same_evening(&self, other: &Self) -> bool {
        let [ended, other_ended] = [self, other].map(|one| one.record.ended.map(|end| end.at));
        let is_dated = self.record.date().or(other.record.date()).is_some();
        let days_differ = self.start().map(|start| start.0) != other.start().map(|start| start.0);
        let is_close = self.span.zip(other.span).is_some_and(|(one, other)| {
            one.0.max(other.0).since(one.1.min(other.1)) <= LONGEST_BREAK
        });
        ended.is_some() && ended == other_ended || is_close && !(is_dated && days_differ)
    }

    fn is_before(&self, other: &Self) -> bool {
        self.start().is_some_and(|start| other.start().is_none_or(|other| start <= other))
    }
}

/// Every evening of either copy, in order. Each copy's own order is kept.
pub(super) fn line_up<'a>(copies: [&'a Campaign; 2], logs: &'a Logs) -> Vec<Evening<'a>> {
    let records = [(0, 1), (1, 0)]
        .map(|(side, other)| records(copies[side], &logs[side], copies[other], &logs[other]));
    let [ours, theirs] =
        [(0, 1), (1, 0)].map(|(side, other)| place(&records[side], &records[other]));

    let (mut evenings, mut our, mut their) = (Vec::new(), 0, 0);
    while let (Some(one), Some(other)) = (ours.get(our), theirs.get(their)) {
        let are_last = our + 1 == ours.len() && their + 1 == theirs.len();
        let partners =
            (one.partner.filter(|&at| at >= their), other.partner.filter(|&at| at >= our));
        let (take_ours, take_theirs) = match partners {
            _ if one.partner == Some(their) || other.partner == Some(our) => (true, true),
            (None, Some(_)) if one.span.is_some() => (true, false),
            (Some(_), None) if other.span.is_some() => (false, true),
            (None, None) if one.is_same_evening(other) => (true, true),
            _ if are_last && (one.span.is_none() || other.span.is_none()) => (true, true),
            _ => (one.is_before(other), !one.is_before(other)),
        };
        evenings.push(match (take_ours, take_theirs) {
            (true, true) => Evening::Both(one.record, other.record),
            (true, false) => Evening::Left(one.record),
            (false, _) => Evening::Right(other.record),
        });
        our += usize::from(take_ours);
        their += usize::from(take_theirs);
    }
    evenings.extend(ours[our..].iter().map(|one| Evening::Left(one.record)));
    evenings.extend(theirs[their..].iter().map(|one| Evening::Right(one.record)));
    evenings
}

fn place<'a>(records: &[Record<'a>], others: &[Record]) -> Vec<Placed<'a>> {
    let others = others.iter().enumerate();
    let homes: HashMap<usize, usize> =
        others.flat_map(|(at, other)| other.plays().map(move |one| (one.number, at))).collect();
    let placed = |&record: &Record<'a>| Placed {
        record,
        partner: record.plays().find_map(|one| homes.get(&one.number).copied()),
        span: record.span(),
    };
    records.iter().map(placed).collect()
}

/// A copy's sessions, each cut where the other copy ended an evening and this one played on.
fn records<'a>(
    campaign: &'a Campaign,
    mut log: &'a [Numbered],
    other: &Campaign,
    other_log: &[Numbered],
) -> Vec<Record<'a>> {
    let homes: HashMap<_, _> = other_log.iter().map(|one| (one.number, one.session)).collect();
    let endings = other.sessions.iter().filter_map(|session| {
        Some((session.plays().map(|entry| entry.at).max()?, session.ended?.at))
    });
    let endings: BTreeMap<Moment, Moment> = endings.collect();
    let mut records = Vec::new();
    for (index, session) in campaign.sessions.iter().enumerate() {
        let entries;
        (entries, log) = log.split_at(log.partition_point(|one| one.session == index));
        let opened = index.checked_sub(1).and_then(|last| campaign.sessions[last].ended);
        // Whether the other copy ended an evening during a pause in this one.
        let ended_between = |stopped: Moment, resumed: Moment| {
            let mut evenings = endings.range(stopped.plus(-LONGEST_BREAK)..resumed);
            session.ended.is_none_or(|own| own.at >= resumed)
                && evenings.any(|(&played, &ended)| {
                    ended < resumed && opened.is_none_or(|opened| opened.at < played)
                })
        };
        let cuts = cuts(entries, &homes, ended_between);
        for (from, to) in [0].into_iter().chain(cuts).chain([entries.len()]).tuple_windows() {
            let ended = session.ended.filter(|_| to == entries.len());
            records.push(Record {
                session,
                entries: &entries[from..to],
                ended,
                is_start: from == 0,
            });
        }
    }
    records
}

/// The positions at which a later evening begins. `homes` has the other copy's session for each entry.
fn cuts(
    entries: &[Numbered],
    homes: &HashMap<usize, usize>,
    ended_between: impl Fn(Moment, Moment) -> bool,
) -> Vec<usize> {
    let (mut cuts, mut home) = (Vec::new(), None::<usize>);
    let plays = entries.iter().enumerate().filter(|(_, one)| one.entry.event.is_play());
    let last_shared: HashMap<usize, usize> =
        plays.clone().filter_map(|(at, one)| Some((*homes.get(&one.number)?, at))).collect();
    for ((last, before), (position, play)) in plays.tuple_windows() {
        home = home.max(homes.get(&before.number).copied());
        let is_long_after = |one: &Numbered| one.entry.at.since(before.entry.at) > LONGEST_BREAK;
        let begins_evening = match (home, homes.get(&play.number)) {
            (Some(home), Some(&next)) => next > home,
            (Some(home), None) if last_shared[&home] > position => false,
            _ => is_long_after(play) && ended_between(before.entry.at, play.entry.at),
        };
        if begins_evening {
            // Attendance is taken before the first roll.
            let is_opening = |one: &&Numbered| is_long_after(one) && one.entry.phase == Phase::Play;
            let opening = entries[last + 1..position].iter().rev().take_while(is_opening).count();
            cuts.push(position - opening);
            home = None;
        }
    }
    cuts
}
