//! Amounts in large type.

use font8x8::legacy::BASIC_LEGACY;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Flex;
use ratatui::macros::span;
use ratatui::prelude::*;
use ratatui::symbols::pixel::QUADRANTS;

use super::parts::{horizontal, middle, vertical};
use super::text::cells;

/// A size of large type.
#[derive(Debug, Clone, Copy)]
pub struct Font {
    /// The cells that one character takes.
    pub glyph: Size,
}

impl Font {
    pub const FULL: Self = Self { glyph: Size::new(8, 8) };
    const WIDE: Self = Self { glyph: Size::new(8, 4) };
    pub const SMALL: Self = Self { glyph: Size::new(4, 4) };

    pub fn width(self, characters: usize) -> u16 {
        self.glyph.width.saturating_mul(cells(characters))
    }

    /// ASCII text, with each character's 8×8 pixels spread over the quadrants of its cells.
    pub fn text(self, text: &str, style: Style) -> Text<'static> {
        let Size { width, height } = self.glyph;
        let cell = |pixels: [u8; 8], x: u16, y: u16| {
            let is_lit = |quadrant: &u16| {
                let (column, row) =
                    ((2 * x + quadrant % 2) * 4 / width, (2 * y + quadrant / 2) * 4 / height);
                pixels[usize::from(row)] >> column & 1 == 1
            };
            QUADRANTS[(0..4).filter(is_lit).map(|quadrant| 1 << quadrant).sum::<usize>()]
        };
        let glyphs = text.bytes().filter_map(|byte| BASIC_LEGACY.get(usize::from(byte)).copied());
        let row = |y| {
            glyphs
                .clone()
                .flat_map(|pixels| (0..width).map(move |x| cell(pixels, x, y)))
                .collect::<String>()
        };
        (0..height).map(|y| Span::styled(row(y), style)).collect()
    }
}

/// The fonts of a number and of its unit, which is plain text without one.
type Fonts = (Font, Option<Font>);

/// Largest first.
const FONTS: [Fonts; 4] = [
    (Font::FULL, Some(Font::SMALL)),
    (Font::WIDE, Some(Font::SMALL)),
    (Font::WIDE, None),
    (Font::SMALL, None),
];

/// By itself it is in the small font, so that those on different cards match.
pub struct Figure {
    number: String,
    unit: String,
    style: Style,
}

impl Figure {
    pub fn new(number: impl ToString, unit: impl ToString, style: Style) -> Self {
        Self { number: number.to_string(), unit: unit.to_string(), style }
    }

    fn width(&self, (font, unit_font): Fonts) -> u16 {
        let unit = self.unit.chars().count();
        font.width(self.number.len()) + 1 + unit_font.map_or(cells(unit), |font| font.width(unit))
    }

    fn plain(&self) -> Span<'static> {
        span!(self.style.bold(); "{} {} ", self.number, self.unit)
    }

    fn render_in(&self, (font, unit_font): Fonts, area: Rect, buf: &mut Buffer) {
        let area = middle(area, font.glyph.height);
        let [number, unit] = horizontal(area, [Length(font.width(self.number.len()) + 1), Fill(1)]);
        let [_, unit] =
            vertical(unit, [Fill(1), Length(unit_font.map_or(2, |font| font.glyph.height))]);
        font.text(&self.number, self.style).render(number, buf);
        match unit_font {
            Some(font) => font.text(&self.unit, self.style).render(unit, buf),
            None => Span::styled(&self.unit, self.style.bold()).render(unit, buf),
        }
    }
}

impl Widget for Figure {
    fn render(self, area: Rect, buf: &mut Buffer) {
        match self.width((Font::SMALL, None)) <= area.width
            && Font::SMALL.glyph.height <= area.height
        {
            true => self.render_in((Font::SMALL, None), area, buf),
            false => self.plain().render(middle(area, 1), buf),
        }
    }
}

/// Figures side by side, all in the largest font that keeps them apart.
pub struct Figures(pub Vec<Figure>);

impl Widget for Figures {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let widths = |fonts| self.0.iter().map(move |figure| figure.width(fonts));
        let fits = |&fonts: &Fonts| {
            let Size { width: gap, height } = fonts.0.glyph;
            widths(fonts).map(|width| width + gap).sum::<u16>() <= area.width + gap
                && height <= area.height
        };
        let Some(fonts) = FONTS.into_iter().find(fits) else {
            return Line::from_iter(self.0.iter().map(Figure::plain))
                .centered()
                .render(middle(area, 1), buf);
        };
        let across =
            Layout::horizontal(widths(fonts)).flex(Flex::Center).spacing(fonts.0.glyph.width);
        for (figure, place) in self.0.iter().zip(area.layout_vec(&across)) {
            figure.render_in(fonts, place, buf);
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn figures_keep_apart_at_every_width() {
        for width in 20..80 {
            let mut buf = Buffer::empty(Rect::new(0, 0, width, 8));
            let figures = [8, 8].map(|number| Figure::new(number, "SP", Style::new()));
            Figures(figures.into()).render(buf.area, &mut buf);
            let inked = buf.area.positions().filter(|&at| buf[at].symbol() != " ");
            let columns = inked.map(|at| at.x).sorted().dedup().collect_vec();
            let (left, right) = columns.split_at(columns.len() / 2);
            assert!(left.len() == right.len() && right[0] - left[left.len() - 1] > 4, "{buf:?}");
        }
    }
}
