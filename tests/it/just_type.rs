//! Properties of typing a phrase without the slash.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use tallymark::campaign::{Campaign, Games};
use tallymark::rules::how::Method;

use crate::table::{Table, campaign, seeded};

/// A name for each letter that is a key on some layout, and some that are not.
const NAMES: &str = "Arn Bera Cole Dis Elke Gimli Hob Jory Kell Lindir Mira Nori Otto Pike Quill Runa Sam Tom Ulf Wen \
    Xan Yrsa Zara Éowyn Çelik Глоин Йорик Ыгрит Ольга Клим 灰色 Squire Duro Ya";

const PHRASES: [&str; 16] = [
    "@ pass",
    "@ 12 9 4d",
    "@ stealth great",
    "@ +25 xp found the map",
    "@, & +2 sp",
    "@ buy awe",
    "@ learn Sword",
    "@ has song 2",
    "stealth great",
    "supported hunting fail",
    "explore success @",
    "lore great",
    "heart fail",
    "all +1 ap oath",
    "deed 5",
    "note the duke lies",
];

/// Keys that leave the focus in each place from which a phrase can be typed.
const FOCUSES: [&str; 12] = [
    "p s",
    "p d",
    "p c",
    "p c <right>",
    "p b",
    "r",
    "r c",
    "r s",
    "l",
    "l <right>",
    "l <right> <down>",
    "l <right> <right>",
];

fn party() -> impl Strategy<Value = Vec<&'static str>> {
    proptest::sample::subsequence(NAMES.split_whitespace().collect::<Vec<_>>(), 3).prop_shuffle()
}

fn phrase(template: &str, party: &[&str]) -> String {
    template.replace('@', &party[0].to_lowercase()).replace('&', &party[1].to_lowercase())
}

/// An evening under way, with something to undo and something to redo.
fn evening(party: &[&str], focus: &str) -> Table {
    // Under goal-roll a digit opens typed entry, and on some layouts É is a digit.
    let method =
        if party[2].len().is_multiple_of(2) { Method::HashMarks } else { Method::GoalRoll };
    let mut table = Table::open(campaign(Games::Both, method, party));
    table
        .say("all pass")
        .say("all +200 xp")
        .say("all +9 sp")
        .press("s1 h2 d1 w3 u")
        .pause(5)
        .press(focus)
        .pause(5);
    table
}

/// The campaign now, and at each step of redoing and then undoing everything.
fn history(table: &Table) -> Vec<Campaign> {
    let mut editor = table.app.editor().clone();
    let mut states = vec![editor.campaign().clone()];
    while editor.redo().is_some() {
        states.push(editor.campaign().clone());
    }
    while editor.undo().is_some() {
        states.push(editor.campaign().clone());
    }
    states
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_slash_makes_no_difference(party in party(), focus in select(&FOCUSES), template in select(&PHRASES), capital: bool) {
        let mut line = phrase(template, &party);
        if capital && template.starts_with('@') {
            line = line.replacen(&party[0].to_lowercase(), party[0], 1);
        }
        let (mut with, mut without) = (evening(&party, focus), evening(&party, focus));
        let before = with.campaign().clone();
        prop_assert_ne!(with.say(&line).campaign(), &before);
        prop_assert_eq!(without.enter(&line).screen(), with.screen());
        prop_assert_eq!(history(&without), history(&with));
        prop_assert!(without.only_copied());
    }

    #[test]
    fn a_slip_after_the_third_key_removes_and_changes_nothing(
        party in party(), focus in select(&FOCUSES), template in select(&PHRASES), at: Index, slip in 0..3, other in "[a-z0-9 +/]",
    ) {
        let mut keys: Vec<String> = phrase(template, &party).chars().map(String::from).collect();
        let at = 3 + at.index(keys.len() - 3);
        keys[at] = [String::new(), keys[at].repeat(2), other][slip as usize].clone();
        let mut table = evening(&party, focus);
        let before = table.campaign().clone();
        let after = table.enter(&keys.concat()).campaign();
        prop_assert!(after.open().entries.starts_with(&before.open().entries));
        prop_assert_eq!(after.sessions().len(), 1);
        prop_assert!(after.heroes.iter().zip(&before.heroes).all(|(new, old)| (&new.name, new.opening) == (&old.name, old.opening)));
    }

    #[test]
    fn an_undo_just_before_a_phrase_is_still_an_undo(party in party(), focus in select(&FOCUSES), template in select(&PHRASES)) {
        let line = phrase(template, &party);
        let (mut slow, mut quick) = (evening(&party, focus), evening(&party, focus));
        prop_assert_eq!(quick.press("u").enter(&line).campaign(), slow.press("u").say(&line).campaign());
    }

    #[test]
    fn documented_keys_give_the_same_campaign_at_any_speed(
        party in party(),
        steps in prop::collection::vec(select(&["s1", "h2", "w3", "s4", "d2", "d5", "c1", "c2+", "3", "u", "r c2 p 1", "r <enter> y <esc>", "l 2 p 1", "t <up> <esc>", "b 1"]), 1..25),
    ) {
        let [mut slow, mut quick] = [(); 2].map(|()| Table::with_heroes(Games::Both, &party));
        for key in steps.iter().flat_map(|step| step.split(' ')) {
            quick.press(key);
            if key.starts_with('<') {
                slow.press(key).pause(5);
            } else {
                key.chars().for_each(|c| _ = slow.write(&c.to_string()).pause(5));
            }
        }
        let events = |table: &Table| table.campaign().sessions().iter().map(|session| session.events().cloned().collect::<Vec<_>>()).collect::<Vec<_>>();
        prop_assert_eq!(events(&quick), events(&slow));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_players_never_see_a_note(
        party in party(), view in select(&["b", "b r", "b r <enter> y"]), start in select(&["note ", "/note ", "no ", "notte ", "/ntoe "]), then in select(&PHRASES),
    ) {
        let mut table = evening(&party, view);
        table.resize(120, 36).say("note ZZZZ");
        let keys = format!("{start}ZZZZ\r\x1b{}\rbattle great\rtravel fail\ruuuu", phrase(then, &party));
        for key in keys.chars() {
            match key {
                '\r' => table.press("<enter>"),
                '\x1b' => table.press("<esc>"),
                key => table.write(&key.to_string()),
            }
            .hides("ZZ");
        }
    }
}
