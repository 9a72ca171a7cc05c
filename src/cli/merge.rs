//! The `merge` command.

use std::io::Write;
use std::panic::resume_unwind;
use std::thread;

use anyhow::{Result, anyhow};

use super::args::MergeArgs;
use super::choice::{chosen, load};
use super::writable::Writable;
use crate::campaign::Moment;
use crate::merge::{Reception, receive};
use crate::store::{self, display_path};

pub fn run(MergeArgs { other, into, dry_run }: MergeArgs, out: &mut impl Write) -> Result<()> {
    let (other, into) = (chosen(Some(other))?, chosen(into)?);
    let (from, to) = (display_path(&other), display_path(&into));
    // Reading the two files is most of the work, so they are read side by side.
    let reading = thread::spawn(move || store::load_version(&other));
    let opened = match dry_run {
        true => load(&into).map(|campaign| (campaign, None)),
        false => Writable::open(&into).map(|(campaign, file)| (campaign, Some(file))),
    };
    let theirs = reading.join().unwrap_or_else(|panic| resume_unwind(panic))?;
    let (ours, file) = opened?;
    let Reception { campaign, report, .. } = receive(&ours, &theirs, Moment::now())
        .map_err(|cause| anyhow!("cannot merge {from} into {to}: {cause}\nNothing was changed."))?;

    let closing = match file {
        _ if campaign.is_same_as(&ours) => {
            return Ok(writeln!(out, "{from} has nothing new for {to}. Nothing was changed.")?);
        }
        Some(mut file) => {
            writeln!(out, "{}Merged {from} into {to}.", file.save_merged(&campaign)?)?;
            "`tallymark restore` lists the version from before."
        }
        None => {
            writeln!(out, "Would merge {from} into {to}.")?;
            "Nothing was changed."
        }
    };
    report.lines().iter().try_for_each(|line| writeln!(out, "  {line}"))?;
    Ok(writeln!(out, "{closing}")?)
}
