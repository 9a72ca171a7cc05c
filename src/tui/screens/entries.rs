//! A session's entries, as the log and the Timeline list them.

use itertools::Itertools;
use ratatui::macros::{line, span};
use ratatui::prelude::*;

use crate::campaign::{Entry, Event, Phase, Session};
use crate::rules::Games;
use crate::tui::context::Context;
use crate::tui::context::crossed_out::CrossedOut;
use crate::tui::widgets::{Ui, caption, ellipsize, widest};

/// The narrowest rows that show the time, and also what an entry earned.
const WIDTH_WITH_TIME: u16 = 34;
const WIDTH_WITH_WORTH: u16 = 44;
const MIN_NAME_WIDTH: u16 = 4;

/// The entries and their positions, less those of a game that is off.
pub fn listed<'a>(session: &'a Session, ctx: &Context) -> Vec<(usize, &'a Entry)> {
    let is_on = |entry: &Entry| ctx.campaign().games().overlap(entry.event.game(&session.options));
    session.entries.iter().enumerate().filter(|(_, entry)| is_on(entry)).collect()
}

/// The newest entries of the open session, along with what was taken back or never recorded.
pub fn draw_log(area: Rect, ctx: &Context, ui: &mut Ui) {
    let session = ctx.campaign().open();
    let method = session.options.games.how().then(|| session.options.method.to_string());
    let method = caption(method.unwrap_or_default(), ui.theme.muted);
    let inner = ui.frame(ui.panel("Log", ui.theme.muted, false).title_bottom(method), area);
    let kept = listed(session, ctx).into_iter().map(|(_, entry)| (entry, None));
    let gone = ctx.crossed_out.iter().filter(|gone| gone.session == ctx.campaign().open_index());
    let gone = gone.map(|gone| (&gone.entry, Some(gone)));
    let all = kept.merge_by(gone, |a, b| a.0.at <= b.0.at).collect_vec();
    if all.is_empty() {
        ui.placeholder("Nothing yet. Each tick lands here, and so does what you type.", inner);
    }
    for ((entry, gone), row) in all.into_iter().tail(inner.height.into()).zip(inner.rows()) {
        draw_entry(entry, gone, session, row, ctx, ui);
    }
}

pub fn draw_entry(
    entry: &Entry,
    gone: Option<&CrossedOut>,
    session: &Session,
    row: Rect,
    ctx: &Context,
    ui: &mut Ui,
) {
    let (event, options) = (&entry.event, &session.options);
    let colour = match (event, event.game(options)) {
        (Event::Roll { on, .. }, _) => ui.theme.category(on.category()),
        (Event::Grant { .. } | Event::Buy { .. }, _) => ui.theme.accent,
        (_, Games::OneRing) => ui.theme.ap,
        (_, Games::How) => ui.theme.xp,
        (_, Games::Both) => ui.theme.muted,
    };
    let worth = match (event.price(options), event.earning(options)) {
        _ if row.width < WIDTH_WITH_WORTH
            || gone.is_some()
            || matches!(event, Event::Marks { .. }) =>
        {
            String::new()
        }
        (Some(price), _) => format!(" -{price} "),
        (_, Some(earning)) if earning.marks() > 0 => format!(" +{earning} "),
        (_, Some(earning)) => format!(" +{} XP ", earning.xp()),
        (None, None) => String::new(),
    };
    let time = match entry.phase {
        _ if row.width < WIDTH_WITH_TIME => String::new(),
        Phase::Afterwards => "after ".into(),
        Phase::Play => entry.at.local().strftime("%H:%M ").to_string(),
    };
    let text = match (event, gone) {
        (Event::Note(line), Some(CrossedOut { unrecorded: true, .. })) => line.to_string(),
        _ => ctx.describe(session, event),
    };
    // Not every terminal can strike text through, so it has a sign as well.
    let (sign, style) = match gone {
        Some(_) => (span!(ui.theme.error; "✗"), ui.theme.muted.crossed_out()),
        None => (span!(colour; "▌"), Style::new()),
    };
    let name = event.hero().map_or("", |hero| ctx.campaign().name_of(hero));
    let text =
        shortened(text, name, row.width.saturating_sub(1 + widest([&time]) + widest([&worth])));
    ui.draw(line![sign, ui.muted(time), Span::styled(text, style)], row);
    ui.draw(ui.muted(worth).into_right_aligned_line(), row);
}

/// The name gives way first, then the word "supported", and the result last.
fn shortened(mut text: String, name: &str, width: u16) -> String {
    let excess = |text: &str| widest([text]).saturating_sub(width);
    if excess(&text) > 0 {
        let room = widest([name]).saturating_sub(excess(&text)).max(MIN_NAME_WIDTH);
        text = text.replacen(name, &ellipsize(name, room), 1);
    }
    if excess(&text) > 0 {
        text = text.replacen(" supported", " sup.", 1);
    }
    ellipsize(&text, width)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_name_is_shortened_before_the_result() {
        let short = |text: &str, width| shortened(text.into(), "Meriadoc Brandybuck", width);
        assert_eq!(short("Meriadoc Brandybuck passes, 12/9, 4d", 23), "Meria… passes, 12/9, 4d");
        assert_eq!(short("Awe fail supported, Meriadoc Brandybuck", 19), "Awe fail sup., Mer…");
    }
}
