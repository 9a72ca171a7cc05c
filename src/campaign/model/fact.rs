//! The pieces of a campaign that bear on a balance, and how to tell them in another copy.

use std::collections::HashMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::campaign::{Campaign, Entry, Hero, HeroId, Moment, Session, Talent};
use crate::rules::is_default;

/// A checksum. Saved files hold these, so the way that they are worked out must never change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Fingerprint(u32);

impl From<HeroId> for Fingerprint {
    fn from(id: HeroId) -> Self {
        Self(id.0.into())
    }
}

impl Fingerprint {
    pub(crate) fn of(value: impl Serialize) -> Self {
        Self(crc32fast::hash(&serde_json::to_vec(&value).unwrap_or_default()))
    }
}

/// What a fact is known by in every copy. Only an entry has a time.
pub(crate) type Key = (Option<Moment>, Fingerprint);

/// One thing that a campaign says. Sessions are indexes.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Fact<'a> {
    Entry {
        session: usize,
        position: usize,
        entry: &'a Entry,
    },
    Ending(usize),
    AdventureEnd(usize),
    Hero(HeroId),
    /// The hero was in the party as the first session opened.
    Founder(HeroId),
    OpeningPoints(HeroId),
    OpeningRank(HeroId, &'a Talent),
}

type Facts<'a> = Vec<(Fact<'a>, Key)>;

/// What each of two campaigns has and the other lacks, in order.
pub(crate) fn facts_only_in([one, other]: [&Campaign; 2]) -> [Facts<'_>; 2] {
    let sides = [one.facts_unlike(other), other.facts_unlike(one)];
    let [in_one, in_other] = sides.each_ref().map(|side| side.iter().map(|fact| fact.1).counts());
    let [ours, theirs] = sides;
    [less(ours, in_other, |fact| fact.1), less(theirs, in_one, |fact| fact.1)]
}

/// The items that are left when so many with each key have been taken out.
pub(crate) fn less<T, K: std::hash::Hash + Eq>(
    mut items: Vec<T>,
    mut counts: HashMap<K, usize>,
    key: impl Fn(&T) -> K,
) -> Vec<T> {
    items.retain(|item| !take_one(&mut counts, &key(item)));
    items
}

/// Lowers a key's count, and says whether there was one to take.
pub(crate) fn take_one<K: std::hash::Hash + Eq>(counts: &mut HashMap<K, usize>, key: &K) -> bool {
    counts.get_mut(key).filter(|count| **count > 0).map(|count| *count -= 1).is_some()
}

impl Campaign {
    /// The facts, less those that plainly stand in the same place in the other campaign.
    fn facts_unlike(&self, other: &Self) -> Facts<'_> {
        let mut facts = Vec::new();
        if (&self.heroes, &self.founders) != (&other.heroes, &other.founders) {
            facts.extend(self.heroes.iter().flat_map(|hero| self.facts_of_hero(hero)));
        }
        for (index, session) in self.sessions.iter().enumerate() {
            let twin = other.sessions.get(index);
            if twin != Some(session) {
                facts.extend(self.facts_of_session(index, twin.map(AsRef::as_ref)));
            }
        }
        facts
    }

    fn facts_of_hero<'a>(&self, hero: &'a Hero) -> Facts<'a> {
        let (id, who) = (hero.id, hero.identity());
        let mut facts = vec![(Fact::Hero(id), Fingerprint::of(("hero", who)))];
        if self.founders.contains(id) {
            facts.push((Fact::Founder(id), Fingerprint::of(("founder", who))));
        }
        if !is_default(&hero.opening) {
            facts.push((Fact::OpeningPoints(id), Fingerprint::of((who, hero.opening))));
        }
        facts.extend(hero.ranks.iter().map(|(talent, rank)| {
            (Fact::OpeningRank(id, talent), Fingerprint::of((who, talent, rank)))
        }));
        facts.into_iter().map(|(fact, print)| (fact, (None, print))).collect()
    }

    fn facts_of_session(&self, index: usize, twin: Option<&Session>) -> Facts<'_> {
        let Session { entries, ended, .. } = &*self.sessions[index];
        let twins = twin.iter().flat_map(|twin| &twin.entries);
        let alike = entries.iter().zip(twins).take_while(|(one, other)| one == other).count();
        let entries = entries.iter().enumerate().skip(alike).map(|(position, entry)| {
            (Fact::Entry { session: index, position, entry }, self.key_of(entry))
        });
        let mut facts = entries.collect_vec();
        if let Some(ending) = ended {
            facts.push((Fact::Ending(index), (None, Fingerprint::of(("ending", ending.at)))));
            if ending.adventure {
                let print = Fingerprint::of(("adventure", ending.at));
                facts.push((Fact::AdventureEnd(index), (None, print)));
            }
        }
        facts
    }

    /// A hero may have another id in another copy, so the key goes by their identity.
    fn key_of(&self, entry: &Entry) -> Key {
        let heroes = entry.event.heroes().into_iter().filter_map(|id| self.hero(id));
        let heroes = heroes.map(Hero::identity).collect_vec();
        (Some(entry.at), Fingerprint::of((entry.event.with_heroes(|_| HeroId(0)), heroes)))
    }
}
