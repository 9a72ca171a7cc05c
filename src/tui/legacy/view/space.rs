//! Dividing the screen, and fitting words into it.

use std::borrow::Cow;

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

/// Slices of an area that never reach outside it.
pub trait Cut: Sized {
    fn cut_top(self, height: u16) -> (Self, Self);
    fn cut_left(self, width: u16) -> (Self, Self);
    /// Returns the rest first, as it lies on the screen.
    fn cut_bottom(self, height: u16) -> (Self, Self);
    fn cut_right(self, width: u16) -> (Self, Self);
    fn row(self, index: u16) -> Self;
    /// The `index`th of `count` columns, which together leave no gap.
    fn column_of(self, index: usize, count: usize) -> Self;
    fn band_of(self, index: usize, count: usize) -> Self;
    fn middle(self, width: u16, height: u16) -> Self;
    fn padded(self, columns: u16) -> Self;
}

fn share(length: u16, index: usize, count: usize) -> u16 {
    (usize::from(length) * index / count.max(1)) as u16
}

impl Cut for Rect {
    fn cut_top(self, height: u16) -> (Self, Self) {
        let height = height.min(self.height);
        (Self { height, ..self }, Self { y: self.y + height, height: self.height - height, ..self })
    }

    fn cut_left(self, width: u16) -> (Self, Self) {
        let width = width.min(self.width);
        (Self { width, ..self }, Self { x: self.x + width, width: self.width - width, ..self })
    }

    fn cut_bottom(self, height: u16) -> (Self, Self) {
        self.cut_top(self.height.saturating_sub(height))
    }

    fn cut_right(self, width: u16) -> (Self, Self) {
        self.cut_left(self.width.saturating_sub(width))
    }

    fn row(self, index: u16) -> Self {
        self.cut_top(index).1.cut_top(1).0
    }

    fn column_of(self, index: usize, count: usize) -> Self {
        self.cut_left(share(self.width, index + 1, count))
            .0
            .cut_left(share(self.width, index, count))
            .1
    }

    fn band_of(self, index: usize, count: usize) -> Self {
        self.cut_top(share(self.height, index + 1, count))
            .0
            .cut_top(share(self.height, index, count))
            .1
    }

    fn middle(self, width: u16, height: u16) -> Self {
        let column = self.cut_left(self.width.saturating_sub(width) / 2).1.cut_left(width).0;
        column.cut_top(self.height.saturating_sub(height) / 2).1.cut_top(height).0
    }

    fn padded(self, columns: u16) -> Self {
        self.cut_left(columns).1.cut_right(columns).0
    }
}

/// A length in terminal cells.
pub fn cells(length: usize) -> u16 {
    length.try_into().unwrap_or(u16::MAX)
}

pub fn wrap(text: &str, width: u16) -> Vec<Cow<'_, str>> {
    let options = textwrap::Options::new(width.max(2).into())
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    if text.is_empty() { Vec::new() } else { textwrap::wrap(text, options) }
}

/// Joins the lines that do not fit onto the last that does, to be cut there with an ellipsis.
pub fn squeeze(lines: &mut Vec<Cow<'_, str>>, rows: usize, separator: &str) {
    if lines.len() > rows && rows > 0 {
        let overflow = lines.split_off(rows - 1).join(separator);
        lines.push(overflow.into());
    }
}

/// The first wording that fits, or else the last.
pub fn fitting<const N: usize>(width: u16, wordings: [String; N]) -> String {
    let fits = wordings.iter().position(|wording| wording.width() <= width.into());
    wordings.into_iter().nth(fits.unwrap_or(N - 1)).unwrap_or_default()
}
