//! Every way in which a campaign can change.

use jiff::civil::Date;

use crate::campaign::{Event, Gap, Hero, HeroId, Rank, SessionNumber, Talent};
use crate::rules::one_ring::Cell;
use crate::rules::{DeedNumber, Options};
use crate::text::Name;

/// A change that the GM asks for. `session` is an index, and `position` is an entry's within it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Edit {
    /// Adds an entry. Between evenings, bookkeeping goes to the session that has just ended.
    Record { session: usize, event: Event },
    /// The entry keeps its time and its place.
    Replace { session: usize, position: usize, event: Event },
    /// Takes one entry back.
    Remove { session: usize, position: usize },
    /// Clears a box, whatever number of rolls is behind it.
    Untick { session: usize, cell: Cell },
    /// One more die on the open session's newest entry, or the newest on a hero's card.
    AddDie(Option<HeroId>),
    /// Takes back every tick of a deed, or else ticks it.
    ToggleDeed { session: usize, number: DeedNumber, hero: Option<HeroId> },
    /// Gives a hero their share of a session, or takes it away.
    SetPresence { session: usize, hero: HeroId, present: bool },
    /// The hero joins in the open session.
    AddHero(Name),
    /// Takes the place of the hero with the same id.
    ChangeHero(Hero),
    /// Each hero is changed, or else joins. Some who join retire at once.
    BringIn { heroes: Vec<Hero>, retired: Vec<Name> },
    /// Any purchases of the talent move with it.
    SetOpeningRank { hero: HeroId, talent: Talent, rank: Rank },
    /// A hero who `played` the open session earns it; one who did not leaves at once.
    Retire { hero: HeroId, played: bool },
    /// A hero who retired or died is in the party again.
    BringBack(HeroId),
    /// Removes a hero and every entry that is theirs.
    DeleteHero(HeroId),
    /// Swaps a hero's digit with the one before or after it.
    MoveHero { hero: HeroId, later: bool },
    /// Renames a HOW skill or spell, in the hero's purchases too.
    RenameSkill { hero: HeroId, old: Name, new: Name },
    /// Ends the open session: now, or back where a gap began.
    End { adventure: bool, at_gap: Option<Gap> },
    /// Opens the last ended session again.
    Reopen,
    /// Changes whether the cards were cashed as a session ended.
    ToggleAdventureEnd(usize),
    /// An empty title is none.
    Retitle { session: usize, title: Name },
    /// None goes back to the day of the first roll.
    Redate { session: usize, date: Option<Date> },
    /// The house rules, from the open session on.
    SetOptions(Options),
    /// The campaign's name.
    Rename(Name),
    /// The first session's number.
    Renumber(SessionNumber),
    /// All of these that change anything, or none. They are undone together.
    Several(Vec<Edit>),
}

impl Edit {
    /// The only edit, or else all of them as one.
    pub fn together(edits: Vec<Self>) -> Self {
        <[Self; 1]>::try_from(edits).map_or_else(Self::Several, |[only]| only)
    }

    /// The edits that this is made of, or else itself.
    pub fn parts(&self) -> &[Self] {
        if let Self::Several(edits) = self { edits } else { std::slice::from_ref(self) }
    }

    /// The event that this records.
    pub fn event(&self) -> Option<&Event> {
        if let Self::Record { event, .. } = self { Some(event) } else { None }
    }

    /// Whether this removes something that was recorded, or a hero's share of the session.
    pub fn takes_away(&self) -> bool {
        matches!(self, Self::Remove { .. } | Self::Untick { .. } | Self::DeleteHero(_))
            || matches!(self, Self::SetPresence { present: false, .. })
    }
}
