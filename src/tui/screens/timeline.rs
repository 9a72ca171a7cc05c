//! The Timeline: every session, and the entries of one, any of which can be corrected.

use itertools::Itertools;
use jiff::civil::Date;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::{Padding, Paragraph, Row, Table};

use super::cursor::{Panel, SessionCursor, digit_hint};
use super::input::{Input, Motion};
use super::panels::{Mode, PanelAreas, Panels};
use super::{charts, entries};
use crate::campaign::{Campaign, Edit, Entry, Event};
use crate::phrase::{self, Destination};

use crate::rules::{Currency, counted};
use crate::tui::command::{Command, Context};
use crate::tui::dialogs::{Form, Question, TypedEntry};
use crate::tui::keys::Action;
use crate::tui::widgets::footer::Hint;
use crate::tui::widgets::page::{Page, list_pointer};
use crate::tui::widgets::text::{cells, ellipsize, widest, wrapped};
use crate::tui::widgets::{Placeholder, caption, checkbox, checklist, log, panel, skill_grid};

/// Below this, only the part with the focus is shown.
const MIN_SIZE: Size = Size::new(72, 14);
/// From this size the session's panels have a column of their own.
const WITH_SIDE_COLUMN: Size = Size::new(150, 24);
const SESSIONS_WIDTH_WITH_DATES: u16 = 36;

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
}

struct TimelineLayout<'a> {
    panels: Panels<'a>,
    listed: Vec<(usize, &'a Entry)>,
    /// The row of the selected entry.
    entry: usize,
    sessions: Rect,
    summary: Rect,
    entries: Rect,
    /// The selected entry in full, since its row may cut it short.
    detail: (Rect, Vec<Line<'static>>),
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
            let columns = [Length((area.width / 3).clamp(26, 48)), Fill(1), Length(side)];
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
            (Input::Choose | Input::Toggle, Focus::Sessions | Focus::Charts) => {
                return title_form(index, ctx);
            }
            (Input::Choose | Input::Toggle, Focus::Entries) => {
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
        let caveat = match campaign.open().entries.len() {
            0 if campaign.open().options == campaign.sessions()[last].options => String::new(),
            0 => "The options that were changed since go back to what they were.".into(),
            count => format!(
                "What was logged since ({}) moves into it, and the two score as one evening. \
                 A session can be corrected without reopening it.",
                counted(count as i64, "entry", "entries")
            ),
        };
        let reopen = (Action::Yes, "Reopen it, and take back its award".into(), Edit::Reopen);
        Question::offer(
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
            (Action::Type, "add"),
            (Action::Reopen, "reopen"),
            (Action::Undo, "undo"),
        ];
        first.into_iter().chain(rest.map(|(action, label)| ctx.hint(action, label))).collect()
    }

    pub fn render(&self, ctx: &Context, buf: &mut Buffer) {
        if self.focus == Focus::Charts {
            return charts::render(self.session(ctx.campaign()), ctx, buf);
        }
        let layout = self.layout(ctx);
        render_sessions(&layout, self.focus == Focus::Sessions, buf);
        render_summary(&layout, buf);
        render_entries(&layout, self.focus == Focus::Entries, buf);
        layout.panels.render(buf);
        Paragraph::new(layout.detail.1).render(layout.detail.0, buf);
    }
}

impl TimelineLayout<'_> {
    fn sessions_page(&self) -> Page {
        Page::new(self.sessions, self.panels.ctx.campaign().sessions().len(), self.panels.index)
    }

    fn entries_page(&self) -> Page {
        Page::new(self.entries, self.listed.len(), self.entry)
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
    let line = replacing.map_or(Some(String::new()), |position| {
        phrase::retype(
            &campaign.sessions()[session].entries[position].event,
            campaign,
            Destination { session, replacing },
        )
    });
    let [deeds, party, remove] =
        [Action::Deeds, Action::Heroes, Action::TakeBack].map(|action| ctx.keymap.key(action));
    match line {
        Some(line) => TypedEntry::open(Destination { session, replacing }, line, ctx),
        None => Command::info(format!(
            "Change deeds with {deeds} and attendance with {party}; {remove} removes this."
        )),
    }
}

fn render_sessions(layout: &TimelineLayout, focused: bool, buf: &mut Buffer) {
    let (campaign, theme, page) =
        (layout.panels.ctx.campaign(), layout.panels.ctx.theme, layout.sessions_page());
    let one_ring = campaign.games().one_ring();
    let heads = caption(if one_ring { "SP AP" } else { "passes" }, theme.muted);
    panel("Sessions", theme.accent, focused, theme).title(heads).render(layout.sessions, buf);
    let number_width = widest([campaign.open_number().to_string()]);
    let room = page.row_width().saturating_sub(number_width + 8);
    let rows = page.rows.clone().map(|index| {
        let session = &campaign.sessions()[index];
        let date = session
            .date()
            .filter(|_| session.ended.is_some())
            .map_or("open".into(), |date| date.strftime("%e %b %y").to_string());
        let date = if session.title.is_empty() || page.area.width >= SESSIONS_WIDTH_WITH_DATES {
            format!("{date:>9} ")
        } else {
            String::new()
        };
        let title = ellipsize(&session.title, room.saturating_sub(cells(date.len())));
        let figures = match session.award() {
            award if one_ring => [Currency::SP, Currency::AP]
                .map(|currency| {
                    Span::styled(format!("{:>3}", award[currency]), theme.currency(currency))
                })
                .into(),
            _ => vec![Span::styled(format!("{:>6}", session.passes()), theme.xp)],
        };
        Row::new([
            Line::from(campaign.number(index).to_string()).right_aligned(),
            Line::styled(
                if session.ends_adventure() && campaign.games().how() { "◆" } else { " " },
                theme.xp,
            ),
            Line::from(vec![Span::styled(date, theme.muted), title.into()]),
            Line::from(figures),
        ])
    });
    let table =
        Table::new(rows, [Length(number_width), Length(1), Fill(1), Length(7)]).column_spacing(0);
    page.render(table.row_highlight_style(Style::new().bold()), list_pointer(focused, theme), buf);
}

fn render_summary(layout: &TimelineLayout, buf: &mut Buffer) {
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

fn render_entries(layout: &TimelineLayout, focused: bool, buf: &mut Buffer) {
    let (Panels { ctx, session, index, .. }, page) = (&layout.panels, layout.entries_page());
    panel(
        format!("Entries of session {}", ctx.campaign().number(*index)),
        ctx.theme.accent,
        focused,
        ctx.theme,
    )
    .render(layout.entries, buf);
    if layout.listed.is_empty() {
        let words = format!("No entries. Press {} to add one.", ctx.keymap.key(Action::Type));
        return Placeholder(&words, ctx.theme).render(page.area, buf);
    }
    let rows = layout.listed[page.rows.clone()]
        .iter()
        .map(|(_, entry)| entries::log_entry(entry, session, ctx));
    page.render(
        log::table(rows.collect(), page.row_width(), ctx.theme),
        list_pointer(focused, ctx.theme),
        buf,
    );
}
