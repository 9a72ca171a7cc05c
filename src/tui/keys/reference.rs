//! The key table for the manual.

use std::fmt::Write;

use itertools::Itertools;
use strum::VariantArray;

use super::{Binding, Context, Keymap};

impl Keymap {
    /// The key table as Markdown, for the manual.
    pub fn reference(&self) -> String {
        let mut page = String::from("| Keys | Where | Does | Action |\n|---|---|---|---|\n");
        for Binding(action, _, uses) in &self.0 {
            let keys = self.all_keys(*action).split(' ').map(|key| format!("`{key}`")).join(" ");
            for usage in uses {
                let places = Context::VARIANTS
                    .iter()
                    .filter(|context| usage.on.contains(context))
                    .join(", ");
                let _ = writeln!(page, "| {keys} | {places} | {} | `{action:?}` |", usage.does);
            }
        }
        page
    }
}
