//! The upgrade from format 2.
//!
//! Ids and stamps come from the content alone, so two copies that are upgraded apart still agree on
//! what is the same. The checksums are the ones that format 2 used for its removals.

use std::collections::{HashMap, VecDeque};

use strum::VariantArray;

use super::document::{Document, Removal};
use crate::campaign::{
    Event, HeroField, HeroId, Id, Key, Moment, Rule, SessionField, Stamp, Stamps, checksum,
};
use crate::rules::{Currency, Options, RuleChanges};

pub fn upgrade(document: &mut Document) {
    let identities: HashMap<HeroId, u32> =
        document.heroes.iter().map(|hero| (hero.id, hero.tag.unwrap_or(hero.id.0))).collect();
    let mut history = History::of(&document.removed);
    for entry in document.sessions.iter_mut().flat_map(|session| session.entries.to_mut()) {
        let heroes: Vec<u32> =
            entry.event.heroes().iter().filter_map(|id| identities.get(id)).copied().collect();
        entry.id = history
            .live_entry(entry.at, checksum((entry.event.with_heroes(|_| HeroId(0)), heroes)));
    }
    renumber_heroes(document, &identities);
    // With no record of when a value was set, the copy that was played last has the newer one.
    let entries = document.sessions.iter().flat_map(|session| session.entries.iter());
    let played = Stamp(entries.map(|entry| entry.at.seconds()).max().unwrap_or(1).into());
    history.stamps.extend(
        [Key::Name, Key::FirstSession, Key::Founders, Key::HeroOrder].map(|key| (key, played)),
    );
    for hero in &document.heroes {
        let (who, key) = (hero.tag.unwrap_or(hero.id.0), |field| Key::Hero(hero.id, field));
        history.stamps.insert(key(HeroField::Name), played);
        history.live_detail([key(HeroField::Exists)], checksum(("hero", who)));
        if hero.opening != Default::default() {
            let points =
                Currency::VARIANTS.iter().filter(|&&currency| hero.opening.points()[currency] != 0);
            let marks = (hero.opening.marks.get() > 0).then_some(HeroField::Marks);
            history.live_detail(
                points.copied().map(HeroField::Opening).chain(marks).map(key),
                checksum((who, hero.opening)),
            );
        }
        for (talent, rank) in &hero.ranks {
            history.live_detail(
                [key(HeroField::Rank(talent.checksum()))],
                checksum((who, talent, rank)),
            );
        }
    }
    let mut options = Options::default();
    for session in &mut document.sessions {
        let first = session
            .entries
            .iter()
            .find(|entry| entry.event.is_play() || entry.event.is_attendance())
            .map(|entry| entry.id);
        session.id =
            first.or(session.ended.map(|ending| history.fresh(ending.at, 0))).unwrap_or_default();
        let key = |field| Key::Session(session.id, field);
        if let Some(ending) = session.ended {
            history.live_detail([key(SessionField::Ending)], checksum(("ending", ending.at)));
            if ending.adventure {
                history.live_detail(
                    [key(SessionField::Adventure)],
                    checksum(("adventure", ending.at)),
                );
            }
        }
        if let Some(new) = &session.options {
            let pairs = RuleChanges::each(&options).into_iter().zip(RuleChanges::each(new));
            for (index, _) in (0..).zip(pairs).filter(|(_, (old, new))| old != new) {
                history.stamps.extend(
                    [Id::NONE, session.id].map(|id| (Key::Rule(id, Rule::Option(index)), played)),
                );
            }
            options = Options::clone(new);
        }
    }
    document.stamps = history.finish().into_iter().collect();
}

/// A hero's id must be the same in every copy. A founder's always was, and a tag is.
fn renumber_heroes(document: &mut Document, identities: &HashMap<HeroId, u32>) {
    let mut ids: HashMap<HeroId, HeroId> = document
        .party
        .heroes()
        .filter_map(|id| Some((id, HeroId(*identities.get(&id)?))))
        .collect();
    for entry in document.sessions.iter().flat_map(|session| session.entries.iter()) {
        if let Event::Join(id) = entry.event
            && let Some(&identity) = identities.get(&id)
        {
            let is_tag = identity > u16::MAX.into();
            ids.entry(id).or_insert(HeroId(if is_tag {
                identity
            } else {
                checksum((entry.at, identity))
            }));
        }
    }
    let new_id = |id: HeroId| {
        ids.get(&id).copied().or(identities.get(&id).copied().map(HeroId)).unwrap_or(id)
    };
    for hero in &mut document.heroes {
        (hero.tag, hero.id) = (identities.get(&hero.id).copied(), new_id(hero.id));
    }
    document.party.heroes_mut().for_each(|hero| *hero = new_id(*hero));
    for entry in document.sessions.iter_mut().flat_map(|session| session.entries.to_mut()) {
        entry.event = entry.event.with_heroes(new_id);
    }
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

    fn live_detail(&mut self, keys: impl IntoIterator<Item = Key>, content: u32) {
        let stamp = self.detail(content);
        self.stamps.extend(keys.into_iter().map(|key| (key, stamp)));
    }

    /// A correction that is no longer in the file was removed.
    fn finish(mut self) -> Stamps {
        let gone = self.corrections.into_values().flatten();
        self.stamps.extend(gone.map(|(id, stamp)| (Key::Entry(id), stamp.next())));
        self.stamps
    }
}
