//! Play: the screen that is open while the game runs.

use itertools::Itertools;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;

use crate::campaign::{Edit, Event};
use crate::report::players::Need;
use crate::tui::command::Command;
use crate::tui::context::Context;
use crate::tui::context::crossed_out::CrossedOut;
use crate::tui::keys::{Action, Input};
use crate::tui::screens::cursor::digit_hint;
use crate::tui::screens::entries;
use crate::tui::screens::panels::selection::{Panel, SessionCursor};
use crate::tui::screens::panels::{Mode, PanelAreas, Panels, award_figures};
use crate::tui::widgets::footer::Hint;
use crate::tui::widgets::log::{Log, LogEntry};
use crate::tui::widgets::needs::Needs;
use crate::tui::widgets::text::cells;
use crate::tui::widgets::{Framed, Placeholder, caption, checklist, hero_card, panel, skill_grid};

/// The least width that the log is worth, and the screen's width from which it gets a column.
const MIN_LOG_WIDTH: u16 = 26;
const WIDTH_WITH_LOG_COLUMN: u16 = 140;
/// The least screen that has room for the log beside the cards alone.
const WIDTH_WITH_CARDS_AND_LOG: u16 = 76;
/// From this size the big view has room for borders.
const BIG_WITH_BORDERS: Size = Size::new(110, 26);
/// The grid's height with large boxes, which come before larger cards.
const GRID_WITH_LARGE_BOXES: u16 = 12;
const MAX_DEEDS_HEIGHT: u16 = 11;
const HEROES_PER_ROSTER_ROW: usize = 4;

#[derive(Debug, Clone, Default)]
pub struct Play {
    cursor: SessionCursor,
    /// The editor's revision when the cursor was last moved by an arrow.
    moved_at: Option<u64>,
}

#[derive(Default)]
struct PlayLayout {
    panels: PanelAreas,
    log: Rect,
    book_award: Rect,
    needs: Rect,
}

impl Play {
    fn layout<'a>(&self, ctx: &Context<'a>) -> (Panels<'a>, PlayLayout) {
        // A stray digit must not change attendance, so the roster has no focus until it is picked.
        let defaults: &[Panel] = if ctx.campaign().games().how() {
            &[Panel::Grid, Panel::Heroes]
        } else {
            &[Panel::Grid]
        };
        let mut panels = Panels::new(
            ctx,
            ctx.campaign().open_index(),
            ctx.campaign().open().attendance().seats,
            Mode::Playing,
            self.cursor,
            defaults,
        );
        let layout = match panels.has(Panel::Grid) {
            false => layout_without_grid(&panels),
            true if ctx.big => big_layout(&panels),
            true => full_layout(&panels),
        };
        panels.areas = layout.panels;
        (panels, layout)
    }

    pub fn handle(&mut self, input: Input, ctx: &Context) -> Command {
        if let Input::Move(_) = input {
            self.moved_at = Some(ctx.editor.revision());
        }
        self.cursor.handle(input, &self.layout(ctx).0)
    }

    /// Adds a die to the test just passed or, if the cursor was moved to a card since, to the newest there.
    pub fn add_die(&mut self, ctx: &Context) -> Command {
        let (panels, _) = self.layout(ctx);
        let moved =
            self.moved_at == Some(ctx.editor.revision()) && panels.is_focused(Panel::Heroes);
        // This edit makes the next revision, and a second `+` is for the same card.
        self.moved_at = moved.then(|| ctx.editor.revision() + 1);
        Command::Apply(Edit::AddDie(
            panels.heroes.get(panels.hero_row()).copied().filter(|_| moved),
        ))
    }

    pub fn hints(&self, ctx: &Context) -> Vec<Hint> {
        let (panels, _) = self.layout(ctx);
        let rows =
            [Action::Strength, Action::Heart, Action::Wits].map(|action| ctx.keymap.key(action));
        let rows = panels.has(Panel::Grid).then(|| Hint {
            keys: rows.join(" "),
            label: "row",
            action: Some(Action::Strength),
        });
        let die = (panels.has_cards() && panels.is_focused(Panel::Heroes))
            .then(|| ctx.hint(Action::AddDie, "die"));
        let rest = [(Action::Undo, "undo"), (Action::BigView, "big"), (Action::Review, "review")];
        let rest = rest.map(|(action, label)| ctx.hint(action, label));
        [panels.table_hint(), rows, digit_hint(&panels), die, Some(ctx.typing_hint())]
            .into_iter()
            .flatten()
            .chain(rest)
            .collect()
    }

    pub fn render(&self, ctx: &Context, buf: &mut Buffer) {
        let (panels, layout) = self.layout(ctx);
        panels.render(buf);
        if !layout.log.is_empty() {
            render_log(layout.log, ctx, buf);
        }
        if !layout.needs.is_empty() {
            Needs(Need::all(&panels.award), ctx.theme).render(layout.needs, buf);
        }
        if !layout.book_award.is_empty() {
            let block =
                panel("The book's flat award", ctx.theme.accent, false, ctx.theme).title_bottom(
                    caption("to each hero present, with nothing to tick", ctx.theme.muted),
                );
            Framed(block, award_figures(panels.session, ctx)).render(layout.book_award, buf);
        }
    }
}

/// The heroes as cards or as a roster, whichever the games call for.
fn with_heroes(panels: &Panels, area: Rect) -> PanelAreas {
    if panels.has_cards() {
        PanelAreas { cards: area, ..PanelAreas::default() }
    } else {
        PanelAreas { roster: area, ..PanelAreas::default() }
    }
}

fn roster_height(panels: &Panels) -> u16 {
    2 + cells(panels.heroes.len().div_ceil(HEROES_PER_ROSTER_ROW)).max(1)
}

fn full_layout(panels: &Panels) -> PlayLayout {
    let area = panels.ctx.area;
    let min_heroes = if panels.has_cards() { hero_card::CRAMPED_HEIGHT } else { 3 };
    if area.height < skill_grid::MIN_HEIGHT + checklist::HEIGHT + min_heroes
        || area.width < checklist::WIDTH
    {
        let panels = match panels.focus {
            Some(Panel::Deeds) => PanelAreas { deeds: area, ..PanelAreas::default() },
            Some(Panel::Heroes) => with_heroes(panels, area),
            Some(Panel::Grid) | None => PanelAreas { grid: area, ..PanelAreas::default() },
        };
        return PlayLayout { panels, ..PlayLayout::default() };
    }
    let room_beside = |grid: u16| area.height.saturating_sub(grid + checklist::HEIGHT);
    let heroes = if panels.has_cards() {
        let modest = hero_card::MIN_SIZE.height.min(room_beside(skill_grid::HEIGHT_WITH_SKILLS));
        (area.height * 2 / 7).min(room_beside(GRID_WITH_LARGE_BOXES)).max(modest)
    } else {
        roster_height(panels).min(room_beside(skill_grid::HEIGHT_WITH_SKILLS))
    };
    let [table, heroes] = area.layout(&Layout::vertical([Fill(1), Length(heroes.max(min_heroes))]));
    let log_column = if area.width >= WIDTH_WITH_LOG_COLUMN { area.width / 4 } else { 0 };
    let [table, side] = table.layout(&Layout::horizontal([Fill(1), Length(log_column)]));
    // The grid grows by whole rows of boxes, and the deeds take what is over.
    let deeds = (table.height / 3).clamp(checklist::HEIGHT, MAX_DEEDS_HEIGHT);
    let [grid, below] = table.layout(&Layout::vertical([
        Length(skill_grid::best_height(table.height - deeds)),
        Fill(1),
    ]));
    let beside = match (below.width - checklist::WIDTH).min(below.width / 2) {
        width if side.is_empty() && width >= MIN_LOG_WIDTH => width,
        _ => 0,
    };
    let [deeds, beside] = below.layout(&Layout::horizontal([Fill(1), Length(beside)]));
    let log = if side.is_empty() { beside } else { side };
    let deeds_in_groups = deeds.width >= 2 * checklist::WIDTH && panels.has(Panel::Deeds);
    PlayLayout {
        panels: PanelAreas { grid, deeds, deeds_in_groups, ..with_heroes(panels, heroes) },
        log,
        ..PlayLayout::default()
    }
}

/// What is still needed gets all the room that the small boxes, the deeds and the heroes leave.
fn big_layout(panels: &Panels) -> PlayLayout {
    const GRID_HEIGHT: u16 = 5;
    let area = panels.ctx.area;
    if area.width >= BIG_WITH_BORDERS.width && area.height >= BIG_WITH_BORDERS.height {
        let heroes = if panels.has_cards() {
            hero_card::MIN_SIZE.height.max(area.height / 5)
        } else {
            roster_height(panels).min(area.height / 5)
        };
        let [needs, middle, heroes] =
            area.layout(&Layout::vertical([Fill(1), Length(checklist::HEIGHT), Length(heroes)]));
        let [grid, deeds] = middle.layout(&Layout::horizontal([Fill(1), Fill(1)]));
        return PlayLayout {
            panels: PanelAreas { grid, deeds, ..with_heroes(panels, heroes) },
            needs,
            ..PlayLayout::default()
        };
    }
    let below = (checklist::HEIGHT - 2).min(area.height.saturating_sub(GRID_HEIGHT));
    let [needs, grid, below] =
        area.layout(&Layout::vertical([Fill(1), Length(GRID_HEIGHT), Length(below)]));
    // Where there is no room for both, the heroes take turns with the deeds.
    let heroes =
        match (below.width.saturating_sub(checklist::WIDTH), panels.is_focused(Panel::Heroes)) {
            (room @ MIN_LOG_WIDTH.., _)
                if panels.has_cards() || panels.is_focused(Panel::Heroes) =>
            {
                room
            }
            (_, is_focused) => {
                below.width
                    * u16::from(
                        is_focused || panels.has_cards() && !panels.is_focused(Panel::Deeds),
                    )
            }
        };
    let [deeds, roster] = below.layout(&Layout::horizontal([Fill(1), Length(heroes)]));
    PlayLayout {
        panels: PanelAreas { grid, deeds, roster, borderless: true, ..PanelAreas::default() },
        needs,
        ..PlayLayout::default()
    }
}

fn layout_without_grid(panels: &Panels) -> PlayLayout {
    let area = panels.ctx.area;
    let has_log = area.width >= WIDTH_WITH_CARDS_AND_LOG && !panels.ctx.big;
    let log = if has_log { (area.width / 4).max(MIN_LOG_WIDTH) } else { 0 };
    let [main, log] = area.layout(&Layout::horizontal([Fill(1), Length(log)]));
    let book_award = match (panels.session.options.book_award(), panels.has_cards()) {
        (true, false) => {
            main.height.saturating_sub(2 + cells(panels.heroes.len()).max(1)).max(main.height / 2)
        }
        (true, true) if main.height >= 14 => (main.height / 3).max(6),
        _ => 0,
    };
    let deeds = if panels.has(Panel::Deeds) {
        (2 + cells(panels.deeds.len())).min(main.height / 3).max(3)
    } else {
        0
    };
    let [book_award, deeds, heroes] =
        main.layout(&Layout::vertical([Length(book_award), Length(deeds), Fill(1)]));
    PlayLayout {
        panels: PanelAreas { deeds, ..with_heroes(panels, heroes) },
        log,
        book_award,
        needs: Rect::ZERO,
    }
}

fn render_log(area: Rect, ctx: &Context, buf: &mut Buffer) {
    let options = &ctx.campaign().open().options;
    let method = if options.games.how() { options.method.to_string() } else { String::new() };
    let block = panel("Log", ctx.theme.muted, false, ctx.theme)
        .title_bottom(caption(method, ctx.theme.muted));
    let (inner, session) = (block.inner(area), ctx.campaign().open());
    block.render(area, buf);
    let listed = entries::listed(session, ctx);
    let kept = listed.into_iter().map(|(_, entry)| (entry, None));
    let crossed_out = ctx
        .crossed_out
        .iter()
        .filter(|crossed_out| crossed_out.session == ctx.campaign().open_index());
    let all = kept
        .merge_by(crossed_out.map(|crossed_out| (&crossed_out.entry, Some(crossed_out))), |a, b| {
            a.0.at <= b.0.at
        })
        .collect_vec();
    if all.is_empty() {
        return Placeholder(
            "Nothing yet. Each tick lands here, and so does what you type.",
            ctx.theme,
        )
        .render(inner, buf);
    }
    let rows =
        all[all.len().saturating_sub(inner.height.into())..].iter().map(|&(entry, crossed_out)| {
            let row = LogEntry {
                crossed_out: crossed_out.is_some(),
                ..entries::log_entry(entry, session, ctx)
            };
            match (&entry.event, crossed_out) {
                (Event::Note(line), Some(CrossedOut { unrecorded: true, .. })) => {
                    LogEntry { text: line.to_string(), ..row }
                }
                _ => row,
            }
        });
    Log(rows.collect(), ctx.theme).render(inner, buf);
}
