//! Takes a campaign apart.

use std::collections::HashMap;
use std::sync::Arc;

use jiff::civil::Date;
use serde::Serialize;

use crate::campaign::{
    Campaign, Entry, Event, Hero, HeroField, Id, Key, Moment, Phase, Rank, Rule, Seats, Session,
    SessionField, Stamp, Talent,
};
use crate::rules::{Checklist, FIRST_DEED, RuleChanges};
use crate::text::Name;

/// What is empty, zero or false is left out.
pub type Values = HashMap<Key, Value>;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub enum Value {
    True,
    Text(Name),
    Number(i64),
    Date(Date),
    Seats(Seats),
    /// Ids in order.
    Order(Vec<u32>),
    Rank(Talent, Rank),
    /// When a session ended, and its place among the others.
    Ending(Moment, Stamp),
    Option(Box<RuleChanges>),
    /// A list without its deeds.
    List(Box<Checklist>),
    /// A deed's list, and its words.
    Deed(u32, Name),
    /// A tick names its deed by id, since the number depends on the other deeds.
    Entry(Moment, Event, Option<u32>),
    Place(Place),
}

impl Value {
    /// The session that this puts an entry in.
    pub fn session(&self) -> Option<Id> {
        if let Self::Place(place) = self { Some(place.session) } else { None }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Place {
    pub session: Id,
    pub order: Stamp,
    pub phase: Phase,
}

/// The id of the session that a part belongs to or stands in.
pub fn session_in<'a>(key: &'a mut Key, value: &'a mut Option<Value>) -> Option<&'a mut Id> {
    match (key, value) {
        (Key::Session(id, _) | Key::Rule(id, _), _) => Some(id),
        (_, Some(Value::Place(place))) => Some(&mut place.session),
        _ => None,
    }
}

/// The campaign's own parts, its heroes', and those of these sessions.
pub fn take_apart<'a>(
    campaign: &Campaign,
    sessions: impl IntoIterator<Item = &'a Arc<Session>>,
) -> Values {
    let mut values = Values::new();
    add_head(campaign, &mut values);
    add_rules(Id::NONE, campaign.newest(), &mut values);
    for session in sessions {
        add_details(session, &mut values);
        if session.id != Id::NONE {
            add_rules(session.id, session, &mut values);
        }
        add_entries(session, &session.entries, &mut values);
    }
    values
}

fn text(name: &Name) -> Option<Value> {
    (!name.is_empty()).then(|| Value::Text(name.clone()))
}

pub(super) fn add_head(campaign: &Campaign, values: &mut Values) {
    values.extend([
        (Key::Name, Value::Text(campaign.name.clone())),
        (Key::FirstSession, Value::Number(campaign.first_session.get())),
        (Key::Founders, Value::Seats(campaign.founders.clone())),
        (Key::HeroOrder, Value::Order(campaign.heroes.iter().map(|hero| hero.id.0).collect())),
    ]);
    for Hero { id, name, player, opening, ranks } in &campaign.heroes {
        let order = Value::Order(ranks.iter().map(|(talent, _)| talent.checksum()).collect());
        let marks = opening.marks.get();
        let fields = [
            (HeroField::Exists, Some(Value::True)),
            (HeroField::Name, text(name)),
            (HeroField::Player, text(player)),
            (HeroField::Marks, (marks > 0).then_some(Value::Number(marks))),
            (HeroField::RankOrder, (!ranks.is_empty()).then_some(order)),
        ];
        let fields = fields.into_iter().filter_map(|(field, value)| Some((field, value?)));
        let points = opening
            .points()
            .nonzero()
            .map(|(currency, amount)| (HeroField::Opening(currency), Value::Number(amount)));
        let ranks = ranks.iter().map(|(talent, rank)| {
            (HeroField::Rank(talent.checksum()), Value::Rank(talent.clone(), *rank))
        });
        let all = fields.chain(points).chain(ranks);
        values.extend(all.map(|(field, value)| (Key::Hero(*id, field), value)));
    }
}

pub(super) fn add_details(session: &Session, values: &mut Values) {
    let fields = [
        (SessionField::Title, text(&session.title)),
        (SessionField::Date, session.date.map(Value::Date)),
        (SessionField::Ending, session.ended.map(|ending| Value::Ending(ending.at, session.place))),
        (SessionField::Adventure, session.ends_adventure().then_some(Value::True)),
    ];
    let fields = fields.into_iter().filter_map(|(field, value)| Some((field, value?)));
    let joined = session.joined.iter().map(|&other| (SessionField::Joined(other), Value::True));
    values.extend(fields.chain(joined).map(|(field, it)| (Key::Session(session.id, field), it)));
}

pub(super) fn add_rules(owner: Id, session: &Session, values: &mut Values) {
    let mut add = |rule, value| _ = values.insert(Key::Rule(owner, rule), value);
    for (index, option) in (0..).zip(RuleChanges::each(&session.options)) {
        add(Rule::Option(index), Value::Option(Box::new(option)));
    }
    add(Rule::Order, Value::Order(session.rule_ids.0.concat()));
    for (list, ids) in session.options.checklists.iter().zip(session.rule_ids.0.iter()) {
        let terms = Checklist { items: Vec::new(), ..list.clone() };
        add(Rule::List(ids[0]), Value::List(terms.into()));
        for (wording, &id) in list.items.iter().zip(&ids[1..]) {
            add(Rule::Deed(id), Value::Deed(ids[0], wording.clone()));
        }
    }
}

pub(super) fn add_entries(session: &Session, entries: &[Entry], values: &mut Values) {
    for Entry { id, place, at, event, phase } in entries {
        let (mut event, mut deed) = (event.clone(), None);
        if let Event::Deed { number, .. } = &mut event {
            deed = session.rule_ids.deed(std::mem::replace(number, FIRST_DEED));
        }
        values.insert(Key::Entry(*id), Value::Entry(*at, event, deed));
        let place = Place { session: session.id, order: *place, phase: *phase };
        values.insert(Key::Place(*id), Value::Place(place));
    }
}
