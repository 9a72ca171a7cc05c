//! What screens and dialogs are given, and what they can ask the app to do.

use std::path::PathBuf;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::dialogs::Dialog;
use super::keys::{Action, Keymap};
use super::screens::Screen;
use super::status::StatusMessage;
use super::struck::Struck;
use super::theme::Theme;
use super::widgets::Digits;
use super::widgets::footer::Hint;
use crate::campaign::{
    Applied, Campaign, Edit, EditError, Editor, Event, Moment, Occasion, Seats, Session,
};
use crate::rules::one_ring::Set;

/// All that a screen or a dialog may read.
#[derive(Debug, Clone, Copy)]
pub struct Context<'a> {
    pub editor: &'a Editor,
    pub keymap: &'a Keymap,
    pub theme: &'a Theme,
    pub now: Moment,
    pub terminal: Rect,
    /// The part of the terminal that the screen has.
    pub area: Rect,
    /// Draw large, for the players to read, and so without the text of any note.
    pub big: bool,
    /// Nobody types here, so no cursor or key is shown.
    pub watching: bool,
    /// The set of boxes that the last key completed.
    pub just_scored: Option<Set>,

    /// The books are being done, rather than the game played.
    pub bookkeeping: bool,
    pub struck: &'a [Struck],
}

impl<'a> Context<'a> {
    pub fn campaign(&self) -> &'a Campaign {
        self.editor.campaign()
    }

    /// All of the terminal but the line and its message, which stay in view under a question or help.
    pub fn above_line(&self) -> Rect {
        Rect { height: self.terminal.height.saturating_sub(2), ..self.terminal }
    }

    pub fn occasion(&self, confirmed: bool) -> Occasion {
        Occasion { now: self.now, bookkeeping: self.bookkeeping, confirmed }
    }

    pub fn preview(&self, edit: Edit) -> Result<(Applied, Editor), EditError> {
        self.editor.preview(edit, self.occasion(false))
    }

    /// The keys of some seats, one for each hero; blank past the last digit.
    pub fn seat_labels(&self, seats: &Seats) -> Vec<String> {
        let keys = self.keymap.keys(Action::Number);
        seats.numbered().map(|(seat, _)| keys.get(seat).cloned().unwrap_or(" ".into())).collect()
    }

    /// An action's key, as a panel's label.
    pub fn label(&self, action: Action) -> &'a str {
        if self.watching { "" } else { self.keymap.key(action) }
    }

    /// A panel's digits, which are lit only while they would act on it.
    pub fn digits(&self, lit: bool) -> Digits<'a> {
        let style = if lit { Style::new().bold() } else { self.theme.muted };
        Digits { labels: self.keymap.keys(Action::Number), style }
    }

    pub fn hint(&self, action: Action, label: &'static str) -> Hint {
        Hint { keys: self.keymap.key(action).into(), label, action: Some(action) }
    }

    pub fn typing_hint(&self) -> Hint {
        let label =
            if self.campaign().open().options.has_grid() { "awe great" } else { "a name…" };
        Hint { keys: "type".into(), label, action: None }
    }

    /// The hints beside a line that is being typed.
    pub fn typing_hints(&self) -> Vec<Hint> {
        let hint = |(action, label)| Hint { action: None, ..self.hint(action, label) };
        [(Action::Complete, "completes"), (Action::Cancel, "cancels")].map(hint).into()
    }

    /// An entry in words that are fit for whoever may be looking.
    pub fn describe(&self, session: &Session, event: &Event) -> String {
        if self.big {
            self.campaign().describe_publicly(session, event)
        } else {
            self.campaign().describe(session, event)
        }
    }

    pub fn no_heroes(&self) -> String {
        format!("No heroes yet. {}", self.how_to_add_hero())
    }

    pub fn how_to_add_hero(&self) -> &'static str {
        "To add a hero, type “Frerin joins”."
    }
}

/// The outcome of a key or a click.
pub enum Command {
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
    Copy {
        parts: Vec<String>,
        what: String,
    },
    Request(Effect),
}

impl Command {
    /// Makes the edits together, or says that there are none.
    pub fn apply_all(edits: Vec<Edit>) -> Self {
        if edits.is_empty() {
            Self::info("Nothing changed.")
        } else {
            Self::Apply(Edit::together(edits))
        }
    }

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
    /// Something was not done, and the GM may not be looking.
    Bell,
    /// Draw the whole screen afresh.
    Repaint,
    /// List the known campaigns, for the GM to choose one.
    ListCampaigns,
    /// Close this campaign and open that one, or else ask for a new one.
    Switch(Option<PathBuf>),
}
