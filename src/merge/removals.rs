//! Takes out of each copy what the GM has removed or corrected in the other.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use itertools::Itertools;

use super::entries::entry_of;
use super::{Findings, Kept, Removed};
use crate::campaign::model::fact::{Fact, Key, facts_only_in, less, take_one};
use crate::campaign::{Campaign, Entry, Event, HeroId, OpeningPoints, Removal};

/// A fact that only one copy has.
struct Lone<'a> {
    fact: Fact<'a>,
    key: Key,
    fate: Fate,
    /// The other copy has another version of it.
    has_rival: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Fate {
    Stays,
    Removed,
    /// Both copies corrected the entry, and the other's correction is kept.
    Overruled,
}

impl<'a> Lone<'a> {
    fn entry(&self) -> Option<(usize, &'a Entry)> {
        if let Fact::Entry { session, entry, .. } = self.fact {
            Some((session, entry))
        } else {
            None
        }
    }
}

/// The two copies, each less what the other has removed, and the record of all their removals.
/// A copy may be left impossible on its own, since the other has what takes a removed thing's place.
pub(super) fn apply<'a>(
    copies: [&'a Campaign; 2],
    findings: &mut Findings,
) -> ([Cow<'a, Campaign>; 2], Vec<Removal>) {
    let unseen = [(0, 1), (1, 0)].map(|(side, other)| {
        let seen = copies[side].removals().iter().copied().counts();
        less(copies[other].removals().to_vec(), seen, |removal| *removal)
    });
    let mut record = [copies[0].removals(), &unseen[0]].concat();
    if unseen.iter().all(Vec::is_empty) {
        return (copies.map(Cow::Borrowed), record);
    }

    let [ours, theirs] = facts_only_in(copies);
    let mut sides = [(ours, &unseen[0]), (theirs, &unseen[1])].map(|(facts, unseen)| {
        let mut unseen = unseen.iter().map(|removal| removal.key()).counts();
        let lone = |(fact, key)| {
            let fate = if take_one(&mut unseen, &key) { Fate::Removed } else { Fate::Stays };
            Lone { fact, key, fate, has_rival: false }
        };
        facts.into_iter().map(lone).collect_vec()
    });
    findings.share_an_entry =
        sides.iter().flatten().any(|lone| lone.entry().is_some() && lone.fate == Fate::Removed);
    settle_rivals(copies, &mut sides, &mut record, findings);
    for (copy, side) in copies.iter().zip(&mut sides) {
        spare_what_is_needed(side);
        spare_endings(copy, side);
    }
    [findings.removed, findings.left_out] = [0, 1].map(|side| in_words(copies[side], &sides[side]));
    findings.theirs_lacks |= sides[1].iter().any(|lone| lone.fate != Fate::Stays);
    ([0, 1].map(|side| Cow::Owned(without(copies[side], &sides[side]))), record)
}

/// Where each copy has its own version of one entry, only one version stays.
fn settle_rivals(
    copies: [&Campaign; 2],
    [ours, theirs]: &mut [Vec<Lone>; 2],
    record: &mut Vec<Removal>,
    findings: &mut Findings,
) {
    let corrections = record.iter().filter_map(|&removal| match removal {
        Removal::Corrected(at, old, new) => Some(((Some(at), new), (Some(at), old))),
        Removal::Entry(..) | Removal::Detail(_) => None,
    });
    let corrected_from = corrections.into_group_map();
    let mut waiting = theirs.iter_mut().into_group_map_by(|lone| lone.key.0);
    for our in ours {
        let Some(others) = waiting.get_mut(&our.key.0) else { continue };
        let versions = versions_of(our.key, &corrected_from);
        let is_rival =
            |their: &&mut Lone| !versions.is_disjoint(&versions_of(their.key, &corrected_from));
        let Some(their) = others.iter().position(is_rival).map(|at| others.remove(at)) else {
            continue;
        };
        (our.has_rival, their.has_rival, findings.share_an_entry) = (true, true, true);
        let Some(rivals) = our.entry().zip(their.entry()).filter(|_| our.fate == their.fate) else {
            continue;
        };
        let ((our_session, our_entry), (their_session, their_entry)) = rivals;
        let kept = findings.later(&our.key, &their.key);
        let our_words = words(copies[0], our_session, our_entry);
        let their_words = words(copies[1], their_session, their_entry);
        findings.conflict(&entry_of(our_entry.at), our_words, their_words, kept);
        let (winner, loser) = if kept == Kept::Theirs { (their, our) } else { (our, their) };
        (winner.fate, loser.fate) = (Fate::Stays, Fate::Overruled);
        record.push(Removal::Corrected(our_entry.at, loser.key.1, winner.key.1));
    }
}

/// An entry, and every version of it that came before.
fn versions_of(key: Key, corrected_from: &HashMap<Key, Vec<Key>>) -> HashSet<Key> {
    let (mut versions, mut unread) = (HashSet::from([key]), vec![key]);
    while let Some(key) = unread.pop() {
        let earlier = corrected_from.get(&key).into_iter().flatten();
        unread.extend(earlier.filter(|&&key| versions.insert(key)));
    }
    versions
}

/// New play keeps what it stands on: its hero, their place in the party, and the ranks below it.
fn spare_what_is_needed(side: &mut [Lone]) {
    let staying = side.iter().filter(|lone| lone.fate == Fate::Stays);
    let news = staying.filter_map(|lone| Some(&lone.entry()?.1.event)).collect_vec();
    let busy: HashSet<HeroId> = news.iter().flat_map(|event| event.heroes()).collect();
    let bought: HashSet<_> = news.iter().filter_map(|event| purchase(event)).collect();
    let deleted = side.iter().filter_map(|lone| match (lone.fact, lone.fate) {
        (Fact::Hero(hero), Fate::Removed) => Some(hero),
        _ => None,
    });
    // A deleted hero who has played on comes back whole.
    let returning: HashSet<HeroId> = deleted.filter(|hero| busy.contains(hero)).collect();
    for lone in side.iter_mut().filter(|lone| lone.fate == Fate::Removed) {
        let is_needed = match lone.fact {
            Fact::Hero(hero)
            | Fact::Founder(hero)
            | Fact::Entry { entry: &Entry { event: Event::Join(hero), .. }, .. } => {
                busy.contains(&hero)
            }
            Fact::OpeningPoints(hero) => returning.contains(&hero),
            Fact::OpeningRank(hero, talent) => {
                returning.contains(&hero) || bought.contains(&(hero, talent.identity()))
            }
            Fact::Entry { entry, .. } => {
                entry.event.hero().is_some_and(|hero| returning.contains(&hero) && !lone.has_rival)
                    || purchase(&entry.event).is_some_and(|purchase| bought.contains(&purchase))
            }
            Fact::Ending(_) | Fact::AdventureEnd(_) => false,
        };
        if is_needed {
            lone.fate = Fate::Stays;
        }
    }
}

fn purchase(event: &Event) -> Option<(HeroId, (bool, String))> {
    if let Event::Buy { hero, talent, .. } = event {
        Some((*hero, talent.identity()))
    } else {
        None
    }
}

/// A session is reopened only if this copy has nothing of its own after it.
fn spare_endings(copy: &Campaign, side: &mut [Lone]) {
    let mut open = copy.open_index();
    let has_details = |index: usize| {
        let [last, next] = [index, index + 1].map(|index| &copy.sessions[index]);
        !next.title.is_empty() || next.options != last.options
    };
    let mut has_news = false;
    for lone in side.iter_mut().rev() {
        match (lone.fact, lone.fate) {
            (Fact::Entry { .. }, Fate::Stays) => has_news = true,
            (Fact::Ending(index), Fate::Removed) => {
                if index + 1 == open && !has_news && !has_details(index) {
                    open = index;
                } else {
                    lone.fate = Fate::Stays;
                }
            }
            _ => {}
        }
    }
}

fn without(copy: &Campaign, side: &[Lone]) -> Campaign {
    let mut copy = copy.clone();
    // From the end, so that each position still holds.
    for lone in side.iter().rev().filter(|lone| lone.fate != Fate::Stays) {
        let Campaign { heroes, founders, sessions, .. } = &mut copy;

        match lone.fact {
            Fact::Entry { session, position, .. } => {
                Arc::make_mut(&mut sessions[session]).entries.remove(position);
            }
            Fact::Ending(index) => {
                sessions.truncate(index + 1);
                Arc::make_mut(&mut sessions[index]).ended = None;
            }
            Fact::AdventureEnd(index) => {
                let ended = &mut Arc::make_mut(&mut sessions[index]).ended;
                ended.iter_mut().for_each(|ending| ending.adventure = false);
            }
            Fact::OpeningPoints(id) => {
                let hero = heroes.iter_mut().filter(|hero| hero.id == id);
                hero.for_each(|hero| hero.opening = OpeningPoints::default());
            }
            Fact::OpeningRank(id, talent) => {
                let hero = heroes.iter_mut().filter(|hero| hero.id == id);
                hero.for_each(|hero| hero.ranks.retain(|(held, _)| held != talent));
            }
            Fact::Founder(id) => founders.remove(id),
            Fact::Hero(id) => heroes.retain(|hero| hero.id != id),
        }
    }
    copy.update_all_parties();
    copy
}

fn words(copy: &Campaign, session: usize, entry: &Entry) -> String {
    copy.describe_publicly(&copy.sessions[session], &entry.event)
}

fn in_words(copy: &Campaign, side: &[Lone]) -> Removed {
    let mut removed = Removed::default();
    for lone in side.iter().filter(|lone| lone.fate == Fate::Removed) {
        let (name, number) = (|hero| copy.name_of(hero), |index| copy.number(index));
        let detail = match lone.fact {
            Fact::Entry { session, entry, .. } => {
                let words = words(copy, session, entry);
                removed.entries.push(format!("“{words}” in session {}", number(session)));
                continue;
            }
            Fact::Ending(index) => format!("the end of session {}", number(index)),
            Fact::AdventureEnd(index) => {
                format!("the adventure's end with session {}", number(index))
            }
            Fact::Hero(hero) => format!("the hero {}", name(hero)),
            Fact::Founder(hero) => format!("{}'s place in the party", name(hero)),
            Fact::OpeningPoints(hero) => format!("{}'s earlier opening points", name(hero)),
            Fact::OpeningRank(hero, talent) => {
                format!("{}'s earlier opening rank in {talent}", name(hero))
            }
        };
        removed.details.push(detail);
    }
    removed
}
