//! An entry keeps what it stands on: its hero, its deed and the rank below it.

use std::collections::HashSet;

use super::union::{Copy, Parts};
use crate::campaign::parts::Value;
use crate::campaign::{Entry, Event, HeroField, HeroId, Id, Key, Rule, SessionField};

/// Cancels, whole, each change of one copy that would take the ground from the other's entries.
pub fn keep_what_is_needed([ours, theirs]: &[Copy; 2], parts: &mut Parts) {
    let mut kept = Vec::new();
    for (copy, other) in [(ours, theirs), (theirs, ours)] {
        let is_lost = |key: &Key| parts.values.get(key) != copy.parts.values.get(key);
        let entries = copy.sessions.iter().flat_map(|session| &session.entries);
        let is_newer = |entry: &Entry| {
            copy.is_news_to(other, entry)
                || copy.parts.stamp(Key::Entry(entry.id)) > other.parts.stamp(Key::Entry(entry.id))
        };
        // A purchase that both copies have was made on the same ranks in both.
        let stands = |entry: &Entry| {
            let key = Key::Entry(entry.id);
            let is_kept = parts.values.get(&key) == copy.parts.values.get(&key);
            is_kept && (is_newer(entry) || !matches!(entry.event, Event::Buy { .. }))
        };

        let lost: HashSet<Key> = entries
            .filter(|entry| stands(entry))
            .flat_map(|entry| needs(entry, copy))
            .filter(is_lost)
            .collect();
        if lost.is_empty() {
            continue;
        }
        let changes: HashSet<_> =
            lost.iter().map(|&key| parts.stamp(key)).filter(|stamp| !stamp.is_undated()).collect();
        let returns = |hero: HeroId| lost.contains(&Key::Hero(hero, HeroField::Exists));
        let is_cancelled = |key: &Key| match (*key, copy.parts.values.get(key)) {
            _ if lost.contains(key) || changes.contains(&parts.stamp(*key)) => true,
            // An older format did not say which removals were one change.
            (Key::Hero(hero, _), _) => returns(hero) && !parts.values.contains_key(key),
            (_, Some(Value::Entry(_, event, _))) => {
                event.hero().is_some_and(returns) && parts.stamp(*key).is_undated()
            }
            _ => false,
        };
        let keys: HashSet<Key> = copy
            .parts
            .values
            .keys()
            .chain(parts.values.keys())
            .copied()
            .filter(is_cancelled)
            .collect();
        // What the same change added may be needed in its turn, so that stays.
        let differs = |key: &Key| {
            let value = copy.parts.values.get(key);
            parts.values.get(key) != value
                && (value.is_some() || lost.contains(key))
                && !matches!(key, Key::Place(_))
        };
        kept.extend(
            keys.into_iter()
                .filter(differs)
                .map(|key| (key, copy.parts.values.get(&key).cloned(), parts.stamp(key).next())),
        );
    }
    // Where both copies lay claim to a part, a value comes before none.
    kept.sort_by_cached_key(|(key, value, _)| {
        (*key, value.is_some(), serde_json::to_vec(value).ok())
    });
    kept.into_iter().for_each(|(key, value, stamp)| parts.set(key, value, stamp));
    let mut missing: Vec<_> =
        [ours, theirs].into_iter().flat_map(|copy| names_and_deeds(copy, parts)).collect();
    missing.retain(|(key, _)| !parts.values.contains_key(key));
    missing.sort_by_cached_key(|(key, value)| (*key, serde_json::to_vec(value).ok()));
    missing.dedup_by_key(|(key, _)| *key);
    missing
        .into_iter()
        .for_each(|(key, value)| parts.set(key, Some(value.clone()), parts.stamp(key).next()));
}

/// The name of each hero who remains, and the deed of each tick, in the session where it now stands.
fn names_and_deeds<'a>(copy: &'a Copy, parts: &Parts) -> Vec<(Key, &'a Value)> {
    let heroes = copy
        .campaign
        .heroes
        .iter()
        .filter(|hero| parts.values.contains_key(&Key::Hero(hero.id, HeroField::Exists)));
    let mut keys: Vec<_> = heroes.map(|hero| [Key::Hero(hero.id, HeroField::Name); 2]).collect();
    let is_open = |id: &Id| !parts.values.contains_key(&Key::Session(*id, SessionField::Ending));
    let places = parts.values.values().filter_map(|value| {
        if let Value::Place(place) = value { Some(place.session) } else { None }
    });
    let newest = places.filter(is_open).max();
    for (session, entry) in
        copy.sessions.iter().flat_map(|one| one.entries.iter().map(move |entry| (one, entry)))
    {
        let [what, place] =
            [Key::Entry(entry.id), Key::Place(entry.id)].map(|key| parts.values.get(&key));
        if let (Some(&Value::Entry(_, _, Some(deed))), Some(Value::Place(place))) = (what, place)
            && let Some(&Value::Deed(list, _)) =
                copy.parts.values.get(&Key::Rule(session.id, Rule::Deed(deed)))
        {
            let has = |key| parts.values.contains_key(&key);
            let has_rules = has(Key::Rule(place.session, Rule::Order));
            let is_current = !has_rules || Some(place.session) == newest;
            for owner in [has_rules.then_some(place.session), is_current.then_some(Id::NONE)]
                .into_iter()
                .flatten()
            {
                keys.extend(
                    [Rule::List(list), Rule::Deed(deed)]
                        .map(|rule| [Key::Rule(owner, rule), Key::Rule(session.id, rule)]),
                );
            }
        }
    }
    keys.into_iter()
        .filter_map(|[key, source]| Some((key, copy.parts.values.get(&source)?)))
        .collect()
}

fn needs(entry: &Entry, copy: &Copy) -> Vec<Key> {
    let heroes = entry.event.heroes().into_iter();
    let mut keys: Vec<_> = heroes.map(|hero| Key::Hero(hero, HeroField::Exists)).collect();
    if let Event::Buy { hero, talent, rank, .. } = &entry.event {
        let is_below = |event: &Event| matches!(event, Event::Buy { hero: buyer, talent: bought, rank: lower, .. } if buyer == hero && lower < rank && bought.is(talent));
        let below = copy
            .sessions
            .iter()
            .flat_map(|one| &one.entries)
            .filter(|other| is_below(&other.event));
        keys.extend(below.map(|other| Key::Entry(other.id)));
        keys.push(Key::Hero(*hero, HeroField::Rank(talent.checksum())));
    }
    keys
}
