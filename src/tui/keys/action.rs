//! Everything that a key or a command can ask for. Dispatch, the labels on screen, help and
//! docs/keys.md all come from this one table.

use serde::Deserialize;
use strum::{Display, VariantArray};

/// Where a key is pressed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, VariantArray)]
pub enum Scope {
    Play,
    Review,
    Award,
    Ledger,
    Timeline,
    Options,
    Watch,
    Question,
    /// A form or a list to choose from.
    Text,
}

#[derive(Debug, Clone, Copy)]
pub struct Declaration {
    /// The command that is typed for it; empty if it has none.
    pub word: &'static str,
    /// Its keys, with spaces between them.
    pub keys: &'static str,
    pub scopes: &'static [Scope],
    pub help: &'static str,
}

macro_rules! actions {
    ($($action:ident: $word:literal, $keys:literal, $scopes:expr, $help:literal;)*) => {
        /// These names are also the ones in a user's config.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, VariantArray)]
        pub enum Action { $($action),* }

        impl Action {
            pub fn declaration(self) -> Declaration {
                use Scope::*;
                match self {
                    $(Self::$action => Declaration {
                        word: $word,
                        keys: $keys,
                        scopes: $scopes,
                        help: $help,
                    }),*
                }
            }
        }
    };
}

/// The dashboard's screens, in the order of `Screen`.
pub const SCREENS: &[Scope] = Scope::VARIANTS.split_at(6).0;
/// Those, and `watch`.
const VIEWS: &[Scope] = Scope::VARIANTS.split_at(7).0;
/// Those, and a question.
const UNTYPED: &[Scope] = Scope::VARIANTS.split_at(8).0;

actions! {
    Strength: "", "s", SCREENS, "With a digit, tick the Strength row";
    Heart: "", "h", SCREENS, "With a digit, tick the Heart row";
    Wits: "", "w", SCREENS, "With a digit, tick the Wits row";
    Deeds: "", "d", SCREENS, "With a digit, tick that deed";
    Heroes: "", "c", SCREENS, "With a digit, act on that hero";
    Number: "", "1 2 3 4 5 6 7 8 9", SCREENS, "Act on the lit digit";
    AddDie: "", "+ =", &[Play], "One more die on the test just passed";
    Table: "", "@", &[Play, Review], "Choose tonight's table";
    Undo: "undo", "u ctrl-z", SCREENS, "Undo";
    Redo: "redo", "ctrl-r ctrl-y", SCREENS, "Redo";
    End: "end", "", SCREENS, "End the session";
    Play: "play", "p", VIEWS, "Go to Play";
    Review: "review", "r", VIEWS, "Go to Review";
    Ledger: "ledger", "l", VIEWS, "Go to the Ledger";
    Timeline: "timeline", "t", SCREENS, "Go to the Timeline";
    Options: "options", "o", SCREENS, "Go to Options";
    BigView: "big", "b", SCREENS, "Turn the big view on or off";
    CopyRecap: "copy", "m", &[Play, Award, Ledger, Timeline], "Copy what is still needed, the recap or the hero's sheet";
    Revise: "edit", "e", &[Ledger, Timeline], "Edit the hero or the rank, or date the session";
    Reopen: "reopen", "z", &[Timeline], "Reopen the last session";
    Retire: "retire", "z", &[Ledger], "Retire the hero, or bring them back";
    MoveUp: "", "<", &[Ledger], "Give the hero an earlier digit";
    MoveDown: "", ">", &[Ledger], "Give the hero a later digit";
    Charts: "charts", "g", &[Timeline], "Show or hide the charts and the pace";
    Pace: "pace", "v", &[Timeline], "The same";
    AdventureEnd: "adventure", "a", &[Timeline], "Change whether the adventure ended with this session";
    Split: "split", "x", SCREENS, "Split the session at a gap of over twelve hours";
    NewHero: "", "n", SCREENS, "Say how to add a hero";
    Import: "import", "", SCREENS, "Bring in heroes from a file: import party.xlsx";
        Share: "share", "", SCREENS, "Put the table on the players' phones";
    ShareOff: "share off", "", SCREENS, "Stop sharing";
    ShareNew: "share new", "", SCREENS, "Share under a new link, and end the old one";
    Campaigns: "campaigns", "ctrl-o", SCREENS, "Switch campaigns, or start one";
    TakeOther: "", "ctrl-t", SCREENS, "Open the campaign that has taken this one's file";
    Type: "", "/", SCREENS, "Begin a line with a digit or a symbol";
    Choose: "", "enter", SCREENS, "Act on what is selected; in Review, end the session";
    Act: "", "space", SCREENS, "Toggle what an arrow has just moved to";
    TakeBack: "", "backspace delete", SCREENS, "Remove what an arrow has just moved to";
    NextScreen: "", "tab", SCREENS, "Next screen";
    PreviousScreen: "", "shift-tab", SCREENS, "Previous screen";
    Up: "", "up k", VIEWS, "Move up";
    Down: "", "down j", VIEWS, "Move down";
    Left: "", "left", SCREENS, "Move left";
    Right: "", "right", SCREENS, "Move right";
    PageUp: "", "pageup", SCREENS, "Move up by ten";
    PageDown: "", "pagedown", SCREENS, "Move down by ten";
    First: "", "home", SCREENS, "Move to the first";
    Last: "", "end", SCREENS, "Move to the last";
    Back: "", "esc", UNTYPED, "Go back, or dismiss a notice";
    Help: "help", "?", VIEWS, "Show help";
    Repaint: "", "ctrl-l", Scope::VARIANTS, "Redraw the screen";
    Quit: "quit", "q ctrl-c", UNTYPED, "Quit";
    Yes: "yes", "y", &[Question], "Give the first answer";
    Also: "", "a", &[Question], "Give the second answer";
    No: "no", "n", &[Question], "Say no";
    Abandon: "", "x", &[Question], "Quit although something could not be saved";
    Submit: "", "enter", &[Text], "Record the line; in a form, go on";
    Complete: "", "tab", &[Text], "Complete the word; in a form, next field";
    NextField: "", "down", &[Text], "Next field";
    PreviousField: "", "up shift-tab", &[Text], "Previous field";
    Cancel: "", "esc", &[Text], "Empty the line, or leave the form";
    Interrupt: "", "ctrl-c", &[Text], "Quit";
}

impl Action {
    /// The rows of the grid, in order.
    pub const ROWS: [Self; 3] = [Self::Strength, Self::Heart, Self::Wits];

    pub fn is_answer(self) -> bool {
        self.declaration().scopes == [Scope::Question]
    }

    pub fn works_in(self, scope: Scope) -> bool {
        self.declaration().scopes.contains(&scope)
    }
}
