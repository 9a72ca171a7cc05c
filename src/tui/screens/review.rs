//! Review: the group agrees its deeds and who was there, and the GM ends the session.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;

use crate::tui::command::Command;
use crate::tui::context::Context;
use crate::tui::keys::{Action, Input};
use crate::tui::screens::end_session::ask_to_end;
use crate::tui::screens::panels::{Cursor, GROUPED_DEEDS_HEIGHT, Mode, Panel, Panels};
use crate::tui::widgets::{Hint, Ui, horizontal, vertical};

/// The least that shows the rolls, the lists of deeds and the party's points together.
const FULL: Size = Size::new(72, 19);
/// The least that shows all three without borders.
const BORDERLESS: Size = Size::new(54, 12);
/// The heights from which the session's totals are drawn large, and larger still.
const HEIGHT_WITH_FIGURES: u16 = 26;
const HEIGHT_WITH_LARGE_FIGURES: u16 = 42;
const ROLL_SUMMARY_WIDTH: u16 = 56;

#[derive(Debug, Clone, Default)]
pub struct Review {
    cursor: Cursor,
}

impl Review {
    fn panels<'a>(&self, ctx: &Context<'a>) -> Panels<'a> {
        let panels = Panels::new(ctx, ctx.campaign().open_index(), Mode::Correcting, self.cursor);
        panels.or_focus(Some(Panel::Deeds)).or_focus(Some(Panel::Heroes))
    }

    pub fn handle(&mut self, input: Input, ctx: &Context) -> Command {
        if let Input::Digit(_) = input {
            // A bare digit never changes attendance, so it goes back to the deeds.
            self.cursor.picked.take_if(|panel| *panel == Panel::Heroes);
        }
        match input {
            Input::Choose => ask_to_end(None, ctx),
            input => self.cursor.handle(input, &self.panels(ctx)),
        }
    }

    pub fn hints(&self, ctx: &Context) -> Vec<Hint> {
        let panels = self.panels(ctx);
        let mut hints = Vec::from_iter(panels.digit_hint());
        hints.extend([ctx.hint(Action::Choose, "end the session"), ctx.typing_hint()]);
        hints.extend(ctx.hints([(Action::Undo, "undo"), (Action::BigView, "big")]));
        hints.extend(panels.table_hint());
        hints
    }

    pub fn draw(&self, area: Rect, ctx: &Context, ui: &mut Ui) {
        let panels = self.panels(ctx);
        let fits = |size: Size| area.width >= size.width && area.height >= size.height;
        match panels.focus {
            _ if !panels.has(Panel::Grid) => without_grid(&panels, area, ui),
            _ if fits(FULL) => in_full(&panels, area, ui),
            focus if fits(BORDERLESS) && focus != Some(Panel::Grid) => borderless(panels, area, ui),
            focus => panels.draw_only(focus.unwrap_or(Panel::Deeds), area, ui),
        }
    }
}

fn borderless(mut panels: Panels, area: Rect, ui: &mut Ui) {
    panels.borderless = true;
    let [top, deeds, roster] =
        vertical(area, [Length(4), Fill(1), Length((area.height - 10).min(4))]);
    let [figures, rolls] = horizontal(top, [Length(20), Fill(1)]);
    panels.draw_figures(figures, ui);
    panels.draw_roll_summary(rolls, ui);
    panels.draw_deeds(deeds, ui);
    panels.draw_roster(roster, ui);
}

fn in_full(panels: &Panels, area: Rect, ui: &mut Ui) {
    let top = match area.height {
        HEIGHT_WITH_LARGE_FIGURES.. => 10,
        HEIGHT_WITH_FIGURES.. => 6,
        _ if panels.ctx.big => 6,
        _ => 4,
    };
    // The deeds are what the table is debating, so they get the room that the party can spare.
    let room = area.height - top - GROUPED_DEEDS_HEIGHT;
    let (close, spaced) = (panels.party_height(1), panels.party_height(2));
    let party = if spaced + 4 <= room { spaced } else { close.min(room) };
    let [top, deeds, party] = vertical(area, [Length(top), Fill(1), Length(party)]);
    if party.height < close {
        panels.draw_roster(party, ui)
    } else {
        panels.draw_party_table(panels.hero_row(), party, ui)
    }
    if panels.is_focused(Panel::Grid) {
        // A roll that was forgotten can still be ticked.
        return panels.draw_grid(top.union(deeds), ui);
    }
    let beside_figures = ROLL_SUMMARY_WIDTH.min(top.width - 30).max(top.width / 3);
    let rolls = if top.height > 4 { beside_figures } else { top.width };
    let [figures, rolls] = horizontal(top, [Fill(1), Length(rolls)]);
    panels.draw_figures(figures, ui);
    panels.draw_roll_summary(rolls, ui);
    panels.draw_deed_lists(deeds, ui);
}

fn without_grid(panels: &Panels, area: Rect, ui: &mut Ui) {
    let has_deeds = panels.has(Panel::Deeds);
    let party = Length(panels.party_height(2).min(area.height / if has_deeds { 2 } else { 1 }));
    let top = if has_deeds || panels.session.options.book_award() { Fill(1) } else { Length(0) };
    let [top, party] = vertical(area, [top, party]);
    if has_deeds {
        panels.draw_deed_lists(top, ui)
    } else {
        panels.draw_figures(top, ui)
    }
    panels.draw_party_table(panels.hero_row(), party, ui);
}
