//! What a key can ask for, and where.

use serde::Deserialize;
use strum::{Display, VariantArray};

/// What a key asks for. These names are also the ones in a user's config.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, VariantArray)]
pub enum Action {
    Strength,
    Heart,
    Wits,
    Deeds,
    Heroes,
    Number,
    AddDie,
    Act,
    Choose,
    TakeBack,
    Revise,
    Retire,
    Charts,
    Pace,
    CopyRecap,
    Type,
    Reopen,
    AdventureEnd,
    NewHero,
    Table,
    MoveUp,
    MoveDown,
    Campaigns,
    Undo,
    Redo,
    Split,
    TakeOther,
    BigView,
    Play,
    Review,
    Ledger,
    Timeline,
    Options,
    NextScreen,
    PreviousScreen,
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    First,
    Last,
    Yes,
    Also,
    No,
    Abandon,
    Back,
    Help,
    Repaint,
    Quit,
    Submit,
    Complete,
    NextField,
    PreviousField,
    Cancel,
    Interrupt,
}

/// Where a key is pressed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, Display, VariantArray)]
pub enum Scope {
    Play,
    Review,
    Ledger,
    Timeline,
    Options,
    /// Stands for all of the five above.
    #[strum(to_string = "Every screen")]
    Screens,
    Award,
    Watch,
    #[strum(to_string = "A question")]
    Question,
    #[strum(to_string = "Typing")]
    Text,
}

impl Scope {
    pub(super) fn covers(self, other: Self) -> bool {
        let is_tab = match other {
            Self::Play | Self::Review | Self::Ledger | Self::Timeline | Self::Options => true,
            Self::Screens | Self::Award | Self::Watch | Self::Question | Self::Text => false,
        };
        self == other || self == Self::Screens && is_tab
    }
}
