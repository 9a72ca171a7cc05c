//! The keys and clicks that every screen gives its own meaning.

use ratatui::layout::Position;

use crate::rules::one_ring::Category;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Input {
    Move(Motion),
    Pick(Pick),
    /// A letter and its digit, less one.
    Pair(Pick, usize),
    /// A bare digit, less one.
    Digit(usize),
    /// Space.
    Toggle,
    /// Enter.
    Choose,
    TakeBack,
    Back,
    Click(Position),
    /// The wheel never moves the focus: a brushed touchpad must not change what a digit does.
    Wheel(Position, Motion),
}

/// What a letter picks for the digits to act on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pick {
    Row(Category),
    Deeds,
    Heroes,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Motion {
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    First,
    Last,
}

const PAGE: usize = 10;

impl Motion {
    /// Where this leads from a row of a vertical list of `len`.
    pub fn step(self, row: usize, len: usize) -> usize {
        let last = len.saturating_sub(1);
        let row = row.min(last);
        match self {
            Self::Up => row.saturating_sub(1),
            Self::Down => (row + 1).min(last),
            Self::PageUp => row.saturating_sub(PAGE),
            Self::PageDown => (row + PAGE).min(last),
            Self::First => 0,
            Self::Last => last,
            Self::Left | Self::Right => row,
        }
    }

    /// The same move in a list that runs across.
    pub fn turned(self) -> Self {
        match self {
            Self::Left => Self::Up,
            Self::Right => Self::Down,
            other => other,
        }
    }
}

/// The row of a selected item, or the first row if it is not in the list.
pub fn row_of<T: PartialEq>(items: &[T], selected: Option<T>) -> usize {
    items.iter().position(|item| Some(item) == selected.as_ref()).unwrap_or(0)
}
