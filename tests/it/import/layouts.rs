//! Sheets as GMs lay them out: each comes in right, or is refused with the cause.

use super::tables::{error, read};
use super::workbooks::{archive, ods, ods_rows, xlsx, xlsx_rows};

/// What a table gives, with `|` between its cells, alike as CSV, xlsx and ods.
#[track_caller]
fn heroes(table: &str) -> Vec<String> {
    let found = read("a.csv", table.replace('|', ",")).0;
    assert_eq!(read("a.xlsx", xlsx(&[(r#"name="Party""#, &xlsx_rows(table))])).0, found);
    assert_eq!(read("a.ods", ods(&ods_rows(table))).0, found);
    found
}

#[test]
fn heroes_may_run_across_the_top() {
    for top in [
        "Name|Arn|Bera",
        "|Arn|Bera",
        "Skill|Arn|Bera",
        "Name\n|Arn|Bera",
        "|Name\n|Arn|Bera",
        "Our company\n\nHero|Arn|Bera\nCulture|Barding|Dwarf",
    ] {
        let table = format!("{top}\nAwe|2|0\nAthletics|1|3\nValour|2|1\nSkill points|5|");
        assert_eq!(
            heroes(&table),
            ["Arn: 5 SP, Awe 2, Athletics 1, Valour 2", "Bera: Athletics 3"],
            "{top}"
        );
    }
    assert!(
        error("a.csv", "Name,Arn\nAwe,2\nSong,9").starts_with("a.csv, column B (Arn), row Song: ")
    );
}

#[test]
fn a_character_sheet_with_several_columns_of_skills_is_refused_with_advice() {
    assert!(
        error("a.csv", "Name,Arn,Player,Jo\nAwe,2,Song,1")
            .contains("put all the headings in one row")
    );
}

#[test]
fn a_heading_is_told_by_its_words() {
    for (header, cells, hero) in [
        ("Player-hero|Skill Pts|Adv. points|Valor", "5|4|2", "5 SP, 4 AP, Valour 2"),
        (
            "Character Name|Experience|Hash marks|Player's name",
            "50|3|Dave",
            "50 XP, 3 marks, played by Dave",
        ),
        ("PC|Total XP|Current XP", "900|50", "50 XP"),
        ("Hero|XP earned|Spent", "900|600", "300 XP"),
        ("Hero|XP|Spent|Left", "900|600|300", "300 XP"),
        (
            "Name|S.P. (unspent)|AdventurePoints|SP this session|Hope points",
            "5|4|2|9",
            "5 SP, 4 AP",
        ),
        (
            "Name|Ath|Trvl|Riddles|Sword|Wis.|Awe (rank)",
            "1|2|3|1|2|1",
            "Awe 1, Athletics 1, Travel 2, Riddle 3, Swords 1, Wisdom 2",
        ),
        ("Name|SP|Atheltics|Health", "5|2|20", "5 SP, Athletics 2"),
        ("Name|XP|Sword|ST", "50|2|12", "50 XP"),
    ] {
        assert_eq!(heroes(&format!("{header}\nArn|{cells}")), [format!("Arn: {hero}")]);
    }
}

#[test]
fn a_column_of_points_that_cannot_be_placed_is_refused_by_name() {
    for (header, label) in [
        ("Points|Awe", "Points"),
        ("SP|Advancement pts", "Advancement pts"),
        ("Total XP|Marks", "Total XP"),
        ("XP|XP spent", "XP"),
        ("Starting SP|AP", "Starting SP"),
        ("SP/AP|Awe", "SP/AP"),
        ("SP|Exp", "Exp"),
    ] {
        let error = error("a.csv", format!("Name,{}\nArn,2,2", header.replace('|', ",")));
        assert!(error.starts_with(&format!("a.csv, row 1: \"{label}\" ")), "{error}");
    }
}

#[test]
fn ranks_and_marks_are_read_as_they_are_drawn() {
    for rank in ["2*", "*2", "2 (F)", "2 fav", "◆◆◇", "● ● ○ ○", "★★☆"] {
        assert_eq!(heroes(&format!("Name|Awe|Marks\nArn|{rank}|///")), ["Arn: 3 marks, Awe 2"]);
    }
    for rank in ["*", "★", "x", "2/3"] {
        assert!(error("a.csv", format!("Name,Awe\nArn,{rank}")).contains("not a whole number"));
    }
}

#[test]
fn a_header_may_have_two_rows() {
    for header in
        ["Name|Skill points||Awe\n|Total|Left|", "|Skill points||Strength\nName|Total|Left|Awe"]
    {
        assert_eq!(heroes(&format!("{header}\nArn|30|4|2")), ["Arn: 4 SP, Awe 2"]);
    }
    assert_eq!(
        heroes("||Skills\nName|XP|Sword|Stealth\nArn|50|2|1"),
        ["Arn: 50 XP, Sword +2, Stealth +1"]
    );
}

#[test]
fn a_merged_cell_counts_wherever_it_shows() {
    let table =
        "Our party\nName|Skill points||AP\n|Total|Left\nArn|30|4|1\nBera|31||2\nCole|32||3\nGuests";
    let merges = ["A1:D1", "A2:A3", "B2:C2", "D2:D3", "C4:C6", "A7:D7"]
        .map(|range| format!(r#"<mergeCell ref="{range}"/>"#))
        .concat();
    let rows =
        format!("{}</sheetData><mergeCells>{merges}</mergeCells><sheetData>", xlsx_rows(table));
    let down = ods_rows("Name|SP|AP\nArn|4|1\nBera||2\nCole||3")
        .replace(r#"office:value="4""#, r#"office:value="4" table:number-rows-spanned="3""#);
    for bytes in [xlsx(&[(r#"name="Party""#, &rows)]), ods(&down)] {
        assert_eq!(
            read("party", bytes).0,
            ["Arn: 4 SP, 1 AP", "Bera: 4 SP, 2 AP", "Cole: 4 SP, 3 AP"]
        );
    }
}

#[test]
fn a_templates_empty_rows_are_skipped() {
    assert_eq!(heroes("Name|SP|Valour|Retired\nArn|2|1|FALSE\n|0|1|FALSE\n0|0|0|"), ["Arn: 2 SP"]);
}

#[test]
fn a_log_is_refused_unless_a_party_stands_beside_it() {
    for log in ["Character,XP,Reason\nArn,50,troll", "Date,Character,XP\nMay,Arn,50\nJune,Arn,50"] {
        assert!(error("a.csv", log).contains("looks like a log of awards"));
    }
    let sheets = [xlsx_rows("Hero|XP|Reason\nArn|50|troll"), xlsx_rows("Hero|XP\nArn|70")];
    let (heroes, ignored) =
        read("a", xlsx(&[(r#"name="Log""#, &sheets[0]), (r#"name="Now""#, &sheets[1])]));
    assert_eq!([heroes, ignored], [["Arn: 70 XP"], ["sheet Log, which is a log"]]);
}

#[test]
fn tables_are_read_as_people_type_them() {
    for table in [
        "# Party\n\n| Name | SP | Skills |\n|:--|--:|:-:|\n| **Arn** | 5 | Sword +2, Blur +1 |",
        "Name, SP, Skills\nArn, 5, \"Sword +2, Blur +1\"",
    ] {
        assert_eq!(read("party.txt", table).0, ["Arn: 5 SP, Sword +2, Blur +1"]);
    }
}

#[test]
fn a_stray_quotation_mark_never_hides_a_hero() {
    let table = "Name,SP,Notes\nArn,1,\"Tiny\nBera,2,tall\nCole,3,six foot 2\"\nDis,4,";
    for table in [table.into(), table.replace(',', "\t")] {
        assert!(error("party.txt", table).contains("a quotation mark in row 2"));
    }
}

#[test]
fn a_workbook_that_cannot_be_read_says_why_and_how_to_save_it() {
    let unworked = ods_rows("Name|SP\nArn|")
        .replace("<table:table-cell/>", r#"<table:table-cell table:formula="of:=1+1"/>"#);
    let part = |name: &str, text: &str| archive(&[(name.into(), text.into())]);
    for (bytes, cause) in [
        (ods(&unworked), "column SP: the cell holds a formula with no result; open"),
        (part("xl/workbook.bin", ""), "is an xlsb workbook; save it as"),
        (
            part("META-INF/manifest.xml", "<manifest:encryption-data/>"),
            "has a password; save it as",
        ),
    ] {
        let error = error("party", bytes);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn what_would_swell_in_memory_is_refused() {
    assert!(
        error("a.json", format!("[{}{{}}]", r#"{"a":1},"#.repeat(1_000_000)))
            .contains("limit of 1000000 cells")
    );
    let tabs: String =
        (0..100).map(|tab| format!(r#"name="T{tab}" r:id="rId1"/><sheet "#)).collect();
    let workbook = xlsx(&[(&format!(r#"{tabs} name="Last""#), &xlsx_rows("Name|SP\nArn|1"))]);
    assert!(error("a.xlsx", workbook).contains("several tabs name one sheet"));
}
