//! All that a screen or a dialog may read.

pub mod crossed_out;

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::campaign::{
    Applied, Campaign, Edit, EditError, Editor, Event, Moment, Occasion, Seats, Session,
};
use crate::rules::one_ring::Set;
use crate::tui::context::crossed_out::CrossedOut;
use crate::tui::keys::{Action, Keymap};
use crate::tui::theme::Theme;
use crate::tui::widgets::Digits;
use crate::tui::widgets::footer::Hint;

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
    pub crossed_out: &'a [CrossedOut],
    pub sharing: Option<&'a Sharing>,
}

/// The players' page, while it is on.
#[derive(Debug, Clone)]
pub struct Sharing {
    pub link: String,
    pub watching: usize,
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
