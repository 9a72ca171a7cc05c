//! The `merge` command.

use std::panic::resume_unwind;
use std::thread;

use anyhow::{Result, anyhow};

use super::args::MergeArgs;
use super::choice::chosen;
use super::writable::Writable;
use crate::campaign::Moment;
use crate::merge::{Reception, receive};
use crate::store::{self, display_path};

pub fn run(MergeArgs { other, into, dry_run }: MergeArgs) -> Result<String> {
    let (other, into) = (chosen(Some(other))?, chosen(into)?);
    let (from, to) = (display_path(&other), display_path(&into));
    // Reading the two files is most of the work, so they are read side by side.
    let reading = thread::spawn(move || store::load_version(&other));
    let opened = Writable::open(&into, dry_run);
    let theirs = reading.join().unwrap_or_else(|panic| resume_unwind(panic))?;
    let (ours, file) = opened?;
    let Reception { campaign, report, .. } = receive(&ours, &theirs, Moment::now())
        .map_err(|cause| anyhow!("cannot merge {from} into {to}: {cause}"))?;

    if campaign.is_same_as(&ours) {
        return Ok(format!("{from} has nothing new for {to}. Nothing was changed."));
    }
    file.save(&campaign, true)?;
    let lines = report.lines().join("\n  ");
    Ok(match dry_run {
        true => format!("Would merge {from} into {to}.\n  {lines}\nNothing was changed."),
        false => format!(
            "Merged {from} into {to}.\n  {lines}\n`tallymark restore` lists the version from before."
        ),
    })
}
