//! The keys in force: the user's own, and then the defaults.

use itertools::Itertools;
use serde::Deserialize;
use strum::VariantArray;

use super::action::{Action, SCREENS, Scope};
use super::key::Key;

/// The user's config file. It overrides only the actions that it names.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    keys: Vec<(Action, Vec<Key>)>,
}

#[derive(Debug, thiserror::Error)]
pub enum KeyError {
    #[error("{key} is bound to both {first:?} and {second:?}; give one of them another key")]
    Clash { key: Key, first: Action, second: Action },
    #[error("{0:?} is listed twice")]
    Repeated(Action),
    #[error("{0:?} needs at least one key")]
    Unbound(Action),
    #[error("Number needs exactly nine keys, for 1 to 9")]
    NotNine,
    #[error("{0:?} is used while typing, so it cannot take {1}")]
    Printable(Action, Key),
}

#[derive(Debug, Clone)]
struct Binding {
    action: Action,
    keys: Vec<Key>,
    /// The keys as they are shown.
    labels: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct Keymap {
    /// The first with a key has it, and the user's come first.
    bindings: Vec<Binding>,
}

/// Shown after a letter that needs Enter.
const ENTER: char = '↵';

impl Keymap {
    pub fn new(config: Config) -> Result<Self, KeyError> {
        let own = config.keys;
        if let Some(&action) = own.iter().map(|(action, _)| action).duplicates().next() {
            return Err(KeyError::Repeated(action));
        }
        let default = |&action: &Action| {
            let names = action.declaration().keys.split_whitespace();
            (action, names.filter_map(|name| Key::try_from(name.to_owned()).ok()).collect())
        };
        let all = own.iter().cloned().chain(Action::VARIANTS.iter().map(default));
        let bindings = all.unique_by(|(action, _)| *action);
        let bindings = bindings.map(|(action, keys)| Binding { action, keys, labels: Vec::new() });
        let keymap = Self { bindings: bindings.collect() };
        (0..own.len()).try_for_each(|index| keymap.check(index, own.len()))?;
        Ok(keymap.labelled(true))
    }

    /// `watch` has no line, so a letter needs no Enter there.
    pub fn labelled(mut self, has_line: bool) -> Self {
        for Binding { action, keys, labels } in &mut self.bindings {
            let acts_at_once = !has_line || action.begins_pair() || *action == Action::Number;
            let label = |key: &Key| match key.is_letter() {
                true if acts_at_once => Some(key.to_string()),
                true => (!action.is_motion()).then(|| format!("{key}{ENTER}")),
                false => Some(key.to_string()),
            };
            let word = keys.is_empty().then_some(action.declaration().word);
            let word = word.map(|word| format!("{word}{ENTER}"));
            *labels = keys.iter().filter_map(label).chain(word).collect();
        }
        self
    }

    /// A user's key takes the place of a default, unless a tick would be left without one.
    fn check(&self, index: usize, own: usize) -> Result<(), KeyError> {
        let Binding { action, keys, .. } = &self.bindings[index];
        match keys.iter().find(|key| key.is_printable() && action.works_in(Scope::Text)) {
            _ if keys.is_empty() => return Err(KeyError::Unbound(*action)),
            _ if *action == Action::Number && keys.len() != 9 => return Err(KeyError::NotNine),
            Some(&key) => return Err(KeyError::Printable(*action, key)),
            None => {}
        }
        let ticks = |action: Action| action.begins_pair() || action == Action::Number;
        let scopes =
            |action| if ticks(action) { &[Scope::Play] } else { action.declaration().scopes };
        for (place, other) in self.bindings.iter().enumerate().skip(index + 1) {
            let meets = scopes(*action).iter().any(|scope| scopes(other.action).contains(scope));
            let shared = keys.iter().find(|key| other.keys.contains(key));
            if let Some(&key) = shared.filter(|_| meets && (place < own || ticks(other.action))) {
                return Err(KeyError::Clash { key, first: other.action, second: *action });
            }
        }
        Ok(())
    }

    /// The first `wanted` action of a key, and which of its keys that is. A key of another layout
    /// stands for the one in its place on a US keyboard.
    pub fn find(&self, key: Key, wanted: impl Fn(Action) -> bool) -> Option<(Action, usize)> {
        let find = |key: Key| {
            self.bindings.iter().find_map(|Binding { action, keys, .. }| {
                let index = keys.iter().position(|&other| other == key)?;
                wanted(*action).then_some((*action, index))
            })
        };
        find(key).or_else(|| key.on_us_layout().and_then(find))
    }

    pub fn lookup(&self, scope: Scope, key: impl Into<Key>) -> Option<Action> {
        self.find(key.into(), |action| action.works_in(scope)).map(|(action, _)| action)
    }

    /// The digit that a key stands for, less one.
    pub fn digit(&self, key: impl Into<Key>) -> Option<usize> {
        let found = self.find(key.into(), |action| action.works_in(Scope::Play));
        found.filter(|(action, _)| *action == Action::Number).map(|(_, index)| index)
    }

    /// The command that a line is, by its word or its letter. That of the first of `scopes` to have
    /// one wins, and then that of any screen.
    pub fn command(&self, line: &str, scopes: &[Scope]) -> Option<Action> {
        let line = line.to_lowercase();
        let letter = line.chars().exactly_one().ok().map(Key::from).filter(|key| key.is_letter());
        scopes.iter().chain(SCREENS).find_map(|&scope| {
            let fits = |action: Action| {
                action.works_in(scope) && !action.is_motion() && action != Action::Number
            };
            let is_named = |action: &&Action| !line.is_empty() && action.declaration().word == line;
            match letter {
                Some(key) => self.find(key, fits).map(|(action, _)| action),
                None => Action::VARIANTS.iter().filter(is_named).copied().find(|&one| fits(one)),
            }
        })
    }

    /// The names of an action's keys.
    pub fn keys(&self, action: Action) -> &[String] {
        let binding = self.bindings.iter().find(|binding| binding.action == action);
        binding.map_or(&[], |binding| &binding.labels)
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
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_declared_key_is_a_key_and_none_clash() {
        let defaults = Keymap::new(Config::default()).unwrap();
        for (index, Binding { action, keys, .. }) in defaults.bindings.iter().enumerate() {
            assert_eq!(keys.len(), action.declaration().keys.split_whitespace().count());
            assert!(keys.is_empty() || defaults.check(index, usize::MAX).is_ok(), "{action:?}");
        }
    }
}
