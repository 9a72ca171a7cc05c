//! What the players see: the second screen and the recap.

use tallymark::report::{MESSAGE_LIMIT, recap};
use tallymark::rules::Games;
use tallymark::rules::how::Method;
use tallymark::tui::{Effect, Role, Theme};

use crate::support::table::{Table, campaign, demo};

#[test]
fn the_players_screen_follows_and_keeps_the_notes_back() {
    let mut gm = Table::new();
    let mut players = Table::with(gm.campaign().clone(), Role::Watcher, "()", Theme::colour());
    let mut follow = |gm: &mut Table| {
        players.app.reload(gm.campaign().clone());
        for (width, height) in [(200, 50), (60, 18)] {
            players
                .resize(width, height)
                .press("l↵")
                .hides("ambush")
                .press("t↵ / u↵ s1 n↵")
                .hides("ambush");
        }
        players.app.follow(gm.app.stage().unwrap());
        assert_eq!(players.campaign(), gm.campaign());
        players.screen()
    };
    assert!(follow(gm.press("s12").say("note an ambush")).contains("+1 SP"));
    assert!(follow(gm.press("s3 r↵ <enter> y↵")).contains("Award"));
    assert!(follow(gm.press("l↵").say("arn +1 sp")).contains("Ledger"));
    assert!(follow(gm.press("p↵ h1")).contains("Play"));
}

#[test]
fn the_big_view_does_not_echo_a_note() {
    Table::new()
        .press("b↵")
        .say("note an ambush")
        .hides("ambush")
        .press("<esc> <esc>")
        .hides("ambush")
        .press("u↵")
        .hides("ambush");
}

#[test]
fn a_second_dashboard_is_read_only() {
    let mut table = Table::with(demo(), Role::Follower, "()", Theme::colour());
    table
        .shows("Read-only")
        .press("s1 c1 + u↵ n↵ / r↵ 1 <enter> y↵ l↵ z↵ t↵ z↵")
        .change_option("Games")
        .shows("read-only");
    assert_eq!(*table.campaign(), demo());
}

#[test]
fn a_recap() {
    let recap = recap(Table::open(demo()).app.editor(), 7);
    assert_eq!(recap.len(), 1);
    insta::assert_snapshot!(recap[0]);
}

#[test]
fn a_long_recap_is_copied_in_parts_and_loses_no_total() {
    let names = ["Arn", "Bera", "Cole", "Dis", "Eir", "Finn", "Gro", "@everyone"];
    let mut table = Table::open(campaign(Games::Both, Method::HashMarks, &names));
    table.press("s123").say(&format!("note {}", "secret ".repeat(200)));
    for (name, sign) in names.into_iter().zip("ABCDEFGH".chars()) {
        table.say(&format!("{name} +25 xp {}{sign}", "*🧙".repeat(249)));
    }
    let parts = recap(table.press("r↵ <enter> y↵").app.editor(), 0);
    assert!(
        parts.len() > 1 && parts.iter().all(|part| part.encode_utf16().count() <= MESSAGE_LIMIT)
    );
    let whole = parts.join("\n");
    assert_eq!(whole.matches("+1 SP, +25 XP → now 1 SP, 0 AP, 25 XP\n").count(), 8);
    assert_eq!(whole.matches(&format!("+25 XP: {}", "\\*🧙".repeat(249))).count(), 8);
    assert!(!whole.contains("secret") && !whole.contains("@everyone"));

    table.press(&"m↵".repeat(parts.len()));
    assert_eq!(table.effects, parts.into_iter().map(Effect::Copy).collect::<Vec<_>>());
}

#[test]
fn a_small_second_screen_has_room_for_nine_heroes() {
    let names = ["Arn", "Bera", "Cole", "Dis", "Eir", "Finn", "Gro", "Hild", "Ivar"];
    let mut table = Table::with(
        campaign(Games::Both, Method::HashMarks, &names),
        Role::Watcher,
        "()",
        Theme::colour(),
    );
    table
        .resize(60, 18)
        .shows("Ivar")
        .press("r↵")
        .shows("Ivar")
        .shows("Push back against the Shadow");
}

#[test]
fn a_name_like_an_emoji_code_stays_a_name() {
    let table = Table::with_heroes(Games::Both, &[":ox:"]);
    assert!(recap(table.app.editor(), 0).concat().contains("**:\u{200b}ox:**"));
}
