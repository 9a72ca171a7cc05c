//! Reading heroes from CSV and TSV, as people really save them.

use std::path::Path;

use tallymark::import;

/// What every spelling of the sample party must give.
pub const PARTY: [&str; 2] = [
    "Éowyn: 5 SP, 1350 XP, 3 marks, Awe 2, Valour 3, Sword +2, Blur +1",
    "Old Tom: -2 SP, Valour 2",
];

const CLEAN: &str = "Name,SP,XP,Marks,Awe,Valour,Skills\n\
                     Éowyn,5,1350,3,2,3,\"Sword +2, Blur +1\"\n\
                     Old Tom,-2,,,0,2,\n";

/// The heroes in a file, and what was ignored.
#[track_caller]
pub fn read(file: &str, bytes: impl AsRef<[u8]>) -> (Vec<String>, Vec<String>) {
    let source = import::parse(bytes.as_ref(), Path::new(file)).unwrap();
    let heroes = source.heroes.iter().map(|hero| format!("{}: {}", hero.hero.name, hero.summary()));
    (heroes.collect(), source.ignored)
}

#[track_caller]
pub fn error(file: &str, bytes: impl AsRef<[u8]>) -> String {
    import::parse(bytes.as_ref(), Path::new(file)).unwrap_err().to_string()
}

#[test]
fn encodings_and_line_ends_make_no_difference() {
    let utf16 = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        CLEAN.into(),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into_bytes(),
        CLEAN.replace('\n', "\r").trim_end().into(),
        encoding_rs::WINDOWS_1252.encode(CLEAN).0.into_owned(),
        utf16,
    ] {
        assert_eq!(read("party.csv", bytes), (PARTY.map(String::from).into(), vec![]));
    }
    let russian = encoding_rs::WINDOWS_1251.encode("Name;SP\nГлоин сын Гроина;4\n").0;
    assert_eq!(read("party.csv", russian).0, ["Глоин сын Гроина: 4 SP"]);
}

#[test]
fn an_untidy_table_gives_the_same_heroes_and_says_what_it_ignored() {
    let untidy = "Our party, autumn;;;\n\n\
                  Notes;SPELLS; valour ;Character ;skill  Points;xp;Marks;AWE;Skills\n\
                  ;;;\n\
                  Sam;Blur+1;3,0;  Éowyn ; 5 ;1.350;3;2;Sword +2\n\n\
                  Kim;-;2;Old  Tom;−2\n\
                  ;;;----;--\n\
                  Total;;;;3;1.350\n";
    let (heroes, ignored) = read("party.csv", untidy);
    assert_eq!(heroes, PARTY);
    assert_eq!(ignored, ["column: Notes", "rows: 1 (Our party, autumn), 8 (----), 9 (Total)"]);

    let tabs = "Hero\tSP\tXP\tMarks\tAwe\tValour\tSkills\n\
                Éowyn\t5\t1,350\t3\t2\t3\tSword +2, Blur +1\nOld Tom\t-2\t\t\t\t2\n";
    assert_eq!(read("party.tsv", tabs).0, PARTY);
}

#[test]
fn a_list_of_names_is_never_split() {
    let (heroes, _) = read("party.csv", "Name\nOld Tom\nGeira, daughter of Gautarr\n");
    assert_eq!(
        heroes,
        ["Old Tom: no points or ranks", "Geira, daughter of Gautarr: no points or ranks"]
    );
}

#[test]
fn a_bad_cell_is_named_by_file_row_hero_and_column() {
    for (column, cell, cause) in [
        ("Awe", "7", "Awe goes from 0 to 6"),
        ("Awe", "two", "\"two\" is not a whole number"),
        ("SP", "2.5", "\"2.5\" is not a whole number"),
        ("XP", "1.350", "could be thousands or a fraction"),
        ("XP", "2000000", "from -1000000 to 1000000"),
        ("Marks", "-1", "from 0 to 1000000"),
        ("Skills", "Sword", "\"Sword\" is not a skill and its bonus"),
        ("Skills", "IQ +1", "IQ is an attribute"),
        ("Spells", "Blur +1; BLUR +2", "BLUR is listed twice"),
        ("AP", "\x1b[31m", "\"[31m\" is not a whole number"),
    ] {
        let error = error("party.csv", format!("Name,{column}\r\n\"A\r\nrn\",\r\n\r\nBera,{cell}"));
        let place = format!("party.csv, row 4 (Bera), column {column}: ");
        assert!(error.starts_with(&place) && error.contains(cause), "{error}");
    }
}

#[test]
fn a_table_that_could_be_misread_is_refused() {
    for (table, cause) in [
        ("", "no row has a header called Name, Hero or Character"),
        ("Who,SP\nArn,1", "no row has a header"),
        ("Name,SP\n", "there are no heroes"),
        ("Name,SP\n,4", "row 2, column Name: a hero needs a name"),
        ("Name,Character\nSam,Arn", "\"Name\" and \"Character\" mean the same"),
        ("Name,XP,Marks\nArn,1,350,2", "row 2 (Arn): it has more cells than the header"),
        ("Name,SP,Notes\nArn,1,\"tall\nBera,2,", "a quotation mark in row 2 is never closed"),
        ("\u{89}PNG\0\0", "not in a format that can be read"),
    ] {
        let error = error("party.csv", table);
        assert!(error.contains(cause), "{table:?}: {error}");
    }
}

#[test]
fn a_table_past_a_limit_is_refused() {
    let roster = |count| (0..count).map(|n| format!("Guard {n}\n")).collect::<String>();
    assert_eq!(read("a.csv", format!("Name\n{}", roster(500))).0.len(), 500);
    assert!(error("a.csv", format!("Name\n{}", roster(501))).contains("limit of 500 heroes"));
    assert!(error("a.csv", vec![b' '; (8 << 20) + 1]).contains("limit of 8 MiB"));
    let skills: String = (0..201).map(|n| format!("Spell {n} +1;")).collect();
    assert!(error("a.csv", format!("Name,Skills\nArn,{skills}")).contains("limit of 200 skills"));
}
