use ratatui::layout::{Position, Rect};

use super::cursor::Pane;
use crate::rules::one_ring::Cell;
use crate::tui::keys::Action;

/// Something that can be clicked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Box(Cell),
    Row(Pane, usize),
    /// A tab, an answer or a hint, which stands for its key.
    Key(Action),
    Field(usize),
}

/// Where the last frame put things, for the mouse and for moving by arrow.
#[derive(Debug, Clone, Default)]
pub struct Layout {
    pub targets: Vec<(Rect, Target)>,
    pub cards_per_row: usize,
    /// How many lines of help did not fit.
    pub help_overflow: usize,
}

impl Layout {
    pub fn target_at(&self, position: Position) -> Option<Target> {
        self.targets
            .iter()
            .rev()
            .find(|(area, _)| area.contains(position))
            .map(|&(_, target)| target)
    }
}
