//! The saved document. Format 3 is format 2 with ids and stamps, so one type reads both.

use std::borrow::Cow;
use std::sync::Arc;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::campaign::{
    Campaign, Ending, Entry, FIRST_SESSION, Hero, HeroId, Id, Key, Moment, OpeningPoints, Rank,
    RuleIds, Seats, Session, SessionNumber, Stamp, Talent, ValidationError,
};
use crate::rules::{Options, is_default};
use crate::text::Name;

/// The save format that this release writes.
pub const FORMAT: u32 = 3;

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Campaign", deny_unknown_fields)]
pub struct Document<'a> {
    pub format: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: Id,
    pub name: Name,
    #[serde(default = "first_session", skip_serializing_if = "is_first_session")]
    pub first_session: SessionNumber,
    pub heroes: Vec<SavedHero>,
    /// The party as the first session opened.
    pub party: Seats,
    pub sessions: Vec<SavedSession<'a>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stamps: Vec<(Key, Stamp)>,
    /// The mark of the last save, which is added to the finished text.
    #[serde(default, skip_serializing)]
    pub saved: Option<(u32, Stamp)>,
    /// Only in format 2.
    #[serde(default, skip_serializing)]
    pub removed: Vec<Removal>,
}

/// What format 2 recorded of a removal. Each number is a checksum.
#[derive(Clone, Copy, Deserialize)]
pub enum Removal {
    Entry(Moment, u32),
    /// An entry, and the one that took its place.
    Corrected(Moment, u32, u32),
    /// A hero, what they began with, or an ending.
    Detail(u32),
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Hero", deny_unknown_fields)]
pub struct SavedHero {
    pub id: HeroId,
    /// Only in format 2, where it told a hero from one to whom another copy gave the same id.
    #[serde(default, skip_serializing)]
    pub tag: Option<u32>,
    pub name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub player: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub opening: OpeningPoints,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ranks: Vec<(Talent, Rank)>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Session", default, deny_unknown_fields)]
pub struct SavedSession<'a> {
    #[serde(skip_serializing_if = "is_default")]
    pub id: Id,
    /// None where it is the id.
    #[serde(skip_serializing_if = "is_default")]
    pub place: Option<Stamp>,
    #[serde(skip_serializing_if = "is_default")]
    pub joined: Vec<Id>,
    #[serde(skip_serializing_if = "is_default")]
    pub title: Name,
    #[serde(skip_serializing_if = "is_default")]
    pub date: Option<Date>,
    /// None where they are those of the session before.
    #[serde(skip_serializing_if = "is_default")]
    pub options: Option<Arc<Options>>,
    /// None where the lists have the ids that their words give them.
    #[serde(skip_serializing_if = "is_default")]
    pub list_ids: Option<RuleIds>,
    #[serde(skip_serializing_if = "<[Entry]>::is_empty")]
    pub entries: Cow<'a, [Entry]>,
    #[serde(skip_serializing_if = "is_default")]
    pub ended: Option<Ending>,
}

pub fn first_session() -> SessionNumber {
    FIRST_SESSION
}

fn is_first_session(number: &SessionNumber) -> bool {
    *number == FIRST_SESSION
}

/// The rules that a session has unless it says otherwise.
fn standard_rules() -> (Arc<Options>, RuleIds) {
    (Arc::default(), RuleIds::of(&Options::default()))
}

impl<'a> Document<'a> {
    pub fn of(campaign: &'a Campaign) -> Self {
        let mut inherited = standard_rules();
        let saved = |session: &'a Arc<Session>| {
            let rules = (Arc::clone(&session.options), session.rule_ids.clone());
            let is_new = std::mem::replace(&mut inherited, rules.clone()) != rules;
            SavedSession {
                id: session.id,
                place: Some(session.place).filter(|&place| place != session.id),
                joined: session.joined.clone(),
                title: session.title.clone(),
                date: session.date,
                list_ids: Some(rules.1).filter(|ids| is_new && *ids != RuleIds::of(&rules.0)),
                options: is_new.then_some(rules.0),
                entries: Cow::Borrowed(&session.entries),
                ended: session.ended,
            }
        };
        let hero = |hero: Hero| {
            let Hero { id, name, player, opening, ranks } = hero;
            SavedHero { id, tag: None, name, player, opening, ranks }
        };
        Self {
            format: FORMAT,
            id: campaign.id,
            name: campaign.name.clone(),
            first_session: campaign.first_session,
            heroes: campaign.heroes.iter().cloned().map(hero).collect(),
            party: campaign.founders.clone(),
            sessions: campaign.sessions_in_order().into_iter().map(saved).collect(),
            stamps: campaign.stamps.iter().map(|(key, stamp)| (*key, *stamp)).collect(),
            saved: None,
            removed: Vec::new(),
        }
    }

    pub fn into_campaign(self) -> Result<Campaign, ValidationError> {
        let mut rules = standard_rules();
        let sessions = self.sessions.into_iter().map(|saved| {
            if let Some(options) = saved.options {
                let ids = saved.list_ids.filter(|ids| ids.fit(&options));
                rules.1 = ids.unwrap_or_else(|| RuleIds::of(&options));
                rules.0 = options;
            }
            Session {
                id: saved.id,
                place: saved.place.unwrap_or(saved.id),
                joined: saved.joined,
                title: saved.title,
                date: saved.date,
                options: Arc::clone(&rules.0),
                rule_ids: rules.1.clone(),
                entries: saved.entries.into_owned(),
                ended: saved.ended,
                party: Seats::default(),
            }
        });
        let heroes = self.heroes.into_iter().map(|saved| {
            let SavedHero { id, name, player, opening, ranks, .. } = saved;
            Hero { id, name, player, opening, ranks }
        });
        let (heroes, sessions) = (heroes.collect(), sessions.collect());
        let mut campaign =
            Campaign::from_parts(self.name, self.first_session, heroes, self.party, sessions)?;
        (campaign.id, campaign.stamps) = (self.id, Arc::new(self.stamps.into_iter().collect()));
        Ok(campaign)
    }
}
