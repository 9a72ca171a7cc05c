//! Puts a campaign together from its parts.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use itertools::Itertools;

use super::value::{Place, Value, Values};
use crate::campaign::{
    Campaign, Ending, Entry, Event, Hero, HeroField, HeroId, Id, Key, Rule, RuleIds, Session,
    SessionField, Stamps,
};
use crate::rules::Options;

/// A campaign with these values and `whole` sessions, which may be impossible. It keeps to the
/// table that `like` is at.
pub fn assemble(
    like: &Campaign,
    values: Values,
    whole: Vec<Arc<Session>>,
    stamps: Arc<Stamps>,
) -> Campaign {
    let mut campaign = Campaign { stamps, ..like.clone() };
    let mut heroes: BTreeMap<HeroId, Vec<(HeroField, Value)>> = BTreeMap::new();
    let mut rules: HashMap<Id, BTreeMap<Rule, Value>> = HashMap::new();
    let mut sessions: BTreeMap<Id, Draft> = BTreeMap::new();
    let mut hero_order = &Vec::new();
    for (&key, value) in &values {
        match (key, value) {
            (Key::Name, Value::Text(name)) => campaign.name = name.clone(),
            (Key::FirstSession, &Value::Number(number)) => {
                campaign.first_session = number.try_into().unwrap_or_default()
            }
            (Key::Founders, Value::Seats(seats)) => campaign.founders = seats.clone(),
            (Key::HeroOrder, Value::Order(order)) => hero_order = order,
            (Key::Hero(id, field), _) => heroes.entry(id).or_default().push((field, value.clone())),
            (Key::Rule(id, rule), _) => {
                _ = rules.entry(id).or_default().insert(rule, value.clone())
            }
            (Key::Session(id, field), _) => {
                sessions.entry(id).or_default().fields.push((field, value))
            }
            (Key::Entry(id), &Value::Entry(at, ref event, deed)) => {
                let Some(Value::Place(place)) = values.get(&Key::Place(id)) else { continue };
                let (Place { session, order, phase }, event) = (*place, event.clone());
                let entry = Entry { id, place: order, at, event, phase };
                sessions.entry(session).or_default().entries.push((entry, deed));
            }
            _ => {}
        }
    }
    campaign.heroes = heroes.into_iter().filter_map(|(id, fields)| hero(id, fields)).collect();
    campaign.heroes.sort_by_key(|hero| position(hero_order, hero.id.0));
    for gone in campaign.founders.heroes().filter(|&id| campaign.hero(id).is_none()).collect_vec() {
        campaign.founders.remove(gone);
    }
    sessions.entry(Id::NONE).or_default();
    let current = rules.remove(&Id::NONE).unwrap_or_default();
    let built = sessions
        .into_iter()
        .map(|(id, draft)| Arc::new(draft.finish(id, rules.get(&id).unwrap_or(&current))));
    campaign.arrange(built.chain(whole).collect());
    campaign
}

/// An id's place in an order. Those that it lacks come last.
fn position(order: &[u32], id: u32) -> (usize, u32) {
    (order.iter().position(|&other| other == id).unwrap_or(usize::MAX), id)
}

fn hero(id: HeroId, fields: Vec<(HeroField, Value)>) -> Option<Hero> {
    let (mut hero, mut order, mut exists) = (Hero::new(id, Default::default()), Vec::new(), false);
    for field in fields {
        match field {
            (HeroField::Exists, _) => exists = true,
            (HeroField::Name, Value::Text(name)) => hero.name = name,
            (HeroField::Player, Value::Text(name)) => hero.player = name,
            (HeroField::Opening(currency), Value::Number(amount)) => {
                *hero.opening.amount_mut(currency) = amount.try_into().ok()?
            }
            (HeroField::Marks, Value::Number(marks)) => {
                hero.opening.marks = marks.try_into().ok()?
            }
            (_, Value::Rank(talent, rank)) => hero.ranks.push((talent, rank)),
            (_, Value::Order(ranks)) => order = ranks,
            _ => {}
        }
    }
    hero.ranks.sort_by_cached_key(|(talent, _)| position(&order, talent.checksum()));
    exists.then_some(hero)
}

fn options(rules: &BTreeMap<Rule, Value>) -> (Options, RuleIds) {
    let order =
        if let Some(Value::Order(order)) = rules.get(&Rule::Order) { &order[..] } else { &[] };
    let in_order = rules.iter().sorted_by_cached_key(|(rule, _)| match rule {
        Rule::Option(_) | Rule::Order => (0, (0, 0)),
        Rule::List(id) => (1, position(order, *id)),
        Rule::Deed(id) => (2, position(order, *id)),
    });
    let (mut options, mut ids) =
        (Options { checklists: Vec::new(), ..Options::default() }, Vec::new());
    for rule in in_order {
        match rule {
            (_, Value::Option(change)) => options = change.applied_to(&options),
            (&Rule::List(id), Value::List(list)) => {
                options.checklists.push((**list).clone());
                ids.push(vec![id]);
            }
            (&Rule::Deed(id), Value::Deed(list, wording)) => {
                if let Some(index) = ids.iter().position(|ids| ids[0] == *list) {
                    options.checklists[index].items.push(wording.clone());
                    ids[index].push(id);
                }
            }
            _ => {}
        }
    }
    (options, RuleIds(Arc::new(ids)))
}

/// The parts of one session. Each tick comes with its deed's id.
#[derive(Default)]
struct Draft<'a> {
    fields: Vec<(SessionField, &'a Value)>,
    entries: Vec<(Entry, Option<u32>)>,
}

impl Draft<'_> {
    fn finish(mut self, id: Id, rules: &BTreeMap<Rule, Value>) -> Session {
        let (options, rule_ids) = options(rules);
        let mut session =
            Session { id, place: id, options: Arc::new(options), rule_ids, ..Session::default() };
        self.fields.sort_by_key(|(field, _)| *field);
        for field in self.fields {
            match field {
                (_, Value::Text(title)) => session.title = title.clone(),
                (_, &Value::Date(date)) => session.date = Some(date),
                (_, &Value::Ending(at, place)) => {
                    (session.ended, session.place) = (Some(Ending { at, adventure: false }), place)
                }
                (SessionField::Adventure, _) => {
                    session.ended.iter_mut().for_each(|ending| ending.adventure = true)
                }
                (SessionField::Joined(other), _) => session.joined.push(other),
                _ => {}
            }
        }
        self.entries.sort_by_key(|(entry, _)| (entry.place, entry.id));
        for (mut entry, deed) in self.entries {
            if let Event::Deed { number, .. } = &mut entry.event {
                let index = session.rule_ids.deeds().position(|id| Some(id) == deed);
                let Some(Ok(found)) = index.map(|index| (index as i64 + 1).try_into()) else {
                    continue;
                };
                *number = found;
            }
            session.entries.push(entry);
        }
        session
    }
}
