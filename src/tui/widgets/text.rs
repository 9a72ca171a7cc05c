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

/// A name within `width` that still tells its hero from `others`: "Sir Aldous" beside "Sir Alaric" is "Aldous".
pub fn short_name<'a>(
    name: &'a str,
    others: impl IntoIterator<Item = &'a str>,
    width: u16,
) -> String {
    if name.width() <= width.into() {
        return name.into();
    }
    let others: Vec<_> = others.into_iter().filter(|other| *other != name).collect();
    let starts = [0].into_iter().chain(name.match_indices([' ', '-']).map(|(at, _)| at + 1));
    let words = starts.map(|at| (at, name[at..].split(' ').next().unwrap_or_default()));
    let mut own = words.filter(|&(at, word)| {
        !others.iter().any(|other| other.starts_with(&name[..at + word.len()]))
    });
    let short = own.next().map_or(name, |(at, _)| &name[at..]);
    let kept = short.unicode_truncate(usize::from(width).saturating_sub(1)).0;
    match short.width() > width.into()
        && others.iter().any(|other| other.contains(kept))
        && width > 1
    {
        true => format!("…{}", name.unicode_truncate_start(usize::from(width) - 1).0),
        false => ellipsize(short, width),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_begin_alike_stay_distinct() {
        let names =
            ["Sir Aldous", "Sir Alaric", "Marguerite", "Margueritta", "Wren Halfmoon", "Bo"];
        assert_eq!(
            names.map(|name| short_name(name, names, 7)),
            ["Aldous", "Alaric", "…uerite", "…eritta", "Wren H…", "Bo"]
        );
    }
}
