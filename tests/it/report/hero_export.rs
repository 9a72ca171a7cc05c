//! `export --heroes`, which `import` reads back, and `export --output`.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use tallymark::campaign::{Campaign, Edit, Editor, Hero, Ledger, Moment, OpeningPoints, Talent};
use tallymark::rules::one_ring::Ability;
use tallymark::rules::{Games, Options};
use tallymark::{import, report, store};

use crate::cli::commands::{failure, with_fixture};
use crate::import::workbooks::{xlsx, xlsx_rows};
use crate::store::files::FORMAT_1;

fn empty(games: Games) -> Campaign {
    Campaign::new("Road".parse().unwrap(), Options { games, ..Options::default() }, vec![]).unwrap()
}

/// Each hero's name, balances, marks and ranks, and whether they have retired.
fn standings(campaign: &Campaign) -> Vec<impl PartialEq + std::fmt::Debug + use<>> {
    let ledger = Ledger::of(campaign);
    let heroes = campaign.heroes.iter().map(|hero| {
        let (account, ranks) = (ledger.account(hero.id), ledger.ranks(hero.id));
        let ranks = ranks.iter().map(|rank| format!("{rank:?}")).sorted().collect_vec();
        (hero.name.clone(), account.balance(), account.marks, ranks, campaign.is_retired(hero.id))
    });
    heroes.collect()
}

/// Text built from the pieces that mean something to a spreadsheet or to `import`.
fn awkward_text() -> impl Strategy<Value = String> {
    let pieces = "'|\"|,|;|=|+|-|@|#|:|(|)|.| |2|+1|007|March|Total|Name|SP|none|TRUE|É|剑|[|\\";
    let piece =
        prop_oneof![9 => select(pieces.split('|').collect_vec()).prop_map(String::from), 1 => "."];
    vec(piece, 1..6).prop_map(|pieces| pieces.concat())
}

fn talent() -> impl Strategy<Value = (Talent, i64)> {
    prop_oneof![
        (select(Ability::all().collect_vec()).prop_map(Talent::OneRing), 1..=6_i64),
        (awkward_text().prop_map(|name| Talent::How(name.parse().unwrap())), 1..=99_i64),
    ]
}

prop_compose! {
    fn campaign()(
        games in select(&[Games::Both, Games::OneRing, Games::How][..]),
        heroes in vec((awkward_text(), [-1_000_000..=1_000_000_i64, -9..=9, -2000..=2000, 0..=50], vec(talent(), 0..6)), 0..4),
    ) -> Campaign {
        let mut editor = Editor::new(empty(games));
        editor.apply(Edit::AddHero("Arn".parse().unwrap()), Moment::now()).unwrap();
        // A name that the campaign refuses is simply not in it.
        for (name, [sp, ap, xp, marks], ranks) in heroes {
            if editor.apply(Edit::AddHero(name.parse().unwrap()), Moment::now()).is_err() {
                continue;
            }
            let added = editor.campaign().heroes.last().unwrap().clone(); let hero = added.id;
            let [sp, ap, xp] = [sp, ap, xp].map(|amount| amount.try_into().unwrap());
            let opening = OpeningPoints { sp, ap, xp, marks: marks.try_into().unwrap() };
            let ranks = ranks.into_iter().map(|(talent, rank)| {
                Edit::SetOpeningRank { hero, talent, rank: rank.try_into().unwrap() }
            });
            for edit in [Edit::ChangeHero(Hero { opening, ..added })].into_iter().chain(ranks) {
                let _ = editor.apply(edit, Moment::now());
            }
        }
        editor.campaign().clone()
    }
}

fn imported(campaign: Campaign, sources: &[import::Source]) -> Campaign {
    let mut editor = Editor::new(campaign);
    if let Some(edit) = import::plan(&editor, sources).unwrap().edit {
        editor.apply(edit, Moment::now()).unwrap();
    }
    editor.campaign().clone()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn exported_heroes_come_back_exactly(campaign in campaign()) {
        for (file, bytes) in [
            ("heroes.csv", report::heroes_csv(&campaign).unwrap()),
            ("heroes.json", report::heroes_json(&campaign).unwrap()),
        ] {
            let sources = [import::parse(&bytes, Path::new(file)).unwrap()];
            prop_assert!(sources[0].ignored.is_empty());
            let copy = imported(empty(campaign.games()), &sources);
            prop_assert_eq!(standings(&copy), standings(&campaign));
            let again = imported(campaign.clone(), &sources);
            prop_assert_eq!(&again, &campaign);
        }
    }
}

#[test]
fn a_played_campaign_moves_to_a_new_one() {
    let home = with_fixture();
    let original = standings(&store::load(&home.path("road.ron")).unwrap());
    for (table, copy) in [("heroes.csv", "a.ron"), ("heroes.json", "b.ron")] {
        home.run(&["export", "road.ron", "--heroes", "--output", table]);
        home.run(&["new", copy]);
        home.run(&["import", table]);
        assert_eq!(standings(&store::load(&home.path(copy)).unwrap()), original);
    }
}

#[test]
fn a_retired_hero_comes_in_retired_and_earns_nothing() {
    let read = |table: &str| import::parse(table.as_bytes(), Path::new("party.csv"));
    let sources = [read("Name,SP,Retired\nArn,1,\nBera,2,Yes\nCole,3,FALSE\nDis,4,x\n").unwrap()];
    let campaign = imported(empty(Games::OneRing), &sources);
    let earners = campaign.open().present().into_iter().map(|hero| campaign.name_of(hero));
    assert_eq!(earners.collect_vec(), ["Arn", "Cole"]);

    let error = read("Name,SP,Retired\nArn,1,soon\n").unwrap_err().to_string();
    assert_eq!(error, "party.csv, row 2 (Arn), column Retired: \"soon\" is neither yes nor no");
}

#[test]
fn a_retired_column_does_not_make_a_list_of_names_a_party() {
    let (party, folk) = (xlsx_rows("Name|SP\nArn|1"), xlsx_rows("Name|Retired\nMiller|no"));
    let book = xlsx(&[(r#"name="Party""#, &party), (r#"name="Townsfolk""#, &folk)]);
    let source = import::parse(&book, Path::new("party.xlsx")).unwrap();
    assert_eq!(source.heroes.iter().map(|one| one.hero.name.to_string()).collect_vec(), ["Arn"]);
}

#[test]
fn output_holds_what_would_be_printed_and_replaces_an_older_export() {
    let home = with_fixture();
    for options in [&["--heroes"][..], &[], &["--format", "json"]] {
        let export = [&["export", "road.ron"], options].concat();
        home.run(&[&export[..], &["--output", "out.txt"]].concat());
        assert_eq!(fs::read_to_string(home.path("out.txt")).unwrap(), home.run(&export));
    }
}

#[test]
fn output_never_replaces_a_campaign_or_a_backup() {
    let home = with_fixture();
    fs::create_dir(home.path("road.ron.backups")).unwrap();
    let damaged = FORMAT_1.replacen(']', "", 1);
    for (path, text) in [
        ("road.ron", FORMAT_1),
        ("other.RON", "("),
        ("copy.txt", FORMAT_1),
        ("damaged.csv", &damaged),
        ("road.ron.backups/0001", "("),
    ] {
        fs::write(home.path(path), text).unwrap();
        let error = failure(&home, &["export", "road.ron", "--output", path]);
        assert!(error.contains("a campaign or a backup"), "{error}");
        assert_eq!(fs::read_to_string(home.path(path)).unwrap(), text);
    }
    assert!(failure(&home, &["export", "road.ron", "--output", "a.xlsx"]).contains("in .csv"));
}
