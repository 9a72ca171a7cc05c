//! What a screen can ask the app to do, and the app the runtime.

use std::path::PathBuf;

use crate::campaign::Edit;
use crate::tui::dialogs::{Correction, Form, FormError, Help, Picker, Question};
use crate::tui::keys::Screen;
use crate::tui::widgets::StatusMessage;

/// The outcome of a key or a click.
#[derive(Default)]
pub enum Command {
    #[default]
    Nothing,
    /// Sets the status line, and closes any dialog.
    Say(StatusMessage),
    /// Nothing is done, for this reason.
    Refuse(String),
    /// Begins the line with this text.
    Write(String),
    /// Makes an edit, and closes any dialog unless the edit is refused.
    Apply(Edit),
    /// The same, in spite of a doubt.
    Overrule(Edit),
    Open(Dialog),
    Show(Screen),
    /// The screen had nothing of its own to step back from.
    Back,
    /// Copies a text that comes in parts, a part each time; and what to call it.
    Copy(Vec<String>, String),
    Request(Effect),
}

impl Command {
    pub fn info(text: impl Into<String>) -> Self {
        Self::Say(StatusMessage::info(text))
    }

    pub fn refuse(cause: impl std::fmt::Display) -> Self {
        Self::Refuse(cause.to_string())
    }
}

/// What the event loop is asked to do, since the app itself does no I/O.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Effect {
    Quit,
    /// Quit, although something is not saved.
    Abandon,
    SaveElsewhere(PathBuf),
    Copy(String),
    Share(Share),
    /// Read the heroes in the files that this text names.
    Import(String),
    /// Something was not done, and the GM may not be looking.
    Bell,
    /// Draw the whole screen afresh.
    Repaint,
    /// List the known campaigns, for the GM to choose one.
    ListCampaigns,
    /// Close this campaign and open that one, or else ask for a new one.
    Switch(Option<PathBuf>),
}

/// What to do with the players' page.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Share {
    On,
    Off,
    /// On, under a new link.
    New,
}

pub enum Dialog {
    /// The link to the players' page. Like help, it lets every key through.
    Link,
    Correction(Correction),
    Form(Form, OnSubmit),
    Question(Question<Command>),
    Picker(Picker, OnPicked),

    Help(Help),
}

/// What should happen with a form's answers, and with a picker's items.
type OnSubmit = Box<dyn Fn(&Form) -> Result<Command, FormError>>;
type OnPicked = Box<dyn Fn(&[usize]) -> Command>;

impl Form {
    /// Shows the form over the screen.
    pub fn open(
        self,
        on_submit: impl Fn(&Self) -> Result<Command, FormError> + 'static,
    ) -> Command {
        Command::Open(Dialog::Form(self, Box::new(on_submit)))
    }

    /// Shows the form, and makes the edit that its answers ask for.
    pub fn applying(self, edit: impl Fn(&Self) -> Result<Edit, FormError> + 'static) -> Command {
        self.open(move |form| edit(form).map(Command::Apply))
    }
}
