//! Puts what an edit did into words.

use std::fmt::Display;

use itertools::Itertools;

use crate::campaign::{BalanceChange, Campaign, Change, Event};
use crate::report::settings::Setting;
use crate::rules::Currency;
use crate::text::counted;

fn with_full_stop(clause: String) -> String {
    if clause.ends_with(['.', '?', '!']) { clause } else { clause + "." }
}

/// Gives a clause a capital and a full stop.
pub fn sentence(clause: impl Display) -> String {
    let clause = clause.to_string();
    let mut chars = clause.chars();
    with_full_stop(chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect())
}

/// Joins the clauses that are not empty. They keep their case, since they may start with a name.
pub fn sentences(clauses: impl IntoIterator<Item = String>) -> String {
    clauses.into_iter().filter(|clause| !clause.is_empty()).map(with_full_stop).join(" ")
}

/// What was done. Players may be reading, so this never quotes a note.
pub fn change(campaign: &Campaign, change: &Change) -> String {
    match change.corrected_session().filter(|&session| session < campaign.open_index()) {
        Some(session) => {
            format!("Session {}: {}", campaign.number(session), clause(campaign, change))
        }
        None => clause(campaign, change),
    }
}

fn clause(campaign: &Campaign, change: &Change) -> String {
    // Another copy may have reopened a session since the change was made.
    let session_at = |index: usize| &campaign.sessions()[index.min(campaign.open_index())];
    let entry =
        |session: usize, event: &Event| campaign.describe_publicly(session_at(session), event);
    let name = |hero| campaign.name_of(hero);
    let number = |session| campaign.number(session);
    match *change {
        Change::Recorded { session, ref event } => entry(session, event),
        Change::Replaced { session, ref old, ref new } => {
            match (entry(session, old), entry(session, new)) {
                (old, new) if old == new => format!("{new}, changed"),
                (old, new) => format!("{new}, not “{old}”"),
            }
        }
        Change::Removed { session, ref event } => format!("Took back “{}”", entry(session, event)),
        Change::Unticked { cell, rolls, .. } => {
            format!("{cell} unticked ({})", counted(rolls as i64, "roll", "rolls"))
        }
        Change::DieAdded(ref event) => {
            format!("One more die: {}", entry(campaign.open_index(), event))
        }
        Change::DeedSet { number, hero, ticked, .. } => {
            let whose = hero.map(|hero| format!(" for {}", name(hero))).unwrap_or_default();
            format!("Deed {number} {}{whose}", if ticked { "ticked" } else { "unticked" })
        }
        Change::HeroDeleted(ref name) => format!("{name} is deleted"),
        Change::HeroMoved { hero, seat } => format!("{} is now number {}", name(hero), seat + 1),
        Change::SkillRenamed { hero, ref old, ref new } => {
            format!("{}'s {old} is now called {new}", name(hero))
        }
        Change::Redated { session, .. } => {
            let date =
                session_at(session).date().map(|date| date.strftime("%a %-d %b %Y").to_string());
            format!(
                "Session {} is dated {}",
                number(session),
                date.as_deref().unwrap_or("by its first roll")
            )
        }
        Change::PresenceSet { hero, present: true, .. } => format!("{} is present", name(hero)),
        Change::PresenceSet { hero, present: false, .. } => format!("{} is absent", name(hero)),
        Change::HeroAdded(ref name) => format!("{name} joins the party"),
        Change::HeroRenamed { ref old, ref new } => format!("{old} is now called {new}"),
        Change::PlayerSet { hero, ref player } if player.is_empty() => {
            format!("{} has no player", name(hero))
        }
        Change::PlayerSet { hero, ref player } => format!("{} is played by {player}", name(hero)),
        Change::BroughtIn(count) => format!("Imported {}", counted(count as i64, "hero", "heroes")),
        Change::OpeningPointsSet(hero) => format!("{}'s opening points are set", name(hero)),
        Change::OpeningRankSet { hero, ref talent, rank } => {
            format!("{} brings {} from earlier play", name(hero), talent.at(rank.get()))
        }
        Change::Retired { session, hero, earns_it: true } => {
            format!("{} earns session {}, then retires", name(hero), number(session))
        }
        Change::Retired { session, hero, earns_it: false } => {
            format!("{} retires before session {}", name(hero), number(session))
        }
        Change::BroughtBack(hero) => format!("{} is back in the party", name(hero)),
        Change::Ended { session, adventure } => {
            let also = if adventure { " and the adventure" } else { "" };
            format!("Session {}{also} ended", number(session))
        }
        Change::Split { session } => format!("Session {} ended at the gap", number(session)),
        Change::Reopened { session, options_reverted } => {
            let caveat = if options_reverted { ", under its own options" } else { "" };
            format!("Session {} is open again{caveat}", number(session))
        }
        Change::AdventureEndSet { session, ends } => {
            let verb = if ends { "ends with" } else { "goes on after" };
            format!("The adventure {verb} session {}", number(session))
        }
        Change::Retitled { session, ref title } if title.is_empty() => {
            format!("Session {} has no title", number(session))
        }
        Change::Retitled { session, ref title } => {
            format!("Session {} is called {title}", number(session))
        }
        Change::OptionsSet { session, ref old, ref new } => {
            format!(
                "{}, from session {} on",
                Setting::differences(campaign, old, new),
                number(session)
            )
        }
        Change::Renamed(ref name) => format!("The campaign is called {name}"),
        Change::Renumbered(first) => format!("Sessions are counted from {first}"),
        Change::Several(ref changes) => {
            let recorded = |change: &Change| {
                if let Change::Recorded { session, .. } = change { Some(*session) } else { None }
            };
            let runs = changes
                .chunk_by(|one, other| recorded(one).is_some() && recorded(one) == recorded(other));
            let clauses = runs.flat_map(|run| match recorded(&run[0]) {
                Some(session) => campaign.describe_together(
                    session_at(session),
                    run.iter().filter_map(Change::recorded_event),
                ),
                None => vec![clause(campaign, &run[0])],
            });
            clauses.collect_vec().join("; ")
        }
    }
}

/// Who gained or lost what, a line for each group of equals: "Arn, Bera +3 SP +2 AP".
pub fn effects(campaign: &Campaign, effects: &[BalanceChange]) -> Vec<String> {
    let mut groups: Vec<(String, Vec<&str>)> = Vec::new();
    for effect in effects {
        let (amounts, name) = (amounts(effect), campaign.name_of(effect.hero));
        match groups.iter_mut().find(|(same, _)| *same == amounts) {
            Some((_, names)) => names.push(name),
            None => groups.push((amounts, vec![name])),
        }
    }
    groups.into_iter().map(|(amounts, names)| format!("{} {amounts}", names.join(", "))).collect()
}

fn amounts(effect: &BalanceChange) -> String {
    let points = effect.points.nonzero().map(|(currency, amount)| match effect.balance[currency] {
        debt @ ..0 => format!("{amount:+} {currency} ({} in debt)", -debt),
        _ => format!("{amount:+} {currency}"),
    });
    let count = counted(effect.marks.abs(), "mark", "marks");
    let marks = match effect.marks {
        0 => None,
        ..0 if effect.points[Currency::XP] > 0 => Some(format!("for {count}")),
        ..0 => Some(format!("-{count}")),
        _ => Some(format!("+{count}")),
    };
    points.chain(marks).join(" ")
}
