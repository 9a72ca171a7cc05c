//! Save format 1, and its upgrade to format 2. The upgrade keeps the ledger line for line.

use std::sync::Arc;

use ron::value::RawValue;
use serde::Deserialize;

use super::document::{Document as Upgraded, SavedHero, SavedSession, first_session};
use super::text::{cause, dialect};
use crate::campaign::{
    Attendance, Ending, Entry, Event, HeroId, Moment, Recipient, Seats, SessionNumber,
};
use crate::rules;
use crate::rules::how::{Method, StepCost};
use crate::rules::one_ring::Scheme;
use crate::rules::{FIRST_DEED, Games};
use crate::text::Name;

#[derive(Deserialize)]
#[serde(rename = "Campaign", deny_unknown_fields)]
pub struct Document {
    pub format: u32,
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
    entries: Vec<(Moment, SavedEvent)>,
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

const DEED_NAMES: &str = "Create, Redeem, Give, Protect, Ally and Resist";

/// As in format 2, except that a deed has a name.
#[derive(Deserialize)]
#[serde(try_from = "Box<RawValue>")]
struct SavedEvent(Event);

impl TryFrom<Box<RawValue>> for SavedEvent {
    type Error = String;

    fn try_from(raw: Box<RawValue>) -> Result<Self, String> {
        #[derive(Deserialize)]
        enum Named {
            Deed(Deed),
        }
        let text = raw.trim().get_ron();
        let Some(name) = text.strip_prefix("Deed") else {
            return dialect().from_str(text).map(Self).map_err(|error| cause(&error));
        };
        let Ok(Named::Deed(deed)) = dialect().from_str(text) else {
            let name = name.trim_matches([' ', '(', ')']);
            return Err(format!("there is no deed `{name}`; format 1 has {DEED_NAMES}"));
        };
        Ok(Self(Event::deed((deed as i64).try_into().unwrap_or(FIRST_DEED), None)))
    }
}

impl Options {
    fn upgrade(self) -> rules::Options {
        let Self { games, scheme, great_ticks_success, wording, method, step_cost } = self;
        let mut new =
            rules::Options { games, scheme, great_ticks_success, method, ..Default::default() };
        new.step_cost = step_cost.unwrap_or(new.step_cost);
        let mut items = Vec::from_iter(new.checklists.iter_mut().flat_map(|list| &mut list.items));
        for (deed, words) in wording.into_iter().rev().filter(|(_, words)| !words.is_empty()) {
            *items[deed as usize - 1] = words;
        }
        new
    }
}

impl Document {
    pub fn upgrade(mut self) -> Upgraded<'static> {
        let founders: Seats =
            self.sessions.iter().take(1).flat_map(|first| first.party.clone()).collect();
        let mut old = std::mem::take(&mut self.sessions).into_iter().peekable();
        let (mut party, mut last_options) = (founders.clone(), Options::default());
        let (mut sessions, mut arrivals) = (Vec::new(), Vec::new());
        while let Some(session) = old.next() {
            let options = session.options;
            let changed = (options != last_options).then(|| Arc::new(options.clone().upgrade()));
            last_options = options;
            let own = session.entries.into_iter().map(|(at, event)| Entry::new(at, event.0));
            let mut entries: Vec<Entry> =
                std::mem::take(&mut arrivals).into_iter().chain(own).collect();
            settle_retirements(&mut entries);
            if let Some((next, ending)) = old.peek().zip(session.ended) {
                (party, arrivals) = lead_to(next, &party, &mut entries, ending.at);
            }
            let (title, entries, ended) = (session.title, entries.into(), session.ended);
            sessions.push(SavedSession {
                title,
                options: changed,
                entries,
                ended,
                ..Default::default()
            });
        }
        let (Self { format, name, first_session, heroes, .. }, party) = (self, founders);
        Upgraded { format, name, first_session, heroes, party, sessions, ..Default::default() }
    }
}

/// In format 1 a retirement counted even if the hero joined later in the session. Now the later entry wins.
fn settle_retirements(entries: &mut Vec<Entry>) {
    for position in (0..entries.len()).rev() {
        if let Event::Retire(hero) = entries[position].event
            && entries[position..].iter().any(|entry| entry.event == Event::Join(hero))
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
    use Event::{Absent, Here, Join, Order, Retire};
    let staying = |entries: &[Entry]| Attendance::of(party, entries).staying;
    for hero in staying(entries).heroes().filter(|hero| !next.party.contains(hero)) {
        // A hero who was added to a past session was in that one alone.
        if party.contains(hero) {
            entries.push(Entry::new(at, Retire(hero)));
        } else {
            let absence = entries.extract_if(.., |entry| entry.event == Absent(hero)).next();
            let joins = entries.iter_mut().filter(|entry| entry.event == Join(hero));
            joins.for_each(|entry| entry.event = Here(hero));
            entries.extend(absence);
        }
    }
    let opening = staying(entries);
    // A retirement that was written in by hand counts, where that moves no line of the ledger.
    let is_for_all = |(_, event): &(_, SavedEvent)| event.0.recipient() == Some(Recipient::All);
    let moves_no_line = next.ended.is_none() && !next.entries.iter().any(is_for_all);
    let has_left =
        |hero: HeroId| moves_no_line && entries.iter().any(|entry| entry.event == Retire(hero));
    let wanted: Seats = next.party.iter().copied().filter(|&hero| !has_left(hero)).collect();
    let newcomers = wanted.heroes().filter(|&hero| !opening.contains(hero));
    let mut arrivals = Vec::from_iter(newcomers.map(|hero| Entry::new(at, Join(hero))));
    if Attendance::of(&opening, &arrivals).seats != wanted {
        arrivals.push(Entry::new(at, Order(wanted)));
    }
    (opening, arrivals)
}
