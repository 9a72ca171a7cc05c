use ratatui::style::{Color, Modifier, Style};

use crate::rules::Currency;
use crate::rules::one_ring::{Category, Set};

/// Mid-tones of the 256-colour cube, which read on dark and on light backgrounds alike. The sixteen
/// named colours do not: stock blue vanishes on black, and yellow on white.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::VariantArray)]
pub enum Hue {
    Ember = 167,
    Moss = 65,
    River = 68,
    Heather = 134,
    Teal = 31,
    Gold = 136,
    Ash = 244,
}

/// Text and background are always the terminal's own, and no state is told by colour alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Theme {
    Colour,
    /// For `NO_COLOR`.
    Plain,
}

impl Theme {
    pub fn ink(self, hue: Hue) -> Style {
        match (self, hue) {
            (Self::Colour, _) => Style::new().fg(Color::Indexed(hue as u8)),
            (Self::Plain, Hue::Ash) => Style::new().add_modifier(Modifier::DIM),
            (Self::Plain, _) => Style::new(),
        }
    }

    pub fn strong(self, hue: Hue) -> Style {
        self.ink(hue).add_modifier(Modifier::BOLD)
    }

    /// A block of colour, with the terminal's background for its text.
    pub fn solid(self, hue: Hue) -> Style {
        self.strong(hue).add_modifier(Modifier::REVERSED)
    }
}

impl From<Category> for Hue {
    fn from(category: Category) -> Self {
        match category {
            Category::Strength => Self::Ember,
            Category::Heart => Self::Moss,
            Category::Wits => Self::River,
        }
    }
}

impl From<Set> for Hue {
    fn from(set: Set) -> Self {
        match set {
            Set::Row(category) => category.into(),
            Set::Supported => Self::Gold,
        }
    }
}

impl From<Currency> for Hue {
    fn from(currency: Currency) -> Self {
        match currency {
            Currency::SP => Self::Gold,
            Currency::AP => Self::Heather,
            Currency::XP => Self::Teal,
        }
    }
}
