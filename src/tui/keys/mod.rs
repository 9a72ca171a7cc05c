//! The one table of keys, and the user's overrides.

mod action;
mod key;
mod reference;

pub use action::{Action, Scope};
use crossterm::event::KeyEvent;
use foldhash::HashMap;
use itertools::Itertools;
pub use key::{Key, is_alt_chord, pressed, typed_char};
use serde::Deserialize;
use strum::VariantArray;

use crate::campaign::Options;

const DEFAULT_KEYS: &str = include_str!("../../../assets/keys.ron");

/// The user's config file. It overrides only the actions that it names.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    keys: Vec<(Action, Vec<Key>)>,
}

#[derive(Debug, thiserror::Error)]
pub enum KeyError {
    #[error(
        "{key} is bound to both {first:?} and {second:?} (in {scope}); give one of them another key"
    )]
    Clash { key: Key, first: Action, second: Action, scope: Scope },
    #[error("{0:?} is listed twice")]
    Repeated(Action),
    #[error("{0:?} needs at least one key")]
    Unbound(Action),
    #[error("Number needs exactly nine keys, for 1 to 9")]
    NotNine,
    #[error("{0:?} is used while typing, so it cannot take {1}")]
    Printable(Action, Key),
    #[error("the built-in key table is damaged: {0}")]
    Table(#[from] Box<ron::error::SpannedError>),
}

#[derive(Debug, Clone, Deserialize)]
struct Binding(Action, Vec<Key>, Vec<Use>);

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Use {
    on: Vec<Scope>,
    does: String,
    /// Help leaves it out unless this is in play.
    #[serde(default)]
    needs: Needs,
    /// Gives way to any other action on the same key, so that adding it breaks nobody's config.
    #[serde(default)]
    spare: bool,
}

#[derive(Debug, Clone, Copy, Default, Deserialize)]
enum Needs {
    #[default]
    Nothing,
    Grid,
    Deeds,
    How,
}

impl Needs {
    fn is_met(self, options: &Options) -> bool {
        match self {
            Self::Nothing => true,
            Self::Grid => options.has_grid(),
            Self::Deeds => options.has_deeds(),
            Self::How => options.games.how(),
        }
    }
}

impl Use {
    fn applies(&self, scope: Scope) -> bool {
        self.on.iter().any(|listed| listed.covers(scope))
    }
}

#[derive(Debug, Clone)]
pub struct Keymap {
    bindings: Vec<Binding>,
    /// The keys as they are shown, which every frame needs.
    names: HashMap<Action, Vec<String>>,
    /// What [`Self::lookup`] finds.
    actions: HashMap<(Scope, Key), (Action, usize)>,
}

impl Keymap {
    pub fn new(config: Config) -> Result<Self, KeyError> {
        let mut bindings: Vec<Binding> = ron::from_str(DEFAULT_KEYS).map_err(Box::new)?;
        if let Some(&action) = config.keys.iter().map(|(action, _)| action).duplicates().next() {
            return Err(KeyError::Repeated(action));
        }
        for (action, keys) in config.keys {
            for binding in bindings.iter_mut().filter(|binding| binding.0 == action) {
                binding.1.clone_from(&keys);
            }
        }
        let names = bindings
            .iter()
            .map(|Binding(action, keys, _)| (*action, keys.iter().map(Key::to_string).collect()))
            .collect();
        let mut keymap = Self { bindings, names, actions: HashMap::default() };
        keymap.check()?;
        keymap.actions = keymap.resolve();
        Ok(keymap)
    }

    /// Where two actions share a key, the spare use gives way.
    fn resolve(&self) -> HashMap<(Scope, Key), (Action, usize)> {
        let mut actions = HashMap::default();
        for &scope in Scope::VARIANTS {
            let uses = self.active(scope).sorted_by_key(|(_, usage)| usage.spare);
            for (Binding(action, keys, _), _) in uses {
                for (index, &key) in keys.iter().enumerate() {
                    actions.entry((scope, key)).or_insert((*action, index));
                }
            }
        }
        actions
    }

    fn check(&self) -> Result<(), KeyError> {
        for Binding(action, keys, _) in &self.bindings {
            match (action, keys.len()) {
                (_, 0) => return Err(KeyError::Unbound(*action)),
                (Action::Number, count) if count != 9 => return Err(KeyError::NotNine),
                _ => {}
            }
        }
        for &scope in Scope::VARIANTS {
            let mut bound: Vec<(Key, Action)> = Vec::new();
            for (Binding(action, keys, _), usage) in self.active(scope) {
                for &key in keys {
                    if scope == Scope::Text && key.is_printable() {
                        return Err(KeyError::Printable(*action, key));
                    }
                    if usage.spare {
                        continue;
                    }
                    if let Some(&(_, first)) = bound.iter().find(|(taken, _)| *taken == key) {
                        return Err(KeyError::Clash { key, first, second: *action, scope });
                    }
                    bound.push((key, *action));
                }
            }
        }
        Ok(())
    }

    fn active(&self, scope: Scope) -> impl Iterator<Item = (&Binding, &Use)> {
        self.bindings.iter().filter_map(move |binding| {
            Some((binding, binding.2.iter().find(|usage| usage.applies(scope))?))
        })
    }

    /// The action of a key, and which of that action's keys it is: for `Number`, the digit less one.
    pub fn lookup(&self, scope: Scope, event: KeyEvent) -> Option<(Action, usize)> {
        let find = |key: Key| self.actions.get(&(scope, key)).copied();
        // In a text field, a chord is for editing.
        if scope == Scope::Text && is_alt_chord(event) {
            return None;
        }
        let key = Key::from(event);
        find(key).or_else(|| key.on_us_layout().and_then(find))
    }

    pub fn repaints(&self, scope: Scope, event: KeyEvent) -> bool {
        matches!(self.lookup(scope, event), Some((Action::Repaint, _)))
    }

    pub fn allows(&self, scope: Scope, action: Action) -> bool {
        self.active(scope).any(|(binding, _)| binding.0 == action)
    }

    /// The names of an action's keys.
    pub fn keys(&self, action: Action) -> &[String] {
        self.names.get(&action).map_or(&[], Vec::as_slice)
    }

    /// The name of an action's first key.
    pub fn key(&self, action: Action) -> &str {
        self.keys(action).first().map_or("", String::as_str)
    }

    /// The keys for the first `count` things: "1-4".
    pub fn digits(&self, count: usize) -> String {
        let keys = self.keys(Action::Number);
        let keys = &keys[..count.min(keys.len())];
        match keys {
            [first, .., last] if "123456789".starts_with(&keys.concat()) => {
                format!("{first}-{last}")
            }
            keys => keys.join(" "),
        }
    }

    /// Every key that works in a scope, with what it does. Keys that are explained together share a row.
    pub fn help(&self, scope: Scope, options: &Options) -> impl Iterator<Item = (String, &str)> {
        let rows = self.bindings.iter().filter_map(move |Binding(action, _, uses)| {
            let usage =
                uses.iter().find(|usage| usage.applies(scope) && usage.needs.is_met(options))?;
            Some((self.all_keys(*action), usage.does.as_str()))
        });
        rows.coalesce(
            |a, b| if a.1 == b.1 { Ok((format!("{}  {}", a.0, b.0), a.1)) } else { Err((a, b)) },
        )
    }

    fn all_keys(&self, action: Action) -> String {
        if action == Action::Number { self.digits(9) } else { self.keys(action).iter().join(" ") }
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyCode;

    use super::*;

    fn keymap(config: &str) -> Result<Keymap, String> {
        let config = ron::from_str(config).map_err(|error| error.to_string())?;
        Keymap::new(config).map_err(|error| error.to_string())
    }

    #[test]
    fn every_action_has_one_row() {
        let rows = keymap("()").unwrap().bindings.iter().map(|binding| binding.0).counts();
        assert!(Action::VARIANTS.iter().all(|action| rows.get(action) == Some(&1)));
    }

    #[test]
    fn a_config_overrides_only_what_it_names() {
        let keymap = keymap(r#"(keys: [(Undo, ["F2", "ü"])])"#).unwrap();
        let action =
            |code: KeyCode| keymap.lookup(Scope::Play, code.into()).map(|(action, _)| action);
        assert_eq!(action(KeyCode::F(2)), Some(Action::Undo));
        assert_eq!(action(KeyCode::Char('Ü')), Some(Action::Undo));
        assert_eq!(action(KeyCode::Char('u')), None);
        assert_eq!(action(KeyCode::Char('s')), Some(Action::Strength));
    }

    #[test]
    fn a_spare_use_gives_way_to_the_config() {
        let keymap = keymap(r#"(keys: [(Revise, ["d"])])"#).unwrap();
        assert_eq!(
            keymap.lookup(Scope::Ledger, KeyCode::Char('d').into()),
            Some((Action::Revise, 0))
        );
    }

    #[test]
    fn a_bad_config_says_what_is_wrong() {
        for (config, cause) in [
            (r#"(keys: [(Undo, ["s"])])"#, "s is bound to both Strength and Undo"),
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
}
