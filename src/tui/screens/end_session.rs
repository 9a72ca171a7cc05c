//! The questions that end a session, split it at a gap, or open it again.

use crate::campaign::{Campaign, Edit, Gap, HeroId};
use crate::report::wording::sentences;
use crate::text::counted;
use crate::tui::command::Command;
use crate::tui::context::Context;
use crate::tui::keys::Action;
use crate::tui::screens::questions;

/// Asks whether to end the open session: now, or back at a gap.
pub fn ask_to_end(at_gap: Option<Gap>, ctx: &Context) -> Command {
    let campaign = ctx.campaign();
    let (number, how) = (campaign.open_number(), campaign.games().how());
    let has_marks = |hero: &HeroId| how && ctx.editor.ledger().account(*hero).marks > 0;
    let cards = if campaign.heroes.iter().any(|hero| has_marks(&hero.id)) {
        "; the cards carry over"
    } else {
        ""
    };
    let end = |adventure| Edit::End { adventure, at_gap };
    let mut choices = vec![(format!("End the session{cards}"), end(false))];
    choices.extend(how.then(|| ("End the adventure too, and cash the cards".into(), end(true))));
    if let Some(gap) = at_gap {
        let since = gap.since.local().strftime("%a %-d %b at %H:%M");
        let intro =
            format!("It ends on {since}. Anything logged since moves to session {}.", number + 1);
        return questions::offer(
            format!("Split session {number} at the gap?"),
            intro,
            choices,
            ctx,
        );
    }
    let mut remarks = who_gets_nothing(campaign);
    if campaign.gap(ctx.now, None).is_some_and(|gap| gap.resumes_at < campaign.open().entries.len())
    {
        let split = ctx.keymap.key(Action::Split);
        remarks.insert(0, format!("It has a gap of over twelve hours. If it is two evenings, go back and press {split}"));
    }
    let holders = campaign.names(campaign.open().attendance().away().into_iter().filter(has_marks));
    if !holders.is_empty() {
        remarks.push(format!("The cards of {holders}, who are away, are not cashed"));
    }
    questions::offer(format!("End session {number}?"), sentences(remarks), choices, ctx)
}

/// Names the absent, and points out any who rolled all the same.
fn who_gets_nothing(campaign: &Campaign) -> Vec<String> {
    let session = campaign.open();
    let (present, away) = (session.present(), session.attendance().away());
    let mut absent = session.roster();
    absent.retain(|hero| !present.contains(hero));
    let mut rolled = [&absent[..], &away].concat();
    rolled.retain(|&hero| session.plays().any(|entry| entry.event.hero() == Some(hero)));
    let unpaid = if session.options.games.one_ring() {
        "Absent, with no share of the award"
    } else {
        "Absent"
    };
    let lists =
        [(unpaid, absent), ("Away", away), ("Not marked present, but rolled tonight", rolled)];
    let lists = lists.into_iter().filter(|(_, heroes)| !heroes.is_empty());
    lists.map(|(lead, heroes)| format!("{lead}: {}", campaign.names(heroes))).collect()
}

/// A gap that was accepted can still be split.
pub fn ask_to_split(ctx: &Context) -> Command {
    match ctx.editor.gap(ctx.now).or_else(|| ctx.campaign().gap(ctx.now, None)) {
        Some(gap) => ask_to_end(Some(gap), ctx),
        None => Command::info("This session has no gap of over twelve hours to split at."),
    }
}

pub fn ask_to_reopen(ctx: &Context) -> Command {
    let (campaign, open) = (ctx.campaign(), ctx.campaign().open());
    let Some(last) = campaign.last_ended() else { return Command::Apply(Edit::Reopen) };
    let logged = open.events().filter(|event| !event.is_attendance()).count();
    let mut remarks = Vec::new();
    if logged > 0 {
        remarks.push(format!(
            "What was logged since ({}) moves into it, and the two score as one evening. \
             A session can be corrected without reopening it",
            counted(logged, "entry")
        ));
    } else if open.options != campaign.sessions()[last].options {
        remarks.push("The options that were changed since go back to what they were".into());
    }
    if logged < open.entries.len() && !open.has_play() {
        remarks.push("The attendance that was set for the next evening is cleared".into());
    }
    let title = format!("Reopen session {}?", campaign.number(last));
    let reopen = ("Reopen it, and take back its award".into(), Edit::Reopen);
    questions::offer(title, sentences(remarks), vec![reopen], ctx)
}
