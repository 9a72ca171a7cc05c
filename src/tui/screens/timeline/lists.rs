//! Draws the Timeline's sessions, and the summary and entries of the selected one.

use itertools::Itertools;
use ratatui::prelude::*;
use ratatui::widgets::{Padding, Paragraph};

use crate::campaign::Event;
use crate::rules::{Currency, Games};
use crate::tui::keys::Action;
use crate::tui::screens::entries;
use crate::tui::screens::panels::Panels;
use crate::tui::screens::panels::selection::Panel;
use crate::tui::screens::timeline::layout::TimelineLayout;
use crate::tui::widgets::log::Log;
use crate::tui::widgets::page::list_pointer;
use crate::tui::widgets::session_row::SessionRow;
use crate::tui::widgets::text::{cells, ellipsize, widest};
use crate::tui::widgets::{Placeholder, caption, checkbox, panel};

pub(super) fn render_sessions(layout: &TimelineLayout, focused: bool, buf: &mut Buffer) {
    let (ctx, page) = (&layout.panels.ctx, layout.sessions_page());
    let (campaign, games, theme) = (ctx.campaign(), ctx.campaign().games(), ctx.theme);
    let heads = match games {
        Games::OneRing => "SP AP",
        Games::How => "XP, method",
        Games::Both => "SP AP  XP, method",
    };
    panel("Sessions", theme.accent, focused, theme)
        .title(caption(heads, theme.muted))
        .render(layout.sessions, buf);
    let number_width = widest([campaign.open_number().to_string()]);
    for (index, area) in page.rows.clone().zip(page.rows_area().rows()) {
        let session = &campaign.sessions()[index];
        let xp = (games.how() && session.options.games.how()).then(|| {
            let earned = |hero| ctx.editor.earned(hero, index..index + 1)[Currency::XP];
            (session.roster().into_iter().map(earned).sum(), session.options.method.short_name())
        });
        let row = SessionRow {
            number: campaign.number(index),
            number_width,
            ends_adventure: session.ends_adventure(),
            date: session.date().filter(|_| session.ended.is_some()),
            title: &session.title,
            games,
            award: session.award(None).total(),
            xp,
            theme,
        };
        row.render(area, buf);
    }
    page.render_selection(list_pointer(focused, theme), buf);
    buf.set_style(page.selected_row(), Style::new().bold());
}

pub(super) fn render_summary(layout: &TimelineLayout, buf: &mut Buffer) {
    let Panels { ctx, session, index, .. } = &layout.panels;
    let (campaign, theme) = (ctx.campaign(), ctx.theme);
    let date =
        session.date().map(|date| date.strftime("%a %-d %b %Y").to_string()).unwrap_or_default();
    let ending = if session.ends_adventure() && campaign.games().how() {
        "◆ ended the adventure"
    } else {
        ""
    };
    let heading = ellipsize(
        &campaign.heading(*index),
        layout.summary.width.saturating_sub(cells(date.len()) + 6),
    );
    let block = panel(heading, theme.accent, false, theme)
        .title(caption(date, theme.accent))
        .title_bottom(caption(ending, theme.xp))
        .padding(Padding::horizontal(1));

    let is_ticked = |deed| {
        session.events().any(|event| matches!(event, Event::Deed { number, .. } if *number == deed))
    };
    let deeds = layout.panels.deeds.iter().flat_map(|&deed| {
        [Span::styled(format!(" {deed}"), theme.muted), checkbox(is_ticked(deed), theme.ap, theme)]
    });
    let deeds = deeds.collect_vec();
    // Deeds that are too many for the line are counted instead.
    let deeds = if deeds.iter().map(Span::width).sum::<usize>() + 12 > layout.summary.width.into() {
        let ticked = layout.panels.deeds.iter().filter(|&&deed| is_ticked(deed)).count();
        vec![format!(" {ticked} of {} ticked", layout.panels.deeds.len()).into()]
    } else {
        deeds
    };
    let deeds = Line::from_iter(
        [ctx.label(Action::Deeds).bold(), " Deeds ".into()].into_iter().chain(deeds),
    );
    let present = session.present();
    let absent =
        campaign.names(session.roster().into_iter().filter(|hero| !present.contains(hero)));
    let is_whole_party = !absent.is_empty() && !session.attendance().chosen;
    let who = if is_whole_party { format!("all but {absent}") } else { campaign.names(present) };
    let who = ellipsize(&who, block.inner(layout.summary).width.saturating_sub(9));
    let here = Line::from(vec![ctx.label(Action::Heroes).bold(), " Here   ".into(), who.into()]);
    let lines: Vec<_> =
        layout.panels.has(Panel::Deeds).then_some(deeds).into_iter().chain([here]).collect();
    Paragraph::new(lines).block(block).render(layout.summary, buf);
}

pub(super) fn render_entries(layout: &TimelineLayout, focused: bool, buf: &mut Buffer) {
    let (Panels { ctx, session, index, .. }, page) = (&layout.panels, layout.entries_page());
    let title = format!("Entries of session {}", ctx.campaign().number(*index));
    panel(title, ctx.theme.accent, focused, ctx.theme).render(layout.entries, buf);
    if layout.listed.is_empty() {
        return Placeholder("No entries. Type one to add it.", ctx.theme).render(page.area, buf);
    }
    let rows = layout.listed[page.rows.clone()]
        .iter()
        .map(|(_, entry)| entries::log_entry(entry, session, ctx));
    Log(rows.collect(), ctx.theme).render(page.rows_area(), buf);
    page.render_selection(list_pointer(focused, ctx.theme), buf);
}
