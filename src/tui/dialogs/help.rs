//! One page on how to do things in the game that is played, and where the campaign is saved.

use itertools::Itertools;
use ratatui::layout::Constraint::Length;
use ratatui::prelude::*;
use strum::VariantArray;

use crate::campaign::DIGITS;
use crate::phrase;
use crate::tui::context::Context;
use crate::tui::dialogs::popup;
use crate::tui::keys::{Action, Motion, SCREENS, Scope};
use crate::tui::widgets::page::render_scrollbar;
use crate::tui::widgets::text::{cells, wrapped};
use crate::tui::widgets::{caption, middle, panel};

const MAX_WIDTH: u16 = 100;
const TASK_WIDTH: usize = 13;

pub struct Help {
    scope: Scope,
    path: String,
    scroll: usize,
}

/// The keys that act at once, for the tasks of this game.
fn quick_tasks(ctx: &Context) -> Vec<(&'static str, String)> {
    let (session, key) = (ctx.campaign().open(), |action| ctx.keymap.key(action));
    let (options, digits) = (&session.options, ctx.keymap.keys(Action::Number));
    let digit = |number: usize| digits.get(number.clamp(1, DIGITS) - 1).map_or("?", String::as_str);
    let up_to = |last: usize| format!("{}–{}", digit(1), digit(last));
    let heroes = session.attendance().seats.numbered().last().map_or(DIGITS, |(seat, _)| seat + 1);
    let rows = [Action::Strength, Action::Heart, Action::Wits].map(key).join(" ");
    let boxes = ["fail", "success", "great", "supported"]
        .iter()
        .zip(1..)
        .map(|(tick, number)| format!("{} {tick}", digit(number)))
        .join(", ");
    let lead = if options.has_grid() { key(Action::Heroes) } else { "" };
    let tasks = [
        (options.has_grid(), "Tick a box", format!("{rows} for the row, then {boxes}")),
        (
            options.has_deeds(),
            "Tick a deed",
            format!("{}{}", key(Action::Deeds), up_to(options.deeds().count())),
        ),
        (
            options.games.how(),
            "A test",
            format!(
                "{lead}{} marks a pass · {} adds a die to it",
                up_to(heroes),
                key(Action::AddDie)
            ),
        ),
        (
            true,
            "Take back",
            format!(
                "{} · or move to it with an arrow, and {}",
                ctx.keymap.keys(Action::Undo).join(" or "),
                key(Action::TakeBack)
            ),
        ),
    ];
    tasks.into_iter().filter(|task| task.0).map(|(_, task, how)| (task, how)).collect()
}

impl Help {
    pub fn new(scope: Scope, path: String) -> Self {
        Self { scope, path, scroll: 0 }
    }

    /// Each task with how it is done. One with no name is a heading.
    fn tasks(&self, ctx: &Context) -> Vec<(&'static str, String)> {
        let words =
            |actions: &[Action]| actions.iter().map(|action| action.declaration().word).join(" · ");
        let mut tasks = Vec::new();
        if ctx.watching {
            let keys = [Action::Play, Action::Review, Action::Ledger, Action::Quit];
            tasks.extend(
                keys.map(|action| (action.declaration().word, ctx.keymap.key(action).into())),
            );
        } else {
            let examples = phrase::examples(ctx.campaign(), ctx.campaign().open());
            let is_local = |action: &&Action| {
                action.works_in(self.scope)
                    && action.declaration().scopes.len() < SCREENS.len()
                    && (**action != Action::AdventureEnd || ctx.campaign().games().how())
            };
            let local = Action::VARIANTS
                .iter()
                .filter(is_local)
                .map(|action| action.declaration().word)
                .filter(|word| !word.is_empty())
                .join(" · ");
            tasks.push(("", "At once".into()));
            tasks.extend(quick_tasks(ctx));
            tasks.push(("", "Type it, and press Enter".into()));
            let runs = examples.chunk_by(|one, other| one.task == other.task);
            tasks.extend(
                runs.map(|run| (run[0].task, run.iter().map(|example| &example.line).join(" · "))),
            );
            tasks.extend([
                ("Bring in", format!("{} party.xlsx", words(&[Action::Import]))),
                (
                    "Finish",
                    format!("{}, and then {}", words(&[Action::Review]), words(&[Action::End])),
                ),
                (
                    "Show them",
                    format!(
                        "{}, on their phones · {}, on this screen",
                        words(&[Action::Share]),
                        words(&[Action::BigView])
                    ),
                ),
                (
                    "Go to",
                    words(&[
                        Action::Play,
                        Action::Ledger,
                        Action::Timeline,
                        Action::Options,
                        Action::Campaigns,
                        Action::Quit,
                    ]),
                ),
            ]);
            tasks.extend((!local.is_empty()).then_some(("Here", local)));
        }
        tasks.push(("Saved in", self.path.clone()));
        tasks
    }

    fn layout(&self, ctx: &Context) -> (Rect, Vec<Line<'static>>) {
        let area = ctx.above_line().centered_horizontally(Length(MAX_WIDTH));
        let width = area.width.saturating_sub(4 + cells(TASK_WIDTH));
        let lines = |(task, how): (&str, String)| match task {
            "" => vec![Line::styled(how, ctx.theme.accent.bold())],
            _ => (0..)
                .zip(wrapped(&how, width))
                .map(|(row, mut line)| {
                    line.spans.insert(
                        0,
                        format!("{:TASK_WIDTH$}", if row == 0 { task } else { "" }).bold(),
                    );
                    line
                })
                .collect(),
        };
        let lines = self.tasks(ctx).into_iter().flat_map(lines).collect_vec();
        (middle(area, cells(lines.len() + 2)), lines)
    }

    pub fn scroll(&mut self, motion: Motion, ctx: &Context) {
        let (area, lines) = self.layout(ctx);
        self.scroll =
            motion.step(self.scroll, (lines.len() + 2).saturating_sub(area.height.into()) + 1);
    }

    pub fn render(&self, frame: &mut Frame, ctx: &Context) {
        let ((area, lines), buf) = (self.layout(ctx), frame.buffer_mut());
        let text = area.inner(Margin::new(2, 1));
        let (len, shown) = (lines.len(), usize::from(text.height));
        let scroll = self.scroll.min(len.saturating_sub(shown));
        let [down, back] = [Action::Down, Action::Back].map(|action| ctx.keymap.key(action));
        let more =
            if scroll + shown < len { format!("{down} for more · ") } else { String::new() };
        popup::dim(buf, ctx.theme);
        popup::clear(area, buf);
        let closes = caption(format!("{more}{back} closes"), ctx.theme.muted);
        panel("Help", ctx.theme.accent, true, ctx.theme).title_bottom(closes).render(area, buf);
        lines
            .into_iter()
            .skip(scroll)
            .zip(text.rows())
            .for_each(|(line, row)| line.render(row, buf));
        render_scrollbar(area.inner(Margin::new(0, 1)), scroll..scroll + shown, len, buf);
    }
}
