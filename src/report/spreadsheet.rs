//! CSV that a spreadsheet opens as it was meant, with users' text still text.

use itertools::Itertools;

const MONTHS_AND_DAYS: &str = "january february march april may june july august september \
    october november december monday tuesday wednesday thursday friday saturday sunday";

/// The letters in `1e5`, `3 pm`, `May 2nd` and `2027-01-02T20:00Z`.
const NUMBER_WORDS: [&str; 11] = ["e", "a", "p", "am", "pm", "st", "nd", "rd", "th", "t", "z"];

pub(super) fn csv_writer() -> csv::Writer<Vec<u8>> {
    // Without the byte-order mark, Excel reads accents in a local code page.
    let bom = "\u{feff}".as_bytes().to_vec();
    csv::WriterBuilder::new().has_headers(false).terminator(csv::Terminator::CRLF).from_writer(bom)
}

/// Puts an apostrophe before text that a spreadsheet would take for a formula, number or date.
pub fn guard(text: &str) -> String {
    change_risky_parts(text, |part| format!("'{part}"))
}

/// The exact reverse of [`guard`]. Any other apostrophe stays.
pub fn unguard(text: &str) -> String {
    change_risky_parts(text, |part| part.trim_prefix('\'').to_owned())
}

/// Whether this labels a row of sums. It is guarded, so that a hero of that name is read back.
pub fn is_total(text: &str) -> bool {
    let word = text.trim_end_matches(':').to_lowercase();
    matches!(word.as_str(), "total" | "totals" | "grand total")
}

/// Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
fn change_risky_parts(text: &str, change: impl Fn(&str) -> String) -> String {
    let mut parts = text.split(';').enumerate().map(|(index, part)| {
        // Looking past apostrophes gives the same answer before and after guarding.
        let bare = part.trim_start_matches('\'');
        let risky = is_formula(bare) || index == 0 && (is_value(bare) || is_total(bare));
        if risky { change(part) } else { part.to_owned() }
    });
    parts.join(";")
}

fn is_formula(text: &str) -> bool {
    text.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// A number, date, time, truth value, or error such as `#N/A`.
fn is_value(text: &str) -> bool {
    let text = text.to_lowercase();
    let in_value = |word: &str| {
        NUMBER_WORDS.contains(&word)
            || word.len() >= 3 && MONTHS_AND_DAYS.split(' ').any(|name| name.starts_with(word))
    };
    let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    text.contains(char::is_numeric) && words.all(in_value)
        || text.starts_with('#')
        || matches!(text.as_str(), "true" | "false")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_in_a_spreadsheet() {
        let formulas = ["=1+1", "+Arn", "-Arn", "@SUM(A1)", "'=1"];
        let values = ["007", "1/2", "1e5", "TRUE", "#N/A"];
        let dates = ["March 25", "25 mar 3019", "Sept-2", "Friday, May 2nd", "10:30 PM"];
        for risky in [formulas, values, dates].concat() {
            assert_eq!(guard(risky), format!("'{risky}"));
            assert_eq!(unguard(&format!("'{risky}")), risky);
        }
        assert_eq!(guard("map;=1+1"), "map;'=1+1");
        for plain in ["Éowyn", "3 orcs; one troll", "Eee", "a = b", "March", "'Tis 2", "Guard 3"] {
            assert_eq!(guard(plain), plain);
            assert_eq!(unguard(plain), plain);
        }
    }
}
