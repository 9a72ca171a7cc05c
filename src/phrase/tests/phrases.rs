//! Lines about several heroes, amounts, attendance and ranks.

use super::*;

const PARTY: [&str; 5] = ["Arn", "Bera", "Brak", "Mira", "Old Tom"];

fn party() -> Campaign {
    table(Method::Tft, &PARTY)
}

#[test]
fn several_heroes_share_a_phrase() {
    check_same(
        &after(party(), &["arn, tom absent"]),
        &[
            ("brak, mira +5 xp", &["brak +5 xp", "mira +5 xp"]),
            ("brak,mira and bera 12 9", &["brak 12 9", "mira 12 9", "bera 12 9"]),
            ("brak mira pass", &["brak pass", "mira pass"]),
            ("all pass", &["bera pass", "brak pass", "mira pass"]),
            ("awe great brak and mira", &["brak awe great", "mira awe great"]),
            ("brak mira 7 damage", &["brak damage 7", "mira damage 7"]),
            ("brak mira buy awe", &["brak buy awe", "mira buy awe"]),
        ],
    );
}

#[test]
fn a_line_holds_several_amounts() {
    check(
        &party(),
        &[
            ("arn +5, bera +4 sp Yule", "Arn +5 SP: Yule; Bera +4 SP: Yule"),
            ("arn +10 xp bera +10 xp", "Arn +10 XP; Bera +10 XP"),
            ("arn 10 xp ber 10 xp", "Arn +10 XP; Bera +10 XP"),
            ("all +1 sp +1 ap", "Everyone present +1 SP; Everyone present +1 AP"),
            ("arn +5 xp the map, old tom -2", "Arn +5 XP: the map; Old Tom -2 XP"),
            ("arn +5 xp map and bera +3 xp key", "Arn +5 XP: map; Bera +3 XP: key"),
            ("arn +5 xp bera, mira +3 xp", "Arn +5 XP; Bera +3 XP; Mira +3 XP"),
            ("arn +5 xp found a +1 sword", "Arn +5 XP: found a +1 sword"),
            ("arn +5 xp saved Bera", "Arn +5 XP: saved Bera"),
            ("arn +5 xp \"Bera +3 was wrong\"", "Arn +5 XP: Bera +3 was wrong"),
            ("arn +1,000 xp", "Arn +1000 XP"),
            ("brak +25", "! add SP, AP or XP"),
        ],
    );
    check(
        &playing(Games::How, &PARTY),
        &[("brak +25", "Brak +25 XP"), ("brak +2 mira +3", "Brak +2 XP; Mira +3 XP")],
    );
}

#[test]
fn no_part_of_a_line_is_dropped() {
    let lines = [
        "bera by 3 fail",
        "bera bera pass",
        "tom old +5 xp",
        "arn +5 xp arn +5 xp",
        "arn +3 marks today",
        "arn +25 gold",
        "arn +25 gold coins",
        "arn +10 xp zed +10 xp",
        "arn +10 xp brea +10",
        "arn pass bera",
        "arn all pass",
        "arn absent today",
        "deed",
        "arn has awe, song 2",
        "arn has awe 2 awe 3",
        "arn has Axe +2 bera has Bow +1",
        "arn and",
        "arn awe supported bera",
        "all retires",
    ];
    check_refused(&party(), &lines);
    check_refused(&playing(Games::How, &PARTY), &lines);
}

#[test]
fn attendance_retiring_and_deeds() {
    let campaign = after(party(), &["mira absent", "brak retires"]);
    check(
        &campaign,
        &[
            ("arn absent", "Arn present: false"),
            ("mira here", "Mira present: true"),
            ("arn mira absent", "Arn present: false"),
            ("all here", "Mira present: true"),
            ("tom retires", "Old Tom retires"),
        ],
    );
    assert_eq!(
        parse("deed 5", &campaign, HERE).unwrap().edit,
        HERE.edit(Event::deed(5.try_into().unwrap(), None))
    );

    let mut editor = Editor::new(after(campaign, &["deed 5"]));
    editor.apply(Edit::End { adventure: false, at_gap: None }, Moment::now()).unwrap();
    check(editor.campaign(), &[("tom retires", "Old Tom retires")]);
}

#[test]
fn a_sheet_is_one_line() {
    check(
        &after(party(), &["arn has lore 2, Fire Ball +1"]),
        &[
            ("bera has awe 3, song 2", "Bera has Awe 3; Bera has Song 2"),
            ("brak has Axe +2", "Brak has Axe +2"),
            (
                "arn has ath 1 lore 2 val 3 fire+2 and Long Bow +1",
                "Arn has Athletics 1; Arn has Valour 3; Arn has Fire Ball +2; Arn has Long Bow +1",
            ),
            ("arn has stelth 3", "! “stelth” is not a word here; did you mean “stealth”?"),
        ],
    );
    check(&playing(Games::How, &PARTY), &[("arn has Axe 2", "Arn has Axe +2")]);
}

#[test]
fn likely_slips_are_queried() {
    let campaign = after(party(), &["arn has Magic Fist +1"]);
    let warning = |line| parse(line, &campaign, HERE).unwrap().warning;
    assert!(warning("bera 121 9").unwrap().contains("121"));
    for line in ["arn learn Magic Fsit", "bera learn Magic Fsit", "bera has Magic Fsit +2"] {
        assert!(warning(line).unwrap().contains("Magic Fist"), "{line}");
    }
    let two_toms = table(Method::Tft, &["Tomas", "Old Tom"]);
    assert!(parse("tom pass", &two_toms, HERE).unwrap().warning.unwrap().contains("Old Tom"));
    for line in ["bera 30 9", "bera learn magic fist", "bera learn Axe"] {
        assert_eq!(warning(line), None, "{line}");
    }
}

#[test]
fn the_first_event_replaces_an_entry_and_the_rest_are_added() {
    let campaign = after(party(), &["arn +5 xp"]);
    let place = Destination { session: 0, replacing: Some(0) };
    let edit = |line, place| parse(line, &campaign, place).map(|parsed| parsed.edit);
    let both = vec![edit("bera +5 xp", place).unwrap(), edit("mira +5 xp", HERE).unwrap()];
    assert!(matches!(both[0], Edit::Replace { position: 0, .. }));
    assert_eq!(edit("bera mira +5 xp", place), Ok(Edit::Several(both)));
    assert_eq!(edit("arn mira +5 xp", place), edit("mira +5 xp", HERE));
    assert_eq!(edit("arn absent", place), Err(ParseError::NotAnEntry));
}

#[test]
fn newer_words_leave_abbreviations_alone() {
    check_same(
        &table(Method::Tft, &["Bera", "Deedra", "Pallando", "Halbarad", "Old Ned"]),
        &[
            ("bera d 5", &["bera damage 5"]),
            ("bera pa", &["bera pass"]),
            ("bera r fail", &["bera riddle fail"]),
            ("all h 3", &["all hours 3"]),
            ("deed 12 9", &["deedra 12 9"]),
            ("n the duke lies", &["note the duke lies"]),
            ("bera ha pass", &["bera pass", "halbarad pass"]),
        ],
    );
}

#[test]
fn every_example_can_be_typed() {
    for games in [Games::Both, Games::OneRing, Games::How] {
        for heroes in [["Old Tom", "Old Bill"], ["Note Keeper", "All"], ["Arn", "Pa"]] {
            let campaign = playing(games, &heroes);
            for example in examples(&campaign, campaign.open()) {
                assert!(parse(&example.line, &campaign, HERE).is_ok(), "{}", example.line);
            }
        }
    }
}
