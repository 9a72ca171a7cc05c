//! Reversible changes, from which every edit is built.

use std::mem;
use std::ops::Range;
use std::sync::Arc;

use crate::campaign::{Campaign, Entry, Hero, Removal, Seats, Session, SessionNumber};
use crate::text::Name;

/// The smallest change to a campaign. Applying one returns the patch that reverses it, so undo keeps
/// only what a change replaced.
#[derive(Debug, Clone)]
pub(super) enum Patch {
    NameAndNumbering(Name, SessionNumber),
    Heroes(Splice<Hero>),
    Founders(Seats),
    Removals(Arc<Vec<Removal>>),
    Sessions(Splice<Arc<Session>>),
    /// Everything in a session but its entries.
    Details(usize, Box<Session>),
    Entries(usize, Splice<Entry>),
}

/// Puts items in the place of a range.
#[derive(Debug, Clone)]
pub(super) struct Splice<T>(pub Range<usize>, pub Vec<T>);

impl<T> Splice<T> {
    pub fn insert(at: usize, item: T) -> Self {
        Self(at..at, vec![item])
    }

    pub fn replace(at: usize, item: T) -> Self {
        Self(at..at + 1, vec![item])
    }

    pub fn remove(at: usize) -> Self {
        Self(at..at + 1, Vec::new())
    }

    fn apply(self, list: &mut Vec<T>) -> Self {
        let Self(range, items) = self;
        let filled = range.start..range.start + items.len();
        Self(filled, list.splice(range, items).collect())
    }
}

impl Patch {
    pub fn apply(self, campaign: &mut Campaign) -> Self {
        let first_changed = self.unaffected_session_starts();
        let inverse = self.swap_with(campaign);
        campaign.update_parties(first_changed);
        inverse
    }

    fn swap_with(self, campaign: &mut Campaign) -> Self {
        match self {
            Self::Founders(seats) => Self::Founders(mem::replace(&mut campaign.founders, seats)),
            Self::Removals(list) => Self::Removals(mem::replace(&mut campaign.removals, list)),
            Self::NameAndNumbering(name, first) => Self::NameAndNumbering(
                mem::replace(&mut campaign.name, name),
                mem::replace(&mut campaign.first_session, first),
            ),
            Self::Heroes(splice) => Self::Heroes(splice.apply(&mut campaign.heroes)),
            Self::Sessions(splice) => Self::Sessions(splice.apply(&mut campaign.sessions)),
            Self::Details(index, mut details) => {
                let session = Arc::make_mut(&mut campaign.sessions[index]);
                (details.entries, details.party) =
                    (mem::take(&mut session.entries), mem::take(&mut session.party));
                mem::swap(session, &mut details);
                Self::Details(index, details)
            }
            Self::Entries(index, splice) => {
                let session = Arc::make_mut(&mut campaign.sessions[index]);
                Self::Entries(index, splice.apply(&mut session.entries))
            }
        }
    }

    /// Applies `inverses`, newest first, and returns the patches that would redo them.
    pub fn revert(inverses: Vec<Self>, campaign: &mut Campaign) -> Vec<Self> {
        inverses.into_iter().rev().map(|patch| patch.apply(campaign)).collect()
    }

    /// Whether this only takes entries out, so that the change which it reverses only added some.
    pub fn only_drops_entries(&self) -> bool {
        matches!(self, Self::Entries(_, Splice(_, entries)) if entries.is_empty())
    }

    /// How many sessions still begin with the same accounts after this.
    pub fn unaffected_session_starts(&self) -> usize {
        match self {
            Self::NameAndNumbering(..)
            | Self::Heroes(_)
            | Self::Founders(_)
            | Self::Removals(_) => 0,
            Self::Sessions(Splice(range, _)) => range.start,
            Self::Details(index, _) | Self::Entries(index, _) => index + 1,
        }
    }
}
