use std::fmt::Display;

use crossterm::event::Event;

use super::field::{ChoiceField, TextField};
use super::keys::Action;
use super::wording::sentence;
use crate::campaign::{Name, fold};
use crate::rules::Bounded;

/// A few labelled fields. Enter moves on, and sends the form from the last.
#[derive(Debug, Clone, Default)]
pub struct Form {
    pub title: String,
    pub intro: String,
    pub fields: Vec<Field>,
    pub active: usize,
    pub error: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Field {
    pub label: String,
    /// Shown while the field is empty.
    pub placeholder: String,
    pub value: Value,
}

#[derive(Debug, Clone)]
pub enum Value {
    Text(TextField),
    Choice(ChoiceField),
}

/// Why a form cannot be sent as it is.
pub type FormError = Box<dyn std::error::Error>;

impl Form {
    pub fn new(title: impl Into<String>, intro: impl Into<String>) -> Self {
        Self { title: title.into(), intro: intro.into(), ..Self::default() }
    }

    pub fn with_text(self, label: impl Display, text: impl Display, placeholder: &str) -> Self {
        self.with(label, placeholder, Value::Text(TextField::replacing(text.to_string())))
    }

    pub fn with_choice(self, label: &str, choices: &[impl Display]) -> Self {
        let labels = choices.iter().map(ToString::to_string).collect();
        self.with(label, "", Value::Choice(ChoiceField { labels, picked: 0 }))
    }

    fn with(mut self, label: impl Display, placeholder: &str, value: Value) -> Self {
        self.fields.push(Field {
            label: label.to_string(),
            placeholder: placeholder.into(),
            value,
        });
        self
    }

    /// Takes a key or a paste, with its action if it has one, and says whether the form is sent.
    pub fn handle(&mut self, action: Option<Action>, event: &Event) -> bool {
        let count = self.fields.len();
        self.error = None;
        match (action, &mut self.fields[self.active].value) {
            (Some(Action::Submit), _) if self.active + 1 == count => return true,
            (Some(Action::PreviousField), _) => self.active = (self.active + count - 1) % count,
            (Some(_), _) => self.active = (self.active + 1) % count,
            (None, Value::Text(field)) => self.error = field.handle(event).err().map(sentence),
            (None, Value::Choice(field)) => field.handle(event),
        }
        false
    }

    pub fn text(&self, index: usize) -> &str {
        match &self.fields[index].value {
            Value::Text(field) => field.text().trim(),
            Value::Choice(field) => &field.labels[field.picked],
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
        number.ok_or_else(|| format!("{label} must be a whole number from {MIN} to {MAX}").into())
    }
}
