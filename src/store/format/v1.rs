//! Save format 1, and its upgrade to format 2. The upgrade keeps the ledger line for line.

use std::num::NonZeroU32;
use std::sync::Arc;

use serde::Deserialize;

use super::document::{self, SavedHero, SavedSession, first_session};
use crate::campaign::{
    self, Amount, Attendance, Ending, Entry, HeroId, Moment, Rank, Recipient, Seats, SessionNumber,
    Talent,
};
use crate::rules;
use crate::rules::how::{Dice, Feat, Method, STANDARD_DICE, StepCost, Throw};
use crate::rules::one_ring::{Outcome, Scheme, Subject};
use crate::rules::{Currency, FIRST_DEED, Games};
use crate::text::{Name, Note, Reason};

#[derive(Deserialize)]
#[serde(rename = "Campaign", deny_unknown_fields)]
pub struct Document {
    pub format: NonZeroU32,
    name: Name,
    #[serde(default = "first_session")]
    first_session: SessionNumber,
    heroes: Vec<SavedHero>,
    sessions: Vec<Session>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Session {
    title: Name,
    options: Options,
    /// The roster as the session opened, whatever the entries before it say.
    party: Vec<HeroId>,
    entries: Vec<(Moment, Event)>,
    ended: Option<Ending>,
}

#[derive(Default, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Options {
    games: Games,
    scheme: Scheme,
    great_ticks_success: bool,
    wording: Vec<(Deed, Name)>,
    method: Method,
    step_cost: Option<StepCost>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
enum Deed {
    Create = 1,
    Redeem,
    Give,
    Protect,
    Ally,
    Resist,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
enum Event {
    Roll {
        on: Subject,
        result: Option<Outcome>,
        #[serde(default)]
        supported: bool,
        hero: Option<HeroId>,
    },
    Deed(Deed),
    Mark {
        hero: HeroId,
        dice: Option<Dice>,
    },
    Test {
        hero: HeroId,
        result: Throw,
        dice: Option<Dice>,
    },
    Feat {
        to: Recipient,
        what: Feat,
    },
    Grant {
        to: Recipient,
        amount: Amount,
        currency: Currency,
        #[serde(default)]
        reason: Reason,
    },
    Buy {
        hero: HeroId,
        talent: Talent,
        rank: Rank,
        step_cost: Option<StepCost>,
    },
    Note(Note),
    Join(HeroId),
    Absent(HeroId),
    Retire(HeroId),
}

impl From<Event> for campaign::Event {
    fn from(event: Event) -> Self {
        match event {
            Event::Roll { on, result, supported, hero } => {
                Self::Roll { on, result, supported, hero }
            }
            Event::Deed(deed) => Self::deed((deed as i64).try_into().unwrap_or(FIRST_DEED), None),
            Event::Mark { hero, dice } => Self::Mark { hero, dice: dice.unwrap_or(STANDARD_DICE) },
            Event::Test { hero, result, dice } => {
                Self::Test { hero, result, dice: dice.unwrap_or(STANDARD_DICE) }
            }
            Event::Feat { to, what } => Self::Feat { to, what },
            Event::Grant { to, amount, currency, reason } => {
                Self::Grant { to, amount, currency, reason }
            }
            Event::Buy { hero, talent, rank, step_cost } => {
                Self::Buy { hero, talent, rank, step_cost, with: Name::default() }
            }
            Event::Note(note) => Self::Note(note),
            Event::Join(hero) => Self::Join(hero),
            Event::Absent(hero) => Self::Absent(hero),
            Event::Retire(hero) => Self::Retire(hero),
        }
    }
}

impl Options {
    fn upgrade(self) -> rules::Options {
        let Self { games, scheme, great_ticks_success, wording, method, step_cost } = self;
        let step_cost = step_cost.unwrap_or(rules::Options::default().step_cost);
        let mut options = rules::Options {
            games,
            scheme,
            great_ticks_success,
            method,
            step_cost,
            ..Default::default()
        };
        for (number, item) in
            (1..).zip(options.checklists.iter_mut().flat_map(|list| &mut list.items))
        {
            if let Some((_, words)) =
                wording.iter().find(|(deed, words)| *deed as i64 == number && !words.is_empty())
            {
                *item = words.clone();
            }
        }
        options
    }
}

impl Document {
    pub fn upgrade(self) -> document::Document<'static> {
        let founders: Seats =
            self.sessions.iter().take(1).flat_map(|first| first.party.clone()).collect();
        let mut sessions = Vec::new();
        let (mut old, mut party, mut last_options) =
            (self.sessions.into_iter().peekable(), founders.clone(), Options::default());
        let mut arrivals = Vec::new();
        while let Some(session) = old.next() {
            let options = session.options;
            let changed = (options != last_options).then(|| Arc::new(options.clone().upgrade()));
            last_options = options;
            let own = session.entries.into_iter().map(|(at, event)| Entry::new(at, event.into()));
            let mut entries: Vec<Entry> =
                std::mem::take(&mut arrivals).into_iter().chain(own).collect();
            settle_retirements(&mut entries);
            if let Some((next, ending)) = old.peek().zip(session.ended) {
                (party, arrivals) = lead_to(next, &party, &mut entries, ending.at);
            }
            sessions.push(SavedSession {
                title: session.title,

                options: changed,
                entries: entries.into(),
                ended: session.ended,
                ..SavedSession::default()
            });
        }
        document::Document {
            format: self.format,
            name: self.name,
            first_session: self.first_session,
            id: Default::default(),
            heroes: self.heroes,
            party: founders,
            sessions,
            stamps: Vec::new(),
            saved: None,
            removed: Vec::new(),
        }
    }
}

/// In format 1 a retirement counted even if the hero joined later in the session. Now the later entry wins.
fn settle_retirements(entries: &mut Vec<Entry>) {
    for position in (0..entries.len()).rev() {
        if let campaign::Event::Retire(hero) = entries[position].event
            && entries[position..].iter().any(|entry| entry.event == campaign::Event::Join(hero))
        {
            let retirement = entries.remove(position);
            entries.push(retirement);
        }
    }
}

/// Makes a session's entries lead to the party that the next was saved with. Returns the party
/// that the next one opens with, and the entries that it must start with.
fn lead_to(
    next: &Session,
    party: &Seats,
    entries: &mut Vec<Entry>,
    at: Moment,
) -> (Seats, Vec<Entry>) {
    use campaign::Event::{Absent, Here, Join, Order, Retire};
    let staying = |entries: &[Entry]| Attendance::of(party, entries).staying;
    for hero in staying(entries).heroes().filter(|hero| !next.party.contains(hero)) {
        // A hero who was added to a past session was in that one alone.
        if party.contains(hero) {
            entries.push(Entry::new(at, Retire(hero)));
        } else {
            let absence = entries
                .iter()
                .position(|entry| entry.event == Absent(hero))
                .map(|position| entries.remove(position));
            entries
                .iter_mut()
                .filter(|entry| entry.event == Join(hero))
                .for_each(|entry| entry.event = Here(hero));
            entries.extend(absence);
        }
    }
    let opening = staying(entries);
    // A retirement that was written in by hand counts, where that moves no line of the ledger.
    let moves_no_line = next.ended.is_none()
        && !next.entries.iter().any(|(_, event)| {
            matches!(
                event,
                Event::Feat { to: Recipient::All, .. } | Event::Grant { to: Recipient::All, .. }
            )
        });
    let has_left =
        |hero: HeroId| moves_no_line && entries.iter().any(|entry| entry.event == Retire(hero));
    let wanted: Seats = next.party.iter().copied().filter(|&hero| !has_left(hero)).collect();
    let mut arrivals: Vec<Entry> = wanted
        .heroes()
        .filter(|&hero| !opening.contains(hero))
        .map(|hero| Entry::new(at, Join(hero)))
        .collect();
    if Attendance::of(&opening, &arrivals).seats != wanted {
        arrivals.push(Entry::new(at, Order(wanted)));
    }
    (opening, arrivals)
}
