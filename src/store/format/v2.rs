//! The upgrade from format 2.
//!
//! Ids and stamps come from the content alone, so two copies that are upgraded apart still agree on
//! what is the same. The checksums are the ones that format 2 used for its removals.

use std::collections::{HashMap, VecDeque};

use super::document::{Document, Removal};
use crate::campaign::{
    Event, HeroField, HeroId, Id, Key, Moment, Rule, SessionField, Stamp, Stamps, checksum,
};
use crate::rules::{Options, RuleChanges};
use crate::store::format::Entry;

pub fn upgrade(document: &mut Document) {
    let identities: HashMap<HeroId, u32> =
        document.heroes.iter().map(|hero| (hero.id, hero.tag.unwrap_or(hero.id.0))).collect();
    let mut history = History::of(&document.removed);
    for Entry { id, at, event, .. } in entries(document) {
        let heroes = Vec::from_iter(event.heroes().iter().filter_map(|hero| identities.get(hero)));
        *id = history.live_entry(*at, checksum((event.with_heroes(|_| HeroId(0)), heroes)));
    }
    renumber_heroes(document, &identities);
    // With no record of when a value was set, the copy that was played last has the newer one.
    let played = Stamp(entries(document).map(|entry| entry.at.seconds()).max().unwrap_or(1).into());
    let own = [Key::Name, Key::FirstSession, Key::Founders, Key::HeroOrder];
    history.stamps.extend(own.map(|key| (key, played)));
    for hero in &document.heroes {
        let (who, key) = (hero.tag.unwrap_or(hero.id.0), |field| Key::Hero(hero.id, field));
        history.stamps.insert(key(HeroField::Name), played);
        history.live_detail(key(HeroField::Exists), ("hero", who));
        let points = hero.opening.points().nonzero().map(|(one, _)| HeroField::Opening(one));
        for field in points.chain((hero.opening.marks.get() > 0).then_some(HeroField::Marks)) {
            history.live_detail(key(field), (who, hero.opening));
        }
        for (talent, rank) in &hero.ranks {
            history.live_detail(key(HeroField::Rank(talent.checksum())), (who, talent, rank));
        }
    }
    let mut options = Options::default();
    for session in &mut document.sessions {
        let first =
            session.entries.iter().find(|entry| entry.event.begins_evening()).map(|entry| entry.id);
        session.id =
            first.or(session.ended.map(|ending| history.fresh(ending.at, 0))).unwrap_or_default();
        let key = |field| Key::Session(session.id, field);
        if let Some(ending) = session.ended {
            history.live_detail(key(SessionField::Ending), ("ending", ending.at));
            if ending.adventure {
                history.live_detail(key(SessionField::Adventure), ("adventure", ending.at));
            }
        }
        if let Some(new) = &session.options {
            let pairs = RuleChanges::each(&options).into_iter().zip(RuleChanges::each(new));
            for (index, _) in (0..).zip(pairs).filter(|(_, (old, new))| old != new) {
                let keys = [Id::NONE, session.id].map(|id| Key::Rule(id, Rule::Option(index)));
                history.stamps.extend(keys.map(|key| (key, played)));
            }
            options = Options::clone(new);
        }
    }
    document.stamps = history.finish().into_iter().collect();
}

fn entries<'a>(document: &'a mut Document) -> impl Iterator<Item = &'a mut Entry> {
    document.sessions.iter_mut().flat_map(|session| session.entries.to_mut())
}

/// A hero's id must be the same in every copy. A founder's always was, and a tag is.
fn renumber_heroes(document: &mut Document, identities: &HashMap<HeroId, u32>) {
    let (mut joined, founders) = (HashMap::new(), document.party.clone());
    for entry in entries(document) {
        if let Event::Join(id) = entry.event
            && !founders.contains(id)
        {
            joined.entry(id).or_insert(entry.at);
        }
    }
    let new_id = |id: HeroId| match (identities.get(&id), joined.get(&id)) {
        (Some(&number @ ..=0xffff), Some(at)) => HeroId(checksum((at, number))),
        (identity, _) => identity.copied().map_or(id, HeroId),
    };
    for hero in &mut document.heroes {
        (hero.tag, hero.id) = (identities.get(&hero.id).copied(), new_id(hero.id));
    }
    document.party.heroes_mut().for_each(|hero| *hero = new_id(*hero));
    entries(document).for_each(|entry| entry.event = entry.event.with_heroes(new_id));
}

/// Replays the removals, to find which of the things that ever looked alike are still there.
#[derive(Default)]
struct History {
    /// How many entries with a time and a checksum have been given ids.
    counts: HashMap<(Moment, u32), u32>,
    /// The entries that corrections made, each under the id of the one that it replaced.
    corrections: HashMap<(Moment, u32), VecDeque<(Id, Stamp)>>,
    /// How often a detail was removed.
    details: HashMap<u32, u32>,
    stamps: Stamps,
}

impl History {
    fn of(removals: &[Removal]) -> Self {
        let mut history = Self::default();
        for &removal in removals {
            match removal {
                Removal::Entry(at, old) => {
                    let (id, stamp) = history.take(at, old);
                    history.stamps.insert(Key::Entry(id), stamp.next());
                }
                Removal::Corrected(at, old, new) => {
                    let (id, stamp) = history.take(at, old);
                    history.corrections.entry((at, new)).or_default().push_back((id, stamp.next()));
                }
                Removal::Detail(old) => {
                    history.stamps.insert(Key::Entry(history.detail(old)), Stamp::NONE.next());
                    *history.details.entry(old).or_default() += 1;
                }
            }
        }
        history
    }

    fn fresh(&mut self, at: Moment, content: u32) -> Id {
        let count = self.counts.entry((at, content)).or_default();
        *count += 1;
        Id::at(at, content.wrapping_add(*count))
    }

    fn take(&mut self, at: Moment, content: u32) -> (Id, Stamp) {
        let corrected = self.corrections.get_mut(&(at, content)).and_then(VecDeque::pop_front);
        corrected.unwrap_or_else(|| (self.fresh(at, content), Stamp::NONE))
    }

    fn live_entry(&mut self, at: Moment, content: u32) -> Id {
        let (id, stamp) = self.take(at, content);
        self.stamps.extend((stamp != Stamp::NONE).then_some((Key::Entry(id), stamp)));
        id
    }

    fn detail(&self, content: u32) -> Stamp {
        Stamp(content.wrapping_add(self.details.get(&content).copied().unwrap_or(0)).into())
    }

    fn live_detail(&mut self, key: Key, content: impl serde::Serialize) {
        self.stamps.insert(key, self.detail(checksum(content)));
    }

    /// A correction that is no longer in the file was removed.
    fn finish(mut self) -> Stamps {
        let gone = self.corrections.into_values().flatten();
        self.stamps.extend(gone.map(|(id, stamp)| (Key::Entry(id), stamp.next())));
        self.stamps
    }
}
