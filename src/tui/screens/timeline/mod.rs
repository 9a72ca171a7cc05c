//! The Timeline: every session, and the entries of one, any of which can be corrected.

mod layout;
mod lists;

use itertools::Itertools;
use jiff::civil::Date;
use lists::{render_entries, render_sessions, render_summary};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::Paragraph;

use crate::campaign::{Campaign, Edit};
use crate::phrase::{self, Destination};
use crate::report::wording::sentences;
use crate::rules::Games;
use crate::text::counted;
use crate::tui::command::{Command, Dialog};
use crate::tui::context::Context;
use crate::tui::dialogs::{Correction, Form};
use crate::tui::keys::{Action, Input, Motion};
use crate::tui::screens::cursor::digit_hint;
use crate::tui::screens::memo::Memo;

use crate::tui::screens::panels::selection::{Panel, SessionCursor};
use crate::tui::screens::panels::{Mode, PanelAreas, Panels};
use crate::tui::screens::timeline::layout::TimelineLayout;
use crate::tui::screens::{charts, entries, questions};
use crate::tui::widgets::footer::Hint;
use crate::tui::widgets::text::{cells, wrapped};
use crate::tui::widgets::{checklist, session_row, skill_grid};

/// Below this, only the part with the focus is shown.
const MIN_SIZE: Size = Size::new(72, 14);
/// From this size the session's panels have a column of their own.
const WITH_SIDE_COLUMN: Size = Size::new(150, 24);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Focus {
    #[default]
    Sessions,
    Entries,
    /// The panel that the cursor has picked.
    Panel,
    Charts,
}

#[derive(Debug, Clone, Default)]
pub struct Timeline {
    focus: Focus,
    /// None for the open session.
    session: Option<usize>,
    /// None for the newest entry.
    entry: Option<usize>,
    cursor: SessionCursor,
    figures: Memo<charts::Statistics>,
}

impl Timeline {
    pub fn session(&self, campaign: &Campaign) -> usize {
        self.session.unwrap_or(usize::MAX).min(campaign.open_index())
    }

    fn layout<'a>(&self, ctx: &Context<'a>) -> TimelineLayout<'a> {
        let (campaign, area, index) = (ctx.campaign(), ctx.area, self.session(ctx.campaign()));
        let picked = self.cursor.picked.filter(|_| self.focus == Focus::Panel);
        let mut panels = Panels::new(
            ctx,
            index,
            campaign.seats_and_rest(index),
            Mode::Correcting,
            SessionCursor { picked, ..self.cursor },
            &[],
        );

        let listed = entries::listed(panels.session, ctx);
        let entry = self.entry.unwrap_or(usize::MAX).min(listed.len().saturating_sub(1));

        let none = PanelAreas::default();
        let only = |panel, area| match panel {
            Panel::Grid => PanelAreas { grid: area, ..none },
            Panel::Deeds => PanelAreas { deeds: area, ..none },
            Panel::Heroes => PanelAreas { roster: area, ..none },
        };
        let [mut sessions, mut summary, mut entries] = [Rect::ZERO; 3];
        if area.width < MIN_SIZE.width || area.height < MIN_SIZE.height {
            match (panels.focus, self.focus) {
                (Some(panel), _) => panels.areas = only(panel, area),
                (None, Focus::Entries) => entries = area,
                (None, _) => sessions = area,
            }
        } else {
            let roomy =
                area.width >= WITH_SIDE_COLUMN.width && area.height >= WITH_SIDE_COLUMN.height;
            let side = if roomy { checklist::WIDTH + 2 } else { 0 };
            let for_xp = if campaign.games() == Games::Both { session_row::XP_WIDTH } else { 0 };
            let narrowest = if campaign.games().how() { 29 } else { 26 };
            let columns = [
                Length((area.width / 3).clamp(narrowest, 48).max(25 + for_xp)),
                Fill(1),
                Length(side),
            ];
            let [left, middle, side] = area.layout(&Layout::horizontal(columns));
            // Without a column for them, the summary gives its place to the panel being corrected.
            let top = match panels.focus.filter(|_| !roomy) {
                Some(Panel::Grid) => skill_grid::MIN_HEIGHT,
                Some(Panel::Deeds | Panel::Heroes) => checklist::HEIGHT,
                None => 3 + u16::from(panels.has(Panel::Deeds)),
            };
            let [top, bottom] = middle.layout(&Layout::vertical([Length(top), Fill(1)]));
            (sessions, entries) = (left, bottom);
            match panels.focus.filter(|_| !roomy) {
                Some(panel) => panels.areas = only(panel, top),
                None => summary = top,
            }
            if roomy {
                let heights =
                    [(Panel::Grid, skill_grid::MIN_HEIGHT), (Panel::Deeds, checklist::HEIGHT + 1)]
                        .map(|(panel, height)| Length(height * u16::from(panels.has(panel))));
                let [grid, deeds, roster] =
                    side.layout(&Layout::vertical([heights[0], heights[1], Fill(1)]));
                panels.areas = PanelAreas { grid, deeds, roster, ..none };
            }
        }
        let detail = listed
            .get(entry)
            .filter(|_| self.focus == Focus::Entries && entries.height >= 10)
            .map(|(_, entry)| {
                let worth = campaign.worth(panels.session, &entry.event);
                let text = [ctx.describe(panels.session, &entry.event)]
                    .into_iter()
                    .chain(worth)
                    .join(": ");
                wrapped(&text, entries.width.saturating_sub(2))
            });
        let height =
            detail.as_ref().map_or(0, |lines| cells(lines.len()).clamp(2, entries.height / 2));
        let [entries, below] = entries.layout(&Layout::vertical([Fill(1), Length(height)]));
        let detail = (below.inner(Margin::new(1, 0)), detail.unwrap_or_default());
        TimelineLayout { panels, listed, entry, sessions, summary, entries, detail }
    }

    fn select_session(&mut self, index: usize) {
        (self.session, self.entry) = (Some(index), None);
    }

    fn scroll(&mut self, focus: Focus, motion: Motion, layout: &TimelineLayout) {
        match focus {
            Focus::Entries => self.entry = Some(motion.step(layout.entry, layout.listed.len())),
            Focus::Sessions | Focus::Charts | Focus::Panel => {
                let count = layout.panels.ctx.campaign().sessions().len();
                self.select_session(motion.turned().step(layout.panels.index, count));
            }
        }
    }

    pub fn handle(&mut self, input: Input, ctx: &Context) -> Command {
        let layout = self.layout(ctx);
        let (index, picked) = (layout.panels.index, layout.panels.focus);
        let position = layout.listed.get(layout.entry).map(|&(position, _)| position);
        match (input, self.focus) {
            (Input::Back, Focus::Sessions) => return Command::Back,
            (Input::Back, _) | (Input::Choose, Focus::Panel) => self.focus = Focus::Sessions,
            (Input::Move(motion) | Input::Wheel(_, motion), Focus::Charts) => {
                self.scroll(Focus::Charts, motion, &layout)
            }
            (Input::Move(Motion::Left), _) if picked != Some(Panel::Grid) => {
                self.focus = Focus::Sessions
            }
            (Input::Move(Motion::Right), _) if picked != Some(Panel::Grid) => {
                self.focus = Focus::Entries
            }
            (Input::Move(motion), Focus::Sessions | Focus::Entries) => {
                self.scroll(self.focus, motion, &layout)
            }
            (Input::Toggle, Focus::Sessions | Focus::Charts | Focus::Entries) => {}
            (Input::Choose, Focus::Sessions | Focus::Charts) => {
                return title_form(index, ctx);
            }
            (Input::Choose, Focus::Entries) => {
                return change_entry(index, position, ctx);
            }
            (Input::TakeBack, Focus::Entries) => {
                return position.map_or(Command::Nothing, |position| {
                    Command::Apply(Edit::Remove { session: index, position })
                });
            }
            (Input::Click(position), Focus::Charts) => {
                self.select_session(charts::session_at(position, index, ctx).unwrap_or(index))
            }
            (Input::Click(at) | Input::Wheel(at, _), _)
                if layout.sessions.contains(at) || layout.entries.contains(at) =>
            {
                match (input, row_at(at, &layout)) {
                    (Input::Wheel(_, motion), Some((focus, ..))) => {
                        self.scroll(focus, motion, &layout)
                    }
                    // The first click selects, and the second acts.
                    (_, Some((focus, _, true))) if focus == self.focus => {
                        return self.handle(Input::Choose, ctx);
                    }
                    (_, Some((Focus::Entries, row, _))) => {
                        (self.focus, self.entry) = (Focus::Entries, Some(row))
                    }
                    (_, Some((focus, row, _))) => {
                        self.focus = focus;
                        self.select_session(row);
                    }
                    (_, None) => {}
                }
            }
            (
                Input::Pick(_)
                | Input::Pair(..)
                | Input::Digit(_)
                | Input::Toggle
                | Input::TakeBack
                | Input::Move(_)
                | Input::Click(_)
                | Input::Wheel(..),
                _,
            ) => {
                self.cursor.picked = picked;
                let command = self.cursor.handle(input, &layout.panels);
                if self.cursor.picked.is_some() {
                    self.focus = Focus::Panel;
                }
                return command;
            }
        }
        Command::Nothing
    }

    pub fn toggle_charts(&mut self) {
        self.focus = if self.focus == Focus::Charts { Focus::Sessions } else { Focus::Charts };
    }

    pub fn date_form(&self, ctx: &Context) -> Command {
        let session = self.session(ctx.campaign());
        let date = ctx.campaign().sessions()[session].date().map(|date| date.to_string());
        Form::new(
            format!("Session {}", ctx.campaign().number(session)),
            "The day that it was played. Empty goes back to the day of its first roll.",
        )
        .with_text("Date", date.unwrap_or_default(), "2027-01-31")
        .open(move |form| {
            let date = Some(form.text(0))
                .filter(|text| !text.is_empty())
                .map(|text| Date::strptime("%Y-%m-%d", text));
            let date = date
                .transpose()
                .map_err(|_| "write a real date as year-month-day, such as 2027-01-31")?;
            Ok(Command::Apply(Edit::Redate { session, date }))
        })
    }

    pub fn toggle_adventure_end(&self, ctx: &Context) -> Command {
        Command::Apply(Edit::ToggleAdventureEnd(self.session(ctx.campaign())))
    }

    pub fn ask_to_reopen(&self, ctx: &Context) -> Command {
        let campaign = ctx.campaign();
        let Some(last) = campaign.last_ended() else { return Command::Apply(Edit::Reopen) };
        let open = campaign.open();
        let logged = open.events().filter(|event| !event.is_attendance()).count();
        let caveats = [
            (logged > 0).then(|| {
                format!(
                    "What was logged since ({}) moves into it, and the two score as one evening. \
                     A session can be corrected without reopening it.",
                    counted(logged as i64, "entry", "entries")
                )
            }),
            (logged == 0 && open.options != campaign.sessions()[last].options)
                .then(|| "The options that were changed since go back to what they were.".into()),
            (logged < open.entries.len() && !open.has_play())
                .then(|| "The attendance that was set for the next evening is cleared.".into()),
        ];
        let caveat = sentences(caveats.into_iter().flatten());
        let reopen = (Action::Yes, "Reopen it, and take back its award".into(), Edit::Reopen);
        questions::offer(
            format!("Reopen session {}?", campaign.number(last)),
            caveat,
            vec![reopen],
            ctx,
        )
    }

    pub fn hints(&self, ctx: &Context) -> Vec<Hint> {
        let first = match self.focus {
            Focus::Sessions => {
                vec![
                    ctx.hint(Action::Choose, "title"),
                    ctx.hint(Action::Revise, "date"),
                    ctx.hint(Action::Right, "entries"),
                ]
            }
            Focus::Entries => {
                vec![ctx.hint(Action::Choose, "change"), ctx.hint(Action::TakeBack, "remove")]
            }
            Focus::Panel => digit_hint(&self.layout(ctx).panels).into_iter().collect(),
            Focus::Charts => {
                return vec![
                    ctx.hint(Action::Left, "earlier"),
                    ctx.hint(Action::Right, "later"),
                    ctx.hint(Action::Charts, "back"),
                ];
            }
        };
        let rest = [
            (Action::Charts, "charts"),
            (Action::CopyRecap, "copy recap"),
            (Action::Reopen, "reopen"),
            (Action::Undo, "undo"),
        ];
        first.into_iter().chain(rest.map(|(action, label)| ctx.hint(action, label))).collect()
    }

    pub fn render(&self, ctx: &Context, buf: &mut Buffer) {
        if self.focus == Focus::Charts {
            return charts::render(self.session(ctx.campaign()), &self.figures, ctx, buf);
        }
        let layout = self.layout(ctx);
        render_sessions(&layout, self.focus == Focus::Sessions, buf);
        render_summary(&layout, buf);
        render_entries(&layout, self.focus == Focus::Entries, buf);
        layout.panels.render(buf);
        Paragraph::new(layout.detail.1).render(layout.detail.0, buf);
    }
}

/// The list and the row at a position, and whether that row is the selected one.
fn row_at(position: Position, layout: &TimelineLayout) -> Option<(Focus, usize, bool)> {
    let session = layout
        .sessions_page()
        .index_at(position)
        .map(|row| (Focus::Sessions, row, row == layout.panels.index));
    session.or_else(|| {
        layout
            .entries_page()
            .index_at(position)
            .map(|row| (Focus::Entries, row, row == layout.entry))
    })
}

fn title_form(session: usize, ctx: &Context) -> Command {
    let campaign = ctx.campaign();
    Form::new(format!("Session {}", campaign.number(session)), "")
        .with_text("Title", &campaign.sessions()[session].title, "")
        .open(move |form| Ok(Command::Apply(Edit::Retitle { session, title: form.name(0)? })))
}

fn change_entry(session: usize, replacing: Option<usize>, ctx: &Context) -> Command {
    let campaign = ctx.campaign();
    let Some(position) = replacing else { return Command::Nothing };
    let (event, destination) =
        (&campaign.sessions()[session].entries[position].event, Destination { session, replacing });
    let line = phrase::retype(event, campaign, destination);
    let [party, remove] = [Action::Heroes, Action::TakeBack].map(|action| ctx.keymap.key(action));
    match line {
        Some(line) => Command::Open(Dialog::Correction(Correction::new(destination, line))),
        None => Command::info(format!(
            "This entry cannot be retyped. {party} changes attendance; {remove} removes it."
        )),
    }
}
