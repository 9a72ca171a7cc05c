//! The one table of keys, and the user's overrides.

mod action;
mod key;
mod reference;

pub use action::{Action, Context};
use crossterm::event::KeyEvent;
use itertools::Itertools;
pub use key::{Key, keystrokes};
use serde::Deserialize;
use strum::VariantArray;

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
        "{key} is bound to both {first:?} and {second:?} (in {context}); give one of them another key"
    )]
    Clash { key: Key, first: Action, second: Action, context: Context },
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
    on: Vec<Context>,
    does: String,
    #[serde(default)]
    hint: String,
}

impl Use {
    fn applies(&self, context: Context) -> bool {
        self.on.iter().any(|listed| listed.covers(context))
    }
}

#[derive(Debug, Clone)]
pub struct Keymap(Vec<Binding>);

impl Keymap {
    pub fn new(config: Config) -> Result<Self, KeyError> {
        let mut keymap = Self(ron::from_str(DEFAULT_KEYS).map_err(Box::new)?);
        if let Some(&action) = config.keys.iter().map(|(action, _)| action).duplicates().next() {
            return Err(KeyError::Repeated(action));
        }
        for (action, keys) in config.keys {
            for binding in keymap.0.iter_mut().filter(|binding| binding.0 == action) {
                binding.1.clone_from(&keys);
            }
        }
        keymap.check().map(|()| keymap)
    }

    fn check(&self) -> Result<(), KeyError> {
        for Binding(action, keys, _) in &self.0 {
            match (action, keys.len()) {
                (_, 0) => return Err(KeyError::Unbound(*action)),
                (Action::Number, count) if count != 9 => return Err(KeyError::NotNine),
                _ => {}
            }
        }
        for &context in Context::VARIANTS {
            let mut bound: Vec<(Key, Action)> = Vec::new();
            for (Binding(action, keys, _), _) in self.active(context) {
                for &key in keys {
                    if context == Context::Text && key.is_printable() {
                        return Err(KeyError::Printable(*action, key));
                    }
                    if let Some(&(_, first)) = bound.iter().find(|(taken, _)| *taken == key) {
                        return Err(KeyError::Clash { key, first, second: *action, context });
                    }
                    bound.push((key, *action));
                }
            }
        }
        Ok(())
    }

    fn active(&self, context: Context) -> impl Iterator<Item = (&Binding, &Use)> {
        self.0.iter().filter_map(move |binding| {
            Some((binding, binding.2.iter().find(|usage| usage.applies(context))?))
        })
    }

    /// The action of a key, and which of that action's keys it is: for `Number`, the digit less one.
    pub fn lookup(&self, context: Context, event: KeyEvent) -> Option<(Action, usize)> {
        let find = |key: Key| {
            self.active(context).find_map(|(Binding(action, keys, _), _)| {
                Some((*action, keys.iter().position(|&bound| bound == key)?))
            })
        };
        let key = Key::from(event);
        find(key).or_else(|| key.on_us_layout().and_then(find))
    }

    pub fn allows(&self, context: Context, action: Action) -> bool {
        self.active(context).any(|(binding, _)| binding.0 == action)
    }

    fn keys(&self, action: Action) -> &[Key] {
        self.0.iter().find(|binding| binding.0 == action).map_or(&[], |binding| &binding.1)
    }

    /// The name of an action's first key.
    pub fn key(&self, action: Action) -> String {
        self.keys(action).iter().take(1).join("")
    }

    /// The key that acts on the thing at `index`; blank past the ninth.
    pub fn digit(&self, index: usize) -> String {
        self.keys(Action::Number).get(index).map_or(" ".into(), Key::to_string)
    }

    /// The keys for the first `count` things: "1-4".
    pub fn digits(&self, count: usize) -> String {
        let keys = self.keys(Action::Number).iter().take(count).map(Key::to_string).collect_vec();
        match keys.as_slice() {
            [first, .., last] if "123456789".starts_with(&keys.concat()) => {
                format!("{first}-{last}")
            }
            keys => keys.join(" "),
        }
    }

    /// The actions that belong in a footer, with their hints.
    pub fn hints(&self, context: Context) -> impl Iterator<Item = (Action, &str)> {
        let hints = self.active(context).map(|(binding, usage)| (binding.0, usage.hint.as_str()));
        hints.filter(|(_, hint)| !hint.is_empty())
    }

    /// Every key that works in a context, with what it does. Keys that are explained together share a row.
    pub fn help(&self, context: Context) -> impl Iterator<Item = (String, &str)> {
        let rows = self
            .active(context)
            .map(|(binding, usage)| (self.all_keys(binding.0), usage.does.as_str()));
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
        let rows = keymap("()").unwrap().0.iter().map(|binding| binding.0).counts();
        assert!(Action::VARIANTS.iter().all(|action| rows.get(action) == Some(&1)));
    }

    #[test]
    fn a_config_overrides_only_what_it_names() {
        let keymap = keymap(r#"(keys: [(Undo, ["F2", "ü"])])"#).unwrap();
        let action =
            |code: KeyCode| keymap.lookup(Context::Play, code.into()).map(|(action, _)| action);
        assert_eq!(action(KeyCode::F(2)), Some(Action::Undo));
        assert_eq!(action(KeyCode::Char('Ü')), Some(Action::Undo));
        assert_eq!(action(KeyCode::Char('u')), None);
        assert_eq!(action(KeyCode::Char('s')), Some(Action::Strength));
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
