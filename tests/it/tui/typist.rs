//! A simulated GM who never looks at the screen.

use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use tallymark::campaign::Campaign;
use tallymark::report;
use tallymark::report::HeroSummary;
use tallymark::rules::Games;
use tallymark::rules::how::Method;

use crate::support::table::{Table, campaign, seeded};

/// A name for each letter that is a key on some layout, and some that are not.
const NAMES: &str = "Arn Bera Cole Dis Elke Gimli Hob Jory Kell Lindir Mira Nori Otto Pike Quill Runa Su Tom Ulf Vali \
    Wen Xan Yrsa Zara Éowyn Çelik Déagol Глоин Йорик Ыгрит Ольга Клим 灰色";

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
    "lore 3",
    "all +1 ap oath",
    "deed 5 treaty with Bree",
    "Frerin joins",
    "note the duke lies",
];

const CHAT: [&str; 12] = [
    "sounds good",
    "quest hook",
    "undo that please",
    "be right back",
    "ok",
    "yes we play on friday",
    "do you have the map",
    "wait until Dave joins",
    "thank you",
    "lol",
    "can we end at ten",
    "she said 3 hours",
];

/// Keys that lead to every screen, and under every kind of question.
const PLACES: [&str; 18] = [
    "p↵",
    "p↵ c1",
    "p↵ <right>",
    "b↵",
    "?",
    "r↵",
    "r↵ <down>",
    "r↵ <enter>",
    "end↵ y↵",
    "l↵ <down>",
    "l↵ <right> <down>",
    "l↵ <right> <down> <enter>",
    "l↵ <down> <delete>",
    "l↵ z↵",
    "t↵ <right>",
    "t↵ g↵",
    "o↵ <down>",
    "all <space> -99 <space> ap↵",
];

fn party() -> impl Strategy<Value = Vec<&'static str>> {
    subsequence(NAMES.split_whitespace().collect::<Vec<_>>(), 3).prop_shuffle()
}

fn phrase(template: &str, party: &[&str]) -> String {
    template.replace('@', &party[0].to_lowercase()).replace('&', &party[1].to_lowercase())
}

/// An evening under way, with something to undo and something to redo.
fn evening(party: &[&str], place: &str) -> Table {
    let mut table = Table::open(campaign(Games::Both, Method::HashMarks, party));
    table.write("all pass↵all +900 xp↵all +40 sp↵s1h2d1w3u↵").press(place);
    table
}

fn insert(line: &str, at: Index, text: &str) -> String {
    let mut keys: Vec<String> = line.chars().map(String::from).collect();
    keys.insert(at.index(keys.len() + 1), text.into());
    keys.concat()
}

/// Every entry in words, whatever its time.
fn entries(campaign: &Campaign) -> Vec<String> {
    let sessions = campaign.sessions().iter();
    sessions.flat_map(|one| one.events().map(|event| campaign.describe(one, event))).collect()
}

/// One thing that a GM does, with or without a slip. It never means to take anything away.
fn slipshod(party: Vec<&'static str>) -> impl Strategy<Value = String> {
    let line = prop_oneof![
        3 => select(&PHRASES).prop_map(move |template| phrase(template, &party)),
        1 => select(&CHAT).prop_map(String::from),
        1 => select(&["s1", "h2", "w3", "d1", "d4", "c2", "1", "3"]).prop_map(String::from),
    ];
    let slips = prop::collection::vec((any::<Index>(), "⏸|⏸|[a-z ]⌫|[a-z ]|⌫"), 0..3);
    (line, slips, "↵|↵⏸|⏸| ⏸").prop_map(|(line, slips, end)| {
        let end = if line.chars().count() <= 2 { end.replace('↵', "") } else { end };
        slips.into_iter().fold(line, |line, (at, slip)| insert(&line, at, &slip)) + &end
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn letters_spaces_and_backspaces_change_nothing(
        party in party(), place in select(&PLACES), first in "[a-zA-Zа-я]", rest in "([a-zA-Zа-я]|[ ⌫⏸]|awe great|undo){0,20}",
    ) {
        let mut table = evening(&party, place);
        // All but the line and its message.
        let view = |table: &mut Table| table.screen().lines().take(20).collect::<String>();
        let before = (table.campaign().clone(), view(&mut table));
        table.write(&first).write(&rest);
        prop_assert_eq!((table.campaign().clone(), view(&mut table)), before);
        prop_assert!(table.effects.is_empty());
    }

    #[test]
    fn typos_that_are_mended_and_pauses_make_no_difference(
        party in party(), place in select(&PLACES), template in select(&PHRASES),
        typos in prop::collection::vec((any::<Index>(), "[a-z ]{1,3}"), 0..4), pause: Option<Index>,
    ) {
        let clean = phrase(template, &party);
        let mut keys: Vec<String> = clean.chars().map(String::from).chain([String::new()]).collect();
        for (at, typo) in typos {
            // A space on an empty line is a key.
            let (at, typo) = (at.index(keys.len()), format!("x{typo}"));
            keys[at] = format!("{}{}{}", &typo[(at > 0).into()..], "⌫".repeat(typo.len() - usize::from(at > 0)), keys[at]);
        }
        if let Some(at) = pause.filter(|_| !template.contains(" the ") && !template.contains("Bree")) {
            at.get_mut(&mut keys).insert(0, '⏸');
        }
        let (mut tidy, mut messy) = (evening(&party, place), evening(&party, place));
        prop_assert_eq!(entries(messy.enter(&keys.concat()).campaign()), entries(tidy.enter(&clean).campaign()));
        prop_assert_eq!(&messy.campaign().heroes, &tidy.campaign().heroes);
    }

    #[test]
    fn forgetting_every_enter_makes_no_difference(
        party in party(), lines in subsequence([&PHRASES[..], &["s1", "h3", "c2", "d4"]].concat(), 1..8).prop_shuffle(),
    ) {
        let (mut tidy, mut forgetful) = (evening(&party, "p↵"), evening(&party, "p↵"));
        for line in lines.iter().map(|template| phrase(template, &party)) {
            tidy.write(&line).write(if line.len() > 2 { "↵" } else { "" });
            forgetful.write(&line).write("⏸");
        }
        prop_assert_eq!(entries(forgetful.write("w1").campaign()), entries(tidy.write("w1").campaign()));
    }

    #[test]
    fn a_chat_line_changes_nothing(party in party(), place in select(&PLACES), line in select(&CHAT), pause: Option<Index>) {
        let mut table = evening(&party, place);
        let before = table.campaign().clone();
        // After a pause, "d 3" is a pair, even at the end of "said 3".
        let pause = pause.filter(|_| !line.contains(char::is_numeric));
        table.enter(&pause.map_or(line.into(), |at| insert(line, at, "⏸")));
        prop_assert_eq!((table.campaign(), &table.effects[..]), (&before, &[][..]));
    }

    #[test]
    fn no_slip_takes_an_entry_away(
        (party, steps) in party().prop_flat_map(|party| (Just(party.clone()), prop::collection::vec(slipshod(party), 1..12))),
        place in select(&["p↵", "b↵", "l↵", "end↵ y↵", "end↵"]),
    ) {
        let mut table = evening(&party, place);
        let mut before = entries(table.campaign());
        for key in steps.concat().chars() {
            let after = entries(table.write(&key.to_string()).campaign());
            let mut kept = after.iter();
            prop_assert!(before.iter().all(|entry| kept.any(|other| other == entry)), "{before:?} became {after:?}");
            before = after;
        }
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn the_players_never_see_a_note(
        party in party(), view in select(&["b↵", "b↵ r↵", "b↵ end↵ y↵", "b↵ l↵"]),
        earlier in select(&PHRASES), between in "↵|⏸| ⏸|⏸ ",
        start in select(&["note ", "/note ", "no ", "notte ", "ntoe ", "nte ", "Nte ", "note", "note⏸ ", "no⏸te "]),
        text in select(&["ZZZZ", "the ZZZZ joins", "ZZ⏸ZZ joins", "ZZZZ +5 xp", "ZZZZ ⏸ZZZZ"]),
        end in "↵|⏸", then in select(&PHRASES),
    ) {
        let mut table = evening(&party, view);
        let text = text.replace("ZZ⏸ZZ", "ZZ⏸zz");
        let keys = format!("{}{between}{start}{text}{end}{}↵s1u↵u↵", phrase(earlier, &party), phrase(then, &party));
        for key in keys.chars() {
            let screen = table.write(&key.to_string()).screen();
            prop_assert!(!screen.to_lowercase().contains("zz"), "{screen}");
        }
        table.press("<ctrl-r> <ctrl-r>");
        let campaign = table.campaign();
        let recaps = (0..campaign.sessions().len()).flat_map(|index| report::recap(table.app.editor(), index));
        let exports = [report::export_csv(campaign).unwrap(), report::heroes_csv(campaign).unwrap()];
        let public: String = recaps.chain(exports.map(|bytes| String::from_utf8(bytes).unwrap())).collect();
        prop_assert!(!public.to_lowercase().contains("zz"), "{public}");
    }
}

#[test]
fn a_mistyped_note_stays_out_of_a_reason_though_another_note_follows() {
    let mut table = evening(&["Cole", "Jory", "Mira"], "b↵");
    table.write("all +1 ap oath⏸notte ZZZZ⏸note the duke lies↵").hides("ZZ");
    assert!(!table.log().concat().contains("ZZ"));
}

#[test]
fn a_slip_after_a_forgotten_enter_is_refused_and_not_made_part_of_a_story() {
    for first in ["cole +1 sp bravery", "deed 1 made a harp", "note Bill"] {
        for slip in [
            "jory +2 ps tracking",
            "mira stelth fail",
            "jroy +2 sp",
            "stelth fail",
            "ded 5 a treaty",
            "a1",
        ] {
            let mut table = Table::with_heroes(Games::OneRing, &["Cole", "Jory", "Mira"]);
            table.write(&format!("{first}⏸{slip}↵")).shows("Not recorded");
            assert_eq!((table.log().len(), table.bells), (1, 1), "{first}, {slip}");
            assert!(!table.log()[0].contains(slip));
        }
    }
}

#[test]
fn a_mistyped_or_bracketed_note_ends_a_reason() {
    for rest in [
        "noet she is doomed",
        "npte she is doomed",
        "mnote she is doomed",
        "notee: she is doomed",
        "Ntoe she is doomed",
        "(note she is doomed",
    ] {
        let mut table = Table::new();
        let log = table.enter(&format!("arn +1 ap kind {rest}")).log();
        assert_eq!(log, ["Arn +1 AP: kind", "Note: she is doomed"]);
    }
}

#[test]
fn a_word_that_is_only_like_note_stays_in_a_reason() {
    for reason in ["did not run", "won the vote at Bree", "broke his nose twice", "took notes well"]
    {
        let log = Table::new().enter(&format!("arn +1 ap {reason}")).log();
        assert_eq!(log, [format!("Arn +1 AP: {reason}")]);
    }
}

#[test]
fn a_name_that_is_like_note_does_not_hide_a_note_in_the_reason() {
    let mut table = Table::with_heroes(Games::OneRing, &["Cole", "Nore"]);
    let log = table.enter("cole, nore +1 ap kind note she is doomed").log();
    assert_eq!(log, ["Cole +1 AP: kind", "Nore +1 AP: kind", "Note: she is doomed"]);
}

#[test]
fn no_slip_in_one_word_lets_a_story_swallow_the_next_entry() {
    let party = ["Cole", "Jory", "Mira"];
    let mut swallowed = Vec::new();
    // Without its "joins", a newcomer's line has no known word, and it carries no point.
    for clean in PHRASES
        .iter()
        .filter(|one| !one.ends_with("joins"))
        .map(|template| phrase(template, &party))
    {
        let letters = clean.char_indices().filter(|(_, letter)| letter.is_lowercase());
        for ((at, _), then) in
            itertools::iproduct!(letters, ["↵", "⏸h2", "⏸cole pass↵", "⏸note Bill↵"])
        {
            let slip = format!("{}q{}", &clean[..at], &clean[at + 1..]);
            let mut table = Table::with_heroes(Games::Both, &party);
            let log = table.write(&format!("mira +1 ap oath⏸{slip}{then}")).log();
            swallowed.extend((log[0] != "Mira +1 AP: oath").then_some(slip + then));
        }
    }
    assert_eq!(swallowed, [""; 0]);
}

#[test]
fn note_after_any_whole_entry_is_private_and_gives_nobody_points() {
    let heads = [
        "arn +1 ap saved her",
        "arn +1 ap paid the ransom",
        "arn buy valour Keen",
        "arn learn Sword",
        "deed 5 at Bob's",
        "Frerin joins, played by Dave",
        "arn absent",
    ];
    for (head, words) in itertools::iproduct!(heads, ["ZZZZ", "ZZZZ bera +2 sp later"]) {
        let [mut tidy, mut forgetful] = [(); 2].map(|()| evening(&["Arn", "Bera", "Cole"], "p↵"));
        tidy.enter("all +9 ap").enter(head).enter(&format!("note {words}"));
        forgetful.enter("all +9 ap").enter(&format!("{head} note {words}"));
        assert_eq!(forgetful.log(), tidy.log());
        assert_eq!(forgetful.log().last().unwrap(), &format!("Note: {words}"));
        assert_eq!(forgetful.campaign().heroes, tidy.campaign().heroes);
    }
}

#[test]
fn note_is_only_a_word_in_quotes_and_in_a_note_and_a_name_like_it_is_a_name() {
    let log = |line| Table::with_heroes(Games::OneRing, &["Cole", "Nore"]).enter(line).log();
    assert_eq!(
        log("cole +1 ap \"found her note to Bill\""),
        ["Cole +1 AP: found her note to Bill"]
    );
    assert_eq!(log("note bring note cards"), ["Note: bring note cards"]);
    assert_eq!(log("cole +1 ap, nore +2 ap"), ["Cole +1 AP", "Nore +2 AP"]);
}

#[test]
fn words_after_a_space_and_a_pause_ring_the_bell_if_they_could_be_an_entry() {
    for story in ["deed 5 a treaty", "note next week", "bera +1 ap kind"] {
        let mut table = Table::new();
        table.write(&format!("{story} ⏸arn stealth fail")).shows("No Enter at the pause");
        assert_eq!(table.bells, 1, "{story}");
        assert!(table.write("↵").log()[0].ends_with(" arn stealth fail"));

        let mut table = Table::new();
        table.write(&format!("{story} ⏸at the ford")).hides("No Enter");
        assert_eq!(table.write("↵").bells, 0, "{story}");
    }
}

#[test]
fn half_a_note_does_not_join_the_party_though_another_note_follows() {
    for between in ["⏸", " "] {
        let mut table = Table::new();
        table.write(&format!("note the du⏸ke joins{between}note Bill↵"));
        assert_eq!(table.campaign().heroes.len(), 3);
        assert!(table.log()[0].starts_with("Note: the duke joins"));
    }
}

/// A typo that is left in can make another good phrase, so this is a rate and not a promise.
#[test]
#[ignore = "prints a figure"]
fn how_often_a_typo_that_is_left_in_records_something_else() {
    let (party, mut tried, mut wrong) = (["Su", "Urwen", "Quill"], 0, Vec::new());
    for clean in PHRASES.map(|template| phrase(template, &party)) {
        let outcome =
            |line: &str| HeroSummary::all(evening(&party, "p↵").enter(line).app.editor(), 0);
        let (meant, untouched) = (outcome(&clean), outcome(""));
        for (at, letter) in clean.char_indices().filter(|(_, letter)| !letter.is_numeric()) {
            let others =
                ["", "e", "u", "q", "n", "s", &format!("{letter}{letter}")].map(String::from);
            for typed in others.map(|other| format!("{}{other}{}", &clean[..at], &clean[at + 1..]))
            {
                let balances = |summaries: &[HeroSummary]| {
                    summaries.iter().take(3).map(|one| one.after).collect::<Vec<_>>()
                };
                let got = balances(&outcome(&typed));
                tried += 1;
                wrong.extend(
                    (got != balances(&meant) && got != balances(&untouched)).then_some(typed),
                );
            }
        }
    }
    println!("{} of {tried}: {wrong:?}", wrong.len());
    assert!(wrong.len() * 100 < tried);
}
