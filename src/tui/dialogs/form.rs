//! A few labelled fields.

use std::fmt::{self, Display};
use std::rc::Rc;

use crossterm::event::{Event, KeyCode};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::Paragraph;

use crate::campaign::Editor;
use crate::report::wording::sentence;
use crate::rules::Bounded;
use crate::text::{Name, fold};
use crate::tui::dialogs::popup::{self, Popup};
use crate::tui::keys::{Action, Keymap};
use crate::tui::theme::Theme;
use crate::tui::widgets::field::{ChoiceField, TextField};
use crate::tui::widgets::page::{render_scrollbar, visible};
use crate::tui::widgets::pointer;
use crate::tui::widgets::text::{cells, widest, wrapped};

const DIGITS: &str = "0123456789";

/// Enter moves on, and sends the form from the last.
#[derive(Debug, Clone, Default)]
pub struct Form {
    title: String,
    intro: String,
    fields: Vec<Field>,
    active: usize,
    pub error: Option<String>,
    preview: Option<Preview>,
}

type Foresee = dyn Fn(&Form, &Editor) -> Option<Vec<String>>;

/// What the answers would do, shown in place of the intro.
#[derive(Clone)]
struct Preview {
    foresee: Rc<Foresee>,
    /// The answers that the lines were worked out for.
    answers: Vec<String>,
    lines: Option<Vec<String>>,
}

impl fmt::Debug for Preview {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.fmt(f)
    }
}

#[derive(Debug, Clone)]
struct Field {
    label: String,
    /// Shown while the field is empty.
    placeholder: String,
    value: Value,
    /// It is for those who go to it: Enter passes it by.
    is_extra: bool,
}

#[derive(Debug, Clone)]
enum Value {
    Text(TextField),
    Choice(ChoiceField),
    /// One digit, which moves on by itself. Enter sends the form from here.
    Digit(char),
}

/// Why a form cannot be sent as it is.
pub type FormError = Box<dyn std::error::Error>;

#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
struct FieldError {
    index: usize,
    cause: String,
}

impl Form {
    pub fn new(title: impl Into<String>, intro: impl Into<String>) -> Self {
        Self { title: title.into(), intro: intro.into(), ..Self::default() }
    }

    pub fn with_text(self, label: impl Display, text: impl Display, placeholder: &str) -> Self {
        self.with(label, placeholder, Value::Text(TextField::replacing(text.to_string())))
    }

    pub fn with_extra(self, label: &str, text: impl Display, placeholder: &str) -> Self {
        let mut form = self.with_text(label, text, placeholder);
        form.fields.last_mut().into_iter().for_each(|field| field.is_extra = true);
        form
    }

    pub fn with_digit(self, label: impl Display, digit: i64) -> Self {
        self.with(label, "", Value::Digit(char::from_digit(digit as u32, 10).unwrap_or('0')))
    }

    pub fn starting_at(self, active: usize) -> Self {
        Self { active, ..self }
    }

    pub fn with_choice(self, label: &str, choices: &[impl Display]) -> Self {
        let labels = choices.iter().map(ToString::to_string).collect();
        self.with(label, "◂ choose with → ▸", Value::Choice(ChoiceField { labels, picked: 0 }))
    }

    /// Starts the choice that was just added at this one.
    pub fn picking(mut self, picked: usize) -> Self {
        if let Some(Field { value: Value::Choice(field), .. }) = self.fields.last_mut() {
            field.picked = picked;
        }
        self
    }

    pub fn with_preview(
        self,
        foresee: impl Fn(&Self, &Editor) -> Option<Vec<String>> + 'static,
    ) -> Self {
        let preview = Preview { foresee: Rc::new(foresee), answers: Vec::new(), lines: None };
        Self { preview: Some(preview), ..self }
    }

    /// Works the preview out again if an answer has changed.
    pub fn update_preview(&mut self, editor: &Editor) {
        let Some(mut preview) = self.preview.take() else { return };
        let answers: Vec<String> = (0..self.len()).map(|index| self.text(index).into()).collect();
        if answers != preview.answers {
            (preview.lines, preview.answers) = ((preview.foresee)(self, editor), answers);
        }
        self.preview = Some(preview);
    }

    fn with(mut self, label: impl Display, placeholder: &str, value: Value) -> Self {
        self.fields.push(Field {
            label: label.to_string(),
            placeholder: placeholder.into(),
            value,
            is_extra: false,
        });
        self
    }

    pub(super) fn len(&self) -> usize {
        self.fields.len()
    }

    pub(super) fn active(&self) -> usize {
        self.active
    }

    pub(super) fn without_last(mut self) -> Self {
        self.fields.pop();
        self
    }

    pub(super) fn at_last(self) -> Self {
        let last = self.fields.len() - 1;
        self.starting_at(last)
    }

    /// The field that Enter goes on to; none if it sends the form.
    fn next_field(&self) -> Option<usize> {
        let is_digit = matches!(self.fields[self.active].value, Value::Digit(_));
        (self.active + 1..self.fields.len()).find(|&next| !is_digit && !self.fields[next].is_extra)
    }

    /// Takes a key or a paste, with its action if it has one, and says whether the form is sent.
    pub fn handle(&mut self, action: Option<Action>, event: &Event) -> bool {
        let (count, next) = (self.fields.len(), self.next_field());
        self.error = None;
        match (action, &mut self.fields[self.active].value) {
            (Some(Action::Submit), Value::Choice(field)) if field.picked == field.labels.len() => {
                self.error = Some("Choose with ← or →.".into())
            }
            (Some(Action::Submit), _) => match next {
                Some(next) => self.active = next,
                None => return true,
            },
            (Some(Action::PreviousField), _) => self.active = (self.active + count - 1) % count,
            (Some(_), _) => self.active = (self.active + 1) % count,
            (None, Value::Text(field)) => self.error = field.handle(event).err().map(sentence),
            (None, Value::Choice(field)) => field.handle(event),
            (None, Value::Digit(digit)) => match event.as_key_event().map(|key| key.code) {
                Some(KeyCode::Char(typed @ ('0'..='9' | ' '))) => {
                    *digit = if typed == ' ' { *digit } else { typed };
                    self.active = (self.active + 1).min(count - 1);
                }
                Some(KeyCode::Backspace) => self.active = self.active.saturating_sub(1),
                _ => {}
            },
        }
        false
    }

    pub fn text(&self, index: usize) -> &str {
        match &self.fields[index].value {
            Value::Text(field) => field.text().trim(),
            Value::Choice(field) => field.labels.get(field.picked).map_or("", String::as_str),
            Value::Digit(digit) => &DIGITS[*digit as usize - '0' as usize..][..1],
        }
    }

    pub fn picked(&self, index: usize) -> usize {
        if let Value::Choice(field) = &self.fields[index].value { field.picked } else { 0 }
    }

    pub fn name(&self, index: usize) -> Result<Name, FormError> {
        Ok(self.text(index).parse()?)
    }

    /// An empty field stands for its placeholder.
    pub fn number<const MIN: i32, const MAX: i32>(
        &self,
        index: usize,
    ) -> Result<Bounded<MIN, MAX>, FormError> {
        let Field { label, placeholder, .. } = &self.fields[index];
        let text = Some(self.text(index)).filter(|text| !text.is_empty()).unwrap_or(placeholder);
        let number = fold(text).parse::<i64>().ok().and_then(|number| number.try_into().ok());
        let cause = format!("{label} must be a whole number from {MIN} to {MAX}");
        number.ok_or_else(|| FieldError { index, cause }.into())
    }

    /// Shows an error, and goes to the field that it is about.
    pub fn reject(&mut self, error: &FormError) {
        self.active = error.downcast_ref().map_or(self.active, |FieldError { index, .. }| *index);
        self.error = Some(sentence(error));
    }
}

impl Form {
    /// The popup, with a row for each field and then the error's lines.
    fn layout(&self, screen: Rect) -> (Popup, Vec<Line<'static>>) {
        let error = self.error.as_ref().map(|error| format!("✗ {error}")).unwrap_or_default();
        let error = wrapped(&error, popup::text_width(screen));
        let preview = self.preview.as_ref().and_then(|preview| preview.lines.as_ref());
        let intro = preview.map_or_else(|| self.intro.clone(), |lines| lines.join("\n"));
        (Popup::new(screen, &intro, cells(self.fields.len() + error.len())), error)
    }

    /// The fields that are in view, with their rows.
    fn rows(&self, body: Rect, error: &[Line]) -> impl Iterator<Item = (usize, Rect)> + use<> {
        visible(self.fields.len(), self.active, body.height.saturating_sub(cells(error.len())))
            .zip(body.rows())
    }

    pub fn click(&mut self, screen: Rect, position: Position) {
        let (popup, error) = self.layout(screen);
        let clicked = self.rows(popup.body, &error).find(|(_, row)| row.contains(position));
        self.active = clicked.map_or(self.active, |(index, _)| index);
    }

    /// `escape` says what Esc does.
    pub fn render(
        &self,
        frame: &mut Frame,
        screen: Rect,
        escape: &str,
        keymap: &Keymap,
        theme: &Theme,
    ) {
        let (popup, error) = self.layout(screen);
        let rows = self.rows(popup.body, &error);
        let [fields, below] =
            popup.body.layout(&Layout::vertical([Fill(1), Length(cells(error.len()))]));
        let enter = if self.next_field().is_none() { "finishes" } else { "goes on" };
        let hints = format!(
            "{} {enter} · {} {escape}",
            keymap.key(Action::Submit),
            keymap.key(Action::Cancel)
        );
        popup.render(&self.title, hints, theme, frame.buffer_mut());
        frame.render_widget(Paragraph::new(error).style(theme.error), below);

        let shown = visible(self.fields.len(), self.active, fields.height);
        render_scrollbar(fields, shown, self.fields.len(), frame.buffer_mut());

        let label_width =
            (widest(self.fields.iter().map(|field| &field.label)) + 4).min(fields.width / 2);
        for (index, row) in rows {
            let field = &self.fields[index];
            let [label, value] = row.layout(&Layout::horizontal([Length(label_width), Fill(1)]));
            let name = Span::styled(format!(" {}", field.label), theme.accent.bold());
            frame.render_widget(Line::from(vec![pointer(index == self.active), name]), label);
            match &field.value {
                Value::Text(text) if index == self.active => text.render_active(frame, value),
                Value::Text(text) => frame.render_widget(text.text(), value),
                Value::Digit(_) if index == self.active => {
                    frame.render_widget(self.text(index).reversed(), value)
                }
                Value::Digit(_) => frame.render_widget(self.text(index), value),
                Value::Choice(_) => {
                    let [left, right] = ["◂ ", " ▸"].map(|arrow| Span::styled(arrow, theme.muted));
                    frame.render_widget(
                        Line::from(vec![left, self.text(index).into(), right]),
                        value,
                    );
                }
            }
            if self.text(index).is_empty() {
                frame.render_widget(Span::styled(&field.placeholder, theme.muted), value);
            }
        }
    }
}
