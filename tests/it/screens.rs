//! What each screen looks like.

use ratatui::style::Color;
use tallymark::campaign::Games;
use tallymark::rules::how::Method;
use tallymark::tui::{Config, Keymap, Role, Theme};

use crate::table::{Table, campaign, demo};

/// Keys that lead from the demo to every screen and dialog.
const VIEWS: [&str; 24] = [
    "",
    "d",
    "c",
    "b",
    "b d",
    "r",
    "r s",
    "r c",
    "b r",
    "r <enter>",
    "r <enter> a",
    "b r <enter> y",
    "l",
    "l <right> <down> <down> <enter>",
    "l <right> <right>",
    "l e",
    "t",
    "t <up> <right>",
    "t d",
    "t c",
    "t g",
    "o",
    "?",
    "/ 灰色🧙",
];

#[test]
fn snapshots() {
    for (name, (width, height), keys) in [
        ("play", (80, 24), "h3"),
        ("play_large", (160, 45), ""),
        ("review", (80, 24), "r c2"),
        ("award", (80, 24), "r <enter> a"),
        ("ledger", (80, 24), "l <right> <down>"),
        ("timeline", (80, 24), "t <up>"),
        ("charts", (80, 24), "t g"),
        ("options", (80, 24), "o"),
        ("big_view", (60, 18), "b"),
    ] {
        insta::assert_snapshot!(
            name,
            Table::open(demo()).resize(width, height).press(keys).screen()
        );
    }
}

#[test]
fn every_view_draws_at_every_size() {
    let widths = (1..=14).chain([19, 27, 40, 53, 54, 60, 71, 76, 80, 100, 133, 160, 200]);
    let heights = || (1..=12).chain([15, 18, 22, 24, 33, 45, 50]);
    let sizes: Vec<(u16, u16)> =
        widths.flat_map(|width| heights().map(move |height| (width, height))).collect();
    let how = |method| campaign(Games::How, method, &["Arn", "灰色🧙灰色🧙"]);
    let flat = "o <down> <down> <down> <enter>";
    let others = [
        (how(Method::HashMarks), "1111111"),
        (how(Method::Tft), "1 by <space> 3 <enter>"),
        (demo(), flat),
    ];
    let others = others.into_iter().flat_map(|(campaign, keys)| {
        ["p", "p b", "r"].map(|view| (campaign.clone(), format!("{keys} {view}")))
    });
    for (campaign, keys) in VIEWS.map(|keys| (demo(), keys.to_owned())).into_iter().chain(others) {
        let mut table = Table::open(campaign);
        table.press(&keys);
        for &(width, height) in &sizes {
            let frame = table.resize(width, height).frame();
            let blank = frame.content.iter().all(|cell| cell.symbol() == " ");
            assert!(!blank || width < 14 || height < 6, "{keys:?} is blank at {width}×{height}");
        }
    }
}

#[test]
fn small_terminals_drop_the_log_and_then_the_other_panels() {
    let mut table = Table::open(demo());
    table.resize(60, 24).hides("Log").shows("Deeds").shows("Arn");
    table
        .resize(50, 12)
        .shows("Skill rolls")
        .hides("Deeds")
        .press("c")
        .shows("Arn")
        .hides("Skill rolls");
}

#[test]
fn text_and_background_are_the_terminals_own_and_no_color_has_no_colour() {
    for keys in VIEWS {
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
        .press("r c2")
        .shows("▶2 [ ] Bera")
        .shows(" 1 [■] Arn")
        .press("p c2")
        .shows("┏ c2 Bera")
        .shows("absent");
}

#[test]
fn empty_screens_say_what_to_do() {
    let mut table = Table::open(campaign(Games::Both, Method::HashMarks, &[]));
    for keys in ["p", "r", "l"] {
        table.press(keys).shows("Press n to add one");
    }
    table.press("t").shows("Press / to add one").press("g").shows("once a session has ended");
}

/// `UPDATE_DOCS=1 cargo test` rewrites the table.
#[test]
fn the_manual_has_the_key_table() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/keys.md");
    let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let prose = page.split("| Keys | Where |").next().unwrap();
    let expected = prose.to_owned() + &Keymap::new(Config::default()).unwrap().reference();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return std::fs::write(path, expected).unwrap();
    }
    assert_eq!(page, expected);
}
