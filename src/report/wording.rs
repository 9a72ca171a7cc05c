//! Puts what an edit did into words.

use std::fmt::Display;

use itertools::Itertools;

use crate::campaign::{Applied, BalanceChange, Campaign, Edit, Event, Hero};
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

/// What some of a change's edits did. Players may be reading, so this never quotes a note.
pub fn edits(edits: &[Edit], applied: &Applied) -> String {
    let campaign = &applied.after;
    let runs = edits.chunk_by(|one, other| one.event().is_some() && other.event().is_some());
    let mut clauses = runs.flat_map(|run| match run[0] {
        Edit::Record { session, .. } => campaign
            .describe_together(&campaign.sessions()[session], run.iter().filter_map(Edit::event)),
        ref edit => vec![clause(edit, applied)],
    });
    let past =
        applied.change.corrected_session().filter(|&session| session < campaign.open_index());
    let lead = past.map(|session| format!("Session {}: ", campaign.number(session)));
    lead.unwrap_or_default() + &clauses.join("; ")
}

fn clause(edit: &Edit, applied @ Applied { before, after, .. }: &Applied) -> String {
    let entry = |at: usize, event: &Event| before.describe_publicly(&before.sessions()[at], event);
    let old =
        |at: usize, position: usize| entry(at, &before.sessions()[at].entries[position].event);
    let (name, number) = (|hero| after.name_of(hero), before.open_number());
    let session = |index| format!("Session {}", after.number(index));
    match *edit {
        Edit::Replace { session, position, ref event } => {
            let (old, new) = (old(session, position), entry(session, event));
            if old == new { format!("{new}, changed") } else { format!("{new}, not “{old}”") }
        }
        Edit::Remove { session, position } => format!("Took back “{}”", old(session, position)),
        Edit::Untick { session, cell } => {
            let rolls = before.sessions()[session].rolls_behind(cell).len();
            format!("{cell} unticked ({})", counted(rolls, "roll"))
        }
        Edit::AddDie(_) => {
            let test = applied.altered_event().map(|event| entry(before.open_index(), event));
            format!("One more die: {}", test.unwrap_or_default())
        }
        Edit::ToggleDeed { number, hero: None, .. } => format!("Deed {number} unticked"),
        Edit::ToggleDeed { number, hero: Some(hero), .. } => {
            format!("Deed {number} unticked for {}", name(hero))
        }
        Edit::DeleteHero(hero) => format!("{} is deleted", before.name_of(hero)),
        Edit::MoveHero { hero, .. } => {
            let seat = after.seats_and_rest(after.open_index()).seat_of(hero).unwrap_or(0);
            format!("{} is now number {}", name(hero), seat + 1)
        }
        Edit::RenameSkill { hero, ref old, ref new } => {
            format!("{}'s {old} is now called {new}", name(hero))
        }
        Edit::Redate { session: index, .. } => match after.sessions()[index].date() {
            Some(date) => format!("{} is dated {}", session(index), date.strftime("%a %-d %b %Y")),
            None => format!("{} is dated by its first roll", session(index)),
        },
        Edit::SetPresence { hero, present: true, .. } => format!("{} is present", name(hero)),
        Edit::SetPresence { hero, present: false, .. } => format!("{} is absent", name(hero)),
        Edit::AddHero(ref name) => format!("{name} joins the party"),
        Edit::ChangeHero(Hero { id, ref name, ref player, .. }) => match before.hero(id) {
            Some(old) if old.name != *name => format!("{} is now called {name}", old.name),
            Some(old) if old.player == *player => format!("{name}'s opening points are set"),
            _ if player.is_empty() => format!("{name} has no player"),
            _ => format!("{name} is played by {player}"),
        },
        Edit::BringIn { ref heroes, .. } => format!("Imported {}", counted(heroes.len(), "hero")),
        Edit::SetOpeningRank { hero, ref talent, rank } => {
            format!("{} brings {} from earlier play", name(hero), talent.at(rank.get()))
        }
        Edit::Retire { hero, played: true } => {
            format!("{} earns session {number}, then retires", name(hero))
        }
        Edit::Retire { hero, .. } => format!("{} retires before session {number}", name(hero)),
        Edit::BringBack(hero) => format!("{} is back in the party", name(hero)),
        Edit::End { at_gap: Some(_), .. } => format!("Session {number} ended at the gap"),
        Edit::End { adventure: true, .. } => format!("Session {number} and the adventure ended"),
        Edit::End { .. } => format!("Session {number} ended"),
        Edit::Reopen => {
            let is_same = before.open().options == after.open().options;
            let caveat = if is_same { "" } else { ", under its own options" };
            format!("Session {} is open again{caveat}", number - 1)
        }
        Edit::ToggleAdventureEnd(index) => {
            let verb = if after.sessions()[index].ends_adventure() {
                "ends with"
            } else {
                "goes on after"
            };
            format!("The adventure {verb} session {}", after.number(index))
        }
        Edit::Retitle { session: index, ref title } => match &**title {
            "" => format!("{} has no title", session(index)),
            title => format!("{} is called {title}", session(index)),
        },
        Edit::SetOptions(ref new) => {
            let settings = Setting::differences(after, &before.open().options, new);
            format!("{settings}, from session {number} on")
        }
        Edit::Rename(ref name) => format!("The campaign is called {name}"),
        Edit::Renumber(first) => format!("Sessions are counted from {first}"),
        Edit::Record { .. } | Edit::Several(_) => edits(edit.parts(), applied),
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
    let count = counted(effect.marks.abs(), "mark");
    let marks = match effect.marks {
        0 => None,
        ..0 if effect.points[Currency::XP] > 0 => Some(format!("for {count}")),
        ..0 => Some(format!("-{count}")),
        _ => Some(format!("+{count}")),
    };
    points.chain(marks).join(" ")
}
