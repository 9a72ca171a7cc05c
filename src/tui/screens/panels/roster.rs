//! The heroes of a session, and which of them are here.

use itertools::Itertools;
use ratatui::macros::{line, span};
use ratatui::prelude::*;
use ratatui::widgets::{Block, Borders};

use super::session::{Mode, Panel, Panels};
use crate::campaign::HeroId;
use crate::report::amounts;
use crate::tui::context::Context;
use crate::tui::keys::{Action, Item, Target};
use crate::tui::widgets::*;

/// The pointer, the digit, the checkbox and the spaces around a name.
const LEAD_WIDTH: u16 = 8;
const MIN_NAME_WIDTH: u16 = 6;
/// A note of this width is shown even if a name must give way to it.
const SHORT_NOTE: u16 = 5;

impl Panels<'_> {
    pub(super) fn heroes_block(&self, ui: &Ui) -> Block<'static> {
        let key = self.ctx.label(Action::Heroes);
        let (key, title) = match self.mode {
            Mode::Playing if self.has_cards() => (key, "Cards"),
            Mode::Playing => (key, "Who is here"),
            Mode::Correcting => (key, "Who was here"),
            Mode::Showing => ("", "Heroes"),
        };
        let block = ui.keyed_panel(key, title, ui.theme.heroes, self.is_focused(Panel::Heroes));
        // Even without borders, the heroes must not read as more deeds.
        if self.borderless { block.borders(Borders::TOP) } else { block }
    }

    /// A name within `width` that still tells its hero from the others.
    pub(super) fn short_name(&self, hero: HeroId, width: u16) -> String {
        let name = |hero| self.ctx.campaign().name_of(hero);
        short_name(name(hero), self.heroes.iter().copied().map(name), width)
    }

    /// A hero's digit, checkbox and name.
    pub(super) fn hero_line(
        &self,
        hero: HeroId,
        present: bool,
        width: u16,
        ui: &Ui,
    ) -> Line<'static> {
        let seat = self.seats.seat_of(hero).filter(|_| self.mode != Mode::Showing);
        let digit = ui.digit(seat, self.is_focused(Panel::Heroes));
        let style = if present { Style::new().bold() } else { ui.theme.muted };
        let name = span!(style; self.short_name(hero, width));
        line![digit, " ", ui.checkbox(present, ui.theme.heroes), " ", name]
    }

    pub fn draw_roster(&self, area: Rect, ui: &mut Ui) {
        let block = self.heroes_block(ui);
        if self.heroes.is_empty() {
            let inner = ui.frame(block, area);
            return ui.placeholder(Context::NO_HEROES, inner);
        }
        let attendance = self.session.attendance();
        let (present, away) = (attendance.present(), attendance.away());
        let note = |hero: &HeroId| {
            let account = self.ctx.editor.ledger().account(*hero);
            match self.mode {
                _ if away.contains(hero) => " away".into(),
                _ if !attendance.seats.contains(*hero) => " not in the party then".into(),
                _ if attendance.dead.contains(hero) => " †".into(),
                _ if self.has_cards() && self.session.options.method.uses_marks() => {
                    format!(" {}", account.marks)
                }
                _ if !present.contains(hero) => " absent".into(),
                Mode::Playing => {
                    format!(" {}", amounts(account.balance(), self.session.options.games))
                }
                Mode::Correcting | Mode::Showing => String::new(),
            }
        };
        let notes = self.heroes.iter().map(note).collect_vec();
        let names = self.heroes.iter().map(|&hero| self.ctx.campaign().name_of(hero));
        let whole = widest(names.zip(&notes).map(|(name, note)| format!("{name}{note}")));

        // No more columns than fit the names, unless it takes more to show everyone.
        let (inner, len) = (block.inner(area), cells(self.heroes.len()));
        let across = |name: u16| (inner.width / (LEAD_WIDTH + name)).max(1);
        let columns = len
            .div_ceil(inner.height.max(1))
            .max(across(whole).min(len))
            .min(across(MIN_NAME_WIDTH));
        let rows = len.div_ceil(columns).min(inner.height).max(1);
        let columns = len.div_ceil(rows).min(columns);
        let tiles = Tiles::new(middle(inner, rows), columns, rows, len.into(), self.hero_row());
        ui.draw(block.title_bottom(caption(tiles.label(), ui.theme.muted)), area);
        for (row, area) in tiles.areas {
            let hero = self.heroes[row];
            let has_room = LEAD_WIDTH + whole <= area.width || widest([&notes[row]]) <= SHORT_NOTE;
            let note = if has_room { &notes[row] } else { "" };
            let width = area.width.saturating_sub(LEAD_WIDTH + widest([note]));
            let mut line = line![pointer(self.is_focused(Panel::Heroes) && row == self.hero_row())];
            line.extend(self.hero_line(hero, present.contains(&hero), width, ui));
            ui.draw(line + ui.muted(note), area);
            ui.on_click(area, Target::Item(Item::Hero(hero)));
        }
    }
}
