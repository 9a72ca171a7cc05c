//! A session as its panels see it, and what is selected in them.

use ratatui::prelude::*;
use ratatui::widgets::Block;

use crate::campaign::{DIGITS, HeroId, Seats, Session};
use crate::rules::one_ring::{Category, Cell, Tick};
use crate::rules::{Award, DeedNumber, FIRST_DEED};
use crate::tui::context::Context;
use crate::tui::keys::{Action, row_of};
use crate::tui::widgets::{Hint, Ui};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Panel {
    Grid,
    Deeds,
    Heroes,
}

#[derive(Debug, Clone, Copy)]
pub struct Cursor {
    /// None until the GM picks one.
    pub picked: Option<Panel>,
    pub cell: Cell,
    pub deed: DeedNumber,
    pub hero: Option<HeroId>,
}

impl Default for Cursor {
    fn default() -> Self {
        let cell = Cell { category: Category::Strength, tick: Tick::Fail };
        Self { picked: None, cell, deed: FIRST_DEED, hero: None }
    }
}

/// Whether the session is being played, gone over, or only shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Playing,
    Correcting,
    Showing,
}

pub struct Panels<'a> {
    pub ctx: Context<'a>,
    pub mode: Mode,
    pub index: usize,
    pub session: &'a Session,
    pub award: Award<'a>,
    pub deeds: Vec<DeedNumber>,
    pub seats: Seats,
    /// The seats' heroes, a row each.
    pub heroes: Vec<HeroId>,
    pub focus: Option<Panel>,
    pub cursor: Cursor,
    /// No borders, to leave a small projector's room to the boxes.
    pub borderless: bool,
}

impl<'a> Panels<'a> {
    /// The focus is on the panel that was picked, if the session has it.
    pub fn new(ctx: &Context<'a>, index: usize, mode: Mode, cursor: Cursor) -> Self {
        let session = &*ctx.campaign().sessions()[index];
        let deeds = session.options.deeds_in_play();
        let deeds = deeds.filter(|deed| ctx.campaign().games().uses(deed.list.currency));
        let seats = session.attendance().seats;
        let panels = Self {
            ctx: *ctx,
            mode,
            index,
            session,
            award: session.award(None),
            deeds: deeds.map(|deed| deed.number).collect(),
            heroes: seats.heroes().collect(),
            seats,
            focus: None,
            cursor,
            borderless: false,
        };
        panels.or_focus(cursor.picked)
    }

    /// Gives a panel the focus if none has it yet.
    pub fn or_focus(self, panel: Option<Panel>) -> Self {
        let panel = panel.filter(|&panel| self.has(panel) && !self.ctx.watching);
        Self { focus: self.focus.or(panel), ..self }
    }

    pub fn has(&self, panel: Panel) -> bool {
        match panel {
            Panel::Grid => {
                self.ctx.campaign().games().one_ring() && self.session.options.has_grid()
            }
            Panel::Deeds => !self.deeds.is_empty(),
            Panel::Heroes => true,
        }
    }

    pub fn is_focused(&self, panel: Panel) -> bool {
        self.focus == Some(panel)
    }

    /// Whether a hero's digit is a HOW test, rather than their attendance.
    pub fn has_cards(&self) -> bool {
        self.mode == Mode::Playing && self.session.options.games.how()
    }

    pub fn hero_row(&self) -> usize {
        row_of(&self.heroes, self.cursor.hero)
    }

    pub fn deed_row(&self) -> usize {
        row_of(&self.deeds, Some(self.cursor.deed))
    }

    /// Points to the picker, once there are more heroes than digits.
    pub fn table_hint(&self) -> Option<Hint> {
        let is_needed = self.heroes.len() > DIGITS || self.session.attendance().chosen;
        is_needed.then(|| self.ctx.hint(Action::Table, "tonight's table"))
    }

    /// One panel alone, as on a screen that has room for no more.
    pub fn draw_only(&self, panel: Panel, area: Rect, ui: &mut Ui) {
        match panel {
            Panel::Grid => self.draw_grid(area, ui),
            Panel::Deeds => self.draw_deeds(area, ui),
            Panel::Heroes => self.draw_heroes(area, ui),
        }
    }

    /// Draws a panel's border, and returns its inside.
    pub(super) fn frame(&self, block: Block, area: Rect, ui: &mut Ui) -> Rect {
        if self.borderless { area } else { ui.frame(block, area) }
    }
}
