//! Keyboards, pastes and the mouse.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use tallymark::tui::{Role, Theme};
use unicode_width::UnicodeWidthStr;

use crate::support::table::{Table, demo};

fn key(c: char, modifiers: KeyModifiers) -> Event {
    Event::Key(KeyEvent::new(KeyCode::Char(c), modifiers))
}

#[test]
fn press_and_release_make_one_mark() {
    let mut table = Table::new();
    table.press("c↵");
    for kind in [KeyEventKind::Press, KeyEventKind::Release] {
        table.send(Event::Key(KeyEvent::new_with_kind(
            KeyCode::Char('1'),
            KeyModifiers::NONE,
            kind,
        )));
    }
    assert_eq!(table.marks(), [1, 0, 0]);
}

#[test]
fn french_and_russian_keys_act_by_position_and_type_as_themselves() {
    let mut table = Table::new();
    table.press("ы &é\"' РÉ").say("note &é\"'ы");
    let strength = ["Strength fail", "Strength success", "Strength great", "Strength supported"];
    assert_eq!(table.log(), [&strength[..], &["Heart success", "Note: &é\"'ы"]].concat());
}

#[test]
fn caps_lock_ctrl_h_and_alt_gr() {
    let mut table = Table::new();
    table
        .send(key('W', KeyModifiers::SHIFT))
        .press("11 <left>")
        .send(key('h', KeyModifiers::CONTROL));
    table
        .press("/")
        .write("note a")
        .send(key('@', KeyModifiers::CONTROL | KeyModifiers::ALT))
        .enter("b");
    assert_eq!(table.log(), ["Wits fail", "Note: a@b"]);
}

#[test]
fn outside_a_text_field_esc_and_a_key_in_one_read_are_two_keys() {
    let mut table = Table::new();
    table.press("r↵ <enter>").send(key('h', KeyModifiers::ALT)).press("1");
    assert_eq!(table.log(), ["Heart fail"]);
}

#[test]
fn help_gives_way_to_a_tick() {
    assert_eq!(Table::new().press("? h1").hides("At once").log(), ["Heart fail"]);
}

#[test]
fn a_paste_is_only_ever_text() {
    let paste = || Event::Paste("s1 r\r\ny".into());
    let mut table = Table::new();
    assert!(table.send(paste()).shows("[Play]").log().is_empty());
    table.press("<esc>").write("note ").send(paste()).send(Event::Paste("x".repeat(1 << 20)));
    assert_eq!(table.shows("longer than 4000").press("<enter>").log(), ["Note: s1 r y"]);
}

#[test]
fn typing_survives_any_resize() {
    let mut table = Table::new();
    table.press("/").write("note the ");
    for (width, height) in [(1, 1), (0, 0), (3, 40), (200, 2), (80, 24)] {
        table.resize(width, height).write("x").frame();
    }
    assert_eq!(table.press("<enter>").log(), ["Note: the xxxxx"]);
}

#[test]
fn names_in_any_script_survive_and_the_borders_line_up() {
    let names = ["Éowyn", "E\u{301}omer", "Глоин", "灰色🧙", "灰色灰色灰色灰色灰色🧙"];
    let mut table =
        Table::open(crate::support::table::campaign(Default::default(), Default::default(), &[]));
    for name in names {
        table.press("/").write(name).write("🧙e\u{301}⌫⌫ joins↵");
    }
    table.send(Event::Paste("Ev\x1b[2Jil\u{202e}".into())).enter(" joins").restart();
    let saved: Vec<&str> = table.campaign().heroes.iter().map(|hero| &*hero.name).collect();
    assert_eq!(saved, [&names[..], &["Ev[2Jil"]].concat());
    for keys in ["c12345", "r↵", "<enter>", "<esc> l↵ 5", "t↵", "l↵ <end> <enter>"] {
        let screen = table.press(keys).screen();
        for line in screen.lines().skip(1).take(21) {
            assert!(
                line.width() == 80 && line.ends_with(['│', '┃', '╮', '╯', '┓', '┛', '█']),
                "{line}\n{screen}"
            );
        }
    }
}

#[test]
fn the_mouse_works_on_boxes_cards_tabs_and_lists() {
    let mut table = Table::new();
    let ((x, _), (_, y)) = (table.find("3 Great"), table.find("w Wits"));
    table
        .mouse(MouseEventKind::Down(MouseButton::Left), x + 2, y)
        .click("c2 Bera")
        .click("Push back");
    let log = table.log();
    assert_eq!(log, ["Wits great", "Bera passes", "Deed 6: Push back against the Shadow"]);
    table.mouse(MouseEventKind::ScrollDown, x, y).click("Timeline");
    let (x, y) = table.find("Wits great");
    assert_eq!(table.mouse(MouseEventKind::ScrollUp, x, y).log(), log);
    table
        .click("Wits great")
        .press("<delete>")
        .click("Review")
        .click("Cole")
        .click("end the session")
        .click("End the session");
    assert_eq!(["Arn", "Cole"].map(|name| table.points(name)), [(0, 1), (0, 0)]);
}

#[test]
fn labels_footer_and_help_follow_the_config() {
    let config =
        r#"(keys: [(Strength, ["f"]), (Deeds, ["i"]), (Heroes, ["v"]), (Ledger, ["f3"])])"#;
    let mut table = Table::with(demo(), Role::Writer, config, Theme::colour());
    table
        .shows("f Strength")
        .shows("f h w row")
        .shows("i Deeds")
        .shows("v1 Arn")
        .shows("F3 Ledger");
    table.press("?").shows("f h w for the row").press("<esc> s").shows("Tab completes");
}
