//! The `merge` command.

use std::io::Write;
use std::path::{Path, PathBuf};

use color_eyre::eyre::{Result, eyre};

use super::choice::chosen;
use super::import::print_save_warnings;
use crate::campaign::combine;
use crate::report::merge;
use crate::store::{self, Opened, SaveFile, StoreError, display_path, io_message};

pub fn run(other: &Path, into: Option<PathBuf>, out: &mut impl Write) -> Result<()> {
    let other = chosen(Some(other.into()))?;
    let theirs = store::load(&other)?;
    let Opened { campaign: ours, path, file, .. } = SaveFile::open(&chosen(into)?)?;
    let (from, to) = (display_path(&other), display_path(&path));
    let mut file = file.ok_or(StoreError::InUse { path })?;
    let combined = combine(&ours, &theirs)
        .map_err(|cause| eyre!("cannot merge {from} into {to}: {cause}\nNothing was changed."))?;

    let (is_changed, mut events) = (combined.campaign != ours, Vec::new());
    if is_changed {
        file.keep_replaced(&ours)
            .and_then(|()| file.save(&combined.campaign, &mut |event| events.push(event)))
            .map_err(|cause| {
                eyre!("cannot save {to}: {}\nNothing was changed.", io_message(&cause))
            })?;
        writeln!(out, "Merged {from} into {to}.")?;
        for arrival in merge::arrivals(&combined) {
            writeln!(out, "  Added {arrival}")?;
        }
    } else {
        writeln!(out, "{from} has nothing that {to} lacks. Nothing was changed.")?;
    }
    for line in
        combined.conflicts.iter().map(merge::conflict).chain(merge::debts(&combined.campaign))
    {
        writeln!(out, "{line}")?;
    }
    print_save_warnings(events, out)?;
    if is_changed {
        writeln!(out, "`tallymark restore` lists the version from before.")?;
    }
    Ok(())
}
