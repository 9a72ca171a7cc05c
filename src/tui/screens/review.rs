//! Review: the group agrees its deeds and who was there, and the GM ends the session.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;

use crate::tui::command::Command;
use crate::tui::context::Context;
use crate::tui::keys::{Action, Input};
use crate::tui::screens::cursor::digit_hint;
use crate::tui::screens::end_session::ask_to_end;
use crate::tui::screens::panels::selection::{Panel, SessionCursor};
use crate::tui::screens::panels::{Mode, PanelAreas, Panels};
use crate::tui::widgets::footer::Hint;
use crate::tui::widgets::text::cells;
use crate::tui::widgets::{checklist, party_table};

/// The least that shows the rolls, the deeds in groups and the party's points together.
const FULL: Size = Size::new(72, 19);
/// The least that shows all three without borders.
const BORDERLESS: Size = Size::new(54, 12);
/// The heights from which the session's totals are drawn large, and larger still.
const HEIGHT_WITH_FIGURES: u16 = 26;
const HEIGHT_WITH_LARGE_FIGURES: u16 = 42;
const ROLL_SUMMARY_WIDTH: u16 = 56;

#[derive(Debug, Clone, Default)]
pub struct Review {
    cursor: SessionCursor,
}

impl Review {
    fn panels<'a>(&self, ctx: &Context<'a>) -> Panels<'a> {
        let mut panels = Panels::new(
            ctx,
            ctx.campaign().open_index(),
            ctx.campaign().open().attendance().seats,
            Mode::Correcting,
            self.cursor,
            &[Panel::Deeds, Panel::Heroes],
        );
        panels.areas =
            if panels.has(Panel::Grid) { layout(&panels) } else { layout_without_grid(&panels) };
        panels
    }

    pub fn handle(&mut self, input: Input, ctx: &Context) -> Command {
        match input {
            Input::Choose => ask_to_end(None, ctx),
            // A bare digit never changes attendance, so it goes back to the deeds.
            Input::Digit(_) if self.cursor.picked == Some(Panel::Heroes) => {
                self.cursor.picked = None;
                self.handle(input, ctx)
            }
            input => self.cursor.handle(input, &self.panels(ctx)),
        }
    }

    pub fn hints(&self, ctx: &Context) -> Vec<Hint> {
        let rest = [
            ctx.hint(Action::Choose, "end the session"),
            ctx.typing_hint(),
            ctx.hint(Action::Undo, "undo"),
            ctx.hint(Action::BigView, "big"),
        ];
        let panels = self.panels(ctx);
        digit_hint(&panels).into_iter().chain(rest).chain(panels.table_hint()).collect()
    }

    pub fn render(&self, ctx: &Context, buf: &mut Buffer) {
        self.panels(ctx).render(buf);
    }
}

fn party_height(panels: &Panels, row_height: u16) -> u16 {
    2 + cells(panels.heroes.len()).max(1) * row_height
}

fn layout(panels: &Panels) -> PanelAreas {
    let (area, none) = (panels.ctx.area, PanelAreas::default());
    let fits = |size: Size| area.width >= size.width && area.height >= size.height;
    if !fits(FULL) {
        return match panels.focus {
            Some(Panel::Grid) => PanelAreas { grid: area, ..none },
            _ if fits(BORDERLESS) => {
                let [top, deeds, roster] = area.layout(&Layout::vertical([
                    Length(4),
                    Fill(1),
                    Length((area.height - 10).min(4)),
                ]));
                let [figures, roll_summary] =
                    top.layout(&Layout::horizontal([Length(20), Fill(1)]));
                PanelAreas { figures, roll_summary, deeds, roster, borderless: true, ..none }
            }
            Some(Panel::Heroes) => PanelAreas { roster: area, ..none },
            Some(Panel::Deeds) | None => PanelAreas { deeds: area, ..none },
        };
    }
    let top = match area.height {
        HEIGHT_WITH_LARGE_FIGURES.. => 10,
        HEIGHT_WITH_FIGURES.. => 6,
        _ if panels.ctx.big => 6,
        _ => 4,
    };
    // The deeds are what the table is debating, so they get the room that the party can spare.
    let room = area.height - top - checklist::GROUPED_HEIGHT;
    let spaced = party_height(panels, party_table::MAX_ROW_HEIGHT);
    let party = if spaced + 4 <= room { spaced } else { party_height(panels, 1).min(room) };
    let [top, deeds, party] = area.layout(&Layout::vertical([Length(top), Fill(1), Length(party)]));
    let areas = if party.height < party_height(panels, 1) {
        PanelAreas { roster: party, ..none }
    } else {
        PanelAreas { party_table: party, ..none }
    };
    if panels.is_focused(Panel::Grid) {
        // A roll that was forgotten can still be ticked.
        return PanelAreas { grid: top.union(deeds), ..areas };
    }
    let summary = if top.height > 4 {
        ROLL_SUMMARY_WIDTH.min(top.width - 30).max(top.width / 3)
    } else {
        top.width
    };
    let [figures, roll_summary] = top.layout(&Layout::horizontal([Fill(1), Length(summary)]));
    PanelAreas { figures, roll_summary, deeds, deeds_in_groups: true, ..areas }
}

fn layout_without_grid(panels: &Panels) -> PanelAreas {
    let area = panels.ctx.area;
    let party = party_height(panels, party_table::MAX_ROW_HEIGHT);
    if panels.has(Panel::Deeds) {
        let [deeds, party_table] =
            area.layout(&Layout::vertical([Fill(1), Length(party.min(area.height / 2))]));
        return PanelAreas { deeds, party_table, deeds_in_groups: true, ..PanelAreas::default() };
    }
    if !panels.session.options.book_award() {
        return PanelAreas {
            party_table: Rect { height: party.min(area.height), ..area },
            ..PanelAreas::default()
        };
    }
    let [figures, party_table] = area.layout(&Layout::vertical([Fill(1), Length(party)]));
    PanelAreas { figures, party_table, ..PanelAreas::default() }
}
