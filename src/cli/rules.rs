//! The `rules` command.

use std::path::Path;

use anyhow::{Result, bail};

use super::args::RulesArgs;
use super::choice::{chosen, load};
use super::writable::Writable;
use crate::campaign::{Books, Doubt, Edit, EditError, Editor, Moment, WhatIf};
use crate::report::house_rules;
use crate::rules::RuleChanges;
use crate::store;

pub fn run(RulesArgs { file, adopt, trial }: RulesArgs) -> Result<String> {
    if let Some(rules) = adopt {
        return adopt_rules(&chosen(file)?, &store::read_ron(&rules)?);
    }
    let books = Books::new(load(file)?);
    let Some(rules) = trial else {
        return Ok(store::to_ron(&RuleChanges::all(&books.campaign().open().options))?);
    };
    let trial = WhatIf::of(&books, &store::read_ron(&rules)?);
    Ok(house_rules::what_if(&trial, books.campaign(), usize::MAX).join("\n"))
}

fn adopt_rules(path: &Path, changes: &RuleChanges) -> Result<String> {
    let (campaign, file) = Writable::open(path, false)?;
    let (name, session) = (campaign.name.clone(), campaign.open_number());
    let edit = Edit::SetOptions(changes.applied_to(&campaign.open().options));
    let mut editor = Editor::new(campaign);
    match editor.apply(edit, Moment::now()) {
        Err(EditError::Unchanged) => {
            Ok(format!("{name} has these rules already. Nothing was changed."))
        }
        Err(EditError::Doubtful(Doubt::TickGoes(deed))) => bail!(
            "\"{deed}\" is ticked in session {session}, and these rules do not have it; untick it \
             or end the session first"
        ),
        Err(EditError::BeforeGap) => {
            bail!(
                "session {session} is still open from an earlier evening; end it in the dashboard first"
            )
        }
        applied => {
            applied?;
            file.save(editor.campaign(), false)?;
            Ok(format!("{name} uses these rules from session {session} on."))
        }
    }
}
