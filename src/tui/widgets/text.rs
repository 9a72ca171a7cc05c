//! Fitting words into a width.

use ratatui::prelude::*;
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

/// A count as a length in terminal cells.
pub fn cells(count: usize) -> u16 {
    count.try_into().unwrap_or(u16::MAX)
}

/// The width of the widest of these.
pub fn widest<T: AsRef<str>>(texts: impl IntoIterator<Item = T>) -> u16 {
    cells(texts.into_iter().map(|text| text.as_ref().width()).max().unwrap_or(0))
}

/// Text as lines. Unlike `Paragraph::wrap`, this tells how many there are before they are drawn.
pub fn wrapped(text: &str, width: u16) -> Vec<Line<'static>> {
    // Most texts fit, and finding their words is slow.
    if (1..=width.into()).contains(&text.width()) && !text.contains('\n') {
        return vec![text.trim_end().to_owned().into()];
    }
    let options = textwrap::Options::new(width.max(2).into())
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let lines = if text.is_empty() { Vec::new() } else { textwrap::wrap(text, options) };
    lines.into_iter().map(|line| Line::from(line.into_owned())).collect()
}

/// At most `height` wrapped lines, the last ending in … if there were more.
pub fn wrapped_within(text: &str, width: u16, height: u16) -> Vec<Line<'static>> {
    let mut lines = wrapped(text, width);
    if lines.len() > height.into() {
        lines.truncate(height.into());
        let last = lines.pop().map(|line| ellipsize(&format!("{line} …"), width));
        lines.extend(last.map(Line::from));
    }
    lines
}

/// Text that ends in … if it is wider than `width`.
pub fn ellipsize(text: &str, width: u16) -> String {
    match usize::from(width) {
        width if text.width() <= width => text.into(),
        0 => String::new(),
        width => format!("{}…", text.unicode_truncate(width - 1).0),
    }
}

/// The first wording that fits, or else the last, cut short.
pub fn first_that_fits<const N: usize>(width: u16, wordings: [String; N]) -> String {
    let fits = wordings.iter().position(|wording| wording.width() <= width.into());
    ellipsize(&wordings[fits.unwrap_or(N - 1)], width)
}
