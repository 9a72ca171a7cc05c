//! What must hold when three laptops with skewed clocks edit copies at random, and sync at random.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use itertools::Itertools;
use jiff::SignedDuration;
use proptest::prelude::*;
use tallymark::campaign::{
    Campaign, Edit, Editor, Event, Hero, HeroId, Id, LONGEST_BREAK, Ledger, Moment, Occasion,
    OpeningPoints, Recipient, Talent,
};
use tallymark::merge::{merge, receive, restored};
use tallymark::rules::how::STANDARD_DICE;
use tallymark::rules::{Currency, Options};
use tallymark::store::{decode, encode};

use super::cases::text;
use crate::support::table::{Table, seeded};

/// On which laptop, what to do, to which hero or session, and how many hours to wait first.
type Step = (usize, u8, usize, i64);

/// Steps from here on take something back, so an entry may leave or change its session.
const REMOVING: u8 = 30;
const ANY: u8 = 44;

fn steps(kinds: u8) -> impl Strategy<Value = Vec<Step>> {
    let hours = prop_oneof![14 => Just(0), 1 => Just(5), 1 => 13..200_i64];
    prop::collection::vec((0..3_usize, 0..kinds, 0..6_usize, hours), 0..40)
}

/// What an entry was made for: its hero, its amount and its deed's words.
type Meaning = (Option<HeroId>, i64, String);

/// The entries that the test has numbered, found by their words and not by their ids.
fn numbered(campaign: &Campaign) -> Vec<(String, Meaning, Id)> {
    let entries = campaign
        .all_sessions()
        .flat_map(|session| session.events().map(move |event| (session, event)));
    let numbered = entries.filter_map(|(session, event)| match event {
        Event::Grant { to: Recipient::Hero(hero), amount, reason, .. } => {
            Some((reason.to_string(), (Some(*hero), amount.get(), String::new()), session.id))
        }
        Event::Deed { number, hero, what } => {
            let deed = session.options.deeds().find(|deed| deed.number == *number)?;
            Some((what.to_string(), (*hero, 0, deed.wording.to_string()), session.id))
        }
        _ => None,
    });
    numbered.filter(|(words, ..)| words.starts_with('#')).collect()
}

struct World {
    laptops: [Editor; 3],
    now: Moment,
    /// Every version that any laptop has had.
    history: Vec<Campaign>,
    made: BTreeMap<String, (Meaning, Id, Moment)>,
    /// What some GM has removed or corrected.
    touched: BTreeSet<String>,
}

impl World {
    /// Time passes only in hours, so most entries share their second with others.
    fn after(steps: &[Step]) -> Self {
        let table = Table::new();
        let laptops = [0, 1, 2].map(|seed| Editor::seeded(table.campaign().clone(), seed));
        let history = vec![table.campaign().clone()];
        let mut world = Self {
            laptops,
            now: table.now,
            history,
            made: BTreeMap::new(),
            touched: BTreeSet::new(),
        };
        for (number, &(laptop, what, which, hours)) in steps.iter().enumerate() {
            world.now = world.now.plus(SignedDuration::from_hours(hours));
            if what < 5 {
                world.deliver((laptop + 1 + which % 2) % 3, laptop);
            } else {
                world.edit(laptop, what, which, number);
            }
            world.history.push(world.laptops[laptop].campaign().clone());
        }
        world
    }

    /// Returns whether the laptop that got the file must write it again.
    fn deliver(&mut self, from: usize, to: usize) -> bool {
        let sent = self.laptops[from].campaign();
        let file = decode(&encode(sent).unwrap(), Path::new("road.ron")).unwrap();
        assert!(file.is_same_as(sent), "{}\n{}", text(sent), text(&file));
        let ours = self.laptops[to].campaign();
        let reception = receive(ours, &file.into(), self.now)
            .unwrap_or_else(|cause| panic!("{cause}\n{}\n{}", text(ours), text(sent)));
        self.laptops[to].receive(reception.campaign);
        reception.must_save
    }

    fn edit(&mut self, laptop: usize, what: u8, which: usize, number: usize) {
        let now = self.now.plus(SignedDuration::from_mins([0, 0, -90][laptop]));
        let editor = &mut self.laptops[laptop];
        let before = numbered(editor.campaign());
        let gap = editor.gap(now).filter(|_| what == 5);
        editor.gap(now).filter(|_| what != 5).into_iter().for_each(|gap| editor.accept_gap(gap));
        // A refused edit changes nothing.
        match what {
            39..=41 => drop(editor.undo(now)),
            42 => drop(editor.redo(now)),
            43 => {
                let backup = &self.history[which * 7 % self.history.len()];
                *editor =
                    Editor::seeded(restored(editor.campaign(), backup, now), 3 + number as u64);
            }
            5 | 6 => drop(editor.apply(Edit::End { adventure: which < 2, at_gap: gap }, now)),
            _ => {
                let edit = edit(editor.campaign(), what, which, number);
                _ = editor.apply(edit, Occasion { bookkeeping: what == 7, ..now.into() });
            }
        }
        let after = numbered(editor.campaign());
        let is_kept = |words: &String, meaning: &Meaning| {
            after.iter().any(|one| (&one.0, &one.1) == (words, meaning))
        };
        self.touched
            .extend(before.into_iter().filter(|one| !is_kept(&one.0, &one.1)).map(|one| one.0));
        for (words, meaning, session) in after {
            let made = self.made.entry(words).or_insert((meaning, session, now));
            // A split moves entries on purpose.
            made.1 = if gap.is_some() { Id::NONE } else { made.1 };
        }
    }

    /// Syncs until no laptop has anything to write. Returns how many rounds that took.
    fn settle(&mut self) -> usize {
        let pairs = [(0, 1), (1, 2), (2, 0), (1, 0), (2, 1), (0, 2)];
        (1..10).find(|_| pairs.map(|(from, to)| self.deliver(from, to)) == [false; 6]).unwrap_or(10)
    }

    fn copies(&self) -> [&Campaign; 3] {
        self.laptops.each_ref().map(|laptop| laptop.campaign())
    }
}

fn edit(campaign: &Campaign, what: u8, which: usize, number: usize) -> Edit {
    let (open, past) = (campaign.open_index(), which % campaign.sessions().len());
    let record = |event| Edit::Record { session: open, event };
    let Some(whole) = campaign.heroes.get(which % campaign.heroes.len().max(1)) else {
        return Edit::Reopen;
    };
    let (hero, words) = (whole.id, || format!("#{number}").parse().unwrap());
    let amount = (100 + number as i64).try_into().unwrap();
    let grant =
        Event::Grant { to: Recipient::Hero(hero), amount, currency: Currency::XP, reason: words() };
    let deed =
        Event::Deed { number: (which as i64 + 1).try_into().unwrap(), hero: None, what: words() };
    let options = |change: &dyn Fn(&mut Options)| {
        let mut options = Options::clone(&campaign.open().options);
        change(&mut options);
        Edit::SetOptions(options)
    };
    let change_hero = |name, opening| Edit::ChangeHero(Hero { name, opening, ..whole.clone() });
    let position = which % campaign.sessions()[past].entries.len().max(1);
    match what {
        7..=9 => record(grant),
        10 | 11 => record(deed),
        12 => Edit::Record { session: past, event: grant },
        13 => Edit::Record { session: past, event: deed },
        14 | 15 => record(Event::purchase(
            hero,
            Talent::How("Sword".parse().unwrap()),
            (1 + which as i64 / 3).try_into().unwrap(),
        )),
        16 => Edit::AddHero(["Dara", "Eri", "Finn"][which % 3].parse().unwrap()),
        17 => Edit::SetPresence { session: open, hero, present: which > 3 },
        18 => Edit::Retire { hero, played: true },
        19 => record(Event::Table([hero].into_iter().collect())),
        20 => change_hero(
            whole.name.clone(),
            OpeningPoints {
                xp: (100 * which as i64).try_into().unwrap(),
                ..OpeningPoints::default()
            },
        ),
        21 => change_hero(["Arn", "Dara", "Gil"][number % 3].parse().unwrap(), whole.opening),
        22 => options(&|options| options.xp_per_mark = (1 + which as i64).try_into().unwrap()),
        23 => options(&|options| {
            options.checklists[0].items.insert(which % 2, format!("Deed {number}").parse().unwrap())
        }),
        24 => Edit::Retitle { session: past, title: format!("Night {which}").parse().unwrap() },
        25 => Edit::MoveHero { hero, later: true },
        26 => Edit::AddDie(None),
        30..=33 if campaign.sessions()[past].entries.is_empty() => Edit::Reopen,
        30 | 31 => Edit::Remove { session: past, position },
        32 | 33 => {
            Edit::Replace { session: past, position, event: Event::Note("ford".parse().unwrap()) }
        }
        34 | 35 => Edit::Reopen,
        36 => Edit::ToggleAdventureEnd(past),
        37 => Edit::DeleteHero(hero),
        38 => options(&|options| drop(options.checklists[1].items.pop())),
        _ => record(Event::Mark { hero, dice: STANDARD_DICE }),
    }
}

#[test]
fn a_restore_does_not_part_an_evening_that_two_laptops_began() {
    let [end, end_there] = [(0, 5, 0, 0), (1, 5, 0, 0)];
    let mut world = World::after(&[end_there, end]);
    let backups = world.copies().map(Campaign::clone);
    world.deliver(1, 0);
    let joined = world.copies()[0];
    for backup in &backups[..2] {
        let restored = restored(joined, backup, world.now);
        assert_eq!(text(&merge(&restored, joined).unwrap()), text(&restored));
    }
}

#[test]
fn an_evening_that_was_joined_and_then_emptied_does_not_come_back() {
    let (end, tick, sync, untick, reopen) =
        ((0, 5, 0, 0), (1, 10, 0, 0), (0, 0, 0, 0), (1, 30, 0, 0), (0, 34, 0, 0));
    let world = World::after(&[end, tick, sync, untick, reopen, sync]);
    let merged = merge(world.copies()[0], &world.history[1]).unwrap();
    assert_eq!(merged.last_ended(), None);
}

#[test]
fn an_entry_whose_session_was_taken_back_stays_in_its_new_one() {
    let (end, sync, reopen, grant) = ((2, 5, 0, 0), (0, 0, 1, 0), (2, 34, 0, 0), (0, 12, 0, 0));
    let world = World::after(&[end, sync, reopen, grant, sync, (0, 5, 0, 0)]);
    let ours = world.copies()[0];
    assert_eq!(ours.sessions()[0].entries.len(), 1);
    assert_eq!(text(&merge(ours, &world.history[4]).unwrap()), text(ours));
}

#[test]
fn the_order_of_merges_does_not_decide_the_rule_of_an_ended_session() {
    let (tick, price, sync) = ((2, 10, 0, 0), (0, 22, 0, 0), (0, 0, 1, 0));
    let (end, untick) = ((2, 5, 0, 0), (0, 30, 0, 0));
    let world = World::after(&[tick, price, sync, end, untick, sync]);
    let ours = world.copies()[0];
    for older in &world.history {
        assert_eq!(text(&merge(ours, older).unwrap()), text(ours));
    }
}

#[test]
fn an_entry_that_a_restore_brings_back_is_not_moved_by_an_older_copy() {
    let (grant, begin, to_start) = ((0, 7, 0, 0), (0, 17, 0, 0), (0, 43, 0, 0));
    let world = World::after(&[grant, begin, to_start]);
    let ours = restored(world.copies()[0], &world.history[1], world.now);
    assert_eq!(text(&merge(&ours, &world.history[2]).unwrap()), text(&ours));
}

#[test]
fn an_evening_that_comes_back_after_a_restore_has_all_its_ids() {
    let [end_0, end_1] = [0, 1].map(|laptop| (laptop, 5, 0, 0));
    let [tick_1, tick_2] = [1, 2].map(|laptop| (laptop, 10, 0, 0));
    let (from_2, to_2, restore) = ((0, 0, 1, 0), (2, 0, 1, 0), (0, 43, 0, 0));
    let world = World::after(&[tick_2, tick_1, end_0, from_2, restore, to_2, from_2, end_1]);
    let ours = world.copies()[0];
    assert_eq!(ours.sessions().len(), 1);
    assert_eq!(text(&merge(ours, &world.history[3]).unwrap()), text(ours));
}

#[test]
fn a_reopening_that_was_undone_does_not_come_back_in_an_entry() {
    let world =
        World::after(&[5, 8, 34, 39].map(|end_grant_reopen_undo| (0, end_grant_reopen_undo, 0, 0)));
    let ours = world.copies()[0];
    assert_eq!(text(&merge(ours, &world.history[3]).unwrap()), text(ours));
}

#[test]
fn an_entry_that_a_merge_brings_back_gets_its_heroes_back_too() {
    let (reorder, delete_cole, grant_cole) = ((2, 25, 0, 0), (1, 37, 2, 0), (1, 7, 2, 0));
    let (restore, delete_arn) = ((2, 43, 2, 0), (2, 37, 0, 0));
    let idle = [(0, 0, 0, 0); 8];
    let start = [(0, 7, 0, 0), (0, 30, 0, 0), idle[0], delete_cole, idle[0], idle[0]];
    let rest = [reorder, idle[0], (1, 0, 2, 0), grant_cole, restore, delete_arn];
    let mut world = World::after(&[&idle[..], &start, &rest].concat());
    world.settle();
    assert_eq!(numbered(world.copies()[0]).len(), 1);
}

#[test]
fn a_new_rule_reaches_a_joined_evening_whichever_copy_is_ours() {
    let (price, table_there, table_here) = ((2, 22, 0, 0), (2, 19, 2, 0), (0, 19, 0, 0));
    let (tick, end, sync) = ((1, 10, 0, 0), (0, 5, 0, 0), (0, 0, 1, 0));
    let world = World::after(&[price, table_there, (0, 0, 2, 0), table_here, tick, end, sync]);
    let [ours, theirs, _] = world.copies();
    for merged in [merge(ours, theirs), merge(theirs, ours)] {
        assert_eq!(merged.unwrap().open().options.xp_per_mark.get(), 1);
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn every_entry_that_nobody_removed_counts_once_as_it_was_made(steps in steps(ANY)) {
        let mut world = World::after(&steps);
        world.settle();
        let held = numbered(world.copies()[0]);
        prop_assert!(held.iter().map(|one| &one.0).all_unique(), "{}", text(world.copies()[0]));
        for (words, (meaning, ..)) in world.made.iter().filter(|(words, _)| !world.touched.contains(*words)) {
            let found = held.iter().find(|one| one.0 == *words).map(|one| &one.1);
            prop_assert_eq!(found, Some(meaning), "{}\n{}", words, text(world.copies()[0]));
        }
    }

    #[test]
    fn with_nothing_removed_each_grant_is_paid_and_each_entry_is_in_its_evening(steps in steps(REMOVING)) {
        let mut world = World::after(&steps);
        world.settle();
        let campaign = world.copies()[0];
        for (words, _, id) in numbered(campaign) {
            let (_, first, at) = &world.made[&words];
            let session = |id| campaign.all_sessions().find(|one| one.is_known_as(id));
            // Play that came a day into its session may be another evening's, and so is what preceded any play.
            let has_moved_on = session(*first).is_none_or(|one| one.entries.iter().any(|entry| at.since(entry.at) > LONGEST_BREAK));
            prop_assert!(*first == Id::NONE || has_moved_on || session(*first) == session(id), "{}\n{}", words, text(campaign));
        }
        let ledger = Ledger::of(campaign);
        for hero in campaign.heroes.iter().filter(|_| campaign.other_tables().is_empty()) {
            let given = world.made.values().filter(|((to, ..), ..)| *to == Some(hero.id)).map(|((_, amount, _), ..)| amount).sum::<i64>();
            let is_marked = campaign.entries().any(|entry| matches!(entry.event, Event::Mark { hero: marked, .. } if marked == hero.id));
            let account = ledger.account(hero.id);
            let earned = account.balance()[Currency::XP] + account.spent[Currency::XP] - hero.opening.xp.get();
            prop_assert!(earned == given || is_marked && earned > given, "{} {}\n{}", earned, given, text(campaign));
        }
    }

    #[test]
    fn merging_is_the_same_in_either_order_and_a_second_time(steps in steps(ANY)) {
        let world = World::after(&steps);
        let [ours, theirs, _] = world.copies();
        let once = merge(ours, theirs)?;
        for again in [merge(theirs, ours)?, merge(&once, ours)?, merge(&once, theirs)?, merge(&once, &once)?] {
            prop_assert_eq!(text(&again), text(&once), "{}\n{}", text(ours), text(theirs));
        }
    }

    #[test]
    fn an_older_copy_changes_nothing_and_an_idle_dashboard_writes_nothing(steps in steps(ANY)) {
        let world = World::after(&steps);
        // Play at one of two open tables can show that the other is over. Any merge then ends that.
        let ours = world.copies()[0];
        let ours = &if ours.other_tables().is_empty() { ours.clone() } else { merge(ours, ours)? };
        let older = world.history[1..].iter().zip(&steps).filter(|(_, step)| step.0 == 0);
        for older in older.map(|(version, _)| version).chain(&world.history[..1]) {
            prop_assert_eq!(text(&merge(ours, older)?), text(ours), "{}", text(older));
            prop_assert!(!receive(older, &ours.clone().into(), world.now)?.must_save);
        }
    }

    #[test]
    fn open_dashboards_soon_stop_writing_and_hold_the_same_campaign(steps in steps(ANY)) {
        let mut world = World::after(&steps);
        prop_assert!(world.settle() <= 3);
        prop_assert!(world.copies().map(text).iter().all_equal());
    }
}
