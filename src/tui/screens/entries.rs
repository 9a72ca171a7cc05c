//! A session's entries as the log and the Timeline list them.

use crate::campaign::{Entry, Event, Phase, Session};
use crate::tui::context::Context;
use crate::tui::widgets::log::LogEntry;

/// The entries and their positions, less those of a game that is off.
pub fn listed<'a>(session: &'a Session, ctx: &Context) -> Vec<(usize, &'a Entry)> {
    let games = ctx.campaign().games();
    session
        .entries
        .iter()
        .enumerate()
        .filter(|(_, entry)| games.overlap(entry.event.game(&session.options)))
        .collect()
}

pub fn log_entry<'a>(entry: &Entry, session: &Session, ctx: &Context<'a>) -> LogEntry<'a> {
    let (event, campaign, theme) = (&entry.event, ctx.campaign(), ctx.theme);
    let colour = match event {
        Event::Roll { on, .. } => theme.category(on.category()),
        Event::Deed { number, .. } => session
            .options
            .deed(*number)
            .map_or(theme.ap, |deed| theme.currency(deed.list.currency)),
        Event::Mark { .. }
        | Event::Test { .. }
        | Event::Feat { .. }
        | Event::Marks { .. }
        | Event::Cash(_) => theme.xp,
        Event::Grant { .. } | Event::Buy { .. } => theme.accent,
        Event::Note(_)
        | Event::Join(_)
        | Event::Order(_)
        | Event::Table(_)
        | Event::Absent(_)
        | Event::Here(_)
        | Event::Retire(_)
        | Event::Die(_) => theme.muted,
    };
    let worth = match (event.price(&session.options), event.earning(&session.options)) {
        (Some(price), _) => format!("-{price}"),
        (_, Some(_)) if matches!(event, Event::Marks { .. }) => String::new(),
        (_, Some(earning)) if earning.marks() > 0 => format!("+{earning}"),
        (_, Some(earning)) => format!("+{} XP", earning.xp()),
        (None, None) => String::new(),
    };
    let name = event.hero().map_or("", |hero| campaign.name_of(hero));
    LogEntry {
        time: if entry.phase == Phase::Afterwards {
            "after".into()
        } else {
            entry.at.local().strftime("%H:%M").to_string()
        },
        text: ctx.describe(session, event),
        name,
        worth,
        colour,
        crossed_out: false,
    }
}
