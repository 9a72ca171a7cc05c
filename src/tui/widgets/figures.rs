//! Amounts in large type.

use font8x8::legacy::BASIC_LEGACY;
use ratatui::layout::Constraint::Length;
use ratatui::layout::Flex;
use ratatui::prelude::*;
use ratatui::symbols::pixel::QUADRANTS;
use ratatui::widgets::Paragraph;

use super::middle;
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
    pub fn text(self, text: &str, style: Style) -> Paragraph<'static> {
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
        Paragraph::new(Text::from_iter(
            (0..height).map(|y| Line::from(Span::styled(row(y), style))),
        ))
    }
}

/// The fonts of a number and of its unit, largest first. Without a font, the unit is plain text.
const FONTS: [(Font, Option<Font>); 4] = [
    (Font::FULL, Some(Font::SMALL)),
    (Font::WIDE, Some(Font::SMALL)),
    (Font::WIDE, None),
    (Font::SMALL, None),
];

pub struct Figure {
    pub number: String,
    pub unit: String,
    pub style: Style,
}

/// Figures side by side, all in the largest font that keeps them apart.
pub struct Figures(pub Vec<Figure>);

impl Widget for Figures {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let widths = |figure: &Figure, (font, unit_font): (Font, Option<Font>)| {
            let unit = figure.unit.chars().count();
            [
                font.width(figure.number.len()),
                unit_font.map_or(cells(unit), |font| font.width(unit)),
            ]
        };
        let total = |figure: &Figure, fonts| widths(figure, fonts).into_iter().sum::<u16>() + 1;
        let fits = |&fonts: &(Font, Option<Font>)| {
            let gaps = fonts.0.glyph.width * cells(self.0.len().saturating_sub(1));
            let width = self.0.iter().map(|figure| total(figure, fonts)).sum::<u16>() + gaps;
            width <= area.width && fonts.0.glyph.height <= area.height
        };
        let Some(fonts @ (font, unit_font)) = FONTS.into_iter().find(fits) else {
            let plain = self.0.iter().map(|figure| {
                Span::styled(format!(" {} {} ", figure.number, figure.unit), figure.style.bold())
            });
            return Line::from_iter(plain).centered().render(middle(area, 1), buf);
        };
        let across = Layout::horizontal(self.0.iter().map(|figure| Length(total(figure, fonts))));
        let gap = if self.0.len() > 1 { font.glyph.width } else { 0 };
        let places =
            middle(area, font.glyph.height).layout_vec(&across.flex(Flex::Center).spacing(gap));
        for (figure, place) in self.0.iter().zip(places) {
            let [number, unit] =
                place.layout(&Layout::horizontal(widths(figure, fonts)).spacing(1));
            font.text(&figure.number, figure.style).render(number, buf);
            let [unit] = unit.layout(
                &Layout::vertical([unit_font.map_or(2, |font| font.glyph.height)]).flex(Flex::End),
            );
            match unit_font {
                Some(font) => font.text(&figure.unit, figure.style).render(unit, buf),
                None => Span::styled(&figure.unit, figure.style.bold()).render(unit, buf),
            }
        }
    }
}
