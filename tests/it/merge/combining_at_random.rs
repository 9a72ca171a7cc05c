//! What must hold when two copies that were played at random are combined.

use std::collections::BTreeMap;

use itertools::Itertools;
use jiff::SignedDuration;
use proptest::prelude::*;
use tallymark::campaign::{
    Account, Campaign, Edit, Editor, Event, Ledger, Moment, Occasion, OpeningPoints, Recipient,
    Talent,
};
use tallymark::merge::combine;
use tallymark::rules::Currency;
use tallymark::rules::how::STANDARD_DICE;
use tallymark::store::encode;

use crate::support::table::{Table, seeded};

/// What to do, to which hero, and how many hours to wait first.
type Step = (u8, usize, i64);

/// Steps below this number only add to a campaign, and the rest also remove and correct.
const ADDING: u8 = 15;
const ANY: u8 = 25;

fn steps(kinds: u8) -> impl Strategy<Value = Vec<Step>> {
    let hours = prop_oneof![12 => Just(0), 1 => Just(5), 2 => 13..200_i64];
    prop::collection::vec((0..kinds, 0..6_usize, hours), 0..16)
}

fn deed(index: usize) -> Event {
    Event::deed((index as i64 + 1).try_into().unwrap(), None)
}

/// Each step takes two seconds, so copies that start a second apart never share a time by chance.
fn play(campaign: &Campaign, mut now: Moment, steps: &[Step]) -> (Campaign, Moment) {
    let mut editor = Editor::new(campaign.clone());
    for &(what, who, hours) in steps {
        now = now.plus(SignedDuration::from_secs(hours * 3600 + 2));
        let gap = editor.gap(now);
        gap.filter(|_| what != 0).into_iter().for_each(|gap| editor.accept_gap(gap));
        let campaign = editor.campaign();
        let (session, whole) =
            (campaign.open_index(), &campaign.heroes[who % campaign.heroes.len()]);
        let (hero, record) = (whole.id, |event| Edit::Record { session, event });
        let grant = Event::Grant {
            to: Recipient::Hero(hero),
            amount: 300.try_into().unwrap(),
            currency: Currency::XP,
            reason: Default::default(),
        };
        let sword = Talent::How("Sword".parse().unwrap());
        let addition = match what {
            0 | 1 => Edit::End { adventure: who == 0, at_gap: gap.filter(|_| what == 0) },
            2 => record(deed(who)),
            3 => record(Event::Note("ford".parse().unwrap())),
            4 => record(grant),
            5 => record(Event::purchase(hero, sword, 1.try_into().unwrap())),
            6 => Edit::AddHero(["Dara", "Eri", "Finn"][who % 3].parse().unwrap()),
            7 => Edit::SetPresence { session, hero, present: false },
            8 => Edit::Retire { hero, played: true },
            9 => Edit::AddDie(None),
            10 => {
                let xp = (100 * who as i64).try_into().unwrap();
                let opening = OpeningPoints { xp, ..OpeningPoints::default() };
                Edit::ChangeHero { hero, name: whole.name.clone(), opening }
            }
            _ => record(Event::Mark { hero, dice: STANDARD_DICE }),
        };
        let past = who % campaign.sessions().len();
        let entries = &campaign.sessions()[past].entries;
        let position = entries.iter().positions(|entry| entry.event.is_play()).nth(who / 2);
        let edit = match (what, position) {
            (15 | 16, Some(position)) => Edit::Remove { session: past, position },
            (17 | 18, Some(position)) => {
                Edit::Replace { session: past, position, event: deed(what as usize % 2) }
            }
            (19, _) => Edit::Reopen,
            (20, _) => Edit::ToggleAdventureEnd(past),
            // With no hero and no play in common, the copies would count as different campaigns.
            (21, _) if hero != campaign.heroes[0].id => Edit::DeleteHero(hero),
            (22 | 23, _) => {
                editor.undo();
                continue;
            }
            (24, _) => {
                editor.redo();
                continue;
            }
            _ => addition,
        };

        // A refused edit changes nothing.
        let _ = editor.apply(edit, Occasion { bookkeeping: what == 4, ..now.into() });
    }
    (editor.campaign().clone(), now)
}

/// Each entry by its time, kind and hero. Combining may add to attendance, so that is left out.
fn entries(campaign: &Campaign) -> Vec<(Moment, &'static str, String)> {
    let entries = campaign.sessions().iter().flat_map(|session| &session.entries);
    entries
        .filter(|entry| !entry.event.is_attendance())
        .map(|entry| (entry.at, (&entry.event).into(), campaign.names(entry.event.heroes())))
        .sorted()
        .collect()
}

fn play_times(campaign: &Campaign) -> Vec<Moment> {
    campaign.sessions().iter().flat_map(|session| session.plays()).map(|entry| entry.at).collect()
}

fn accounts(campaign: &Campaign) -> BTreeMap<String, Account> {
    let ledger = Ledger::of(campaign);
    campaign.heroes.iter().map(|hero| (hero.name.to_string(), ledger.account(hero.id))).collect()
}

fn as_files<const N: usize>(campaigns: [&Campaign; N]) -> String {
    campaigns.map(|campaign| String::from_utf8(encode(campaign).unwrap()).unwrap()).concat()
}

/// A campaign, and two copies that went their own ways from it.
fn copies(kinds: u8) -> impl Strategy<Value = [Campaign; 3]> {
    (steps(kinds), steps(kinds), steps(kinds)).prop_map(|(shared, ours, theirs)| {
        let table = Table::new();
        let (base, now) = play(table.campaign(), table.now, &shared);
        let later = now.plus(SignedDuration::from_secs(1));
        [play(&base, now, &ours).0, play(&base, later, &theirs).0, base]
    })
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn no_entry_is_lost_or_doubled([ours, theirs, _] in copies(ADDING)) {
        let expected = entries(&ours).into_iter().chain(entries(&theirs)).sorted().dedup();
        prop_assert_eq!(entries(&combine(&ours, &theirs)?.campaign), expected.collect_vec());
    }

    #[test]
    fn play_leaves_only_if_one_copy_removed_it_and_is_never_doubled(copies in copies(ANY)) {
        let combined = combine(&copies[0], &copies[1])?.campaign;
        let ([ours, theirs, base], kept) = (copies.each_ref().map(play_times), play_times(&combined));
        let files = as_files([&copies[0], &copies[1], &combined]);
        prop_assert!(kept.iter().all_unique(), "{}", files);
        for at in ours.iter().chain(&theirs) {
            let was_removed = base.contains(at) && !(ours.contains(at) && theirs.contains(at));
            prop_assert!(was_removed || kept.contains(at), "{}\n{}", at, files);
        }
    }

    #[test]
    fn combining_again_changes_nothing([ours, theirs, _] in copies(ANY)) {
        let once = combine(&ours, &theirs)?.campaign;
        for again in [&theirs, &ours, &once] {
            let twice = combine(&once, again)?.campaign;
            prop_assert!(twice == once, "{}", as_files([&ours, &theirs, &once, &twice]));
        }
    }

    #[test]
    fn either_order_gives_the_same_balances([ours, theirs, _] in copies(ANY)) {
        let (forth, back) = (combine(&ours, &theirs)?, combine(&theirs, &ours)?);
        prop_assert_eq!(accounts(&forth.campaign), accounts(&back.campaign), "{}", as_files([&ours, &theirs]));
    }

    #[test]
    fn whatever_either_copy_spent_is_spent([ours, theirs, base] in copies(ADDING)) {
        let spent = |campaign| -> i64 {
            accounts(campaign).values().map(|account| account.spent[Currency::XP]).sum()
        };
        let combined = combine(&ours, &theirs)?.campaign;
        prop_assert_eq!(spent(&combined), spent(&ours) + spent(&theirs) - spent(&base));
    }

    #[test]
    fn an_older_copy_brings_no_play([ours, _, base] in copies(ANY)) {
        let combined = combine(&ours, &base)?.campaign;
        prop_assert_eq!(entries(&combined), entries(&ours));
        prop_assert_eq!(accounts(&combined), accounts(&ours), "{}", as_files([&ours, &base, &combined]));
        let same_sessions = combined.sessions().len() == ours.sessions().len();
        prop_assert!(same_sessions, "{}", as_files([&ours, &base, &combined]));
    }
}
