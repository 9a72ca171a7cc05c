//! The `rules` command.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, anyhow, bail};

use super::args::RulesArgs;
use super::choice::{chosen, load};
use super::writable::Writable;
use crate::campaign::{Doubt, Edit, EditError, Editor, Moment, WhatIf};
use crate::report::house_rules;
use crate::rules::RuleChanges;
use crate::store;

pub fn run(args: RulesArgs, out: &mut impl Write) -> Result<()> {
    let path = chosen(args.file)?;
    if let Some(rules) = args.adopt {
        return adopt(&path, &read(&rules)?, out);
    }
    let campaign = load(&path)?;
    let text = match args.trial {
        Some(rules) => {
            let (changes, editor) = (read(&rules)?, Editor::new(campaign));
            house_rules::what_if(&WhatIf::of(&editor, &changes), editor.campaign(), usize::MAX)
                .join("\n")
        }
        None => store::to_ron(&RuleChanges::all(&campaign.open().options))?,
    };
    Ok(writeln!(out, "{text}")?)
}

pub fn read(rules: &Path) -> Result<RuleChanges> {
    store::read_ron(rules).map_err(|error| anyhow!("{error}\nNothing was changed."))
}

fn adopt(path: &Path, changes: &RuleChanges, out: &mut impl Write) -> Result<()> {
    let (campaign, mut file) = Writable::open(path)?;
    let (name, session) = (campaign.name.clone(), campaign.open_number());
    let options = changes.applied_to(&campaign.open().options);
    if options == *campaign.open().options {
        return Ok(writeln!(out, "{name} has these rules already. Nothing was changed.")?);
    }
    let mut editor = Editor::new(campaign);
    match editor.apply(Edit::SetOptions(options), Moment::now()) {
        Ok(_) => {}
        Err(EditError::Doubtful(Doubt::TickGoes(deed))) => bail!(
            "\"{deed}\" is ticked in session {session}, and these rules do not have it; untick it \
             or end the session first\nNothing was changed."
        ),
        Err(EditError::BeforeGap) => bail!(
            "session {session} is still open from an earlier evening; end it in the dashboard \
             first\nNothing was changed."
        ),
        Err(error) => bail!("{error}\nNothing was changed."),
    }
    let warnings = file.save(editor.campaign())?;
    Ok(writeln!(out, "{warnings}{name} uses these rules from session {session} on.")?)
}
