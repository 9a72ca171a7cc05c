//! An entry keeps what it stands on: its hero, its deed and the rank below it.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::union::{Copy, Parts};
use crate::campaign::parts::Value;
use crate::campaign::{Entry, HeroField, HeroId, Id, Key, Rule, Talent};

/// Cancels, whole, each change of one copy that would take the ground from the other's entries.
pub fn keep_what_is_needed([ours, theirs]: &[Copy; 2], parts: &mut Parts) {
    // What comes back may have needs of its own, so this goes on until nothing more does.
    let mut settled = HashSet::new();
    loop {
        let mut kept = [to_restore(ours, theirs, parts), to_restore(theirs, ours, parts)].concat();
        // Where both copies lay claim to a part, a value comes before none.
        kept.sort_by_cached_key(|(_, it)| Reverse((it.is_some(), serde_json::to_vec(it).ok())));
        kept.retain(|(key, _)| settled.insert(*key));
        if kept.is_empty() {
            break;
        }
        kept.into_iter().for_each(|(key, value)| parts.mend(key, value.cloned()));
    }

    let mut missing = [names_and_deeds(ours, parts), names_and_deeds(theirs, parts)].concat();
    missing.retain(|&(key, _)| !parts.has(key));
    missing.sort_by_cached_key(|(key, value)| (*key, serde_json::to_vec(value).ok()));
    missing.dedup_by_key(|(key, _)| *key);
    missing.into_iter().for_each(|(key, value)| parts.mend(key, Some(value.clone())));
}

/// The parts that must go back to what they are in one copy, for the sake of its entries.
fn to_restore<'a>(copy: &'a Copy, other: &Copy, parts: &Parts) -> Vec<(Key, Option<&'a Value>)> {
    let is_lost = |&key: &Key| parts.get(key) != copy.parts.get(key);
    let stands = |entry: &&Entry| {
        let key = Key::Entry(entry.id);
        let is_newer =
            copy.is_news_to(other, entry) || copy.parts.stamp(key) > other.parts.stamp(key);
        // A purchase that both copies have was made on the same ranks in both.
        !is_lost(&key) && (is_newer || entry.event.bought().is_none())
    };
    let needed = copy.entries().filter(stands).flat_map(|entry| needs(entry, copy));
    let lost: HashSet<Key> = needed.filter(is_lost).collect();
    let changes: HashSet<_> =
        lost.iter().map(|&key| parts.stamp(key)).filter(|it| !it.is_undated()).collect();
    let returns = |hero: HeroId| lost.contains(&Key::Hero(hero, HeroField::Exists));
    let is_cancelled = |&key: &Key| match (key, copy.parts.get(key)) {
        _ if lost.contains(&key) => true,
        // What the same change added may be needed in its turn, so that stays.
        (Key::Place(_), _) | (_, None) => false,
        _ if changes.contains(&parts.stamp(key)) => true,
        // An older format did not say which removals were one change.
        (Key::Hero(hero, _), _) => returns(hero) && !parts.has(key),
        (_, Some(Value::Entry(_, event, _))) => {
            event.hero().is_some_and(returns) && parts.stamp(key).is_undated()
        }
        _ => false,
    };
    let keys = copy.parts.values.keys().chain(&lost).copied().filter(is_cancelled).filter(is_lost);
    keys.map(|key| (key, copy.parts.get(key))).collect()
}

/// The name of each hero who remains, and the deed of each tick, in the session where it now stands.
fn names_and_deeds<'a>(copy: &'a Copy, parts: &Parts) -> Vec<(Key, &'a Value)> {
    let heroes = copy.campaign.heroes.iter().map(|hero| hero.id);
    let heroes = heroes.filter(|&hero| parts.has(Key::Hero(hero, HeroField::Exists)));
    let mut keys: Vec<_> = heroes.map(|hero| [Key::Hero(hero, HeroField::Name); 2]).collect();

    let newest =
        parts.values.values().filter_map(Value::session).filter(|&id| !parts.has_ended(id)).max();
    for session in &copy.sessions {
        for entry in &session.entries {
            if let Some(&Value::Entry(_, _, Some(deed))) = parts.get(Key::Entry(entry.id))
                && let Some(now_in) = parts.get(Key::Place(entry.id)).and_then(Value::session)
                && let Some(&Value::Deed(list, _)) =
                    copy.parts.get(Key::Rule(session.id, Rule::Deed(deed)))
            {
                let has_rules = parts.has(Key::Rule(now_in, Rule::Order));
                let is_current = !has_rules || Some(now_in) == newest;
                let owners =
                    has_rules.then_some(now_in).into_iter().chain(is_current.then_some(Id::NONE));
                let rules = itertools::iproduct!(owners, [Rule::List(list), Rule::Deed(deed)]);
                keys.extend(
                    rules.map(|(owner, it)| [Key::Rule(owner, it), Key::Rule(session.id, it)]),
                );
            }
        }
    }
    keys.into_iter().filter_map(|[key, source]| Some((key, copy.parts.get(source)?))).collect()
}

fn needs(entry: &Entry, copy: &Copy) -> Vec<Key> {
    let heroes = entry.event.heroes().into_iter();
    let mut keys: Vec<_> = heroes.map(|hero| Key::Hero(hero, HeroField::Exists)).collect();
    if let Some((hero, talent, rank)) = entry.event.bought() {
        let is_below =
            |(buyer, it, lower): (_, &Talent, _)| buyer == hero && lower < rank && it.is(talent);
        let below = copy.entries().filter(|other| other.event.bought().is_some_and(is_below));
        keys.extend(below.map(|other| Key::Entry(other.id)));
        keys.push(Key::Hero(hero, HeroField::Rank(talent.checksum())));
    }
    keys
}
