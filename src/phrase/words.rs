//! Splits a line into words, and reads and writes double quotes.

use crate::text::fold;

pub const QUOTES: [char; 4] = ['"', '“', '”', '„'];

/// People punctuate what they would say: "Arn: stealth, fail".
const PUNCTUATION: [char; 4] = [',', ':', ';', '.'];

#[derive(Debug, Clone)]
pub struct Word<'a> {
    pub raw: &'a str,
    /// Without case, accents or closing punctuation.
    pub folded: String,
    pub start: usize,
}

impl Word<'_> {
    pub fn is_numeric(&self) -> bool {
        is_numeric(&self.folded)
    }

    /// Whether this only joins the items of a list.
    pub fn is_joiner(&self) -> bool {
        matches!(self.folded.as_str(), "and" | "&" | "," | ";")
    }

    pub fn ends_clause(&self) -> bool {
        self.is_joiner() || self.raw.ends_with([',', ';'])
    }

    /// Whether this is one slip from "note", and no word of its own.
    pub fn is_slip_for_note(&self) -> bool {
        const REAL: &str = "not notes noted nose node none nope nate nite vote rote dote mote tote";
        let word = self.folded.trim_matches(|c: char| !c.is_alphanumeric());
        is_near(word, "note") && !REAL.split(' ').any(|real| real == word)
    }

    pub fn end(&self) -> usize {
        self.start + self.raw.len()
    }
}

pub fn is_numeric(folded: &str) -> bool {
    folded.trim_start_matches(['+', '-']).starts_with(|c: char| c.is_ascii_digit())
}

pub fn without_punctuation(word: &str) -> &str {
    Some(word.trim_end_matches(PUNCTUATION)).filter(|bare| !bare.is_empty()).unwrap_or(word)
}

/// A word ends at a space, or at a comma that is not inside a number.
pub fn split(line: &str) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    for mut rest in line.split_whitespace() {
        while !rest.is_empty() {
            let mut ends = rest.match_indices(',').map(|(comma, _)| comma + 1);
            let end = ends.find(|&end| !rest[end..].starts_with(char::is_numeric));
            let raw;
            (raw, rest) = rest.split_at(end.unwrap_or(rest.len()));
            let start = line.substr_range(raw).map_or(0, |range| range.start);
            words.push(Word { raw, folded: without_punctuation(&fold(raw)).into(), start });
        }
    }
    words
}

/// Text in double quotes, with its own quotes doubled.
pub fn quote(text: &str) -> String {
    let doubled =
        text.chars().flat_map(|c| std::iter::repeat_n(c, 1 + usize::from(QUOTES.contains(&c))));
    format!("\"{}\"", String::from_iter(doubled))
}

/// The quoted text that opens `words`, and how many of them it fills.
pub fn unquote(line: &str, words: &[Word]) -> Option<(String, usize)> {
    let mut chars = line[words.first()?.start..].strip_prefix(QUOTES)?.chars();
    let mut text = String::new();
    loop {
        let c = chars.next()?;
        if QUOTES.contains(&c) {
            if !chars.as_str().starts_with(c) {
                break;
            }
            chars.next();
        }
        text.push(c);
    }
    let end = line.len() - chars.as_str().len();
    let last = words.iter().position(|word| word.end() >= end)?;
    let after = &line[end..words[last].end()];
    after.chars().all(|c| PUNCTUATION.contains(&c)).then_some((text, last + 1))
}

/// Whether two folded words are one slip of the fingers apart. Short words are too alike to say.
pub fn is_slip(typed: &str, known: &str) -> bool {
    typed.chars().count() > 3 && is_near(typed, known)
}

/// The same from three letters up, where a wrong guess costs nothing.
pub fn is_near(typed: &str, known: &str) -> bool {
    typed.chars().count() > 2 && strsim::damerau_levenshtein(typed, known) == 1
}

/// Whether a line starts with "note", however it was mistyped.
pub fn looks_like_note(line: &str) -> bool {
    split(line).first().is_some_and(|word| {
        let word = word.folded.trim_start_matches('/');
        word.starts_with("note") || word == "no" || is_near(word, "note")
    })
}
