//! Who was present, and each hero's before, award and after.

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::canvas::Canvas;
use super::panel::{Panel, page, page_label};
use super::space::{Cut, cells};
use crate::campaign::HeroSummary;
use crate::rules::{Currency, counted};
use crate::tui::keys::Action;
use crate::tui::legacy::App;
use crate::tui::legacy::cursor::{Pane, Screen};
use crate::tui::legacy::layout::Target;
use crate::tui::legacy::theme::Hue;

/// The pointer, the digit and the checkbox.
const LEAD: u16 = 7;

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App) {
    let shares = app.editor.summaries(app.viewed());

    if super::shares::fit(area, app, shares.len()) {
        return super::shares::draw(canvas, area, app, &shares);
    }
    let selected = app.cursor.row(Pane::Party, shares.len());
    let room = area.height.saturating_sub(3);

    // Where the reasons do not fit under every hero, the selected hero's go on the border.
    let cramped = app.campaign().games().how() && usize::from(room) < 2 * shares.len();
    let why = shares.get(selected).filter(|share| cramped && !share.reasons.is_empty());
    let why = why.map(|share| {
        format!("{}: {}", app.campaign().name_of(share.hero), share.reasons.join(", "))
    });
    let panel =
        Panel::new(if app.screen == Screen::Award { "Awarded" } else { "Who was here" }, Hue::Moss)
            .key(if app.is_passive() { String::new() } else { app.keymap.key(Action::Heroes) })
            .badge("before + award → after")
            .footnote(why.unwrap_or_default())
            .focused(app.shows_focus(Pane::Party));
    let inner = canvas.panel(area, panel);
    table(canvas, inner, app, &shares);
}

pub fn bare(canvas: &mut Canvas, area: Rect, app: &App) {
    table(canvas, area, app, &app.editor.summaries(app.viewed()));
}

/// Only who was here, for when a row per hero would leave some out.
pub fn roll_call(canvas: &mut Canvas, area: Rect, app: &App) {
    let present = app.session().present();
    let names = app.heroes().into_iter().map(|hero| {
        let name = app.campaign().name_of(hero).replace(' ', "\u{a0}");
        format!("{}\u{a0}{name}", if present.contains(&hero) { "■" } else { "□" })
    });
    let area = area.padded(1).cut_top(u16::from(area.height > 3)).1;
    canvas.paragraph(area, &format!("Here:  {}", names.format("   ")), Default::default());
}

fn table(canvas: &mut Canvas, area: Rect, app: &App, shares: &[HeroSummary]) {
    if shares.is_empty() {
        return canvas.placeholder(area, &app.no_heroes());
    }
    let (head, body) = area.cut_top(u16::from(area.height > 1));
    let selected = app.cursor.row(Pane::Party, shares.len());
    let visible = page(selected, shares.len(), body.height);
    canvas.text(head.cut_left(1).1, canvas.dim(page_label(&visible, shares.len())));
    let shown = &shares[visible.clone()];
    let pitch = (body.height / cells(shown.len())).clamp(1, 3);

    let longest_name = shown
        .iter()
        .map(|share| cells(app.campaign().name_of(share.hero).width()))
        .max()
        .unwrap_or(0);
    let name_width = longest_name.clamp(6, (area.width / 6).max(6)) + 1;
    let room = area.width.saturating_sub(LEAD + name_width);
    let width_of = |columns: &[Column]| columns.iter().map(|column| column.width + 2).sum::<u16>();
    let layouts = [Detail::Full, Detail::Short, Detail::Terse]
        .into_iter()
        .map(|detail| columns(canvas, app, shown, detail));
    let Some(columns) = layouts.find_or_last(|columns| width_of(columns) <= room) else { return };
    let gap = 2 + (room.saturating_sub(width_of(&columns)) / (cells(columns.len()) + 1)).min(24);

    for (slot, index) in (0..).zip(visible) {
        let share = &shares[index];
        let block = body.cut_top(slot * pitch + u16::from(pitch == 3)).1.cut_top(pitch.min(2)).0;
        canvas.target(block, Target::Row(Pane::Party, index));
        let lead = attendance(canvas, app, index, index == selected, share.present);
        canvas.text(block, lead);
        let name = app.campaign().name_of(share.hero);
        let name = if share.present { name.bold() } else { canvas.dim(name) };
        canvas.text(block.cut_left(LEAD).1.cut_left(name_width).0, name);
        let absent = (!share.present).then(|| "absent".to_owned());
        let reasons = share.reasons.iter().filter(|_| app.campaign().games().how());
        canvas.text(
            block.row(1).cut_left(LEAD).1,
            canvas.dim(absent.iter().chain(reasons).join(", ")),
        );
    }
    let mut x = LEAD + name_width + gap - 1;
    for column in columns {
        canvas.text(head.cut_left(x).1.cut_left(column.width + gap - 1).0, column.head);
        for (slot, line) in (0..).zip(column.lines) {
            canvas.text(body.row(slot * pitch + u16::from(pitch == 3)).cut_left(x).1, line);
        }
        x += column.width + gap;
    }
}

/// "+3", or "+200 -100" when some was spent as well.
fn movement(share: &HeroSummary, currency: Currency) -> String {
    let spent = share.spent[currency];
    format!(
        "{:+}{}",
        share.award[currency],
        if spent > 0 { format!(" -{spent}") } else { String::new() }
    )
}

pub fn gain(
    canvas: &Canvas,
    share: &HeroSummary,
    currency: Currency,
    width: usize,
) -> Span<'static> {
    let text = format!("{:<width$}", movement(share, currency));
    if share.award[currency] > 0 { canvas.strong(currency.into(), text) } else { canvas.dim(text) }
}

/// The start of a hero's row: the pointer, the digit and whether they were there.
pub fn attendance(
    canvas: &Canvas,
    app: &App,
    index: usize,
    selected: bool,
    present: bool,
) -> Line<'static> {
    let pointer = canvas.pointer(selected && app.shows_focus(Pane::Party), true);
    vec![
        pointer,
        app.keymap.digit(index).bold(),
        " ".into(),
        canvas.checkbox(present, Hue::Moss),
        " ".into(),
    ]
    .into()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Detail {
    Full,
    /// The cards give only their count.
    Short,
    /// Nor is the balance before shown.
    Terse,
}

struct Column {
    head: Span<'static>,
    lines: Vec<Line<'static>>,
    width: u16,
}

fn columns(canvas: &Canvas, app: &App, shares: &[HeroSummary], detail: Detail) -> Vec<Column> {
    let column = |head: Span<'static>, lines: Vec<Line<'static>>| {
        let width = cells(lines.iter().map(Line::width).chain([head.width()]).max().unwrap_or(0));
        Column { head, lines, width }
    };
    let balances = |&currency: &Currency| {
        let widest = |of: fn(&HeroSummary, Currency) -> i64| {
            shares.iter().map(|share| of(share, currency).to_string().len()).max().unwrap_or(0)
        };
        let before_width = widest(|share, currency| share.before()[currency]);
        let award_width =
            shares.iter().map(|share| movement(share, currency).len()).max().unwrap_or(0);
        let after_width = widest(|share, currency| share.after.balance()[currency]);
        let line = |share: &HeroSummary| {
            let (before, after) = (share.before()[currency], share.after.balance()[currency]);

            Line::from(vec![
                if detail == Detail::Terse {
                    String::new()
                } else {
                    format!("{before:>before_width$} ")
                }
                .into(),
                gain(canvas, share, currency, award_width),
                canvas.dim(" → "),
                if after < 0 {
                    canvas.strong(Hue::Ember, format!("{after:>after_width$}"))
                } else {
                    format!("{after:>after_width$}").bold()
                },
            ])
        };
        column(
            canvas.strong(currency.into(), currency.to_string()),
            shares.iter().map(line).collect(),
        )
    };
    let card = |share: &HeroSummary| match (share.after.marks, detail) {
        (0, _) => Line::from(canvas.dim("–")),
        (marks, Detail::Full) => {
            format!("{} = {} XP", counted(marks, "mark", "marks"), share.after.card_value()).into()
        }
        (marks, _) => marks.to_string().into(),
    };
    let games = app.campaign().games();
    let cards = (games.how() && shares.iter().any(|share| share.after.marks > 0)).then(|| {
        let head = if detail == Detail::Full { "On the card" } else { "Marks" };
        column(canvas.strong(Hue::Teal, head), shares.iter().map(card).collect())
    });
    games.currencies().iter().map(balances).chain(cards).collect()
}
