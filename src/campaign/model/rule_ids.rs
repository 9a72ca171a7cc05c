//! The ids of a session's lists and deeds, which stay the same when they are reworded or renumbered.

use std::collections::HashSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::checksum;
use crate::rules::{Checklist, DeedNumber, Options};

/// For each list, its own id and then those of its deeds.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RuleIds(pub Arc<Vec<Vec<u32>>>);

impl RuleIds {
    /// Ids that come from the words, so that a deed which is added to two copies is one deed.
    pub fn of(options: &Options) -> Self {
        Self::default().carried(&Options { checklists: Vec::new(), ..options.clone() }, options)
    }

    pub fn fit(&self, options: &Options) -> bool {
        let lengths = options.checklists.iter().map(|list| list.items.len() + 1);
        let mut seen = HashSet::new();
        self.0.iter().map(Vec::len).eq(lengths) && self.0.iter().flatten().all(|id| seen.insert(id))
    }

    pub fn deeds(&self) -> impl Iterator<Item = u32> {
        self.0.iter().flat_map(|list| &list[1..]).copied()
    }

    pub fn deed(&self, number: DeedNumber) -> Option<u32> {
        self.deeds().nth(number.get() as usize - 1)
    }

    /// The ids for `new` options: these where a list or a deed is still there, and fresh ones for the rest.
    pub fn carried(&self, old: &Options, new: &Options) -> Self {
        // A tick for the party and one for a hero are not the same, so neither are their deeds.
        let heirs = old.deeds().zip(self.deeds()).filter_map(|(deed, id)| {
            let heir = old.find_deed_in(deed.number, new)?;
            (heir.list.per_hero == deed.list.per_hero).then_some((heir.number, id))
        });
        let heirs: Vec<_> = heirs.collect();
        let list_id = |index: usize, list: &Checklist| {
            let is_retitled =
                |old: &Checklist| new.checklists.iter().all(|other| other.title != old.title);
            let mut olds = old
                .checklists
                .iter()
                .zip(self.0.iter())
                .enumerate()
                .filter(|(_, (old, _))| old.per_hero == list.per_hero);
            let same = olds.clone().find(|(_, (old, _))| old.title == list.title);
            same.or_else(|| olds.find(|(at, (old, _))| *at == index && is_retitled(old)))
                .map(|(_, (_, ids))| ids[0])
        };
        let (mut given, mut deeds) = (HashSet::new(), new.deeds());
        let mut give = |kept: Option<u32>, mut fresh: u32| {
            if let Some(id) = kept.filter(|&id| given.insert(id)) {
                return id;
            }
            while self.0.iter().flatten().any(|&id| id == fresh) || !given.insert(fresh) {
                fresh = checksum(fresh);
            }
            fresh
        };
        let lists = new.checklists.iter().enumerate().map(|(index, list)| {
            let mut ids = vec![give(list_id(index, list), checksum((&list.title, list.per_hero)))];
            for deed in deeds.by_ref().take(list.items.len()) {
                let kept =
                    heirs.iter().find(|(number, _)| *number == deed.number).map(|heir| heir.1);
                ids.push(give(kept, checksum((&list.title, list.per_hero, deed.wording))));
            }
            ids
        });
        Self(Arc::new(lists.collect()))
    }
}
