//! Reading the save file, as people edit it.

use std::fs;
use std::path::Path;

use serde_json::json;
use tallymark::campaign::Campaign;
use tallymark::store::{self, decode, encode};

use crate::support::Home;
use crate::support::table::Table;

pub const FORMAT_1: &str = include_str!("../../fixtures/format-1.ron");

const FORMAT_2: &str = include_str!("../../fixtures/format-2.ron");

fn read(bytes: impl AsRef<[u8]>) -> Result<Campaign, String> {
    decode(bytes.as_ref(), Path::new("road.ron")).map_err(|error| error.to_string())
}

#[test]
fn format_1_opens_with_its_totals() {
    let home = Home::new();
    fs::write(home.path("road.ron"), FORMAT_1).unwrap();
    let status: serde_json::Value =
        serde_json::from_str(&home.run(&["status", "road.ron", "--json"])).unwrap();
    let hero = |name, sp: i64, ap: i64, xp: i64, marks: i64| json!({"name": name, "skill_points": sp, "adventure_points": ap, "xp": xp, "marks": marks, "retired": name == "Cole", "player": ""});
    let mut heroes = [
        hero("Arn", 15 + 2 + 1 - 12 + 3 + 1, 9 + 3 + 1 - 8 + 3, 200 - 120 + 9 + 15, 0),
        hero("Éowyn", 1 + 3 + 1, 1 + 3, 18 + 15, 0),
        hero("Cole", 2, 3, 3, 0),
        hero("Dis", 3 + 1, 3 - 5, 25, 1),
    ];
    for hero in &mut heroes {
        (hero["ranks"], hero["skills"]) = (json!({"Valour": 1, "Wisdom": 1}), json!({}));
    }
    heroes[0]["ranks"] = json!({"Awe": 3, "Valour": 2, "Wisdom": 1});
    heroes[0]["skills"] = json!({"Sword": 2, "Fire": 1});
    heroes[2]["ranks"] = json!({"Bows": 1, "Valour": 1, "Wisdom": 2});
    let session = json!({"number": 10, "skill_points": 0, "adventure_points": 1});
    assert_eq!(status, json!({"campaign": "Format One", "session": session, "heroes": heroes}));
}

#[test]
fn a_save_has_its_version_first_and_a_line_per_entry() {
    let campaign = read(FORMAT_2).unwrap();
    let saved = String::from_utf8(encode(&campaign).unwrap()).unwrap();
    assert_eq!(read(&saved), Ok(campaign));
    assert!(saved.starts_with("(\n  format: 3,\n"));
    let entries = |text: &str| -> Vec<String> {
        text.lines()
            .map(str::trim)
            .filter(|line| line.starts_with("(\"2026"))
            .map(|line| format!("{}{}", &line[..27], &line[line.find("\", ").unwrap()..]))
            .collect()
    };
    // A hero who has a tag gets an id from it.
    let id = read(FORMAT_2).unwrap().heroes[3].id.0.to_string();
    assert_eq!(entries(&saved.replace(&id, "7")), entries(FORMAT_2));
}

#[test]
fn files_as_editors_save_them_read_the_same() {
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{FORMAT_1}").encode_utf16().flat_map(to_bytes).collect()
    };
    let variants: [Vec<u8>; 7] = [
        format!("\u{feff}{FORMAT_1}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        FORMAT_1.replace('\n', "\r\n").into(),
        FORMAT_1.replace("  ", "\t").into(),
        FORMAT_1.replace('\n', " \n\n/* mended */\n").into(),
        FORMAT_1.replace("\"Arn\"", "\" A\\u{1b}r\u{202e}n\\n\"").into(),
    ];
    for variant in variants {
        assert_eq!(read(variant), read(FORMAT_1));
    }
}

#[test]
fn a_mistake_is_named_with_its_place() {
    let long_name = format!("\"{}\"", "x".repeat(81));
    for (right, wrong, place, cause) in [
        ("Deed(Create)),", "Deed(Create),", "road.ron:28:", "Deed(Create),"),
        ("title:", "titel:", "road.ron:15:", "`titel`"),
        ("sessions:", "sesions:", "road.ron:12:", "`sesions`"),
        ("Mark(hero: 1, dice: 4)", "Mark(hero: 1, dise: 4)", "road.ron:25:", "`dise`"),
        ("Skill(Lore)", "Skill(Law)", "road.ron:45:", "`Law`"),
        ("Mark(hero: 1)", "Mark(hero: 9)", "session 5, entry 7", "no hero has the id 9"),
        ("party: [1, 2, 3]", "party: [1, 2, 2]", "party", "hero 2 is listed twice"),
        ("id: 7", "id: 3", "hero 4 (Dis)", "the id 3 is listed twice"),
        ("\"Dis\"", "\"eowyn\"", "hero 4", "already a hero called Éowyn"),
        ("roll: 7", "roll: 19", "session 5, entry 9", "3 dice cannot show 19"),
        ("amount: 1,", "amount: 9000000000,", "road.ron:67:", "from -1000000 to 1000000"),
        ("dice: 5", "dice: 0", "road.ron:49:", "from 1 to 20"),
        ("rank: 3", "rank: 7", "session 6, entry 1", "Awe goes from 1 to 6"),
        ("12-05T19:00", "13-05T19:00", "road.ron:18:", "expected a real time"),
        ("\"Dis\"", &long_name, "road.ron:10:", "longer than 80 characters"),
        ("ended: (at: \"2026-12-05T23:00:00+01:00\"),", "", "session 5", "needs `ended`"),
    ] {
        let error = read(FORMAT_1.replacen(right, wrong, 1)).unwrap_err();
        assert!(
            [place, cause, "tallymark restore"].iter().all(|part| error.contains(part)),
            "{wrong}: {error}"
        );
    }
}

#[test]
fn empty_foreign_and_newer_files_say_so() {
    assert!(read("\u{feff} \n").unwrap_err().contains("road.ron: the file is empty"));
    assert!(read(b"(\nname: \"\xc9owyn\")").unwrap_err().contains("road.ron:2: this is not UTF-8"));
    for newer in
        [FORMAT_2.replace("format: 2", "format: 4"), "(format: 4, worlds: [Moon(3)])".into()]
    {
        assert!(read(newer).unwrap_err().contains("is in format 4"));
    }
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let home = Home::new();
    fs::File::create(home.path("huge.ron")).unwrap().set_len((64 << 20) + 1).unwrap();
    assert!(
        store::load(&home.path("huge.ron")).unwrap_err().to_string().contains("limit of 64 MiB")
    );
}

#[test]
fn format_2_opens_with_its_totals() {
    let mut table = Table::open(read(FORMAT_2).unwrap());
    assert_eq!(table.points("Arn"), (15 + 2 - 12 + 4, 9 + 3 - 8 + 2));
    assert_eq!(
        ["Éowyn", "Cole", "Dis"].map(|name| table.points(name)),
        [(0, 2 + 3), (2, 2), (0, 2)]
    );
    assert_eq!(
        ["Arn", "Éowyn", "Cole", "Dis"].map(|name| table.xp(name)),
        [200 + 2 * 4 - 200, 7 + 5, 3 * 3, 5]
    );
    assert_eq!(table.marks(), [0, 0, 0, 1]);
    table.resize(120, 36).shows("1 Dis").shows("2 Éowyn").shows("4 Arn");
}
