//! Typed entry, forms and questions.

use itertools::Itertools;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use tui_big_text::PixelSize;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::canvas::Canvas;
use super::panel::Panel;
use super::space::{Cut, cells, squeeze, wrap};
use super::tally::Hand;
use super::{chrome, help, totals};
use crate::tui::app::App;
use crate::tui::dialog::{Dialog, Question, Typing};
use crate::tui::field::TextField;
use crate::tui::form::{Form, Value};
use crate::tui::keys::{Action, Keymap};
use crate::tui::layout::Target;
use crate::tui::status::{StatusMessage, Tone};
use crate::tui::theme::Hue;
use crate::tui::welcome::Welcome;

const WIDTH: u16 = 68;

pub fn draw(canvas: &mut Canvas, screen: Rect, app: &App) {
    let Some(dialog) = &app.dialog else { return };
    canvas.layout.targets.clear();
    if !matches!(dialog, Dialog::Typing(_)) {
        canvas.restyle(screen, canvas.theme.ink(Hue::Ash).not_bold());
    }
    match dialog {
        Dialog::Typing(line) => typing(canvas, screen, app, line),
        Dialog::Form(fields, _) => form(canvas, screen, fields, &app.keymap, "cancels"),
        Dialog::Question(asked) => question(canvas, screen, asked, &app.keymap),
        Dialog::Help { scroll } => help::draw(canvas, screen, app, *scroll),
    }
}

pub fn welcome(canvas: &mut Canvas, welcome: &Welcome, keymap: &Keymap) {
    let mut area = canvas.area();
    if area.height >= 20 && area.width >= 60 {
        let (banner, rest) = area.middle(area.width, 19).cut_top(5);
        let (marks, name) = banner.middle(12 + 9 * 4, 4).cut_left(12);
        Hand::fitting(5, marks).draw(canvas, marks, 5);
        totals::large(canvas, name, "tallymark", PixelSize::Quadrant, Hue::Gold);
        area = rest;
    }
    form(canvas, area, &welcome.form, keymap, if welcome.skippable { "skips" } else { "leaves" });
}

/// Takes the place of the echo and the footer, so the panels stay in view.
fn typing(canvas: &mut Canvas, screen: Rect, app: &App, typing: &Typing) {
    let [submit, complete, cancel] =
        [Action::Submit, Action::Complete, Action::Cancel].map(|action| app.keymap.key(action));
    let preview = match &typing.preview {
        StatusMessage { text, tone: Tone::Done | Tone::Point(_) } => {
            StatusMessage { text: format!("{submit} → {text}"), tone: Tone::Info }
        }
        other => other.clone(),
    };
    let area = screen.cut_bottom(1 + chrome::echo_height(&preview, screen.width).clamp(1, 3)).1;
    canvas.clear(area);
    let (line, below) = area.cut_top(1);
    chrome::echo(canvas, below, &preview);
    let number = app.campaign().number(typing.place.session);
    let prompt = match typing.place.replacing {
        Some(_) => " Change to ".into(),
        None if typing.place.session != app.campaign().open_index() => {
            format!(" Add to session {number} ")
        }
        None => format!(" {} ", app.keymap.key(Action::Type)),
    };
    let mut rest = canvas.text(line, Span::styled(prompt, canvas.theme.solid(Hue::Teal))).padded(1);
    let hints = format!("{complete} completes  {cancel} cancels");
    if typing.field.text().width() + hints.len() + 4 < rest.width.into() {
        rest = canvas.text_right(rest, canvas.dim(hints));
    }
    text_field(canvas, rest, &typing.field, true);
}

fn text_field(canvas: &mut Canvas, area: Rect, field: &TextField, active: bool) {
    let text = field.text();
    let caret = text.char_indices().nth(field.input.cursor()).map_or(text.len(), |(at, _)| at);
    // Scrolls by whole characters, until the caret is in view.
    let mut column = 0;
    let before = text[..caret].grapheme_indices(true).rev().take_while(|(_, grapheme)| {
        column += grapheme.width();
        column + 2 <= area.width.into()
    });
    let start = if active { before.last().map_or(caret, |(at, _)| at) } else { 0 };
    canvas.text(
        area,
        if field.selected && active { text[start..].reversed() } else { text[start..].into() },
    );
    if active {
        canvas.place_caret(area, cells(text[start..caret].width()));
    }
}

/// Draws a box for an intro and `rows` more rows, and returns those rows.
fn pop_up(canvas: &mut Canvas, screen: Rect, panel: Panel, intro: &str, rows: u16) -> Rect {
    let lines = cells(wrap(intro, text_width(screen)).len());
    let area = screen.middle(WIDTH, rows + 4 + lines + u16::from(lines > 0));
    canvas.clear(area);
    let inner = canvas.panel(area, panel.focused(true)).padded(2);
    // On a short screen the intro gives way to what must be answered.
    let (above, below) = inner.cut_bottom(u16::from(inner.height > rows + 1)).0.cut_bottom(rows);
    canvas.paragraph(above.cut_top(u16::from(above.height > lines)).1, intro, Style::new());
    below
}

fn text_width(screen: Rect) -> u16 {
    WIDTH.min(screen.width).saturating_sub(6)
}

fn form(canvas: &mut Canvas, screen: Rect, form: &Form, keymap: &Keymap, escape: &str) {
    let error = form.error.as_deref().map_or(String::new(), |error| format!("✗ {error}"));
    let error_rows = cells(wrap(&error, text_width(screen)).len());
    let enter = if form.active + 1 == form.fields.len() { "finishes" } else { "goes on" };
    let hints =
        format!("{} {enter} · {} {escape}", keymap.key(Action::Submit), keymap.key(Action::Cancel));
    let panel = Panel::new(form.title.as_str(), Hue::Gold).footnote(hints);
    let area = pop_up(canvas, screen, panel, &form.intro, cells(form.fields.len()) + error_rows);
    let label_width =
        cells(form.fields.iter().map(|field| field.label.width()).max().unwrap_or(0) + 4)
            .min(area.width / 2);
    for (index, field) in form.fields.iter().enumerate() {
        let (row, active) = (area.row(cells(index)), index == form.active);
        let (label, value) = row.cut_left(label_width);
        canvas.target(row, Target::Field(index));
        canvas.text(
            label,
            vec![
                canvas.pointer(active, true),
                " ".into(),
                canvas.strong(Hue::Gold, field.label.as_str()),
            ],
        );
        match &field.value {
            Value::Text(text) => {
                text_field(canvas, value, text, active);
                if text.text().is_empty() {
                    canvas.text(value, canvas.dim(field.placeholder.as_str()));
                }
            }
            Value::Choice(_) => {
                canvas
                    .text(value, vec![canvas.dim("◂ "), form.text(index).into(), canvas.dim(" ▸")]);
            }
        }
    }
    canvas.paragraph(
        area.cut_top(cells(form.fields.len())).1,
        &error,
        canvas.theme.ink(Hue::Ember),
    );
}

fn question(canvas: &mut Canvas, screen: Rect, question: &Question, keymap: &Keymap) {
    let most_effects =
        usize::from(screen.height.saturating_sub(10)) / question.answers.len().max(1);
    let mut rows: Vec<(Line, Option<Action>)> = Vec::new();
    for answer in &question.answers {
        if !rows.is_empty() {
            rows.push((Line::default(), None));
        }
        let key =
            Span::styled(format!(" {} ", keymap.key(answer.key)), canvas.theme.solid(Hue::Gold));
        rows.push((vec![key, format!(" {}", answer.label).bold()].into(), Some(answer.key)));
        let mut effects = answer
            .effects
            .iter()
            .flat_map(|effect| wrap(effect, text_width(screen).saturating_sub(4)))
            .collect_vec();
        squeeze(&mut effects, most_effects.max(1), "; ");
        rows.extend(effects.into_iter().map(|effect| (format!("    {effect}").into(), None)));
    }
    let panel = Panel::new(question.title.as_str(), Hue::Gold)
        .footnote(format!("{} goes back", keymap.key(Action::Back)));
    let area = pop_up(canvas, screen, panel, &question.intro, cells(rows.len()));
    for (y, (line, action)) in (0..).zip(rows) {
        canvas.text(area.row(y), line);
        action.into_iter().for_each(|action| canvas.target(area.row(y), Target::Key(action)));
    }
}
