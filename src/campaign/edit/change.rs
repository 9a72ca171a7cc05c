//! What an edit did.

use super::Edit;
use crate::campaign::{BalanceChange, Campaign, Event};

/// The result of an edit, an undo or a redo.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Applied {
    pub change: Change,
    pub before: Campaign,
    pub after: Campaign,
    /// The heroes whose balance or card moved.
    pub effects: Vec<BalanceChange>,
}

/// An edit as it turned out. Undo keeps these, so they hold no version of the campaign.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Change {
    /// A record names the session that it went into, and a toggled deed here was unticked.
    pub edits: Vec<Edit>,
    /// What it was called at the time; see [`Editor::name_last`](super::Editor::name_last).
    pub name: String,
}

impl Change {
    /// Whether something that was recorded, or a hero's share of a session, was taken away.
    pub fn takes_away(&self) -> bool {
        self.edits.iter().any(|edit| edit.takes_away() || matches!(edit, Edit::ToggleDeed { .. }))
    }

    /// The session whose entries or attendance changed, if it was one session's.
    pub fn corrected_session(&self) -> Option<usize> {
        self.edits.iter().find_map(|edit| match *edit {
            Edit::Record { session, .. }
            | Edit::Replace { session, .. }
            | Edit::Remove { session, .. }
            | Edit::Untick { session, .. }
            | Edit::ToggleDeed { session, .. }
            | Edit::SetPresence { session, .. } => Some(session),
            _ => None,
        })
    }
}

impl Applied {
    /// The first event of the open session that was changed in its place, as it now stands.
    pub fn altered_event(&self) -> Option<&Event> {
        let mut pairs = self.before.open().events().zip(self.after.open().events());
        pairs.find(|(old, new)| old != new).map(|(_, new)| new)
    }
}
