//! Campaigns that the first release saved.

use std::fs;
use std::path::Path;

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
