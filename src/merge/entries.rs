//! Works out which entries of two copies are the same entry.

use std::collections::{BTreeSet, VecDeque};

use itertools::Itertools;
use std::collections::{HashMap, HashSet};

use super::heroes::NewIds;
use super::{Findings, Kept};
use crate::campaign::{Campaign, Entry, Event, HeroId, LONGEST_BREAK, Moment, Recipient};

/// An entry with a number that is the same in both copies if both have it.
#[derive(Debug)]
pub(super) struct Numbered {
    pub number: usize,
    pub session: usize,
    pub entry: Entry,
}

/// Every entry of our copy and of theirs, in order, with the combined campaign's hero ids.
pub(super) type Logs = [Vec<Numbered>; 2];

type Key = (Moment, String);

/// The phase is left out, since reopening a session changes it.
pub(super) fn key(entry: &Entry) -> Key {
    (entry.at, format!("{:?}", entry.event))
}

fn numbered(campaign: &Campaign, first: usize, event: impl Fn(&Event) -> Event) -> Vec<Numbered> {
    let sessions = campaign.sessions.iter().enumerate();
    let entries =
        sessions.flat_map(|(index, session)| session.entries.iter().map(move |one| (index, one)));
    let number = |(number, (session, entry)): (usize, (usize, &Entry))| Numbered {
        number,
        session,
        entry: Entry { event: event(&entry.event), ..*entry },
    };
    (first..).zip(entries).map(number).collect()
}

pub(super) fn identify(
    campaign: &Campaign,
    other: &Campaign,
    ids: &NewIds,
    findings: &mut Findings,
) -> Logs {
    let mut ours = numbered(campaign, 0, Event::clone);
    let mut theirs = numbered(other, ours.len(), |event| event.with_heroes(|id| ids.of(id)));

    // One key pressed twice in a second makes two entries, so equal ones are matched one for one.
    // Copies begin alike, and that part needs no search.
    let alike =
        ours.iter().zip(&theirs).take_while(|(our, their)| our.entry == their.entry).count();
    (0..alike).for_each(|number| theirs[number].number = number);
    let mut waiting: HashMap<Key, VecDeque<usize>> = HashMap::default();
    for one in &ours[alike..] {
        waiting.entry(key(&one.entry)).or_default().push_back(one.number);
    }
    let mut shared: HashSet<usize> = (0..alike).collect();
    for one in &mut theirs[alike..] {
        if let Some(number) = waiting.get_mut(&key(&one.entry)).and_then(VecDeque::pop_front) {
            one.number = number;
            shared.insert(number);
        }
    }
    findings.share_an_entry |= !shared.is_empty();

    for (our, their) in lone_pairs([&ours, &theirs], &shared, subject) {
        let (our, their) = (&mut ours[our], &mut theirs[their]);
        let kept = findings.later(&our.entry.event, &their.entry.event);
        let [our_words, their_words] = [&our.entry.event, &their.entry.event]
            .map(|event| campaign.describe_publicly(campaign.open(), event));
        findings.conflict(&entry_of(our.entry.at), our_words, their_words, kept);
        let entry = kept.pick(&our.entry, &their.entry).clone();
        (our.entry, their.entry, their.number) = (entry.clone(), entry, our.number);
        shared.insert(our.number);
        findings.theirs_lacks = true;
    }
    drop_superseded(&mut ours, &theirs, &shared);
    drop_superseded(&mut theirs, &ours, &shared);
    findings.theirs_lacks |= shared.len() < ours.len();

    // These may be one entry that was corrected in a text editor, or two. Only the GM can tell.
    for (our, _) in lone_pairs([&ours, &theirs], &shared, |_| Some(String::new())) {
        findings.conflict(&entry_of(ours[our].entry.at), "", "", Kept::Both);
    }
    [ours, theirs]
}

pub(super) fn entry_of(at: Moment) -> String {
    format!("the entry of {}", at.local().strftime("%Y-%m-%d %H:%M:%S"))
}

/// What stays the same when an entry is corrected, for the kinds that would pay or cost twice.
/// It serves where no removal was recorded: in a text editor, or by release 0.1.
fn subject(event: &Event) -> Option<String> {
    match event {
        Event::Mark { hero, .. } | Event::Test { hero, .. } => Some(format!("test {hero:?}")),
        Event::Grant { to, currency, reason, .. } => Some(format!("{to:?} {currency} {reason}")),
        Event::Buy { hero, talent, .. } => Some(format!("buy {hero:?} {:?}", talent.identity())),
        _ => None,
    }
}

/// The positions of unshared entries that are alone in their copy with a time and a likeness.
fn lone_pairs(
    sides: [&[Numbered]; 2],
    shared: &HashSet<usize>,
    likeness: impl Fn(&Event) -> Option<String>,
) -> Vec<(usize, usize)> {
    let [ours, theirs] = sides.map(|side| {
        let unshared = side.iter().enumerate().filter(|(_, one)| !shared.contains(&one.number));
        unshared
            .filter_map(|(place, one)| Some(((one.entry.at, likeness(&one.entry.event)?), place)))
            .into_group_map()
    });
    let pairs = ours.iter().filter_map(|(key, ours)| match (&ours[..], &theirs.get(key)?[..]) {
        (&[our], &[their]) => Some((our, their)),
        _ => None,
    });
    pairs.sorted().collect()
}

/// Drops what play in the other copy has rewritten: an entry for all that is now one for each hero,
/// and the absence of a hero who then rolled.
fn drop_superseded(side: &mut Vec<Numbered>, other: &[Numbered], shared: &HashSet<usize>) {
    let unaddressed = |entry: &Entry| {
        key(&Entry { event: entry.event.clone().addressed_to(HeroId(0)), ..*entry })
    };
    let news = other.iter().filter(|one| !shared.contains(&one.number));
    let news = news.filter_map(|one| Some((one.entry.event.hero()?, &one.entry)));
    let shares: HashSet<Key> = news.clone().map(|(_, entry)| unaddressed(entry)).collect();
    let plays = news.filter(|(_, entry)| entry.event.is_play());
    let plays: BTreeSet<_> = plays.map(|(hero, entry)| (hero, entry.at)).collect();
    let is_superseded = |entry: &Entry| match entry.event {
        Event::Absent(hero) => {
            plays.range((hero, entry.at)..=(hero, entry.at.plus(LONGEST_BREAK))).next().is_some()
        }
        _ => {
            entry.event.recipient() == Some(Recipient::All) && shares.contains(&unaddressed(entry))
        }
    };
    side.retain(|one| shared.contains(&one.number) || !is_superseded(&one.entry));
}
