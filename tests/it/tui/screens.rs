//! What each screen looks like.

use itertools::Itertools;
use ratatui::style::Color;
use strum::VariantArray;
use tallymark::rules::Games;
use tallymark::rules::how::Method;
use tallymark::rules::one_ring::Ability;
use tallymark::tui::{Action, Config, Keymap, Role, SCREENS, Scope, Theme};

use crate::support::table::{Table, campaign, demo};

/// Keys that lead from the demo to every screen and dialog, and something that each must show.
const VIEWS: [(&str, &str); 27] = [
    ("", "Fail"),
    ("d↵", "Offer redemption"),
    ("c↵", "Arn"),
    ("b↵", "Fail"),
    ("b↵ d↵", "Offer redemption"),
    ("r↵", "Offer redemption"),
    ("r↵ s↵", "Fail"),
    ("r↵ c↵", "Arn"),
    ("b↵ r↵", "Offer redemption"),
    ("r↵ <enter>", "End the session"),
    ("r↵ <enter> a↵", "Arn"),
    ("b↵ r↵ <enter> y↵", "Arn"),
    ("l↵", "Arn"),
    ("l↵ <right> <down> <down> <enter>", "Pay 12 SP"),
    ("l↵ <right> <right>", "Guardianship"),
    ("l↵ e↵", "Opening SP"),
    ("t↵", "Over the"),
    ("t↵ <up> <right>", "Deed 5"),
    ("t↵ d↵", "Offer redemption"),
    ("t↵ c↵", "Arn"),
    ("t↵ g↵", "session"),
    ("t↵ v↵", "XP a night"),
    ("l↵ b↵", "Arn"),
    ("@", "Arn"),
    ("o↵", "Campaign"),
    ("?", "At once"),
    ("/ 灰色🧙", "灰色🧙"),
];

/// The demo, with only one game on.
fn demo_of(games: Games) -> Table {
    let mut table = Table::open(demo());
    while table.campaign().games() != games {
        table.change_option("Games");
    }
    table.restart();
    table
}

#[test]
fn snapshots() {
    let (one_ring, how, both) = (Games::OneRing, Games::How, Games::Both);
    for (name, games, (width, height), keys) in [
        ("play", both, (80, 24), "h3"),
        ("play_one_ring", one_ring, (80, 24), ""),
        ("play_how", how, (80, 24), "1"),
        ("play_large", both, (160, 45), ""),
        ("review", one_ring, (80, 24), "r↵ c2"),
        ("review_large", both, (120, 36), "r↵"),
        ("award", both, (80, 24), "r↵ <enter> a↵"),
        ("ledger", one_ring, (80, 24), "l↵ <right> <down>"),
        ("timeline", both, (80, 24), "t↵ <up>"),
        ("charts", both, (80, 24), "t↵ g↵"),
        ("options", how, (80, 24), "o↵"),
        ("big_view", both, (60, 18), "b↵"),
        ("question", both, (80, 24), "r↵ <enter>"),
        ("form", one_ring, (80, 24), "l↵ e↵ <enter> x↵ <enter> <enter>"),
        ("typed_entry", both, (80, 24), "/ bera <space> 12 <space> 9"),
        ("help", how, (120, 36), "?"),
        ("ledger_how", how, (80, 24), "l↵ <right>"),
        ("spending", one_ring, (80, 24), "l↵ b↵"),
    ] {
        insta::assert_snapshot!(name, demo_of(games).resize(width, height).press(keys).screen());
    }
}

#[test]
fn a_card_without_marks_lists_its_tests() {
    let mut table = Table::playing(Games::How, Method::GoalRoll);
    insta::assert_snapshot!(table.say("arn 12 9 4d").say("arn 10 11").say("bera by 2").screen());
}

#[test]
fn esc_dismisses_only_the_notice_that_offers_it() {
    let mut table = Table::new();
    table.resize(160, 24).press("s1").wait(7 * 24).app.tell("News.".into());
    table.press("<right>").shows("News. (Esc dismisses").shows("Play stopped").hides("Esc keeps");
    table.press("<esc>").hides("News.").shows("Esc keeps one session");
    table.press("<esc>").hides("Play stopped");
}

#[test]
fn every_view_draws_at_every_size_and_shows_its_content_from_54_by_12() {
    let widths = (0..=14).chain([19, 27, 40, 53, 54, 60, 71, 76, 80, 100, 133, 160, 200]);
    let heights = || (0..=12).chain([15, 18, 22, 24, 33, 45, 50]);
    let sizes: Vec<(u16, u16)> =
        widths.flat_map(|width| heights().map(move |height| (width, height))).collect();
    let check = |table: &mut Table, keys: &str, content: &str| {
        table.press(keys);
        for &(width, height) in &sizes {
            table.size = (width, height);
            let screen = table.screen();
            // The header, the status line and the footer are not the view.
            let body = screen.lines().skip(1).take(
                usize::from(height).saturating_sub(if keys.starts_with('/') { 2 } else { 3 }),
            );
            let shown = body.into_iter().any(|line| line.contains(content));
            assert!(shown || width < 54 || height < 12, "{keys:?} lacks {content:?}:\n{screen}");
        }
    };
    for (keys, content) in VIEWS {
        check(&mut Table::open(demo()), keys, content);
    }
    let how = |method| Table::open(campaign(Games::How, method, &["Arn", "灰色🧙灰色🧙"]));
    for view in ["p↵ c↵", "p↵ b↵ c↵", "r↵ c↵", "l↵", "r↵ <enter> y↵"] {
        check(how(Method::HashMarks).press("1111111"), view, "Arn");
        check(how(Method::Tft).say("arn by 3"), view, "Arn");
        check(demo_of(Games::OneRing).change_option("One Ring award"), view, "Arn");
        check(&mut demo_of(Games::OneRing), view, "Arn");
    }
}

#[test]
fn the_sheet_has_all_24_ranks_at_80_by_24() {
    for games in [Games::OneRing, Games::Both] {
        let mut table = demo_of(games);
        table.press("l↵");
        for ability in Ability::all() {
            table.shows(&format!(" {ability} "));
        }
    }
}

#[test]
fn help_and_options_say_nothing_of_a_game_that_is_off() {
    for (games, words) in [
        (Games::OneRing, &["XP", "card", "HOW", "dice", "a die", "per die"][..]),
        (Games::How, &["SP", "deed", "Strength", "One Ring"]),
    ] {
        for keys in ["?", "r↵ ?", "l↵ ?", "t↵ ?", "o↵"] {
            let mut table = demo_of(games);
            table.resize(150, 50).press(keys);
            for word in words {
                table.hides(word);
            }
        }
    }
}

#[test]
fn small_terminals_drop_the_log_and_then_the_other_panels() {
    let mut table = Table::open(demo());
    table.resize(60, 24).hides("Log").shows("Deeds").shows("Arn");
    table.resize(50, 12).shows("1 Fail").hides("Deeds").press("c↵").shows("Arn").hides("1 Fail");
}

#[test]
fn text_and_background_are_the_terminals_own_and_no_color_has_no_colour() {
    for (keys, _) in VIEWS {
        let frames = [Theme::colour(), Theme::plain()].map(|theme| {
            let mut table = Table::with(demo(), Role::Writer, "()", theme);
            table.press(keys).frame()
        });
        for (coloured, plain) in frames[0].content.iter().zip(&frames[1].content) {
            assert_eq!(
                (coloured.bg, plain.bg, plain.fg),
                (Color::Reset, Color::Reset, Color::Reset),
                "{keys}"
            );
            assert_eq!(coloured.symbol(), plain.symbol(), "{keys}");
        }
    }
}

#[test]
fn ticked_focused_and_absent_each_have_a_glyph() {
    let mut table = Table::new();
    table.press("h1").shows("▶h Heart").shows("▸[■]◂").press("<right>").shows("▸[ ]◂");
    table
        .press("r↵ c2")
        .shows("▶2 [ ] Bera")
        .shows(" 1 [■] Arn")
        .press("p↵ c2")
        .shows("┏ 2 Bera")
        .shows("absent");
}

#[test]
fn empty_screens_say_what_to_do() {
    let mut table = Table::open(campaign(Games::Both, Method::HashMarks, &[]));
    for keys in ["p↵", "r↵", "l↵"] {
        table.press(keys).shows("Frerin joins");
    }
    table.press("t↵").shows("Type one to add it").press("g↵").shows("once a session has ended");
}

/// The manual's table, in Markdown.
fn key_table(keymap: &Keymap) -> String {
    let row = |&action: &Action| {
        let declared = action.declaration();
        let keys = if action == Action::Number { &[keymap.digits(9)] } else { keymap.keys(action) };
        let word = (!declared.word.is_empty()).then(|| format!("{}↵", declared.word));
        let ways = word.iter().chain(keys).unique().join("` `");
        let place = match declared.scopes {
            [Scope::Text] => "Typing: ".into(),
            scopes if scopes.len() < SCREENS.len() => format!("{}: ", scopes.iter().join(", ")),
            _ => String::new(),
        };
        format!("| `{ways}` | {place}{} | `{action:?}` |\n", declared.help)
    };
    let (motions, rest): (Vec<_>, Vec<_>) =
        Action::VARIANTS.iter().partition(|action| action.is_motion());
    let keys = motions.iter().map(|&&action| keymap.key(action)).join("` `");
    let names = motions.iter().map(|action| format!("{action:?}")).join("` `");
    let rows: String = rest.into_iter().map(row).collect();
    format!("| Keys | Does | Action |\n|---|---|---|\n{rows}| `{keys}` | Move | `{names}` |\n")
}

/// `UPDATE_DOCS=1 cargo test` rewrites the table.
#[test]
fn the_manual_has_the_key_table() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/keys.md");
    let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let prose = page.split("| Keys | Does |").next().unwrap();
    let expected = prose.to_owned() + &key_table(&Keymap::new(Config::default()).unwrap());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return std::fs::write(path, expected).unwrap();
    }
    assert_eq!(page, expected);
}
