//! The questions that end a session.

use crate::campaign::{Edit, Gap};
use crate::tui::command::{Command, Context};
use crate::tui::dialogs::Question;
use crate::tui::keys::Action;

/// Asks whether to end the open session: now, or back at a gap.
pub fn ask_to_end(at_gap: Option<Gap>, ctx: &Context) -> Command {
    let campaign = ctx.campaign();
    let (number, how) = (campaign.open_number(), campaign.games().how());
    let has_marks =
        campaign.heroes.iter().any(|hero| ctx.editor.ledger().account(hero.id).marks > 0);
    let cards = if has_marks && how { "; the cards carry over" } else { "" };
    let end = |adventure| Edit::End { adventure, at_gap };
    let mut choices = vec![(Action::Yes, format!("End the session{cards}"), end(false))];
    choices.extend(
        how.then(|| (Action::Also, "End the adventure too, and cash the cards".into(), end(true))),
    );

    let (title, intro) = match (at_gap, campaign.open().gap(ctx.now, None)) {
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
    Question::offer(title, intro, choices, ctx)
}

/// A gap that was accepted can still be split.
pub fn ask_to_split(ctx: &Context) -> Command {
    match ctx.editor.gap(ctx.now).or_else(|| ctx.campaign().open().gap(ctx.now, None)) {
        Some(gap) => ask_to_end(Some(gap), ctx),
        None => Command::info("This session has no gap of over twelve hours to split at."),
    }
}
