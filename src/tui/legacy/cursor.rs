use strum::{Display, EnumCount};

use crate::rules::one_ring::{Category, Cell, Tick};
use crate::tui::keys::{Action, Scope};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumCount)]
pub enum Screen {
    Play,
    Review,
    Ledger,
    Timeline,
    Options,
    /// The last session's review, once it has ended.
    Award,
}

impl Screen {
    pub const TABS: [(Self, Action); 5] = [
        (Self::Play, Action::Play),
        (Self::Review, Action::Review),
        (Self::Ledger, Action::Ledger),
        (Self::Timeline, Action::Timeline),
        (Self::Options, Action::Options),
    ];

    /// The tab that this screen belongs under.
    pub fn tab(self) -> Self {
        if self == Self::Award { Self::Review } else { self }
    }

    pub fn tabs_on(self, steps: usize) -> Self {
        Self::TABS[(self.tab() as usize + steps) % Self::TABS.len()].0
    }

    pub fn context(self) -> Scope {
        match self {
            Self::Play => Scope::Play,
            Self::Review => Scope::Review,
            Self::Ledger => Scope::Ledger,
            Self::Timeline => Scope::Timeline,
            Self::Options => Scope::Options,
            Self::Award => Scope::Award,
        }
    }
}

/// A panel that can have the focus.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumCount)]
pub enum Pane {
    Grid,
    Deeds,
    Cards,
    /// Who was present.
    Party,
    Heroes,
    Ranks,
    History,
    Sessions,
    Entries,
    Settings,
}

/// What each screen has picked. It may point past the end; `App` reads it within bounds.
#[derive(Debug, Clone)]
pub struct Cursor {
    focus: [Option<Pane>; Screen::COUNT],
    rows: [usize; Pane::COUNT],
    pub cell: Cell,
}

impl Default for Cursor {
    fn default() -> Self {
        let cell = Cell { category: Category::Strength, tick: Tick::Fail };
        Self { focus: [None; Screen::COUNT], rows: [0; Pane::COUNT], cell }
    }
}

impl Cursor {
    pub fn focus(&self, screen: Screen) -> Option<Pane> {
        self.focus[screen as usize]
    }

    pub fn set_focus(&mut self, screen: Screen, pane: Option<Pane>) {
        self.focus[screen as usize] = pane;
    }

    /// The selected row of a pane that has `len` of them.
    pub fn row(&self, pane: Pane, len: usize) -> usize {
        self.rows[pane as usize].min(len.saturating_sub(1))
    }

    pub fn set_row(&mut self, pane: Pane, row: usize) {
        self.rows[pane as usize] = row;
    }
}
