//! The keys and clicks that every screen gives its own meaning.

use super::action::Action;
use crate::campaign::HeroId;
use crate::rules::DeedNumber;
use crate::rules::one_ring::{Category, Cell};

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
    /// A command that is one screen's own.
    Do(Action),
    Click(Target),
    /// The wheel never moves the focus: a brushed touchpad must not change what a digit does.
    Wheel(Option<Target>, Motion),
}

impl From<Action> for Input {
    fn from(action: Action) -> Self {
        match action {
            Action::Strength => Self::Pick(Pick::Row(Category::Strength)),
            Action::Heart => Self::Pick(Pick::Row(Category::Heart)),
            Action::Wits => Self::Pick(Pick::Row(Category::Wits)),
            Action::Deeds => Self::Pick(Pick::Deeds),
            Action::Heroes => Self::Pick(Pick::Heroes),
            Action::Act => Self::Toggle,
            Action::Choose => Self::Choose,
            Action::TakeBack => Self::TakeBack,
            Action::Back => Self::Back,
            Action::Up => Self::Move(Motion::Up),
            Action::Down => Self::Move(Motion::Down),
            Action::Left => Self::Move(Motion::Left),
            Action::Right => Self::Move(Motion::Right),
            Action::PageUp => Self::Move(Motion::PageUp),
            Action::PageDown => Self::Move(Motion::PageDown),
            Action::First => Self::Move(Motion::First),
            Action::Last => Self::Move(Motion::Last),
            other => Self::Do(other),
        }
    }
}

impl Action {
    /// Whether its letter and a digit make a pair.
    pub fn begins_pair(self) -> bool {
        matches!(self.into(), Input::Pick(_))
    }

    pub fn is_motion(self) -> bool {
        matches!(self.into(), Input::Move(_))
    }
}

/// What is under the mouse.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// A tab, a hint or an answer, which stands for a key.
    Key(Action),
    Item(Item),
    Row(Pane, usize),
}

/// What a digit, Space or a click acts on in a session.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Item {
    Box(Cell),
    Deed(DeedNumber),
    Hero(HeroId),
}

/// A list with a selected row.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Pane {
    #[default]
    Heroes,
    Ranks,
    History,
    Sessions,
    Entries,
    Charts,
    Options,
    Dialog,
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
