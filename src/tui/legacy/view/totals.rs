//! Figures that can be read across a room.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use tui_big_text::{BigText, PixelSize};

use super::canvas::Canvas;
use super::panel::Panel;
use super::space::{Cut, cells};
use crate::rules::Currency;
use crate::tui::legacy::App;
use crate::tui::legacy::theme::Hue;

/// The cells that one character takes.
fn glyph(size: PixelSize) -> (u16, u16) {
    match size {
        PixelSize::Full => (8, 8),
        PixelSize::HalfHeight => (8, 4),
        _ => (4, 4),
    }
}

pub fn width(size: PixelSize, characters: usize) -> u16 {
    glyph(size).0.saturating_mul(cells(characters))
}

/// Returns the area to the right of the text.
pub fn large(canvas: &mut Canvas, area: Rect, text: &str, size: PixelSize, hue: Hue) -> Rect {
    let (place, rest) = area.cut_left(width(size, text.len()));
    let lines = vec![Line::styled(text, canvas.theme.ink(hue))];
    canvas.widget(place, BigText::builder().pixel_size(size).lines(lines).build());
    rest
}

/// A number as large as fits, centred, with its unit.
pub fn figure(canvas: &mut Canvas, area: Rect, number: &str, currency: Currency) {
    let whole = format!("{number} {currency}");
    let sizes = [PixelSize::Full, PixelSize::HalfHeight, PixelSize::Quadrant]
        .into_iter()
        .filter(|&size| glyph(size).1 <= area.height);

    // Failing a large unit, a small one beside a large number.
    let mut options = sizes.flat_map(|size| [(size, whole.as_str(), 0), (size, number, 1)]);
    match options.find(|&(size, text, unit)| width(size, text.len()) + unit <= area.width) {
        Some((size, text, unit)) => {
            let place = area.middle(width(size, text.len()) + unit, glyph(size).1);
            let rest = large(canvas, place, text, size, currency.into());
            // A glyph's last column is blank, and the small unit can have it.
            let beside = place.cut_right(2 * rest.width).1.row(glyph(size).1 * 3 / 4);
            canvas.text(beside, canvas.strong(currency.into(), currency.to_string()));
        }
        None => canvas.text_centred(
            area.middle(area.width, 1),
            canvas.strong(currency.into(), whole.as_str()),
        ),
    }
}

/// The session's skill points and adventure points, side by side.
pub fn award(canvas: &mut Canvas, area: Rect, app: &App) {
    let award = app.session().award();

    for (index, currency) in [Currency::SP, Currency::AP].into_iter().enumerate() {
        figure(
            canvas,
            area.cut_left(1).1.column_of(index, 2),
            &award[currency].to_string(),
            currency,
        );
    }
}

pub fn book(canvas: &mut Canvas, area: Rect, app: &App) {
    let inner = canvas.panel(area, Panel::new("The book's flat award", Hue::Gold));
    let (figures, caption) = inner.cut_bottom(1);
    award(canvas, figures, app);
    canvas.text_centred(caption, "to each hero present, with nothing to tick".italic());
}
