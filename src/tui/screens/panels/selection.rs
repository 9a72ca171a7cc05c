//! What is selected among the panels of a session.

use crate::campaign::HeroId;
use crate::rules::one_ring::{Category, Cell, Tick};
use crate::rules::{DeedNumber, FIRST_DEED};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Panel {
    Grid,
    Deeds,
    Heroes,
}

/// What a digit, Space or a click acts on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Box(Cell),
    Deed(DeedNumber),
    Hero(HeroId),
}

#[derive(Debug, Clone, Copy)]
pub struct SessionCursor {
    /// None until the GM picks one.
    pub picked: Option<Panel>,
    pub cell: Cell,
    pub deed: DeedNumber,
    pub hero: Option<HeroId>,
}

impl Default for SessionCursor {
    fn default() -> Self {
        let cell = Cell { category: Category::Strength, tick: Tick::Fail };
        Self { picked: None, cell, deed: FIRST_DEED, hero: None }
    }
}
