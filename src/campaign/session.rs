//! One evening of play.

use itertools::Itertools;
use jiff::SignedDuration;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Entry, Event, HeroId, Moment, Name, Options, Recipient, is_default};
use crate::rules::Points;
use crate::rules::one_ring::{Cell, Grid, Scheme, Score};

/// A longer pause than this suggests that nobody ended the last evening.
const LONGEST_BREAK: SignedDuration = SignedDuration::from_hours(12);

/// One evening of play.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Session {
    #[serde(skip_serializing_if = "is_default")]
    pub title: Name,
    #[serde(skip_serializing_if = "is_default")]
    pub options: Options,
    /// The roster as the session opened.
    #[serde(skip_serializing_if = "is_default")]
    pub party: Vec<HeroId>,
    #[serde(skip_serializing_if = "is_default")]
    pub entries: Vec<Entry>,
    #[serde(skip_serializing_if = "is_default")]
    pub ended: Option<Ending>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ending {
    pub at: Moment,
    /// The adventure ended too, which cashes the cards.
    #[serde(default, skip_serializing_if = "is_default")]
    pub adventure: bool,
}

/// A long pause in the middle of a session.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Gap {
    /// The last play before the pause.
    pub since: Moment,
    /// The position of the first entry after it.
    pub resumes_at: usize,
}

impl Session {
    pub fn events(&self) -> impl DoubleEndedIterator<Item = &Event> + ExactSizeIterator {
        self.entries.iter().map(|entry| &entry.event)
    }

    pub fn position(&self, event: &Event) -> Option<usize> {
        self.events().position(|other| other == event)
    }

    /// Everyone in the session, present or not, in the order of their digits.
    pub fn roster(&self) -> Vec<HeroId> {
        self.roster_without(|_| None)
    }

    pub fn present(&self) -> Vec<HeroId> {
        self.roster_without(
            |event| if let Event::Absent(hero) = event { Some(*hero) } else { None },
        )
    }

    /// The roster that the next session starts with.
    pub fn staying(&self) -> Vec<HeroId> {
        self.roster_without(
            |event| if let Event::Retire(hero) = event { Some(*hero) } else { None },
        )
    }

    fn roster_without(&self, excludes: impl Fn(&Event) -> Option<HeroId>) -> Vec<HeroId> {
        let (mut roster, mut excluded) = (self.party.clone(), Vec::new());
        for event in self.events() {
            match event {
                Event::Join(hero) if !roster.contains(hero) => roster.push(*hero),
                event => excluded.extend(excludes(event)),
            }
        }
        roster.retain(|hero| !excluded.contains(hero));
        roster
    }

    pub fn score(&self) -> Score {
        let deeds = self.events().filter_map(|event| match event {
            Event::Deed(deed) => Some(*deed),
            _ => None,
        });
        Score {
            // Evenings without The One Ring earn no flat award, but ticks already made still count.
            scheme: if self.options.book_award() { Scheme::Book } else { Scheme::Checklists },
            grid: Grid::of(self.events().filter_map(Event::roll), self.options.great_ticks_success),
            deeds: deeds.collect(),
        }
    }

    /// What each hero present gets when the session ends.
    pub fn award(&self) -> Points {
        self.score().award()
    }

    /// The positions of the rolls that tick a box, oldest first.
    pub fn rolls_behind(&self, cell: Cell) -> Vec<usize> {
        let both = self.options.great_ticks_success;
        let ticks =
            |event: &Event| event.roll().is_some_and(|roll| roll.cells(both).contains(&cell));
        self.events().positions(ticks).collect()
    }

    /// The position of the newest entry on a hero's card.
    pub fn newest_on_card(&self, hero: HeroId) -> Option<usize> {
        self.events().rposition(|event| {
            event.recipient() == Some(Recipient::Hero(hero))
                && event.earning(self.options.method).is_some()
        })
    }

    pub fn plays(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.event.is_play())
    }

    pub fn passes(&self) -> usize {
        self.events().filter_map(Event::test).filter(|test| test.passed()).count()
    }

    pub fn has_play(&self) -> bool {
        self.plays().next().is_some()
    }

    /// The day of the first roll, test or deed; failing that, of the ending.
    pub fn date(&self) -> Option<Date> {
        let first = self.plays().next().map(|entry| entry.at);
        first.or(self.ended.map(|ending| ending.at)).map(|moment| moment.local().date())
    }

    pub fn ends_adventure(&self) -> bool {
        self.ended.is_some_and(|ending| ending.adventure)
    }

    /// The first long pause, up to `now`, that began after the moment `accepted`.
    pub fn gap(&self, now: Moment, accepted: Option<Moment>) -> Option<Gap> {
        let plays = self.entries.iter().enumerate().filter(|(_, entry)| entry.event.is_play());
        let times =
            plays.map(|(index, entry)| (index, entry.at)).chain([(self.entries.len(), now)]);
        let ((last, since), _) = times.tuple_windows().find(|&((_, before), (_, after))| {
            Some(before) > accepted && after.since(before) > LONGEST_BREAK
        })?;
        let same_evening = |entry: &&Entry| entry.at.since(since) <= LONGEST_BREAK;
        let resumes_at = last + self.entries[last..].iter().take_while(same_evening).count();
        Some(Gap { since, resumes_at })
    }

    /// Everything but the entries.
    pub(super) fn details(&self) -> Self {
        Self {
            title: self.title.clone(),
            options: self.options.clone(),
            party: self.party.clone(),
            entries: Vec::new(),
            ended: self.ended,
        }
    }
}
