//! What a merge did to one copy, in words. Players may be reading, so no note is quoted.

use std::collections::{BTreeMap, HashMap};

use crate::campaign::parts::{Difference, Value, differences};
use crate::campaign::{Campaign, Event, HeroField, Id, Key, Ledger, Rule, SessionField};
use crate::report::settings::Setting;
use crate::report::wording;
use crate::text::counted;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Report {
    /// "3 entries in session 5", "the hero Dara".
    pub added: Vec<String>,
    /// What was removed or replaced: "“Arn +5 XP” is removed".
    pub replaced: Vec<String>,
    /// Every balance that moved: "Arn, Bera +3 SP".
    pub balances: Vec<String>,
}

impl Report {
    pub fn of(before: &Campaign, after: &Campaign) -> Self {
        let mut changes = differences(before, after);
        changes.sort_by_key(|change| change.key);
        let sessions: HashMap<Id, usize> =
            after.sessions().iter().enumerate().map(|(index, one)| (one.id, index)).collect();
        let session = |id| match sessions.get(&id) {
            Some(&index) => format!("session {}", after.number(index)),
            None => "another table's session".into(),
        };
        let (mut report, mut entries) = (Self::default(), BTreeMap::<_, i64>::new());
        for Difference { key, old, new, .. } in &changes {
            let (old, new) = (old.as_ref(), new.as_ref());
            let name = |hero| after.hero(hero).or(before.hero(hero)).map_or("", |hero| &hero.name);
            let is_new_or_gone = |hero| before.hero(hero).is_none() || after.hero(hero).is_none();
            let what = match (*key, old, new) {
                (Key::Place(_), None, Some(Value::Place(place))) => {
                    *entries.entry((sessions.get(&place.session), place.session)).or_default() += 1;
                    continue;
                }
                (Key::Entry(_), Some(_), _) => "the entry".into(),
                (Key::Name, ..) => "the campaign's name".into(),
                (Key::FirstSession, ..) => "the first session's number".into(),
                (Key::Hero(hero, HeroField::Exists), ..) => format!("the hero {}", name(hero)),
                (Key::Hero(hero, _), ..) if is_new_or_gone(hero) => continue,
                (Key::Hero(_, HeroField::Name), ..) => "the name".into(),
                (Key::Hero(hero, field), ..) => match field {
                    HeroField::Player => format!("{}'s player", name(hero)),
                    HeroField::Opening(currency) => format!("{}'s opening {currency}", name(hero)),
                    HeroField::Marks => format!("{}'s opening marks", name(hero)),
                    HeroField::Rank(_) => format!("{}'s opening rank", name(hero)),
                    _ => continue,
                },
                (Key::Session(id, field), ..) if id != Id::NONE && sessions.contains_key(&id) => {
                    let part = match field {
                        SessionField::Title => "title of",
                        SessionField::Date => "date of",
                        SessionField::Ending if old.is_none() || new.is_none() => "end of",
                        SessionField::Adventure => "adventure's end with",
                        _ => continue,
                    };
                    format!("the {part} {}", session(id))
                }
                _ => continue,
            };
            match (old.map(|old| quoted(old, before)), new.map(|new| quoted(new, after))) {
                (None, new) => report.added.push(format!("{what}{}", new.unwrap_or_default())),
                (Some(old), None) => report.replaced.push(format!("{what}{old} is removed")),
                (Some(old), Some(new)) => report.replaced.push(format!("{what}{old} is now{new}")),
            }
        }
        let counts = entries
            .into_iter()
            .map(|((_, id), count)| format!("{} in {}", counted(count, "entry"), session(id)));
        report.added.splice(..0, counts);
        if changes
            .iter()
            .any(|change| matches!(change.key, Key::Rule(Id::NONE, rule) if rule != Rule::Order))
        {
            let rules =
                Setting::differences(after, &before.newest().options, &after.newest().options);
            report.replaced.push(format!("the rules now have {rules}"));
        }
        report.balances =
            wording::effects(after, &Ledger::of(after).changes_since(&Ledger::of(before), after));
        report
    }

    /// A sentence for each thing.
    pub fn lines(&self) -> Vec<String> {
        let added = self.added.iter().map(|what| format!("added {what}"));
        let changes = added.chain(self.replaced.iter().cloned()).map(wording::sentence);
        changes.chain(self.balances.iter().map(|moved| format!("{moved}."))).collect()
    }

    /// For a notice: the balances, which matter most, and then the rest. None if nothing shows.
    pub fn in_brief(&self, lead: &str) -> Option<String> {
        let added = (!self.added.is_empty()).then(|| format!("Added {}", self.added.join(", ")));
        let rest = added.into_iter().chain(self.replaced.iter().map(wording::sentence));
        let clauses = [lead.into(), self.balances.join("; ")].into_iter().chain(rest);
        (*self != Self::default()).then(|| wording::sentences(clauses))
    }
}

/// A value in quotes after a space, or nothing if it has no words.
fn quoted(value: &Value, campaign: &Campaign) -> String {
    let words = match value {
        Value::Text(text) => text.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Date(date) => date.to_string(),
        Value::Rank(talent, rank) => talent.at(rank.get()),
        Value::Entry(_, Event::Deed { what, .. }, _) if what.is_empty() => "A deed".into(),
        Value::Entry(_, Event::Deed { what, .. }, _) => format!("A deed: {what}"),
        Value::Entry(_, event, _) => campaign.describe_publicly(campaign.open(), event),
        _ => return String::new(),
    };
    format!(" “{words}”")
}
