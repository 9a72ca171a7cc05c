//! Names that are hard to tell from each other, or from the words of the game.

use super::*;
use tallymark::campaign::{Hero, HeroId};

pub const AWKWARD: [&str; 19] = [
    "Party",
    "Song",
    "Note Keeper",
    "All",
    "Note",
    "Deed",
    "7 of 9",
    "Guard",
    "Guard 3",
    "Geira, daughter of Gautarr",
    "Jean-Luc",
    "Søren",
    "Bob \"Lucky\" Ash",
    "Fail",
    "And",
    "Arn",
    "Arn.",
    "Arn Song",
    "+1",
];

#[test]
fn every_hero_can_be_addressed() {
    let campaign = table(Method::HashMarks, &AWKWARD);
    let cases = [
        ("party", "Party"),
        ("song", "Song"),
        ("keeper", "Note Keeper"),
        ("“note keeper”", "Note Keeper"),
        ("\"all\"", "All"),
        ("all", "Everyone present"),
        ("\"Note\"", "Note"),
        ("deed", "Deed"),
        ("7 of 9", "7 of 9"),
        ("guard", "Guard"),
        ("guard 3", "Guard 3"),
        ("geira", "Geira, daughter of Gautarr"),
        ("gautarr", "Geira, daughter of Gautarr"),
        ("luc", "Jean-Luc"),
        ("jean luc", "Jean-Luc"),
        ("soren", "Søren"),
        ("lucky", "Bob \"Lucky\" Ash"),
        ("\"Arn.\"", "Arn."),
    ];
    for (typed, name) in cases {
        assert_eq!(read(&campaign, &format!("{typed} +5 xp")), format!("{name} +5 XP"));
    }
    check_same(
        &campaign,
        &[
            ("guard 3 10", &["\"Guard\" 3 10"]),
            ("guard 3 10 7", &["\"Guard 3\" 10 7"]),
            ("guard, guard 3 pass", &["\"Guard\" pass", "\"Guard 3\" pass"]),
            ("luc song +5 xp", &["luc +5 xp", "song +5 xp"]),
            ("luc 7 of 9 pass", &["luc pass", "7 of 9 pass"]),
            ("deed 5 4", &["\"Deed\" 5 4"]),
        ],
    );
    check(&campaign, &[("note keeper +5 xp secret", "Note: keeper +5 xp secret")]);
    check_refused(&campaign, &["luc 7 pass", "note", "arn pass"]);
}

#[test]
fn skills_in_other_scripts_stay_apart() {
    let campaign = after(usual(Method::HashMarks), &["arn has 剑 +1"]);
    check(&campaign, &[("arn learn 箭", "Arn buys 箭 +1 = costs 100 XP")]);
    check_refused(&campaign, &["gloin pass"]);
}

#[test]
fn names_that_differ_by_an_accent_and_in_transliteration_still_load() {
    let hero = |id, name: &str| Hero {
        player: Default::default(),
        id: HeroId(id),
        name: name.parse().unwrap(),
        opening: Default::default(),
        ranks: Vec::new(),
    };
    let mut campaign = table(Method::HashMarks, &["A", "B"]);
    campaign.heroes = vec![hero(1, "Фёдор"), hero(2, "Федор")];
    assert_eq!(campaign.validate(), Ok(()));
    check(&campaign, &[("\"Федор\" +5 xp", "Федор +5 XP")]);
    campaign.heroes = vec![hero(1, "Éowyn"), hero(2, "eowyn")];
    assert!(campaign.validate().is_err());
}

#[test]
fn a_line_that_may_be_a_note_gives_nothing_away() {
    let campaign = table(Method::HashMarks, &["Arn", "Note Keeper", "Nori"]);
    for first in ["n", "no", "note", "Note:", "ntoe", "\"ntoe"] {
        for rest in ["secret", "keeper +5 secret", "secret\" pass"] {
            let line = format!("{first} {rest}");

            let read = read(&campaign, &line);
            assert!(
                read.starts_with("Note: ") || read.starts_with('!') && !read.contains("secret"),
                "{read}"
            );
        }
    }
}
