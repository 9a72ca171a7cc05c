//! Campaigns that earlier releases saved.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use tallymark::store::{decode, encode};

use crate::store::files::FORMAT_1;
use crate::support::Home;
use crate::support::table::Table;

/// Each file has beside it the ledger that the first release exported from it.
#[test]
fn the_ledger_is_the_same_line_for_line() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    for name in ["format-1", "format-1-demo", "format-1-random"] {
        let home = Home::new();
        let saved = fs::read(folder.join(name).with_extension("ron")).unwrap();
        let ledger = fs::read_to_string(folder.join(name).with_extension("csv")).unwrap();
        let upgraded = encode(&decode(&saved, Path::new(name)).unwrap()).unwrap();
        for bytes in [saved, upgraded] {
            fs::write(home.path("road.ron"), &bytes).unwrap();
            assert!(home.run(&["export", "road.ron"]).lines().eq(ledger.lines()), "{name}");
            for command in ["status", "recap", "sheet"] {
                home.run(&[command, "road.ron"]);
            }
            assert_eq!(fs::read(home.path("road.ron")).unwrap(), bytes);
        }
    }
}

#[test]
fn a_retirement_written_by_hand_counts() {
    let text = FORMAT_1.replace("Mark(hero: 7))", "Retire(2))");
    let mut table = Table::open(decode(text.as_bytes(), Path::new("road.ron")).unwrap());
    table.end_session().hides("Éowyn");
}

#[test]
fn a_skipped_rank_and_an_unknown_deed_name_their_line() {
    for (right, wrong, place, cause) in [
        ("rank: 3", "rank: 5", "road.ron:41:", "Awe"),
        ("Deed(Create)", "Deed(1)", "road.ron:27:", "Create"),
        ("Deed(Create)", "Deed(Cook)", "road.ron:27:", "Cook"),
    ] {
        let text = FORMAT_1.replacen(right, wrong, 1);
        let error = decode(text.as_bytes(), Path::new("road.ron")).unwrap_err().to_string();
        assert!(error.contains(place) && error.contains(cause), "{error}");
    }
}

/// Release 0.2.0 made these by random use: a campaign, two copies of it that went their own ways,
/// the ledger of each, and the heroes after it had merged the two.
#[test]
fn copies_in_format_2_that_are_upgraded_apart_merge_as_they_did() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-2-apart");
    let (home, text) = (Home::new(), |name: &str| fs::read_to_string(folder.join(name)).unwrap());
    for name in ["base", "a", "b"] {
        let file = format!("{name}.ron");
        let upgraded = encode(&decode(text(&file).as_bytes(), Path::new(name)).unwrap()).unwrap();
        fs::write(home.path(&file), upgraded).unwrap();
        assert!(
            home.run(&["export", &file]).lines().eq(text(&format!("{name}.csv")).lines()),
            "{name}"
        );
    }
    home.run(&["merge", folder.join("base.ron").to_str().unwrap(), "--into", "a.ron"]);
    assert!(home.run(&["export", "a.ron"]).lines().eq(text("a.csv").lines()));
    home.run(&["merge", "b.ron", "--into", "a.ron"]);
    let heroes = |status: &str| status.lines().skip(3).map(String::from).sorted().collect_vec();
    assert_eq!(heroes(&home.run(&["status", "a.ron"])), heroes(&text("merged.txt")));
}

#[test]
fn format_3_is_written_as_it_is_read_and_has_the_ledger_of_format_2() {
    let [new, old] =
        [include_str!("../../fixtures/format-3.ron"), include_str!("../../fixtures/format-2.ron")];
    assert_eq!(
        encode(&decode(new.as_bytes(), Path::new("road.ron")).unwrap()).unwrap(),
        new.as_bytes()
    );
    let ledgers = [new, old].map(|text| {
        let home = Home::new();
        fs::write(home.path("road.ron"), text).unwrap();
        home.run(&["export", "road.ron"])
    });
    assert_eq!(ledgers[0], ledgers[1]);
}
