//! The `sheet` command.

use std::fs;

use tallymark::campaign::Editor;
use tallymark::report::{MESSAGE_LIMIT, sheet};
use tallymark::store;

use crate::cli::commands::{failure, with_fixture};
use crate::support::Home;

fn with_table(game: &str, table: &str) -> Home {
    let home = Home::new();
    home.run(&["new", "road.ron", "--name", "The Road", "--game", game]);
    fs::write(home.path("party.csv"), table).unwrap();
    home.run(&["import", "party.csv"]);
    home
}

#[test]
fn a_one_ring_sheet_prices_every_next_rank() {
    let home = with_table("one-ring", "Name,SP,AP,Awe,Song,Lore,Bows,Valour\nArn,8,5,3,1,6,2,2");
    assert_eq!(
        home.run(&["sheet"]),
        "\
## Arn · The Road
**8 SP, 5 AP** to spend
> **Strength**: Awe 3 · Athletics 0 · Awareness 0 · Hunting 0 · Song 1 · Craft 0
> **Heart**: Enhearten 0 · Travel 0 · Insight 0 · Healing 0 · Courtesy 0 · Battle 0
> **Wits**: Persuade 0 · Stealth 0 · Scan 0 · Explore 0 · Riddle 0 · Lore 6
> **Combat**: Axes 0 · Bows 2 · Spears 0 · Swords 0
> **Stature**: Valour 2 · Wisdom 1

**Can buy now**
- **4 SP**: Athletics 1, Awareness 1, Hunting 1, Craft 1, Enhearten 1, Travel 1, Insight 1, \
Healing 1, Courtesy 1, Battle 1, Persuade 1, Stealth 1, Scan 1, Explore 1, Riddle 1
- **8 SP**: Song 2
- **4 AP**: Axes 1, Spears 1, Swords 1

**Not yet**
- **20 SP**, 12 short: Awe 4
- **8 AP**, 3 short: Wisdom 2
- **12 AP**, 7 short: Bows 3, Valour 3
"
    );
}

#[test]
fn a_how_sheet_keeps_users_words_as_text() {
    let home = with_table("how", "Name,XP,Marks,Skills\n:ox:,250,4,*Axe* +2; @here +1");
    assert_eq!(
        home.run(&["sheet"]),
        "\
## :\u{200b}ox: · The Road
**250 XP** to spend, and 4 marks on the card, worth 12 XP
> **Skills and spells**: \\*Axe\\* +2 · @\u{200b}here +1

**Can buy now**
- **100 XP**: a new skill or spell at +1
- **200 XP**: @\u{200b}here +2

**Not yet**
- **300 XP**, 50 short: \\*Axe\\* +3
"
    );
}

#[test]
fn a_long_sheet_comes_in_parts_and_loses_no_skill() {
    let skills: String = (0..60).map(|n| format!("{} {n} +1;", "*".repeat(70))).collect();
    let home = with_table("both", &format!("Name,Skills\nArn,{skills}"));
    let editor = Editor::new(store::load(&home.path("road.ron")).unwrap());
    let parts = sheet(&editor, editor.campaign().heroes[0].id);
    assert!(parts.iter().all(|part| part.encode_utf16().count() <= MESSAGE_LIMIT));
    assert_eq!(parts.concat().matches(&"\\*".repeat(70)).count(), 2 * 60);
}

#[test]
fn retired_heroes_are_shown_only_when_named() {
    let home = with_fixture();
    let all = home.run(&["sheet", "road.ron"]);
    assert_eq!(
        all.lines().filter(|line| line.starts_with("##")).collect::<Vec<_>>(),
        ["## Arn · Format One", "## Éowyn · Format One", "## Dis · Format One"]
    );
    assert!(home.run(&["sheet", "road.ron", "--hero", "cole"]).starts_with("## Cole (retired)"));
}

#[test]
fn any_unambiguous_word_names_a_hero() {
    let home = with_table("how", "Name\nOld Tom\nOld Éowyn\nGuard\nGuard 3\nGeira, of Dale");
    for (typed, name) in [
        ("TOM", "Old Tom"),
        ("eowyn", "Old Éowyn"),
        ("guard", "Guard"),
        ("geira", "Geira, of Dale"),
    ] {
        assert!(home.run(&["sheet", "--hero", typed]).starts_with(&format!("## {name} ·")));
    }
    assert!(failure(&home, &["sheet", "--hero", "old"]).contains("could be Old Tom or Old Éowyn"));
    assert!(failure(&home, &["sheet", "--hero", "Arn"]).contains("no hero is called \"Arn\""));
}
