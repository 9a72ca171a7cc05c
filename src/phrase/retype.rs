//! Turns an entry back into the line that records it.

use itertools::{Itertools, iproduct};

use super::words::quote;
use super::{Destination, parse};
use crate::campaign::{Campaign, Event, Recipient, Talent};
use crate::rules::how::{Feat, STANDARD_DICE, Throw};

/// The line that would record an event, for the GM to correct. Attendance has none.
///
/// It is the plainest line that reads back as the same event at `destination`.
pub fn retype(event: &Event, campaign: &Campaign, destination: Destination) -> Option<String> {
    let subjects = match event.recipient() {
        Some(Recipient::Hero(hero)) => {
            vec![campaign.name_of(hero).into(), quote(campaign.name_of(hero))]
        }
        Some(Recipient::All) => vec!["all".into()],
        None => vec![String::new()],
    };
    let mut lines: Vec<String> = iproduct!(predicates(event), &subjects)
        .map(|(predicate, subject)| format!("{subject} {predicate}").trim().to_owned())
        .collect();
    let edit = destination.edit(event.clone());
    let reads_back =
        |line: &String| parse(line, campaign, destination).is_ok_and(|parsed| parsed.edit == edit);
    let plainest = lines.iter().position(reads_back).unwrap_or(0);
    (!lines.is_empty()).then(|| lines.swap_remove(plainest))
}

/// The ways to write what follows the name, plainest first.
fn predicates(event: &Event) -> Vec<String> {
    let phrase = match event {
        Event::Roll { .. } => {
            let Some(roll) = event.roll() else { return Vec::new() };
            let words = roll.to_string().to_lowercase();
            // With a hero called Song, only "fail song" is surely a roll.
            return vec![words.clone(), words.rsplit(' ').join(" ")];
        }
        Event::Mark { .. } | Event::Test { .. } => {
            let Some(test) = event.test() else { return Vec::new() };
            let throw = match test.throw {
                Throw::Rolled { goal, roll } => format!("{goal} {roll}"),
                Throw::AutoPass { goal, roll } => format!("{goal} {roll} pass"),
                Throw::AutoFail { goal, roll } => format!("{goal} {roll} fail"),
                Throw::By(margin) => format!("by {margin}"),
                Throw::Pass => "pass".into(),
                Throw::Fail => "fail".into(),
            };
            if test.dice == STANDARD_DICE { throw } else { format!("{throw} {}d", test.dice) }
        }
        Event::Feat { what: Feat::Damage(points), .. } => format!("damage {points}"),
        Event::Feat { what: Feat::Spell(points), .. } => format!("spell {points}"),
        Event::Feat { what: Feat::Hours(hours), .. } => format!("hours {hours}"),
        Event::Grant { amount, currency, reason, .. } => {
            let reasons = [reason.to_string(), quote(reason)];
            return reasons.map(|reason| format!("{:+} {currency} {reason}", amount.get())).into();
        }
        Event::Buy { talent: Talent::OneRing(ability), rank, with, .. } => {
            let endings =
                [with.to_string(), format!("{rank} {with}"), format!("{rank} {}", quote(with))];
            return endings.map(|ending| format!("buy {ability} {ending}")).into();
        }
        Event::Buy { talent: Talent::How(name), rank, .. } => {
            let skills =
                [name.to_string(), format!("{name} +{rank}"), format!("{} +{rank}", quote(name))];
            return skills.map(|skill| format!("learn {skill}")).into();
        }
        Event::Note(note) => format!("note {note}"),
        Event::Deed { number, what, .. } => {
            return vec![format!("deed {number} {what}"), format!("deed {number} {}", quote(what))];
        }
        Event::Marks { count, .. } => format!("{:+} marks", count.get()),
        Event::Cash(_) => "cash".into(),
        _ => return Vec::new(),
    };
    vec![phrase]
}
