//! What the ended sessions would have paid under other options.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use itertools::Itertools;

use crate::campaign::{Books, Entry, Event, HeroId, Session};
use crate::rules::how::{Method, Throw};
use crate::rules::{Games, Options, Points, RuleChanges};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct WhatIf {
    /// How many sessions have ended.
    pub sessions: usize,
    /// The games that are played now or would be.
    pub games: Games,
    pub heroes: Vec<Earnings>,
    /// The items that no ended session had, so that nobody could tick them.
    pub untried: Vec<String>,
    /// Old words and new, where an item takes over the ticks of the one in its place.
    pub reworded: BTreeSet<(String, String)>,
    /// The passes that goal-roll would need a margin for.
    pub unscored: usize,
}

/// What a hero earned. Marks count at their worth, cashed or not.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Earnings {
    pub hero: HeroId,
    pub paid: Points,
    pub would_pay: Points,
}

impl WhatIf {
    /// Lays the changes over each ended session's own options, and books it again.
    pub fn of(books: &Books, changes: &RuleChanges) -> Self {
        let campaign = books.campaign();
        let (ended, proposed) =
            (campaign.open_index(), changes.applied_to(&campaign.open().options));
        let mut what_if = Self {
            sessions: ended,
            games: if proposed.games == campaign.games() { proposed.games } else { Games::Both },
            heroes: Vec::new(),
            untried: Vec::new(),
            reworded: BTreeSet::new(),
            unscored: 0,
        };
        let (start, mut tried) = (books.ledger_before(0), HashSet::new());
        let first = Arc::new(changes.applied_to(&campaign.sessions()[0].options));
        let (mut ledger, mut last) = (start.clone(), Arc::clone(&first));
        for run in campaign.sessions()[..ended].chunk_by(|a, b| a.options == b.options) {
            let old = &run[0].options;
            let new = Arc::new(changes.applied_to(old));
            for deed in old.deeds_in_play() {
                let Some(heir) = old.find_deed_in(deed.number, &new) else { continue };
                tried.insert(heir.wording.to_owned());
                if heir.wording != deed.wording {
                    what_if.reworded.insert((deed.wording.into(), heir.wording.into()));
                }
            }
            if new.method == Method::GoalRoll && old.method != new.method {
                let events = run.iter().flat_map(|session| session.events());
                what_if.unscored += events.filter(|event| event.lacks_margin()).count();
            }
            for session in run {
                ledger.post(0, &session.played_under(&new), &mut |_| ());
            }
            last = new;
        }

        let earnings =
            campaign.seats_and_rest(ended).heroes().collect_vec().into_iter().map(|hero| {
                Earnings {
                    hero,
                    paid: books.earned(hero, 0..ended),
                    would_pay: ledger.account(hero).earned_with_card(&last)
                        - start.account(hero).earned_with_card(&first),
                }
            });
        what_if.heroes = earnings.collect();
        if changes.checklists.is_some() {
            let wordings = proposed.deeds_in_play().map(|deed| deed.wording.to_owned());
            what_if.untried = wordings.filter(|words| !tried.contains(words)).unique().collect();
        }
        what_if
    }
}

impl Session {
    fn played_under(&self, new: &Arc<Options>) -> Self {
        let (old, present) = (&self.options, LazyCell::new(|| self.present()));
        let (new_method, new_lists) = (old.method != new.method, old.checklists != new.checklists);
        let mut entries = Vec::with_capacity(self.entries.len());
        for entry in &self.entries {
            let mut add = |event| entries.push(Entry { event, ..*entry });
            match entry.event {
                // The other method would have recorded a test where this one made a mark.
                Event::Mark { hero, dice } if new_method => {
                    add(Event::Test { hero, dice, result: Throw::Pass });
                }
                Event::Feat { .. } if new_method && !new.method.rewards_feats() => {}
                // Neither changes what was earned.
                Event::Note(_) | Event::Buy { .. } => {}
                Event::Deed { .. } if new_lists => {
                    entry.event.under_new_options(old, new, &present).into_iter().for_each(add);
                }
                ref event => add(event.clone()),
            }
        }
        Self {
            options: Arc::clone(new),
            entries,
            party: self.party.clone(),
            ended: self.ended,
            ..Self::default()
        }
    }
}
