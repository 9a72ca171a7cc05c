//! The styles of the dashboard, named for what they mean.

use ratatui::style::{Color, Modifier, Style};

use crate::rules::Currency;
use crate::rules::one_ring::{Category, Set};

/// Text and background are always the terminal's own, and no state is told by colour alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Theme {
    /// Hints, idle borders, and whatever does not apply now.
    pub muted: Style,
    /// The open tab, dialogs and headings.
    pub accent: Style,
    /// A point that was earned, or is one tick away.
    pub earned: Style,
    pub success: Style,
    /// A change that costs points.
    pub loss: Style,
    pub warning: Style,
    pub error: Style,
    pub heroes: Style,
    pub sp: Style,
    pub ap: Style,
    pub xp: Style,
    rows: [Style; 3],
}

/// Mid-tones of the 256-colour cube, which read on dark and on light backgrounds alike. The sixteen
/// named colours do not: stock blue vanishes on black, and yellow on white.
const PALETTE: [u8; 7] = [167, 65, 68, 134, 31, 136, 244];

impl Theme {
    pub fn colour() -> Self {
        Self::from_palette(PALETTE.map(|index| Style::new().fg(Color::Indexed(index))))
    }

    /// For `NO_COLOR`.
    pub fn plain() -> Self {
        Self { muted: Style::new().dim(), ..Self::from_palette([Style::new(); 7]) }
    }

    fn from_palette([red, green, blue, purple, teal, gold, grey]: [Style; 7]) -> Self {
        Self {
            muted: grey,
            accent: gold,
            earned: gold,
            success: green,
            loss: purple,
            warning: gold,
            error: red,
            heroes: green,
            sp: gold,
            ap: purple,
            xp: teal,
            // No row is red, which would read as failure.
            rows: [blue, green, purple],
        }
    }

    pub fn category(&self, category: Category) -> Style {
        self.rows[category as usize]
    }

    pub fn set(&self, set: Set) -> Style {
        match set {
            Set::Row(category) => self.category(category),
            Set::Supported => self.sp,
        }
    }

    pub fn currency(&self, currency: Currency) -> Style {
        match currency {
            Currency::SP => self.sp,
            Currency::AP => self.ap,
            Currency::XP => self.xp,
        }
    }

    /// A gain in its currency's colour, or muted if there is none.
    pub fn gain(&self, currency: Currency, amount: i64) -> Style {
        if amount > 0 { self.currency(currency).bold() } else { self.muted }
    }

    /// A balance in its currency's colour, unless it is a debt.
    pub fn balance(&self, currency: Currency, amount: i64) -> Style {
        if amount < 0 { self.error.bold() } else { self.currency(currency).bold() }
    }
}

/// A block of a style's colour, with the terminal's background for its text.
pub fn filled(style: Style) -> Style {
    style.add_modifier(Modifier::BOLD | Modifier::REVERSED)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// WCAG's relative luminance of a colour of xterm's cube or grey ramp.
    fn luminance(index: u8) -> f64 {
        let cube = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
        let rgb = match index - 16 {
            grey @ 216.. => [8 + 10 * (grey - 216); 3],
            n => [n / 36, n / 6 % 6, n % 6].map(cube),
        };
        let [r, g, b] = rgb.map(|c| ((f64::from(c) / 255.0 + 0.055) / 1.055).powf(2.4));
        0.2126 * r + 0.7152 * g + 0.0722 * b
    }

    #[test]
    fn every_colour_has_a_contrast_of_three_on_black_and_on_white() {
        for index in PALETTE {
            let light = luminance(index) + 0.05;
            assert!(light / 0.05 >= 3.0 && 1.05 / light >= 3.0, "{index}");
        }
    }
}
