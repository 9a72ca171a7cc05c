//! The question that ends a session, or splits it at a gap.

use itertools::Itertools;

use crate::campaign::{Campaign, Edit, Gap, HeroId};
use crate::report::wording::sentences;
use crate::tui::command::Command;
use crate::tui::context::Context;
use crate::tui::keys::Action;
use crate::tui::screens::questions;

/// Asks whether to end the open session: now, or back at a gap.
pub fn ask_to_end(at_gap: Option<Gap>, ctx: &Context) -> Command {
    let campaign = ctx.campaign();
    let (number, how) = (campaign.open_number(), campaign.games().how());
    let has_marks =
        campaign.heroes.iter().any(|hero| ctx.editor.ledger().account(hero.id).marks > 0);
    let cards = if has_marks && how { "; the cards carry over" } else { "" };
    let end = |adventure| Edit::End { adventure, at_gap };
    let holders = |heroes: Vec<HeroId>| {
        campaign
            .names(heroes.into_iter().filter(|&hero| ctx.editor.ledger().account(hero).marks > 0))
    };
    let kept = match holders(campaign.open().attendance().away()) {
        names if names.is_empty() || at_gap.is_some() || !how => String::new(),
        names => format!("The cards of {names}, who are away, are not cashed"),
    };
    let mut choices = vec![(Action::Yes, format!("End the session{cards}"), end(false))];
    choices.extend(
        how.then(|| (Action::Also, "End the adventure too, and cash the cards".into(), end(true))),
    );

    let (title, intro) = match (at_gap, campaign.gap(ctx.now, None)) {
        (Some(gap), _) => {
            let since = gap.since.local().strftime("%a %-d %b at %H:%M");
            let intro = format!(
                "It ends on {since}. Anything logged since moves to session {}.",
                number + 1
            );
            (format!("Split session {number} at the gap?"), intro)
        }
        (None, Some(gap)) if gap.resumes_at < campaign.open().entries.len() => {
            let split = ctx.keymap.key(Action::Split);
            let intro = format!(
                "It has a gap of over twelve hours. If it is two evenings, go back and press {split}."
            );
            (format!("End session {number}?"), intro)
        }
        (None, _) => (format!("End session {number}?"), String::new()),
    };
    let unpaid = if at_gap.is_none() { who_gets_nothing(campaign) } else { Vec::new() };
    let intro = sentences([intro].into_iter().chain(unpaid).chain([kept]));
    questions::offer(title, intro, choices, ctx)
}

/// Names the absent, and points out any who rolled all the same.
fn who_gets_nothing(campaign: &Campaign) -> Vec<String> {
    let (session, attendance) = (campaign.open(), campaign.open().attendance());
    let present = attendance.present();
    let absent = attendance.seats.heroes().filter(|hero| !present.contains(hero)).collect_vec();
    let rolled = absent
        .iter()
        .copied()
        .chain(attendance.away())
        .filter(|&hero| session.plays().any(|entry| entry.event.hero() == Some(hero)));
    let list = |lead: &str, names: String| {
        if names.is_empty() { names } else { format!("{lead}: {names}") }
    };
    vec![
        list(
            if session.options.games.one_ring() {
                "Absent, with no share of the award"
            } else {
                "Absent"
            },
            campaign.names(absent.iter().copied()),
        ),
        list("Away", campaign.names(attendance.away())),
        list("Not marked present, but rolled tonight", campaign.names(rolled)),
    ]
}

/// A gap that was accepted can still be split.
pub fn ask_to_split(ctx: &Context) -> Command {
    match ctx.editor.gap(ctx.now).or_else(|| ctx.campaign().gap(ctx.now, None)) {
        Some(gap) => ask_to_end(Some(gap), ctx),
        None => Command::info("This session has no gap of over twelve hours to split at."),
    }
}
