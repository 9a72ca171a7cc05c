//! Heroes in JSON: Foundry VTT's tor2e actors, and the list that `export --heroes` writes.

use serde_json::{Map, Value};

use super::error::excerpt;
use super::heading::{Field, Heading};
use super::limits::{self, Usage};
use super::number::{self, Dot};
use super::{ImportError, ImportedHero, Problem, Source};
use crate::rules::Currency;
use crate::rules::one_ring::Ability;

pub fn read(text: &str, source: &mut Source) -> Result<(), ImportError> {
    let file = source.file.clone();
    // In memory an object takes as much as several cells.
    let weight = |byte| match byte {
        b'{' => 5,
        b'[' => 2,
        b',' => 1,
        _ => 0,
    };
    Usage::default().add(text.bytes().map(weight).sum(), 0).map_err(|problem| problem.at(&file))?;
    let json = serde_json::from_str(text)
        .map_err(|cause| Problem::BadJson(excerpt(&cause.to_string())).at(&file))?;
    let Value::Array(entries) = json else { return read_actor(&json, &file, source) };
    for (number, entry) in (1..).zip(&entries) {
        let place = format!("{file}, entry {number}");
        match entry.as_object().filter(|entry| !entry.contains_key("type")) {
            Some(entry) => read_exported(entry, &place, source)?,
            None => read_actor(entry, &place, source)?,
        }
    }
    Ok(())
}

fn named(name: Option<&Value>, place: &str) -> Result<ImportedHero, ImportError> {
    let name = name.map(|name| name.as_str().unwrap_or_default()).ok_or(Problem::UnknownJson);
    name.and_then(|name| ImportedHero::new(place, name)).map_err(|problem| problem.at(place))
}

/// A number may be a string, and null is nothing.
fn text_of(value: &Value) -> String {
    value.as_str().or(value.as_null().map(|()| "")).map_or_else(|| value.to_string(), String::from)
}

fn whole_number(value: &Value) -> Result<i64, Problem> {
    number::parse(&text_of(value), Dot::Unknown)
}

fn read_actor(actor: &Value, place: &str, source: &mut Source) -> Result<(), ImportError> {
    let mut hero = named(actor.get("name"), place)?;
    match actor["type"].as_str().map(str::trim) {
        Some("character") => {}
        Some(other) => return Err(Problem::NotACharacter(excerpt(other)).at(&hero.place)),
        None => return Err(Problem::UnknownJson.at(&hero.place)),
    }
    // Old exports have `data` for `system`. Other game systems have characters too.
    let sheet = [&actor["system"], &actor["data"]]
        .into_iter()
        .find(|sheet| sheet["commonSkills"].is_object())
        .ok_or_else(|| Problem::UnknownJson.at(&hero.place))?;

    for (field, path) in actor_fields() {
        // Walking stops at a bare value, so that one is read and not taken for a missing field.
        let found = path.split('.').try_fold(sheet, |value, key| match value {
            Value::Object(fields) => fields.get(key),
            bare => Some(bare),
        });
        if let Some(value) = found {
            let set = whole_number(value).and_then(|number| hero.set(field, number));
            set.map_err(|problem| problem.at(&format!("{}, field {path}", hero.place)))?;
        }
    }
    note(source, "all but ranks and unspent points: attributes, bonuses, gear and lifetime totals");
    source.add(hero)
}

/// Where a tor2e actor keeps each field.
fn actor_fields() -> impl Iterator<Item = (Field, String)> {
    let ranks = Ability::all().map(|ability| {
        let group = match ability {
            Ability::Skill(_) => "commonSkills",
            Ability::Combat(_) => "combatProficiencies",
            Ability::Valour | Ability::Wisdom => "stature",
        };
        (Field::Rank(ability), format!("{group}.{}.value", ability.to_string().to_lowercase()))
    });
    ranks.chain([
        (Field::Points(Currency::SP), "skillPoints.value".into()),
        (Field::Points(Currency::AP), "adventurePoints.value".into()),
    ])
}

fn read_exported(
    entry: &Map<String, Value>,
    place: &str,
    source: &mut Source,
) -> Result<(), ImportError> {
    limits::HEADINGS.check(entry.len()).map_err(|problem| problem.at(place))?;
    if let Some(key) = entry.keys().find(|key| Heading::of(key) == Some(Heading::Log)) {
        return Err(Problem::Log(format!("it has the field \"{}\"", excerpt(key))).at(place));
    }
    let mut hero = named(entry.get("name"), place)?;
    let field_of = |key: &String| Heading::of(key).and_then(Heading::field);
    let has_points = entry.keys().any(|key| matches!(field_of(key), Some(Field::Points(_))));
    let is_count = |key| matches!(Heading::of(key), Some(Heading::Count(..) | Heading::Part(_)));
    for (key, value) in entry.iter().filter(|(key, _)| *key != "name") {
        let read = match (key.as_str(), field_of(key)) {
            ("ranks", _) => read_ranks(value, &mut hero),
            (_, Some(Field::Skills | Field::Spells)) => read_skills(value, &mut hero),
            (_, Some(field @ (Field::Points(_) | Field::Marks | Field::Rank(_)))) => {
                whole_number(value).and_then(|number| hero.set(field, number))
            }
            (_, Some(Field::Player)) => hero.set_player(value.as_str().unwrap_or_default()),
            (_, Some(Field::Retired)) => hero.set_retired(&text_of(value)),
            (_, None) if !has_points && is_count(key) => Err(Problem::NotWhatIsLeft(excerpt(key))),
            (_, Some(Field::Name) | None) => {
                note(source, &format!("field: {}", excerpt(key)));
                Ok(())
            }
        };
        read.map_err(|problem| problem.at(&format!("{}, field {}", hero.place, excerpt(key))))?;
    }
    source.add(hero)
}

/// The export leaves out ranks at 0, so an ability that is not listed is known to be 0.
fn read_ranks(ranks: &Value, hero: &mut ImportedHero) -> Result<(), Problem> {
    let ranks = ranks.as_object().ok_or(Problem::UnknownJson)?;
    if !ranks.is_empty() {
        hero.fields.extend(Ability::all().map(Field::Rank));
    }
    ranks.iter().try_for_each(|(name, rank)| match Heading::of(name).and_then(Heading::field) {
        Some(field @ Field::Rank(_)) => hero.set(field, whole_number(rank)?),
        _ => Err(Problem::NotAnAbility(excerpt(name))),
    })
}

fn read_skills(skills: &Value, hero: &mut ImportedHero) -> Result<(), Problem> {
    hero.fields.insert(Field::Skills);
    let skills = skills.as_object().ok_or(Problem::UnknownJson)?;
    skills.iter().try_for_each(|(name, bonus)| hero.add_skill(name, whole_number(bonus)?))
}

/// Says once that something was ignored, however many heroes have it.
fn note(source: &mut Source, ignored: &str) {
    if source.ignored.len() < 60 && !source.ignored.iter().any(|known| known == ignored) {
        source.ignored.push(ignored.into());
    }
}
