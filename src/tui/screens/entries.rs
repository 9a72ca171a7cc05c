//! A session's entries as the log and the Timeline list them.

use crate::campaign::{Entry, Event, Recipient, Session};
use crate::tui::command::Context;
use crate::tui::widgets::log::LogEntry;

/// The entries and their positions, less those of a game that is off.
pub fn listed<'a>(session: &'a Session, ctx: &Context) -> Vec<(usize, &'a Entry)> {
    let games = ctx.campaign().games();
    session
        .entries
        .iter()
        .enumerate()
        .filter(|(_, entry)| games.overlap(entry.event.game()))
        .collect()
}

pub fn log_entry<'a>(entry: &Entry, session: &Session, ctx: &Context<'a>) -> LogEntry<'a> {
    let (event, campaign, theme) = (&entry.event, ctx.campaign(), ctx.theme);
    let colour = match event {
        Event::Roll { on, .. } => theme.category(on.category()),
        Event::Deed(_) => theme.ap,
        Event::Mark { .. } | Event::Test { .. } | Event::Feat { .. } => theme.xp,
        Event::Grant { .. } | Event::Buy { .. } => theme.accent,
        Event::Note(_) | Event::Join(_) | Event::Absent(_) | Event::Retire(_) => theme.muted,
    };
    let worth = match (event.price(&session.options), event.earning(session.options.method)) {
        (Some(price), _) => format!("-{price}"),
        (_, Some(earning)) if earning.marks() > 0 => format!("+{earning}"),
        (_, Some(earning)) => format!("+{} XP", earning.xp()),
        (None, None) => String::new(),
    };
    let name = match event.recipient() {
        Some(Recipient::Hero(hero)) => campaign.name_of(hero),
        Some(Recipient::All) | None => "",
    };
    LogEntry {
        time: entry.at.local().strftime("%H:%M").to_string(),
        text: ctx.describe(session, event),
        name,
        worth,
        colour,
        struck: false,
    }
}
