//! Matches the heroes of two copies.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use itertools::Itertools;

use super::{Findings, Kept};
use crate::campaign::model::validate::clash_key;
use crate::campaign::{Campaign, Event, Hero, HeroId, Moment, OpeningPoints};
use crate::text::Name;

/// The id that each of their heroes has in the combined campaign.
pub(super) struct NewIds(HashMap<HeroId, HeroId>);

impl NewIds {
    pub fn of(&self, theirs: HeroId) -> HeroId {
        self.0.get(&theirs).copied().unwrap_or(theirs)
    }
}

/// A hero, and when they first joined; never, for one whom the campaign began with.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    hero: &'a Hero,
    joined: Option<Moment>,
}

fn candidates(campaign: &Campaign) -> Vec<Candidate<'_>> {
    let mut joined: HashMap<_, _> = campaign.founders.heroes().map(|id| (id, None)).collect();
    for entry in campaign.sessions.iter().flat_map(|session| &session.entries) {
        if let Event::Join(id) = entry.event {
            joined.entry(id).or_insert(Some(entry.at));
        }
    }
    let candidate = |hero| Candidate { hero, joined: joined.get(&hero.id).copied().flatten() };
    campaign.heroes.iter().map(candidate).collect()
}

struct Matching<'a> {
    unmatched: [Vec<Candidate<'a>>; 2],
    /// Their hero for each of our ids.
    matched: HashMap<HeroId, &'a Hero>,
}

impl Matching<'_> {
    /// Matches the heroes who have a key that nobody else in their copy has.
    fn by<K: Hash + Eq>(&mut self, key: impl Fn(&Candidate) -> Option<K>) {
        let [ours, theirs] = self
            .unmatched
            .each_ref()
            .map(|side| side.iter().filter_map(|one| Some((key(one)?, one.hero))).into_group_map());
        for (key, ours) in &ours {
            if let ([ours], Some([theirs])) = (&ours[..], theirs.get(key).map(Vec::as_slice)) {
                self.matched.insert(ours.id, theirs);
            }
        }
        let taken: HashSet<_> = self.matched.values().map(|hero| hero.id).collect();
        self.unmatched[0].retain(|one| !self.matched.contains_key(&one.hero.id));
        self.unmatched[1].retain(|one| !taken.contains(&one.hero.id));
    }
}

/// Our heroes, and then those whom only they have.
pub(super) fn combine(
    ours: &Campaign,
    theirs: &Campaign,
    findings: &mut Findings,
) -> (Vec<Hero>, NewIds) {
    let mut matching =
        Matching { unmatched: [ours, theirs].map(candidates), matched: HashMap::new() };
    matching.by(|one| Some((clash_key(&one.hero.name), one.joined)));
    // Each copy gives its next hero the same id, so an id alone proves nothing.
    matching.by(|one| Some((one.hero.identity(), one.joined)));
    matching.by(|one| Some(clash_key(&one.hero.name)));
    // Release 0.1 wrote no tags, and an earlier combining may have changed the id.
    matching.by(|one| one.joined.filter(|_| one.hero.tag.is_none()));
    let Matching { unmatched: [only_ours, only_theirs], matched } = matching;
    findings.theirs_lacks |= !only_ours.is_empty();

    let mut ids: HashMap<_, _> = matched.iter().map(|(&ours, theirs)| (theirs.id, ours)).collect();
    let combined = |hero: &Hero| {
        matched.get(&hero.id).map_or_else(|| hero.clone(), |theirs| as_one(hero, theirs, findings))
    };
    let mut heroes = ours.heroes.iter().map(combined).collect_vec();
    let mut names: HashSet<_> = heroes.iter().map(|hero| clash_key(&hero.name)).collect();
    let taken: HashSet<_> = heroes.iter().map(|hero| hero.id).collect();
    let identities: HashSet<_> = heroes.iter().map(Hero::identity).collect();
    let mut free_ids =
        (1..=u16::MAX).map(HeroId).filter(|&id| !taken.contains(&id) && theirs.hero(id).is_none());
    for Candidate { hero, .. } in only_theirs {
        let (mut id, mut tag) = (hero.id, hero.tag);
        if taken.contains(&id) {
            id = free_ids.next().unwrap_or(id);
            tag = tag.or(Some(hero.identity()).filter(|tag| !identities.contains(tag)));
        }
        let name = free_name(&hero.name, &mut names);
        ids.insert(hero.id, id);
        findings.arrivals.heroes.push(name.clone());
        heroes.push(Hero { id, tag, name, ..hero.clone() });
    }
    (heroes, NewIds(ids))
}

/// A newcomer's name may be one that the other copy has given to somebody else.
fn free_name(name: &Name, taken: &mut HashSet<(String, String)>) -> Name {
    let stem: String = name.chars().take(70).collect();
    let numbered = (2..1000).filter_map(|number| format!("{stem} {number}").parse().ok());
    let mut names = std::iter::once(name.clone()).chain(numbered);
    names.find(|name: &Name| taken.insert(clash_key(name))).unwrap_or_else(|| name.clone())
}

fn as_one(ours: &Hero, theirs: &Hero, findings: &mut Findings) -> Hero {
    let name = findings.label("a hero's name", &ours.name, &theirs.name);
    let what = format!("{name}'s opening points");
    let opening = findings.undisputed(&what, &ours.opening, &theirs.opening).unwrap_or_else(|| {
        let kept = findings.later(&ours.opening, &theirs.opening);
        findings.conflict(&what, in_words(ours.opening), in_words(theirs.opening), kept);
        kept.pick(ours.opening, theirs.opening)
    });

    let mut ranks = ours.ranks.clone();
    let mut places: HashMap<_, _> =
        ranks.iter().enumerate().map(|(place, (talent, _))| (talent.identity(), place)).collect();
    for (talent, rank) in theirs.ranks.iter().filter(|_| ours.ranks != theirs.ranks) {
        let what = format!("{name}'s opening rank in {talent}");
        match places.remove(&talent.identity()).map(|place| &mut ranks[place].1) {
            Some(held) if held == rank => {}
            // The higher one, since a purchase may stand on it.
            Some(held) => {
                let kept = if *rank > *held { Kept::Theirs } else { Kept::Ours };
                findings.conflict(&what, *held, rank, kept);
                *held = kept.pick(*held, *rank);
            }
            None => {
                ranks.push((talent.clone(), *rank));
                findings.arrivals.details.push(what);
            }
        }
    }
    findings.theirs_lacks |= ours.ranks != theirs.ranks && !places.is_empty();
    Hero { name, opening, ranks, ..ours.clone() }
}

fn in_words(OpeningPoints { sp, ap, xp, marks }: OpeningPoints) -> String {
    format!("{sp} SP, {ap} AP, {xp} XP, {marks} marks")
}
