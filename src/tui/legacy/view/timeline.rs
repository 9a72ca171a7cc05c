//! Every session, and the entries of one.

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::style::Stylize;

use super::canvas::Canvas;
use super::panel::{List, Panel, page, page_label};
use super::space::{Cut, cells, wrap};
use super::{charts, deeds, log, party, reasons};
use crate::rules::Currency;
use crate::tui::keys::Action;
use crate::tui::legacy::App;
use crate::tui::legacy::cursor::Pane;
use crate::tui::legacy::layout::Target;
use crate::tui::legacy::theme::Hue;

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App) {
    if app.charts {
        return charts::draw(canvas, area, app);
    }
    let focus = app.focus();
    if area.width < 72 || area.height < 14 {
        return match focus {
            Some(Pane::Entries) => entries(canvas, area, app),
            Some(Pane::Deeds) => deeds::draw(canvas, area, app),
            Some(Pane::Party) => attendance(canvas, area, app),
            _ => sessions(canvas, area, app),
        };
    }
    let checklists = app.panes().contains(&Pane::Deeds);
    let (area, bottom) =
        area.cut_bottom(if area.height >= 38 && area.width >= 140 { 15 } else { 0 });
    charts::draw(canvas, bottom, app);
    let (left, right) = area.cut_left((area.width * 3 / 10).clamp(26, 46));
    sessions(canvas, left, app);
    if right.width >= 104 && right.height >= 20 {
        let (list, side) = right.cut_right(deeds::WIDTH);
        entries(canvas, list, app);
        let (top, rest) = side.cut_top(if checklists { 6 } else { 0 });
        let (middle, rest) = rest.cut_top(if checklists { deeds::HEIGHT + 2 } else { 0 });
        reasons::draw(canvas, top, app);
        deeds::draw(canvas, middle, app);
        return attendance(canvas, rest, app);
    }
    // The summary gives its place to whichever part of it is being corrected.
    let (top, list) = right.cut_top(match focus {
        Some(Pane::Deeds | Pane::Party) => deeds::HEIGHT,
        _ => 3 + u16::from(checklists),
    });
    match focus {
        Some(Pane::Deeds) => deeds::draw(canvas, top, app),
        Some(Pane::Party) => attendance(canvas, top, app),
        _ => summary(canvas, top, app, checklists),
    }
    entries(canvas, list, app);
}

fn sessions(canvas: &mut Canvas, area: Rect, app: &App) {
    let campaign = app.campaign();
    let one_ring = campaign.games().one_ring();
    let panel = Panel::new("Sessions", Hue::Gold).badge(if one_ring { "SP AP" } else { "passes" });
    let list = List::of(app, Pane::Sessions, campaign.sessions().len());
    let number_width = campaign.open_number().to_string().len();
    canvas.list(
        area,
        panel.focused(app.shows_focus(Pane::Sessions)),
        list,
        |canvas, mut row, index| {
            let session = &campaign.sessions()[index];
            if one_ring {
                let award = session.award();
                let points = [Currency::SP, Currency::AP]
                    .map(|currency| canvas.ink(currency.into(), format!("{:>3}", award[currency])));
                row = canvas.text_right(row, points.to_vec());
            } else {
                row =
                    canvas.text_right(row, canvas.ink(Hue::Teal, format!(" {}", session.passes())));
            }
            let date = match (session.ended, session.date()) {
                (Some(_), Some(date)) => date.strftime("%e %b %y").to_string(),
                _ => "open".into(),
            };
            let end = if session.ends_adventure() && campaign.games().how() { "◆" } else { " " };
            let mut line = vec![
                format!("{:>number_width$}", campaign.number(index)).into(),
                canvas.ink(Hue::Teal, end),
            ];
            if session.title.is_empty() || row.width >= 30 {
                line.push(canvas.dim(format!("{date:>9} ")));
            }
            line.push((*session.title).into());
            canvas.text(row, line);
        },
    );
}

fn summary(canvas: &mut Canvas, area: Rect, app: &App, checklists: bool) {
    let (campaign, session) = (app.campaign(), app.session());
    let date = session.date().map(|date| date.strftime("%a %-d %b %Y").to_string());
    let ending = if session.ends_adventure() { "◆ ended the adventure" } else { "" };
    let panel = Panel::new(campaign.heading(app.viewed()), Hue::Gold)
        .badge(date.unwrap_or_default())
        .footnote(ending);
    let (deeds_row, party_row) = canvas.panel(area, panel).padded(1).cut_bottom(1);
    if checklists {
        let rest =
            canvas.text(deeds_row, vec![app.keymap.key(Action::Deeds).bold(), " Deeds  ".into()]);
        deeds::strip(canvas, rest, app);
    }
    let present = session.present();
    let absent =
        campaign.names(session.roster().into_iter().filter(|hero| !present.contains(hero)));
    let absent = if absent.is_empty() { absent } else { format!(" · absent: {absent}") };
    let line = vec![
        app.keymap.key(Action::Heroes).bold(),
        " Here   ".into(),
        campaign.names(present).into(),
        canvas.dim(absent),
    ];
    canvas.text(party_row, line);
    canvas.target(party_row, Target::Key(Action::Heroes));
}

fn attendance(canvas: &mut Canvas, area: Rect, app: &App) {
    let (heroes, session) = (app.heroes(), app.session());
    let (roster, present) = (session.roster(), session.present());
    let selected = app.row(Pane::Party);
    let visible = page(selected, heroes.len(), area.height.saturating_sub(2));
    let panel = Panel::new("Who was here", Hue::Moss)
        .key(app.keymap.key(Action::Heroes))
        .footnote(page_label(&visible, heroes.len()));
    let inner = canvas.panel(area, panel.focused(app.shows_focus(Pane::Party)));
    for (y, index) in (0..inner.height).zip(visible) {
        let hero = heroes[index];
        let state = match (present.contains(&hero), roster.contains(&hero)) {
            (true, _) => "",
            (false, true) => "  absent",
            (false, false) => "  not in the party then",
        };
        canvas.target(inner.row(y), Target::Row(Pane::Party, index));
        let rest = canvas.text(
            inner.row(y),
            party::attendance(canvas, app, index, index == selected, state.is_empty()),
        );
        canvas.text(rest, vec![app.campaign().name_of(hero).into(), canvas.dim(state)]);
    }
}

fn entries(canvas: &mut Canvas, area: Rect, app: &App) {
    let (campaign, session) = (app.campaign(), app.session());
    let entries = app.entries();
    let list = List::of(app, Pane::Entries, entries.len());
    // A long entry is cut in its row, so the selected one is given in full below the list.
    let focused = app.shows_focus(Pane::Entries);
    let event = entries
        .get(list.selected)
        .map(|(_, entry)| &entry.event)
        .filter(|_| focused && area.height >= 10);
    let detail = event.map(|event| {
        [campaign.describe(session, event)]
            .into_iter()
            .chain(campaign.worth(session, event))
            .join(": ")
    });
    let lines = detail
        .as_deref()
        .map_or(0, |detail| cells(wrap(detail, area.width.saturating_sub(2)).len()));
    let (area, below) =
        area.cut_bottom(if detail.is_some() { lines.clamp(2, area.height / 2) } else { 0 });
    canvas.paragraph(below.padded(1), &detail.unwrap_or_default(), Default::default());

    let title = format!("Entries of session {}", campaign.number(app.viewed()));
    let inner = canvas.list(
        area,
        Panel::new(title, Hue::Teal).focused(focused),
        list,
        |canvas, row, index| {
            log::line(canvas, row, app, session, entries[index].1);
        },
    );
    if entries.is_empty() {
        canvas.placeholder(
            inner,
            &format!("No entries. Press {} to add one.", app.keymap.key(Action::Type)),
        );
    }
}
