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

    /// The tab that is this many to the right, going round.
    pub fn beside(self, steps: usize) -> Self {
        let mut tabs =
            Self::TABS.into_iter().cycle().skip_while(|tab| tab.action() != self.action());
        tabs.nth(steps).unwrap_or_default()
    }

    pub fn scope(self) -> Scope {
        SCREENS[self as usize]
    }

    pub fn has_big_view(self) -> bool {
        !matches!(self, Self::Timeline | Self::Options)
    }
}
