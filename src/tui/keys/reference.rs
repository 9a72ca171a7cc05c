//! The key table for the manual.

use std::fmt::Write;

use itertools::Itertools;
use strum::VariantArray;

use super::{Binding, Keymap, Scope};

impl Keymap {
    /// The key table as Markdown, for the manual.
    pub fn reference(&self) -> String {
        let mut page = String::from("| Keys | Where | Does | Action |\n|---|---|---|---|\n");
        for Binding(action, _, uses) in &self.bindings {
            let keys = self.all_keys(*action).split(' ').map(|key| format!("`{key}`")).join(" ");
            for usage in uses {
                let places =
                    Scope::VARIANTS.iter().filter(|scope| usage.on.contains(scope)).join(", ");
                let _ = writeln!(page, "| {keys} | {places} | {} | `{action:?}` |", usage.does);
            }
        }
        page
    }
}
