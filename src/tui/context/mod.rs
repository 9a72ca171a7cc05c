//! All that a screen or a dialog may read.

pub mod crossed_out;

use crate::campaign::{
    Applied, Campaign, Edit, EditError, Editor, Event, Moment, Occasion, Session,
};
use crate::rules::one_ring::Set;
use crate::tui::context::crossed_out::CrossedOut;
use crate::tui::keys::{Action, Keymap};
use crate::tui::widgets::{Hint, Targets};

#[derive(Debug, Clone, Copy)]
pub struct Context<'a> {
    pub editor: &'a Editor,
    pub keymap: &'a Keymap,

    pub now: Moment,
    /// What stood where in the last frame.
    pub targets: &'a Targets,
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
    pub const NO_HEROES: &'static str = "No heroes yet. To add one, type “Frerin joins”.";
    pub const HOW_TO_ADD_HERO: &'static str = "To add a hero, type “Frerin joins”.";

    pub fn campaign(&self) -> &'a Campaign {
        self.editor.campaign()
    }

    pub fn occasion(&self, confirmed: bool) -> Occasion {
        Occasion { now: self.now, bookkeeping: self.bookkeeping, confirmed }
    }

    pub fn preview(&self, edit: Edit) -> Result<(Applied, Editor), EditError> {
        self.editor.preview(edit, self.occasion(false))
    }

    /// An action's key, as a panel's label.
    pub fn label(&self, action: Action) -> &'a str {
        if self.watching { "" } else { self.keymap.key(action) }
    }

    pub fn hint(&self, action: Action, label: &'static str) -> Hint {
        Hint { keys: self.keymap.key(action).into(), label, action: Some(action) }
    }

    pub fn hints<const N: usize>(&self, hints: [(Action, &'static str); N]) -> Vec<Hint> {
        hints.map(|(action, label)| self.hint(action, label)).into()
    }

    pub fn typing_hint(&self) -> Hint {
        let label =
            if self.campaign().open().options.has_grid() { "awe great" } else { "a name…" };
        Hint::new("type", label)
    }

    /// The hints beside a line that is being typed.
    pub fn typing_hints(&self) -> Vec<Hint> {
        let hint = |(action, label)| Hint::new(self.keymap.key(action), label);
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
}
