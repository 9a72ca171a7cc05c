//! Draws the Timeline's sessions, and the summary and entries of the selected one.

use itertools::Itertools;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::macros::{line, span};
use ratatui::prelude::*;
use ratatui::widgets::Padding;

use super::Timeline;
use crate::rules::{Currency, Games};
use crate::tui::context::Context;
use crate::tui::keys::{Action, Pane};
use crate::tui::screens::panels::{DEEDS_SIZE, GRID_HEIGHT, Panel, Panels};
use crate::tui::screens::{charts, entries};
use crate::tui::widgets::*;

/// Below this, only the part with the focus is shown.
const MIN_SIZE: Size = Size::new(72, 14);
/// From this size the session's panels have a column of their own.
const WITH_SIDE_COLUMN: Size = Size::new(150, 24);
const ROOM_FOR_DATE_AND_TITLE: u16 = 24;

impl Timeline {
    pub fn draw(&self, area: Rect, ctx: &Context, ui: &mut Ui) {
        let panels = self.panels(ctx);
        let fits = |size: Size| area.width >= size.width && area.height >= size.height;
        let is_focused = |pane| panels.focus.is_none() && self.pane == pane;
        let entry =
            Selection { row: self.row(Pane::Entries, ctx).0, focused: is_focused(Pane::Entries) };
        match (panels.focus, self.pane) {
            (None, Pane::Charts) => {
                return charts::draw(panels.index, &self.statistics, area, ctx, ui);
            }
            _ if fits(MIN_SIZE) => {}
            (Some(panel), _) => return panels.draw_only(panel, area, ui),
            (None, Pane::Entries) => return draw_entries(&panels, entry, area, ui),
            (None, _) => return draw_sessions(panels.index, true, area, ctx, ui),
        }
        let narrowest = match ctx.campaign().games() {
            Games::OneRing => 26,
            Games::How => 29,
            Games::Both => 34,
        };
        let side = if fits(WITH_SIDE_COLUMN) { DEEDS_SIZE.width + 2 } else { 0 };
        let left = (area.width / 3).clamp(narrowest, 48);
        let [left, centre, side] = horizontal(area, [Length(left), Fill(1), Length(side)]);
        // Without a column for them, the summary gives its place to the panel being corrected.
        let on_top = panels.focus.filter(|_| side.is_empty());
        let height = match on_top {
            Some(Panel::Grid) => GRID_HEIGHT,
            Some(_) => DEEDS_SIZE.height,
            None => 3 + u16::from(panels.has(Panel::Deeds)),
        };
        let [top, bottom] = vertical(centre, [Length(height), Fill(1)]);
        match on_top {
            Some(panel) => panels.draw_only(panel, top, ui),
            None => draw_summary(&panels, top, ui),
        }
        draw_sessions(panels.index, is_focused(Pane::Sessions), left, ctx, ui);
        draw_entries(&panels, entry, bottom, ui);
        let height = |panel, height| Length(if panels.has(panel) { height } else { 0 });
        let rows = [
            height(Panel::Grid, GRID_HEIGHT),
            height(Panel::Deeds, DEEDS_SIZE.height + 1),
            Fill(1),
        ];
        let all = [Panel::Grid, Panel::Deeds, Panel::Heroes].into_iter().zip(vertical(side, rows));
        all.filter(|_| !side.is_empty())
            .for_each(|(panel, area)| panels.draw_only(panel, area, ui));
    }
}

fn draw_sessions(selected: usize, focused: bool, area: Rect, ctx: &Context, ui: &mut Ui) {
    let (campaign, games) = (ctx.campaign(), ctx.campaign().games());
    let (heads, figures_width) = match games {
        Games::OneRing => ("SP AP", 7),
        Games::How => ("XP, method", 10),
        Games::Both => ("SP AP  XP, method", 16),
    };
    let block =
        ui.panel("Sessions", ui.theme.accent, focused).title(caption(heads, ui.theme.muted));
    let page = Page::new(ui.frame(block, area), campaign.sessions().len(), selected, 1);
    let width = campaign.open_number().to_string().len();
    for (index, row) in page.areas() {
        let session = &campaign.sessions()[index];
        let [words, figures] = horizontal(row, [Fill(1), Length(figures_width)]);
        let room = words.width.saturating_sub(cells(width + 1));
        let date = match session.date().filter(|_| session.ended.is_some()) {
            _ if !session.title.is_empty() && room < ROOM_FOR_DATE_AND_TITLE => String::new(),
            Some(date) => date.strftime("%e %b %y ").to_string(),
            None => "     open ".into(),
        };
        let sign =
            span!(ui.theme.xp; if session.ends_adventure() && games.how() { "◆" } else { " " });
        let title = ellipsize(&session.title, room.saturating_sub(cells(date.len())));
        ui.draw(
            line![format!("{:>width$}", campaign.number(index)), sign, ui.muted(date), title],
            words,
        );

        let award = session.award(None).total();
        let shared = Games::OneRing.currencies().iter().filter(|_| games.one_ring());
        let mut line: Line =
            shared.map(|&one| span!(ui.theme.currency(one); "{:>3}", award[one])).collect();
        if games.how() && session.options.games.how() {
            let xp = ctx.editor.earned_by_all(index)[Currency::XP];
            line.extend([
                span!(ui.theme.xp; "{xp:>4} "),
                ui.muted(session.options.method.short_name()),
            ]);
        }
        ui.draw(line, figures);
        if index == selected {
            ui.buf.set_style(row, Style::new().bold());
        }
    }
    page.mark(Pane::Sessions, focused, ui);
}

fn draw_summary(panels: &Panels, area: Rect, ui: &mut Ui) {
    let Panels { ctx, session, index, deeds, .. } = panels;
    let campaign = ctx.campaign();
    let date = session.date().map_or_default(|date| date.strftime("%a %-d %b %Y").to_string());
    let has_ended = session.ends_adventure() && campaign.games().how();
    let ending = if has_ended { "◆ ended the adventure" } else { "" };
    let heading =
        ellipsize(&campaign.heading(*index), area.width.saturating_sub(cells(date.len()) + 6));
    let block = ui.panel(heading, ui.theme.accent, false).padding(Padding::horizontal(1));
    let block =
        block.title(caption(date, ui.theme.accent)).title_bottom(caption(ending, ui.theme.xp));
    let inner = ui.frame(block, area);

    let is_ticked = |deed| session.events().any(|event| event.is_deed(deed));
    let lead = line![ctx.label(Action::Deeds).bold(), " Deeds "];
    let mut ticks = lead.clone();
    ticks.extend(deeds.iter().flat_map(|&deed| {
        [ui.muted(format!(" {deed}")), ui.checkbox(is_ticked(deed), ui.theme.ap)]
    }));
    if ticks.width() > inner.width.into() {
        let count = deeds.iter().filter(|&&deed| is_ticked(deed)).count();
        ticks = lead + span!(" {count} of {} ticked", deeds.len());
    }
    let present = session.present();
    let who =
        match campaign.names(session.roster().into_iter().filter(|hero| !present.contains(hero))) {
            absent if absent.is_empty() || session.attendance().chosen => campaign.names(present),
            absent => format!("all but {absent}"),
        };
    let here = line![
        ctx.label(Action::Heroes).bold(),
        " Here   ",
        ellipsize(&who, inner.width.saturating_sub(9))
    ];
    ui.draw(Text::from(if deeds.is_empty() { vec![here] } else { vec![ticks, here] }), inner);
}

fn draw_entries(panels: &Panels, at: Selection, area: Rect, ui: &mut Ui) {
    let Panels { ctx, session, index, .. } = panels;
    let listed = entries::listed(session, ctx);
    // The selected entry stands in full under the list, since its row may cut it short.
    let detail =
        listed.get(at.row).filter(|_| at.focused && area.height >= 10).map(|(_, entry)| {
            let worth = ctx.campaign().worth(session, &entry.event);
            let text = [ctx.describe(session, &entry.event)].into_iter().chain(worth).join(": ");
            wrapped(&text, area.width.saturating_sub(2))
        });
    let height = detail.as_ref().map_or(0, |lines| cells(lines.len()).clamp(2, area.height / 2));
    let [list, below] = vertical(area, [Fill(1), Length(height)]);
    ui.draw(Text::from(detail.unwrap_or_default()), below.inner(Margin::new(1, 0)));

    let title = format!("Entries of session {}", ctx.campaign().number(*index));
    let inner = ui.frame(ui.panel(title, ui.theme.accent, at.focused), list);
    if listed.is_empty() {
        return ui.placeholder("No entries. Type one to add it.", inner);
    }
    let page = Page::new(inner, listed.len(), at.row, 1);
    for (index, row) in page.areas() {
        entries::draw_entry(listed[index].1, None, session, row, ctx, ui);
    }
    page.mark(Pane::Entries, at.focused, ui);
}
