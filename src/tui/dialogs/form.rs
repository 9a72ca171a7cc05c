//! A few labelled fields.

use std::fmt::Display;

use crossterm::event::{Event, KeyCode};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::macros::{line, span};
use ratatui::prelude::*;

use super::popup::Popup;
use crate::campaign::Books;
use crate::report::wording::sentence;
use crate::rules::Bounded;
use crate::text::{Name, fold};
use crate::tui::keys::{Action, Pane};
use crate::tui::widgets::{Page, TextField, Ui, cells, horizontal, vertical, widest, wrapped};

/// Enter moves on, and sends the form from the last field.
#[derive(Default)]
pub struct Form {
    title: String,
    intro: String,
    pub(super) fields: Vec<Field>,
    pub(super) active: usize,
    pub error: Option<String>,
    /// Works out what the answers would do, which then stands in place of the intro.
    foresee: Option<Box<Foresee>>,
    preview: Option<String>,
}

type Foresee = dyn Fn(&Form, &Books) -> Option<String>;

pub(super) struct Field {
    label: String,
    /// Shown while the field is empty.
    placeholder: &'static str,
    value: Value,
}

enum Value {
    Text(TextField),
    /// Text for those who go to it: Enter passes it by.
    Extra(TextField),
    /// Picked with Left, Right and Space. The index is past the end while none is.
    Choice(Vec<String>, usize),
    /// One digit, which moves on by itself. Enter sends the form from here.
    Digit(String),
}

/// Why a form cannot be sent as it is.
pub type FormError = Box<dyn std::error::Error>;

#[derive(Debug, thiserror::Error)]
#[error("{1}")]
struct FieldError(usize, String);

impl Form {
    pub fn new(title: impl Into<String>, intro: impl Into<String>) -> Self {
        Self { title: title.into(), intro: intro.into(), ..Self::default() }
    }

    fn with(mut self, label: impl Display, placeholder: &'static str, value: Value) -> Self {
        self.fields.push(Field { label: label.to_string(), placeholder, value });
        self
    }

    pub fn with_text(
        self,
        label: impl Display,
        text: impl Display,
        placeholder: &'static str,
    ) -> Self {
        self.with(label, placeholder, Value::Text(TextField::replacing(text.to_string())))
    }

    pub fn with_extra(self, label: &str, text: &str, placeholder: &'static str) -> Self {
        self.with(label, placeholder, Value::Extra(TextField::replacing(text.into())))
    }

    pub fn with_digit(self, label: impl Display, digit: i64) -> Self {
        self.with(label, "", Value::Digit(digit.to_string()))
    }

    pub fn with_choice(self, label: &str, choices: &[impl Display], picked: usize) -> Self {
        let labels = choices.iter().map(ToString::to_string).collect();
        self.with(label, "◂ choose with → ▸", Value::Choice(labels, picked))
    }

    pub fn with_preview(self, foresee: impl Fn(&Self, &Books) -> Option<String> + 'static) -> Self {
        Self { foresee: Some(Box::new(foresee)), ..self }
    }

    pub fn update_preview(&mut self, books: &Books) {
        self.preview = self.foresee.as_ref().and_then(|foresee| foresee(self, books));
    }

    /// The field that Enter goes on to; none if it sends the form.
    fn next_field(&self) -> Option<usize> {
        let is_digit = matches!(self.fields[self.active].value, Value::Digit(_));
        let is_stop =
            |&next: &usize| !is_digit && !matches!(self.fields[next].value, Value::Extra(_));
        (self.active + 1..self.fields.len()).find(is_stop)
    }

    /// Takes a key or a paste, with its action if it has one, and says whether the form is sent.
    pub fn handle(&mut self, action: Option<Action>, event: &Event) -> bool {
        let (count, next) = (self.fields.len(), self.next_field());
        self.error = None;
        let key = event.as_key_event().map_or(KeyCode::Null, |key| key.code);
        match (action, &mut self.fields[self.active].value, key) {
            (Some(Action::Submit), Value::Choice(labels, picked), _) if *picked == labels.len() => {
                self.error = Some("Choose with ← or →.".into())
            }
            (Some(Action::Submit), ..) if next.is_none() => return true,
            (Some(Action::Submit), ..) => self.active = next.unwrap_or(0),
            (Some(Action::PreviousField), ..) => self.active = (self.active + count - 1) % count,
            (Some(_), ..) => self.active = (self.active + 1) % count,
            (None, Value::Text(field) | Value::Extra(field), _) => {
                self.error = field.handle(event).err().map(sentence)
            }
            (None, Value::Choice(labels, picked), KeyCode::Right | KeyCode::Char(' ')) => {
                *picked = (*picked + 1).min(labels.len()) % labels.len()
            }
            (None, Value::Choice(labels, picked), KeyCode::Left) => {
                *picked = (*picked + labels.len() - 1) % labels.len()
            }
            (None, Value::Digit(digit), KeyCode::Char(typed @ ('0'..='9' | ' '))) => {
                *digit = if typed == ' ' { digit.clone() } else { typed.into() };
                self.active = (self.active + 1).min(count - 1);
            }
            (None, Value::Digit(_), KeyCode::Backspace) => {
                self.active = self.active.saturating_sub(1)
            }
            (None, Value::Choice(..) | Value::Digit(_), _) => {}
        }
        false
    }

    pub fn go_to(&mut self, field: usize) {
        self.active = field.min(self.fields.len() - 1);
    }

    pub fn text(&self, index: usize) -> &str {
        match &self.fields[index].value {
            Value::Text(field) | Value::Extra(field) => field.text().trim(),
            Value::Choice(labels, picked) => labels.get(*picked).map_or("", String::as_str),
            Value::Digit(digit) => digit,
        }
    }

    pub fn picked(&self, index: usize) -> usize {
        if let Value::Choice(_, picked) = self.fields[index].value { picked } else { 0 }
    }

    pub fn name(&self, index: usize) -> Result<Name, FormError> {
        self.text(index).parse().map_err(|cause| FieldError(index, format!("{cause}")).into())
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
        Ok(number.ok_or(FieldError(index, cause))?)
    }

    /// Shows an error, and goes to the field that it is about.
    pub fn reject(&mut self, error: &FormError) {
        self.active = error.downcast_ref().map_or(self.active, |FieldError(index, _)| *index);
        self.error = Some(sentence(error));
    }

    /// `escape` says what Esc does.
    pub fn draw(&self, escape: &str, screen: Rect, ui: &mut Ui) {
        let error = self.error.as_ref().map_or_default(|error| format!("✗ {error}"));
        let error = wrapped(&error, Popup::text_width(screen));
        let [submit, cancel] = [Action::Submit, Action::Cancel].map(|action| ui.keymap.key(action));
        let enter = if self.next_field().is_none() { "finishes" } else { "goes on" };
        let keys = format!("{submit} {enter} · {cancel} {escape}");
        let popup =
            Popup { title: &self.title, intro: self.preview.as_ref().unwrap_or(&self.intro), keys };
        let body = popup.draw(cells(self.fields.len() + error.len()), screen, ui);
        let [fields, below] = vertical(body, [Fill(1), Length(cells(error.len()))]);
        ui.draw(Text::from(error).style(ui.theme.error), below);

        let page = Page::new(fields, self.fields.len(), self.active, 1);
        let width =
            (widest(self.fields.iter().map(|field| &field.label)) + 3).min(fields.width / 2);
        for (index, row) in page.areas() {
            let (field, text) = (&self.fields[index], self.text(index));
            let [label, value] = horizontal(row, [Length(width), Fill(1)]);
            ui.draw(span!(ui.theme.accent.bold(); " {}", field.label), label);
            match &field.value {
                Value::Text(text) | Value::Extra(text) if index == self.active => {
                    text.draw_active(value, ui)
                }
                Value::Digit(_) if index == self.active => ui.draw(text.reversed(), value),
                Value::Choice(..) => ui.draw(line![ui.muted("◂ "), text, ui.muted(" ▸")], value),
                _ => ui.draw(text, value),
            }
            if text.is_empty() {
                ui.draw(ui.muted(field.placeholder), value);
            }
        }
        page.mark(Pane::Dialog, true, ui);
    }
}
