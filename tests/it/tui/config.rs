//! The user's own keys.

use crossterm::event::{KeyCode, KeyEvent};
use tallymark::tui::{Action, Keymap, Scope};

fn keymap(config: &str) -> Result<Keymap, String> {
    let config = ron::from_str(config).map_err(|error| error.to_string())?;
    Keymap::new(config).map_err(|error| error.to_string())
}

#[test]
fn a_config_overrides_only_what_it_names() {
    let keymap = keymap(r#"(keys: [(Undo, ["F2", "ü"])])"#).unwrap();
    assert_eq!(keymap.lookup(Scope::Play, KeyEvent::from(KeyCode::F(2))), Some(Action::Undo));
    let commands = ["Ü", "undo", "u", "r"].map(|line| keymap.command(line, &[Scope::Play]));
    assert_eq!(commands, [Some(Action::Undo), Some(Action::Undo), None, Some(Action::Review)]);
}

#[test]
fn a_users_key_comes_before_a_default() {
    let keymap = keymap(r#"(keys: [(Revise, ["d"]), (Undo, ["@"])])"#).unwrap();
    assert_eq!(keymap.command("d", &[Scope::Ledger]), Some(Action::Revise));
    assert_eq!(keymap.lookup(Scope::Play, '@'), Some(Action::Undo));
}

#[test]
fn a_bad_config_says_what_is_wrong() {
    for (config, cause) in [
        (r#"(keys: [(Undo, ["s"])])"#, "s is bound to both Strength and Undo"),
        (r#"(keys: [(Undo, ["f"]), (Quit, ["f"])])"#, "f is bound to both Quit and Undo"),
        (r#"(keys: [(Unod, ["v"])])"#, "Unod"),
        (r#"(kyes: [])"#, "kyes"),
        (r#"(keys: [(Undo, ["ctlr-z"])])"#, "\"ctlr-z\" is not a key"),
        (r#"(keys: [(Undo, ["alt-z"])])"#, "Alt"),
        (r#"(keys: [(Undo, ["v"]), (Undo, ["f"])])"#, "Undo is listed twice"),
        (r#"(keys: [(Quit, [])])"#, "Quit needs at least one key"),
        (r#"(keys: [(Number, ["f1"])])"#, "exactly nine"),
        (r#"(keys: [(Cancel, ["v"])])"#, "used while typing"),
    ] {
        let error = keymap(config).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
