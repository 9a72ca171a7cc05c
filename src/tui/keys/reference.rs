//! The key tables for the manual.

use itertools::Itertools;
use strum::VariantArray;

use super::{Binding, Keymap, Scope};

impl Keymap {
    /// Markdown: a table of the keys that every screen has, then one of each place's own.
    pub fn reference(&self) -> String {
        let is_shared = |on: &[Scope]| on.contains(&Scope::Screens);
        let places = Scope::VARIANTS.iter().filter(|&&scope| scope != Scope::Screens);
        // The award has most of the shared keys, and the manual says which it lacks.
        let own = places.map(|&scope| {
            let repeats = move |on: &[Scope]| is_shared(on) && scope == Scope::Award;
            self.table(&scope.to_string(), |on| on.contains(&scope) && !repeats(on))
        });
        [self.table("Every screen", is_shared)].into_iter().chain(own).join("\n")
    }

    /// Keys that are described in the same words share a row.
    fn table(&self, title: &str, applies: impl Fn(&[Scope]) -> bool) -> String {
        let uses = self
            .bindings
            .iter()
            .flat_map(|Binding(action, _, uses)| uses.iter().map(move |usage| (action, usage)));
        let uses = uses.filter(|(_, usage)| applies(&usage.on)).collect_vec();
        let rows = uses.iter().map(|(_, usage)| &usage.does).unique().map(|does| {
            let actions =
                || uses.iter().filter(|(_, usage)| usage.does == *does).map(|(action, _)| **action);
            let keys = actions()
                .map(|action| format!("`{}`", self.all_keys(action).replace(' ', "` `")))
                .join(", ");
            let names = actions().map(|action| format!("`{action:?}`")).join(", ");
            format!("| {keys} | {does} | {names} |\n")
        });
        format!(
            "### {title}\n\n| Keys | Does | Action |\n|---|---|---|\n{}",
            rows.collect::<String>()
        )
    }
}
