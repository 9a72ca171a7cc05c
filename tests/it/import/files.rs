//! Reading heroes from workbooks and from Foundry VTT.

use serde_json::{Value, json};

use crate::import::tables::{PARTY, error, read};
use crate::import::workbooks::{archive, ods, ods_rows, xlsx, xlsx_rows};

const TABLE: &str = "The party\n\n\
                     |Name|SP|XP|Marks|Awe|Valour|Skills\n\
                     |Éowyn|5|1,350|3|1.9999999999999998|3|Sword +2, Blur +1\n\
                     |Old Tom|-2|||0|2";

fn one_sheet(table: &str) -> Vec<u8> {
    xlsx(&[(r#"name="Party""#, &xlsx_rows(table))])
}

#[test]
fn workbooks_give_the_same_heroes_as_a_csv() {
    let blank_rows = r#"<table:table-row table:number-rows-repeated="1048000"><table:table-cell table:number-columns-repeated="16384"/></table:table-row>"#;
    for bytes in [one_sheet(TABLE), ods(&(ods_rows(TABLE) + blank_rows))] {
        let (heroes, ignored) = read("party", bytes);
        assert_eq!(heroes, PARTY);
        assert_eq!(ignored, ["row in sheet Party: 1 (The party)"]);
    }
}

#[test]
fn only_visible_sheets_of_heroes_are_read() {
    let workbook = xlsx(&[
        (r#"name="Foes""#, &xlsx_rows("Name|Might\nOrc|2")),
        (r#"name="Old" state="hidden""#, &xlsx_rows("Name|SP\nArn|1")),
        (r#"name="Monday""#, &xlsx_rows("Name|SP\nArn|2")),
        (r#"name="Friday""#, &xlsx_rows("XP|Hero\n30|Brak")),
    ]);
    let (heroes, ignored) = read("club.xlsx", workbook);
    assert_eq!(heroes, ["Arn: 2 SP", "Brak: 30 XP"]);
    assert_eq!(ignored, ["sheet Foes, which has no points or ranks by name", "hidden sheet Old"]);
}

#[test]
fn a_bad_cell_in_a_workbook_is_named() {
    for (cell, cause) in [
        (r#"<c t="e"><v>#REF!</v></c>"#, "the error #REF!"),
        (r#"<c t="d"><v>2027-03-04</v></c>"#, "a date"),
        ("<c><f>1+1</f></c>", "a formula with no result"),
        ("2.5", "not a whole number"),
    ] {
        let error = error("a.xlsx", one_sheet(&format!("Name|SP\n\nArn|{cell}")));
        let place = "a.xlsx, sheet Party, row 3 (Arn), column SP: ";
        assert!(error.starts_with(place) && error.contains(cause), "{error}");
    }
    let error = error("a.ods", ods(&ods_rows("\n\nName|Awe\n\nArn|9")));
    assert!(error.starts_with("a.ods, sheet Party, row 5 (Arn), column Awe: "), "{error}");
}

#[test]
fn a_damaged_workbook_is_refused() {
    let whole = one_sheet(TABLE);
    let other = archive(&[("notes.txt".into(), "Arn".into())]);
    for bytes in [&whole[..whole.len() / 2], &other] {
        assert!(error("a.xlsx", bytes).contains("damaged, or is not an xlsx or ods workbook"));
    }
}

#[test]
fn a_small_workbook_cannot_expand_without_limit() {
    let padded = archive(&[("xl/styles.xml".into(), " ".repeat((32 << 20) + 1))]);
    assert!(error("a.xlsx", padded).contains("more than the limit of 32 MiB unpacked"));

    let repeated = |rows: u32, columns: u32, text: &str| {
        format!(
            r#"<table:table-row table:number-rows-repeated="{rows}"><table:table-cell table:number-columns-repeated="{columns}" office:value-type="string"><text:p>{text}</text:p></table:table-cell></table:table-row>"#
        )
    };
    let gap = r#"<table:table-row table:number-rows-repeated="90000"/>"#;
    let blanks = r#"<table:table-row><table:table-cell table:number-columns-repeated="16000"/><table:table-cell/></table:table-row>"#;
    for rows in [
        repeated(90_000, 1_000, "x"),
        repeated(1, 1_000, "x") + gap + &repeated(1, 1, "x"),
        blanks.repeat(100),
    ] {
        assert!(error("a.ods", ods(&rows)).contains("limit of 1000000 cells"));
    }
    assert!(error("a.ods", ods(&repeated(900, 900, &"x".repeat(50)))).contains("limit of 32 MiB"));
}

#[test]
fn a_stray_cell_in_the_far_corner_of_an_xlsx_is_only_ignored() {
    let corner = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>"#;
    let rows = xlsx_rows("Name|SP\nArn|2") + corner;
    let (heroes, ignored) = read("a.xlsx", xlsx(&[(r#"name="Party""#, &rows)]));
    assert_eq!(heroes, ["Arn: 2 SP"]);
    assert_eq!(ignored, ["row in sheet Party: 1048576 (1)"]);
}

/// A tor2e actor, with its fields under `system` or `data`.
pub fn actor(under: &str) -> Value {
    json!({
        "name": "Beran",
        "type": "character",
        under: {
            "bonuses": { "commonSkills": { "awe": { "value": 5 }, "lore": { "value": 5 } } },
            "commonSkills": { "awe": { "value": 3 }, "song": { "value": "2" }, "lore": { "value": null } },
            "combatProficiencies": { "axes": { "value": 2 }, "brawling": { "value": 1 } },
            "stature": { "valour": { "value": 2 }, "wisdom": { "value": 0 } },
            "skillPoints": { "value": "7", "total": { "value": 40 } },
            "adventurePoints": { "value": 4, "total": { "value": 30 } },
        },
        "items": [{ "name": "Axe", "type": "weapon" }],
    })
}

#[test]
fn an_actor_gives_ranks_and_unspent_points() {
    for under in ["system", "data"] {
        let (heroes, _) = read("beran.json", actor(under).to_string());
        assert_eq!(heroes, ["Beran: 7 SP, 4 AP, Awe 3, Song 2, Axes 2, Valour 2"]);
    }
}

#[test]
fn other_json_is_refused_by_name() {
    let changed = |pointer: &str, value: Value| {
        let mut actor = actor("system");
        *actor.pointer_mut(pointer).unwrap() = value;
        actor.to_string()
    };
    for (json, cause) in [
        (
            changed("/type", json!("adversary")),
            "a.json (Beran): this actor's type is \"adversary\"",
        ),
        (changed("/system", json!({ "abilities": {} })), "(Beran): it is not a hero from Foundry"),
        (
            changed("/system/commonSkills/awe/value", json!(9)),
            "(Beran), field commonSkills.awe.value",
        ),
        (changed("/system/skillPoints/value", json!("lots")), "\"lots\" is not a whole number"),
        ("{\n\"name\":".into(), "not valid JSON: EOF while parsing a value at line 2"),
    ] {
        let error = error("a.json", json);
        assert!(error.contains(cause), "{error}");
    }
}
