//! The phrases that say who is at the table, and who leaves the campaign.

use super::heroes::Who;
use super::reader::Reader;
use super::{Edits, ParseError};
use crate::campaign::Edit;

/// Leaves out what is already so. If all of it is, one edit stays, for the editor to say that.
pub fn only_changes(mut edits: Vec<Edit>, is_change: impl Fn(&Edit) -> bool) -> Vec<Edit> {
    if edits.iter().any(&is_change) {
        edits.retain(is_change);
    } else {
        edits.truncate(1);
    }
    edits
}

impl Reader<'_> {
    pub(super) fn set_presence(&self, who: &Who, present: bool) -> Edits {
        let heroes = match who {
            Who::All => self.scope.session.roster(),
            Who::Heroes(heroes) => heroes.clone(),
        };
        if heroes.is_empty() {
            return Err(ParseError::NobodyPresent);
        }
        let (session, here) = (self.scope.place.session, self.scope.session.present());
        let edits = heroes.into_iter().map(|hero| Edit::SetPresence { session, hero, present });
        Ok(only_changes(
            edits.collect(),
            |edit| matches!(edit, Edit::SetPresence { hero, .. } if here.contains(hero) != present),
        ))
    }

    pub(super) fn retire(&self, who: &Who) -> Edits {
        let campaign = self.scope.campaign;
        if matches!(who, Who::All) || self.scope.place.session != campaign.open_index() {
            return Err(ParseError::CannotRetire);
        }
        let retire = |hero| match campaign.is_retired(hero) {
            true => Err(ParseError::AlreadyRetired(campaign.name_of(hero).into())),
            false => Ok(Edit::Retire { hero, played: true }),
        };
        self.each_of(who)?.into_iter().map(retire).collect()
    }
}
