//! The `merge` command.

use std::io::Write;
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Result, anyhow};

use super::choice::chosen;
use super::writable::Writable;
use crate::merge::{combine, report};
use crate::store::{self, display_path};

pub fn run(other: &Path, into: Option<PathBuf>, out: &mut impl Write) -> Result<()> {
    let other = chosen(Some(other.into()))?;
    // Reading the two files is most of the work, so they are read side by side.
    let reading = thread::spawn({
        let other = other.clone();
        move || store::load(&other)
    });
    let opened = chosen(into).and_then(|into| Writable::open(&into));
    let theirs = reading.join().unwrap_or_else(|panic| resume_unwind(panic))?;
    let (ours, mut file) = opened?;
    let (from, to) = (display_path(&other), file.display_path());
    let combined = combine(&ours, &theirs)
        .map_err(|cause| anyhow!("cannot merge {from} into {to}: {cause}\nNothing was changed."))?;

    let is_changed = combined.campaign != ours;
    if is_changed {
        let warnings = file.save_merged(&combined.campaign)?;
        writeln!(out, "{warnings}Merged {from} into {to}.")?;
    } else {
        writeln!(out, "{from} has nothing new for {to}. Nothing was changed.")?;
    }
    for arrival in report::arrivals(&combined) {
        writeln!(out, "  Added {arrival}")?;
    }
    for removal in report::removals(&combined.removed) {
        writeln!(out, "  Removed {removal}, as the other copy did")?;
    }
    for removal in report::removals(&combined.left_out) {
        writeln!(out, "  Left out {removal}, which this copy had removed")?;
    }
    for line in
        combined.conflicts.iter().map(report::conflict).chain(report::debts(&combined.campaign))
    {
        writeln!(out, "{line}")?;
    }
    if is_changed {
        writeln!(out, "`tallymark restore` lists the version from before.")?;
    }
    Ok(())
}
