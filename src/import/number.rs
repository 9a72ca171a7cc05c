//! Whole numbers, as people and spreadsheets write them.

use super::Problem;
use super::error::excerpt;
use crate::text::clean;

/// What a file shows about a lone dot before three digits, as in `1.350`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Dot {
    #[default]
    Unknown,
    /// Spreadsheets separate cells with semicolons where the decimal mark is a comma.
    Thousands,
}

/// Whether a cell says "nothing", which accounting formats show as a dash.
pub fn is_blank(text: &str) -> bool {
    matches!(text.trim(), "" | "-" | "–" | "—")
}

/// Whether a cell is empty, or shows what a formula makes of empty cells.
pub fn is_nothing(text: &str) -> bool {
    is_blank(text) || text == "0" || text.eq_ignore_ascii_case("false")
}

/// Whether a cell holds more than words or nothing.
pub fn looks_like_one(text: &str) -> bool {
    let start = text.trim_start_matches(['+', '-', '−', '(', '\'', '*']);
    !is_nothing(text) && start.starts_with(|c: char| c.is_numeric() || FILLED.contains(c))
}

const FILLED: &str = "◆♦⬥⬧◼■▪●⬤•⚫✦★";
const HOLLOW: &str = "◇♢⬦⬨◊◻□▫○◯◦⚪✧☆";

/// Also reads a favoured `2*` or `2 (F)`, and pips: `◆◆◇`.
pub fn parse_rank(cell: &str, dot: Dot) -> Result<i64, Problem> {
    let text = cell.to_lowercase().replace([' ', '\u{fe0e}', '\u{fe0f}'], "");
    let is_sign = |c: char| "*★☆✓✔†!()".contains(c);
    let signs = ["favoured", "favored", "fav", "f"].into_iter();
    let bare = signs.fold(text.trim_matches(is_sign), |text, sign| {
        text.trim_end_matches(sign).trim_matches(is_sign)
    });
    let pips = text.trim_matches('*');
    let is_pips = pips != "★" && pips.chars().all(|c| FILLED.contains(c) || HOLLOW.contains(c));
    match bare.as_bytes() {
        [b'0'..=b'9'] => parse(bare, dot),
        _ if is_pips && !pips.is_empty() => Ok(pips.matches(|c| FILLED.contains(c)).count() as i64),
        _ => parse(cell, dot),
    }
}

/// Also reads strokes: `|||`.
pub fn parse_marks(cell: &str, dot: Dot) -> Result<i64, Problem> {
    let strokes = cell.replace(' ', "");
    if strokes.chars().all(|c| "|/I".contains(c)) {
        Ok(strokes.len() as i64)
    } else {
        parse(cell, dot)
    }
}

/// Reads `12`, `+12`, `12.0`, `1,350`, `1 350,00`, and a debt as `-5` or `(5)`. A blank is 0.
pub fn parse(cell: &str, dot: Dot) -> Result<i64, Problem> {
    let text: String = clean(cell).chars().map(narrow).collect();
    // An apostrophe in front is how a spreadsheet's user marks a number as text.
    let text = text.trim_prefix('\'');
    if is_blank(text) {
        return Ok(0);
    }
    let debt = text.strip_prefix(['-', '−', '–']).or(text.strip_circumfix('(', ')'));
    let unsigned = debt.or(text.strip_prefix('+')).unwrap_or(text).trim();
    let whole = without_zero_fraction(unsigned);
    let groups: Vec<&str> = whole.split([',', '.', ' ', '\'', '’']).collect();
    let well_grouped = match groups.as_slice() {
        [first, rest @ ..] if !rest.is_empty() => {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && rest.iter().all(|group| group.len() == 3)
                && !(whole.contains(',') && whole.contains('.'))
        }
        _ => true,
    };
    let digits = groups.concat();
    let valid = well_grouped && digits.bytes().all(|byte| byte.is_ascii_digit());
    let number: Option<i64> = digits.parse().ok().filter(|_| valid);
    let number = number.ok_or_else(|| Problem::NotANumber(excerpt(cell)))?;
    let may_be_decimal = match dot {
        Dot::Unknown => whole.contains('.'),
        Dot::Thousands => whole.ends_with(",000"),
    };
    if may_be_decimal && whole == unsigned && groups.len() == 2 {
        return Err(Problem::AmbiguousNumber(excerpt(cell)));
    }
    Ok(if debt.is_some() { -number } else { number })
}

/// East Asian keyboards type full-width digits and signs, which mirror ASCII's order.
fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!'),
        _ => c,
    }
}

/// Drops `.0` or `,00`. Three zeros stay, since they may be thousands.
fn without_zero_fraction(text: &str) -> &str {
    match text.rsplit_once(['.', ',']) {
        Some((whole, zeros)) if zeros.len() != 3 && zeros.bytes().all(|byte| byte == b'0') => whole,
        _ => text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_spelling_gives_the_number() {
        for cell in ["1350", " +1350 ", "1,350", "1\u{a0}350", "1'350", "1,350.00", "1.350,00"] {
            assert_eq!(parse(cell, Dot::Unknown), Ok(1350), "{cell}");
        }
        for cell in ["-5", "−5", "－５", "(5)", "-5.0", "'-5"] {
            assert_eq!(parse(cell, Dot::Unknown), Ok(-5), "{cell}");
        }
        assert_eq!(parse("1.350", Dot::Thousands), Ok(1350));
        assert_eq!(parse(" - ", Dot::Unknown), Ok(0));
    }

    #[test]
    fn nothing_is_rounded_or_guessed() {
        for cell in ["2.5", "1,35", "0,350", "1 2", "1,350.500", "--5", "5%", "two", "3/4", "."] {
            assert_eq!(parse(cell, Dot::Thousands), Err(Problem::NotANumber(cell.into())));
        }
        assert_eq!(parse("2,000", Dot::Thousands), Err(Problem::AmbiguousNumber("2,000".into())));
        for cell in ["1.350", "2.000"] {
            assert_eq!(parse(cell, Dot::Unknown), Err(Problem::AmbiguousNumber(cell.into())));
        }
    }
}
