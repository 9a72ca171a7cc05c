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
        "arn +3 mraks",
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
    check_refused(&party(), &["arn +25 gold", "arn +25 gold coins"]);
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
            ("arn mira absent", "Arn present: false; Mira present: false"),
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
                "Arn has Athletics 1; Arn has Lore 2; Arn has Valour 3; Arn has Fire Ball +2; Arn has Long Bow +1",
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

    assert_eq!(edit("arn absent", place), Err(ParseError::NotAnEntry));
}

#[test]
fn what_is_already_so_is_passed_over() {
    let campaign = after(party(), &["arn +5 xp", "mira absent", "arn has lore 2"]);
    let done = |line, replacing| {
        let edit = parse(line, &campaign, Destination { session: 0, replacing }).unwrap().edit;
        let applied = Editor::new(campaign.clone()).apply(edit, Moment::now());
        applied.map(|it| it.change.edits.iter().map(|edit| describe(&campaign, edit)).join("; "))
    };
    assert_eq!(done("arn mira absent", None).unwrap(), "Arn present: false");
    assert_eq!(done("all here", None).unwrap(), "Mira present: true");
    assert_eq!(done("arn has lore 2 awe 1", None).unwrap(), "Arn has Awe 1");
    assert_eq!(done("arn bera +5 xp", Some(0)).unwrap(), "Bera +5 XP");
    assert_eq!(done("arn bera here", None), Err(tallymark::campaign::EditError::Unchanged));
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
            ("dee 12 9", &["deedra 12 9"]),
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
                assert!(parse(&example.1, &campaign, HERE).is_ok(), "{}", example.1);
            }
        }
    }
}

#[test]
fn several_purchases_are_one_line() {
    let campaign = after(party(), &["arn has Shield +1", "arn has \"Lore, ancient\" +1"]);
    check_same(
        &campaign,
        &[
            (
                "mira buy insight, healing, valour Keen",
                &["mira buy insight", "mira buy healing", "mira buy valour Keen"],
            ),
            (
                "mira buy valour Keen, awe and song",
                &["mira buy valour Keen", "mira buy awe", "mira buy song"],
            ),
            ("mira buy valour, wisdom", &["mira buy valour", "mira buy wisdom"]),
            ("mira buy valour wisdom", &["mira buy valour", "mira buy wisdom"]),
            ("mira buy valour and wisdom", &["mira buy valour", "mira buy wisdom"]),
            ("mira buy awe, awe", &["mira buy awe 1", "mira buy awe 2"]),
            ("arn learn Axe, shield", &["arn learn Axe", "arn learn Shield"]),
        ],
    );
    check(
        &campaign,
        &[
            ("mira buy wisdom Song of Hope", "Mira buys Wisdom 2 (Song of Hope) = costs 8 AP"),
            ("mira buy valour \"Keen, Fell\"", "Mira buys Valour 2 (Keen, Fell) = costs 8 AP"),
            ("arn learn lore, ancient", "Arn buys Lore, ancient +2 = costs 200 XP"),
            ("bera learn shield", "Bera buys Shield +1 = costs 100 XP"),
        ],
    );
    check_refused(&campaign, &["mira buy valour, wisdmo", "mira buy awe Keen"]);
}

#[test]
fn the_grids_digits_are_results() {
    check_same(
        &party(),
        &[
            ("mira stealth 3", &["mira stealth great"]),
            ("stealth 1 4", &["stealth fail supported"]),
            ("lore 2 mira", &["mira lore success"]),
            ("m 4 3", &["mira 4 3"]),
        ],
    );
    check_refused(
        &party(),
        &["mira stealth 5", "mira stealth 0", "mira stealth 1 2", "stealth 03"],
    );
}

#[test]
fn the_fantasy_trips_awards_come_together() {
    check_same(
        &party(),
        &[
            ("mira spell 2 damage 6", &["mira spell 2", "mira damage 6"]),
            ("mira 6 damage, 2 spell", &["mira damage 6", "mira spell 2"]),
            ("mira dmg 5", &["mira damage 5"]),
        ],
    );
    check_refused(&party(), &["mira damage 2 damage 6", "mira spell 2 damage", "mira spell 2 6"]);
}

#[test]
fn amounts_are_read_as_people_write_them() {
    check(
        &playing(Games::How, &PARTY),
        &[
            ("all +10 rescued the miller", "Everyone present +10 XP: rescued the miller"),
            ("arn +10 a map", "Arn +10 XP: a map"),
            ("arn +10 xp map, bera +3 key", "Arn +10 XP: map; Bera +3 XP: key"),
            ("bera +1 350 xp", "Bera +1350 XP"),
            ("bera +1 350xp hoard", "Bera +1350 XP: hoard"),
            ("bera +1 xp 350 orcs", "Bera +1 XP: 350 orcs"),
        ],
    );
}

#[test]
fn all_is_never_abbreviated() {
    let campaign = table(Method::HashMarks, &["Aldric", "Alban"]);
    check(&campaign, &[("al pass", "! “al” could be Aldric, Alban")]);
    check_refused(
        &table(Method::HashMarks, &["Bera"]),
        &["a pass", "al pass", "par pass", "ev pass"],
    );
}

#[test]
fn a_refusal_speaks_of_the_game_that_is_played() {
    for line in ["mira axes great", "bows fail", "mira valour success"] {
        assert!(read(&playing(Games::OneRing, &PARTY), line).contains("do not count"), "{line}");
    }
    let how = playing(Games::How, &["Su"]);
    check(&how, &[("su st 2", "! “st” is not a goal and a roll, “pass” or a grant")]);
    assert_eq!(complete("su ste", &how, HERE), None);
}

#[test]
fn a_hero_joins_by_name() {
    let campaign = after(party(), &["mira retires"]);
    let edit = |line| parse(line, &campaign, HERE).map(|parsed| parsed.edit);
    for (line, name) in [
        ("Frerin joins", "Frerin"),
        ("nate joins", "nate"),
        ("Arn the Younger joins", "Arn the Younger"),
        ("Geira, daughter of Gautarr joins.", "Geira, daughter of Gautarr"),
        ("\"Note Keeper\" joins", "Note Keeper"),
    ] {
        assert_eq!(edit(line), Ok(Edit::AddHero(name.parse().unwrap())), "{line}");
    }
    assert_eq!(edit("mira joins"), Ok(Edit::BringBack(campaign.heroes[3].id)));
    check(&campaign, &[("note the duke joins", "Note: the duke joins")]);
    check_refused(
        &campaign,
        &[
            "joins",
            "Nte the duke joins",
            "Notethe duke joins",
            "wait until Dave joins",
            "Arn +5 xo when Bo joins",
        ],
    );
}
