//! What an edit did, as data.

use std::sync::Arc;

use jiff::civil::Date;

use crate::campaign::{BalanceChange, Event, HeroId, Rank, SessionNumber, Talent};
use crate::rules::one_ring::Cell;
use crate::rules::{DeedNumber, Options};
use crate::text::{Name, Reason};

/// The result of an edit, an undo or a redo.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Applied {
    pub change: Change,
    /// The heroes whose balance or card moved.
    pub effects: Vec<BalanceChange>,
}

/// What an [`Edit`](super::Edit) turned out to do. `session` is an index.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Change {
    Recorded {
        session: usize,
        event: Event,
    },
    Replaced {
        session: usize,
        old: Box<Event>,
        new: Box<Event>,
    },
    Removed {
        session: usize,
        event: Event,
    },
    Unticked {
        session: usize,
        cell: Cell,
        rolls: usize,
    },
    /// The test as it now stands.
    DieAdded(Event),
    DeedSet {
        session: usize,
        number: DeedNumber,
        hero: Option<HeroId>,
        ticked: bool,
        /// What the ticks that were taken back said.
        stories: Vec<Reason>,
    },
    PresenceSet {
        session: usize,
        hero: HeroId,
        present: bool,
    },
    HeroAdded(Name),
    HeroRenamed {
        old: Name,
        new: Name,
    },
    BroughtIn(usize),
    PlayerSet {
        hero: HeroId,
        player: Name,
    },
    OpeningPointsSet(HeroId),
    OpeningRankSet {
        hero: HeroId,
        talent: Talent,
        rank: Rank,
    },
    Retired {
        session: usize,
        hero: HeroId,
        earns_it: bool,
    },
    BroughtBack(HeroId),
    HeroDeleted(Name),
    HeroMoved {
        hero: HeroId,
        seat: usize,
    },
    SkillRenamed {
        hero: HeroId,
        old: Name,
        new: Name,
    },
    Redated {
        session: usize,
        date: Option<Date>,
    },
    Ended {
        session: usize,
        adventure: bool,
    },
    Split {
        session: usize,
    },
    Reopened {
        session: usize,
        options_reverted: bool,
    },
    AdventureEndSet {
        session: usize,
        ends: bool,
    },
    Retitled {
        session: usize,
        title: Name,
    },
    OptionsSet {
        session: usize,
        old: Arc<Options>,
        new: Arc<Options>,
    },
    Renamed(Name),
    Renumbered(SessionNumber),
    Several(Vec<Change>),
}

impl Change {
    pub fn recorded_event(&self) -> Option<&Event> {
        if let Self::Recorded { event, .. } = self { Some(event) } else { None }
    }
    /// Whether something that was recorded, or a hero's share of a session, was taken away.
    pub fn takes_away(&self) -> bool {
        match self {
            Self::HeroDeleted(_)
            | Self::Removed { .. }
            | Self::Unticked { .. }
            | Self::DeedSet { ticked: false, .. }
            | Self::PresenceSet { present: false, .. } => true,
            Self::Several(changes) => changes.iter().any(Self::takes_away),
            _ => false,
        }
    }
    /// The session whose entries or attendance changed, if it was one session's.
    pub fn corrected_session(&self) -> Option<usize> {
        match self {
            Self::Recorded { session, .. }
            | Self::Replaced { session, .. }
            | Self::Removed { session, .. }
            | Self::Unticked { session, .. }
            | Self::DeedSet { session, .. }
            | Self::PresenceSet { session, .. } => Some(*session),
            Self::Several(changes) => changes.iter().find_map(Self::corrected_session),
            _ => None,
        }
    }
}
