//! The screens by name, with the keys that lead to each and work there.

use super::SCREENS;
use super::action::{Action, Scope};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::Display)]
pub enum Screen {
    #[default]
    Play,
    Review,
    Award,
    Ledger,
    Timeline,
    Options,
}

impl Screen {
    pub const TABS: [Self; 5] =
        [Self::Play, Self::Review, Self::Ledger, Self::Timeline, Self::Options];

    /// The action that leads to this screen's tab.
    pub fn action(self) -> Action {
        match self {
            Self::Play => Action::Play,
            Self::Review | Self::Award => Action::Review,
            Self::Ledger => Action::Ledger,
            Self::Timeline => Action::Timeline,
            Self::Options => Action::Options,
        }
    }

    /// Its place among [`Self::TABS`].
    pub fn tab(self) -> usize {
        Self::TABS.iter().position(|tab| tab.action() == self.action()).unwrap_or(0)
    }

    pub fn scope(self) -> Scope {
        SCREENS[self as usize]
    }

    pub fn has_big_view(self) -> bool {
        !matches!(self, Self::Timeline | Self::Options)
    }
}
