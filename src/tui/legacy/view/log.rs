use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::panel::Panel;
use super::space::Cut;
use crate::campaign::{Entry, Event, Session};
use crate::rules::Currency;
use crate::tui::keys::Action;
use crate::tui::legacy::App;
use crate::tui::legacy::theme::Hue;

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App) {
    let inner = canvas.panel(area, Panel::new("Log", Hue::Ash));
    let session = app.session();
    let entries = app.entries();
    let newest = &entries[entries.len().saturating_sub(inner.height.into())..];
    if newest.is_empty() {
        canvas.placeholder(
            inner,
            &format!(
                "Nothing yet. Each tick lands here; {} types one.",
                app.keymap.key(Action::Type)
            ),
        );
    }
    for (y, (_, entry)) in (0..).zip(newest) {
        line(canvas, inner.row(y), app, session, entry);
    }
}

pub fn line(canvas: &mut Canvas, row: Rect, app: &App, session: &Session, entry: &Entry) {
    let hue = match &entry.event {
        Event::Roll { on, .. } => on.category().into(),
        Event::Deed(_) => Hue::Heather,
        Event::Mark { .. } | Event::Test { .. } | Event::Feat { .. } => Hue::Teal,
        Event::Grant { .. } | Event::Buy { .. } => Hue::Gold,
        Event::Note(_) | Event::Join(_) | Event::Absent(_) | Event::Retire(_) => Hue::Ash,
    };
    let worth = match &entry.event {
        _ if row.width < 44 => None,
        event @ Event::Buy { .. } => {
            event.price(&session.options).map(|price| format!(" -{price}"))
        }
        event => event.earning(session.options.method).map(|earning| match earning.marks() {
            0 => format!(" +{} {}", earning.xp(), Currency::XP),
            _ => format!(" +{earning}"),
        }),
    };
    let rest = canvas.text_right(row, canvas.dim(worth.unwrap_or_default()));
    let time = canvas.dim(entry.at.local().strftime("%H:%M ").to_string());
    canvas.text(
        rest,
        vec![
            canvas.ink(hue, if row.width >= 30 { "▐ " } else { "▌" }),
            time,
            app.campaign().describe(session, &entry.event).into(),
        ],
    );
}
