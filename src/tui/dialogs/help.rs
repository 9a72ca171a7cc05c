//! One page on how to do things in the game that is played, and where the campaign is saved.

use std::cell::Cell;

use itertools::Itertools;
use ratatui::layout::Constraint::Length;
use ratatui::macros::line;
use ratatui::prelude::*;
use ratatui::widgets::Paragraph;
use strum::VariantArray;

use super::popup::Popup;

use crate::phrase;
use crate::tui::context::Context;
use crate::tui::keys::{Action, Motion, SCREENS, Scope};
use crate::tui::widgets::{Ui, cells, draw_scrollbar, middle, wrapped};

const MAX_WIDTH: u16 = 100;
const TASK_WIDTH: usize = 13;

/// Each task with how it is done. One with no name is a heading.
type Tasks = Vec<(&'static str, String)>;

pub struct Help {
    tasks: Tasks,
    /// Only drawing finds out how far it can go.
    scroll: Cell<usize>,
}

/// The keys that act at once, for the tasks of this game.
fn keyed_tasks(ctx: &Context) -> Tasks {
    let key = |action| ctx.keymap.key(action);
    let (session, options) = (ctx.campaign().open(), &ctx.campaign().open().options);
    let digits = ctx.keymap.keys(Action::Number);
    let up_to = |last: usize| ctx.keymap.digits(last.max(1));
    let mut tasks = vec![("", "At once".into())];
    if options.has_grid() {
        let boxes = digits.iter().zip(["fail", "success", "great", "supported"]);
        let boxes = boxes.map(|(digit, tick)| format!("{digit} {tick}")).join(", ");
        tasks.push((
            "Tick a box",
            format!("{} for the row, then {boxes}", Action::ROWS.map(key).join(" ")),
        ));
    }
    if options.has_deeds() {
        tasks.push((
            "Tick a deed",
            format!("{}{}", key(Action::Deeds), up_to(options.deeds().count())),
        ));
    }
    if options.games.how() {
        let letter = if options.has_grid() { key(Action::Heroes) } else { "" };
        let (heroes, die) = (up_to(session.attendance().seats.digits()), key(Action::AddDie));
        tasks.push(("A test", format!("{letter}{heroes} marks a pass · {die} adds a die to it")));
    }
    let (undo, take_back) = (ctx.keymap.keys(Action::Undo).join(" or "), key(Action::TakeBack));
    tasks.push(("Take back", format!("{undo} · or move to it with an arrow, and {take_back}")));
    tasks
}

fn typed_tasks(scope: Scope, ctx: &Context) -> Tasks {
    let mut tasks = vec![("", "Type it, and press Enter".into())];
    let examples = phrase::examples(ctx.campaign(), ctx.campaign().open());
    for run in examples.chunk_by(|one, other| one.0 == other.0) {
        tasks.push((run[0].0, run.iter().map(|(_, line)| line).join(" · ")));
    }
    tasks.extend([
        ("Bring in", "import party.xlsx".into()),
        ("Finish", "review, and then end".into()),
        ("Show them", "share, on their phones · big, on this screen".into()),
        ("Go to", "play · ledger · timeline · options · campaigns · quit".into()),
    ]);
    let is_played =
        |action: &&Action| **action != Action::AdventureEnd || ctx.campaign().games().how();
    let actions = Action::VARIANTS.iter().filter(is_played).map(|action| action.declaration());
    let local =
        actions.filter(|one| one.scopes.contains(&scope) && one.scopes.len() < SCREENS.len());
    let local = local.map(|one| one.word).filter(|word| !word.is_empty()).join(" · ");
    tasks.extend((!local.is_empty()).then_some(("Here", local)));
    tasks
}

impl Help {
    pub fn new(scope: Scope, path: String, ctx: &Context) -> Self {
        let keys = [Action::Play, Action::Review, Action::Ledger, Action::Quit];
        let mut tasks = match ctx.watching {
            true => {
                keys.map(|action| (action.declaration().word, ctx.keymap.key(action).into())).into()
            }
            false => [keyed_tasks(ctx), typed_tasks(scope, ctx)].concat(),
        };
        tasks.push(("Saved in", path));
        Self { tasks, scroll: Cell::new(0) }
    }

    pub fn scroll(&mut self, motion: Motion) {
        self.scroll.set(motion.step(self.scroll.get(), u16::MAX.into()));
    }

    pub fn draw(&self, screen: Rect, ui: &mut Ui) {
        let area = screen.centered_horizontally(Length(MAX_WIDTH));
        let mut lines = Vec::new();
        for (task, how) in &self.tasks {
            if task.is_empty() {
                lines.push(Line::styled(how, ui.theme.accent.bold()));
                continue;
            }
            let names = [*task].into_iter().chain(std::iter::repeat(""));
            let rows = names.zip(wrapped(how, area.width.saturating_sub(4 + cells(TASK_WIDTH))));
            lines.extend(
                rows.map(|(name, how)| {
                    line![format!("{name:TASK_WIDTH$}").bold(), how.to_string()]
                }),
            );
        }
        let area = middle(area, cells(lines.len() + 2));
        let text = area.inner(Margin::new(2, 1));
        let first = self.scroll.get().min(lines.len().saturating_sub(text.height.into()));
        let shown = first..first + usize::from(text.height);
        self.scroll.set(first);
        let [down, back] = [Action::Down, Action::Back].map(|action| ui.keymap.key(action));
        let more =
            if shown.end < lines.len() { format!("{down} for more · ") } else { String::new() };
        Popup { title: "Help", intro: "", keys: format!("{more}{back} closes") }.frame(area, ui);
        draw_scrollbar(area.inner(Margin::new(0, 1)), shown, lines.len(), ui);
        ui.draw(Paragraph::new(lines).scroll((cells(first), 0)), text);
    }
}
