//! The panels that show one session, which Play, Review and the Timeline each arrange their own way.

mod deeds;
mod heroes;
pub mod selection;

use itertools::Itertools;
use ratatui::prelude::*;
use ratatui::widgets::Block;

use crate::campaign::{DIGITS, HeroId, Seats, Session};
use crate::rules::{Award, Currency, Deed, DeedNumber};
use crate::tui::context::Context;
use crate::tui::keys::{Action, row_of};
use crate::tui::screens::panels::selection::{Panel, SessionCursor, Target};
use crate::tui::widgets::figures::{Figure, Figures};
use crate::tui::widgets::footer::Hint;
use crate::tui::widgets::page::Tiles;
use crate::tui::widgets::roll_summary::RollSummary;
use crate::tui::widgets::skill_grid::SkillGrid;
use crate::tui::widgets::{Placeholder, caption, checklist, panel};

/// Whether the session is being played or gone over.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Playing,
    Correcting,
}

/// Where each panel goes. One with an empty area is not shown.
#[derive(Debug, Clone, Copy, Default)]
pub struct PanelAreas {
    pub grid: Rect,
    pub roll_summary: Rect,
    /// The session's SP and AP, in large type.
    pub figures: Rect,
    pub deeds: Rect,
    pub cards: Rect,
    pub roster: Rect,
    pub party_table: Rect,
    /// A frame around each group of deeds, instead of braces.
    pub deeds_in_groups: bool,
    /// No borders, to leave a small projector's room to the boxes.
    pub borderless: bool,
}

pub struct Panels<'a> {
    pub ctx: Context<'a>,
    pub mode: Mode,
    pub index: usize,
    pub session: &'a Session,
    pub award: Award<'a>,
    pub deeds: Vec<DeedNumber>,
    deed_labels: Vec<String>,
    pub seats: Seats,
    /// The seats' heroes, a row each.
    pub heroes: Vec<HeroId>,
    hero_labels: Vec<String>,
    pub focus: Option<Panel>,
    pub areas: PanelAreas,
    cursor: SessionCursor,
}

impl<'a> Panels<'a> {
    /// The focus is on the picked panel if the session has it, or else on the first of `defaults` that it has.
    pub fn new(
        ctx: &Context<'a>,
        index: usize,
        seats: Seats,
        mode: Mode,
        cursor: SessionCursor,
        defaults: &[Panel],
    ) -> Self {
        let (session, games) = (&*ctx.campaign().sessions()[index], ctx.campaign().games());
        let deeds = session.options.deeds_in_play().filter(|deed| games.uses(deed.list.currency));
        let deeds: Vec<DeedNumber> = deeds.map(|deed| deed.number).collect();
        let digit = |number: &DeedNumber| {
            ctx.keymap
                .keys(Action::Number)
                .get(number.get() as usize - 1)
                .cloned()
                .unwrap_or(" ".into())
        };
        let mut panels = Self {
            ctx: *ctx,
            mode,
            index,
            session,
            award: session.award(None),
            deed_labels: deeds.iter().map(digit).collect(),
            deeds,
            heroes: seats.heroes().collect(),
            hero_labels: ctx.seat_labels(&seats),
            seats,
            focus: None,
            areas: PanelAreas::default(),
            cursor,
        };
        let mut choices = cursor.picked.iter().chain(defaults).copied().filter(|_| !ctx.watching);
        panels.focus = choices.find(|&panel| panels.has(panel));
        panels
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

    /// The highest digit that stands for a deed.
    pub fn deed_digits(&self) -> usize {
        self.deeds.last().map_or(0, |number| number.get() as usize)
    }

    /// The highest digit that stands for a hero.
    pub fn hero_digits(&self) -> usize {
        self.seats.numbered().last().map_or(0, |(seat, _)| seat + 1)
    }

    /// A deed, if it is on a list that each hero ticks alone.
    pub fn own_deed(&self, number: DeedNumber) -> Option<Deed<'a>> {
        self.session.options.deed(number).filter(|deed| deed.list.per_hero)
    }

    pub fn why_no(&self, what: &str) -> String {
        let cause = match &self.session.options {
            options if options.book_award() => "this session uses the book's flat award",
            options if options.has_grid() && self.ctx.campaign().games().one_ring() => {
                "this session has no checklists"
            }
            _ => "The One Ring is turned off",
        };
        format!("there are no {what} to tick: {cause}")
    }

    /// Points to the picker, once there are more heroes than digits.
    pub fn table_hint(&self) -> Option<Hint> {
        (self.heroes.len() > DIGITS || self.session.attendance().chosen)
            .then(|| self.ctx.hint(Action::Table, "tonight's table"))
    }

    /// Whether a hero's digit is a HOW test, rather than their attendance.
    pub fn has_cards(&self) -> bool {
        self.mode == Mode::Playing && self.session.options.games.how()
    }

    /// The row of the selected hero.
    pub fn hero_row(&self) -> usize {
        row_of(&self.heroes, self.cursor.hero)
    }

    pub fn is_focused(&self, panel: Panel) -> bool {
        self.focus == Some(panel)
    }

    pub fn target_at(&self, position: Position) -> Option<Target> {
        let areas = &self.areas;
        let hero = |row: Option<usize>| self.heroes.get(row?).copied().map(Target::Hero);
        if areas.grid.contains(position) {
            self.grid().cell_at(areas.grid, position).map(Target::Box)
        } else if areas.deeds.contains(position) {
            self.checklist()
                .index_at(areas.deeds, position)
                .map(|index| Target::Deed(self.deeds[index]))
        } else if areas.party_table.contains(position) {
            hero(self.party_table().page(areas.party_table).index_at(position))
        } else {
            hero(self.hero_tiles()?.index_at(position))
        }
    }

    pub fn hero_columns(&self) -> usize {
        self.hero_tiles().map_or(1, |tiles| tiles.columns)
    }

    fn hero_tiles(&self) -> Option<Tiles> {
        match self.areas {
            PanelAreas { roster, .. } if !roster.is_empty() => Some(self.roster().tiles(roster)),
            PanelAreas { cards, .. } if self.has_cards() && !cards.is_empty() => {
                Some(self.card_tiles())
            }
            _ => None,
        }
    }

    pub fn render(&self, buf: &mut Buffer) {
        let areas = &self.areas;
        if !areas.grid.is_empty() {
            self.grid().render(areas.grid, buf);
        }
        if !areas.roll_summary.is_empty() {
            let ended = self.session.ended.is_some();
            RollSummary {
                sets: &self.award.sets,
                block: self.grid_block(),
                ended,
                theme: self.ctx.theme,
            }
            .render(areas.roll_summary, buf);
        }
        if !areas.figures.is_empty() {
            award_figures(self.session, &self.ctx).render(areas.figures, buf);
        }
        if !areas.deeds.is_empty() {
            self.checklist().render(areas.deeds, buf);
        }
        if self.heroes.is_empty() {
            let area = [areas.party_table, areas.roster, areas.cards]
                .into_iter()
                .find_or_last(|area| !area.is_empty())
                .unwrap_or_default();
            let block = self.heroes_block();
            Placeholder(&self.ctx.no_heroes(), self.ctx.theme).render(block.inner(area), buf);
            return block.render(area, buf);
        }
        if !areas.cards.is_empty() {
            self.render_cards(buf);
        }
        if !areas.roster.is_empty() {
            self.roster().render(areas.roster, buf);
        }
        if !areas.party_table.is_empty() {
            self.party_table().render(areas.party_table, buf);
        }
    }

    fn framed(&self, block: Block<'static>) -> Block<'static> {
        if self.areas.borderless { Block::new() } else { block }
    }

    fn grid_block(&self) -> Block<'static> {
        let theme = self.ctx.theme;
        let total = caption(
            format!("{} of {} SP", self.award.grid_points(), self.award.most_grid_points()),
            theme.sp.bold(),
        );
        // A narrow grid's column heads take the whole of its top border.
        let title =
            if (1..checklist::WIDTH).contains(&self.areas.grid.width) { "" } else { "Rolls" };
        self.framed(panel(title, theme.sp, self.is_focused(Panel::Grid), theme).title_bottom(total))
    }

    fn grid(&self) -> SkillGrid<'a> {
        let (ctx, focused) = (&self.ctx, self.is_focused(Panel::Grid));
        SkillGrid {
            grid: self.award.grid,
            options: &self.session.options,
            block: self.grid_block(),
            cursor: focused.then_some(self.cursor.cell),
            keys: [Action::Strength, Action::Heart, Action::Wits].map(|action| ctx.label(action)),
            digits: ctx.digits(focused),
            ended: self.session.ended.is_some(),
            just_scored: ctx.just_scored,

            theme: ctx.theme,
        }
    }
}

/// What a session gives each hero present, in large type.
pub fn award_figures(session: &Session, ctx: &Context) -> Figures {
    let award = session.award(None).total();
    let shown = |currency: &Currency| {
        award[*currency] > 0 || *currency != Currency::XP && session.options.games.one_ring()
    };
    let figure = |currency| Figure {
        number: award[currency].to_string(),
        unit: format!("{currency}"),
        style: ctx.theme.currency(currency),
    };
    Figures(
        [Currency::SP, Currency::AP, Currency::XP].into_iter().filter(shown).map(figure).collect(),
    )
}
