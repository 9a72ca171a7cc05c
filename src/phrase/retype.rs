//! Turns an entry back into the line that records it.

use crate::campaign::{Campaign, Event, Recipient, Talent};
use crate::rules::how::{Feat, STANDARD_DICE, Throw};

/// The line that would record an event, for the GM to correct. Deeds and attendance have none.
pub fn retype(event: &Event, campaign: &Campaign) -> Option<String> {
    let phrase = match event {
        Event::Roll { .. } => event.roll()?.to_string().to_lowercase(),
        Event::Mark { .. } | Event::Test { .. } => {
            let test = event.test()?;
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
            format!("{:+} {currency} {reason}", amount.get())
        }
        Event::Buy { talent: Talent::OneRing(ability), .. } => format!("buy {ability}"),
        // A number at the end of a name would read as the bonus.
        Event::Buy { talent: talent @ Talent::How(name), rank, .. }
            if name.ends_with(|c: char| c.is_ascii_digit()) =>
        {
            format!("learn {}", talent.at(rank.get()))
        }
        Event::Buy { talent: Talent::How(name), .. } => format!("learn {name}"),
        Event::Note(note) => format!("note {note}"),
        Event::Deed(_) | Event::Join(_) | Event::Absent(_) | Event::Retire(_) => return None,
    };
    let who = event.recipient().map_or("", |recipient| match recipient {
        Recipient::Hero(hero) => campaign.name_of(hero),
        Recipient::All => "all",
    });
    Some(format!("{who} {phrase}").trim().to_owned())
}
