//! Users' text: cleaning it, limiting its length and comparing it.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize, Serializer};
use unicode_normalization::UnicodeNormalization;

/// One cleaned line of a user's words, of at most `MAX` characters.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct BoundedText<const MAX: usize>(Box<str>);

/// The name of a campaign, hero or skill; a title; a deed's wording.
pub type Name = BoundedText<80>;
/// Short enough that a recap's line fits one chat message, even with every character escaped.
pub type Reason = BoundedText<500>;
pub type Note = BoundedText<2000>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the text is longer than {0} characters")]
pub struct TooLong(pub usize);

/// Characters that would steer a terminal, or reorder the text around them.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Drops unprintable characters and leaves single spaces between words.
pub fn clean(raw: &str) -> String {
    let words = raw.split_whitespace().map(|word| word.replace(is_unprintable, ""));
    words.filter(|word| !word.is_empty()).join(" ")
}

/// The form in which words are compared: without case or accents.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.split_whitespace().join(" ").to_ascii_lowercase();
    }
    let spell = |c| match deunicode::deunicode_char(c).filter(|_| has_ascii_form(c)) {
        None if c == 'ς' => Some("σ"),
        plain => plain,
    };
    respell(text, spell, |word| strip_accents(&word))
}

/// Each word in lower case, with the spellings that `spell` has, unless nothing would be left of it.
fn respell(
    text: &str,
    spell: fn(char) -> Option<&'static str>,
    finish: fn(String) -> String,
) -> String {
    let respell_word = |word: &str| {
        let mut spelt = String::new();
        for c in word.chars().flat_map(char::to_lowercase) {
            match spell(c) {
                Some(plain) => spelt.extend(plain.split_whitespace()),
                None => spelt.push(c),
            }
        }
        let spelt = finish(spelt);
        if spelt.is_empty() { word.to_owned() } else { spelt.to_ascii_lowercase() }
    };
    text.split_whitespace().map(respell_word).join(" ")
}

/// Latin letters such as ø, digits, and the typographer's forms of ASCII punctuation.
fn has_ascii_form(c: char) -> bool {
    let latin = matches!(c, '\u{c0}'..='\u{2ff}' | '\u{1d00}'..='\u{1dbf}' | '\u{1e00}'..='\u{1eff}')
        || matches!(c, '\u{2c60}'..='\u{2c7f}' | '\u{a720}'..='\u{a7ff}' | '\u{fb00}'..='\u{fb06}');
    let full_width = matches!(c, '\u{ff01}'..='\u{ff5e}');
    let punctuation = matches!(c, '\u{2010}'..='\u{201f}' | '…' | '′' | '´' | '−' | '、' | '。');
    latin || full_width || punctuation || c.is_numeric()
}

/// Marks that make another letter stay: the voicing of ガ, and the breve of й.
fn strip_accents(word: &str) -> String {
    let mut base = ' ';
    let kept = word.nfd().filter(|&c| match c {
        '\u{306}' if matches!(base, 'и' | 'у') => true,
        '\u{300}'..='\u{36f}' | '\u{1ab0}'..='\u{1aff}' | '\u{1dc0}'..='\u{1dff}' => false,
        // Soft hyphens, joiners and variation selectors only change how a word is drawn.
        '\u{ad}' | '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}' => false,
        _ => {
            base = c;
            true
        }
    });
    kept.nfc().collect()
}

/// The text in lower-case ASCII, as far as it has such a spelling.
pub fn transliterate(text: &str) -> String {
    respell(text, deunicode::deunicode_char, std::convert::identity)
}

impl<const MAX: usize> BoundedText<MAX> {
    pub fn truncated(raw: &str) -> Self {
        Self(clean(raw).chars().take(MAX).collect())
    }
}

impl<const MAX: usize> FromStr for BoundedText<MAX> {
    type Err = TooLong;

    fn from_str(raw: &str) -> Result<Self, TooLong> {
        let text = clean(raw);
        if text.chars().count() > MAX { Err(TooLong(MAX)) } else { Ok(Self(text.into())) }
    }
}

impl<const MAX: usize> TryFrom<String> for BoundedText<MAX> {
    type Error = TooLong;

    fn try_from(raw: String) -> Result<Self, TooLong> {
        raw.parse()
    }
}

impl<const MAX: usize> Serialize for BoundedText<MAX> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl From<Name> for Note {
    fn from(name: Name) -> Self {
        Self(name.0)
    }
}

impl<const MAX: usize> Deref for BoundedText<MAX> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<const MAX: usize> fmt::Display for BoundedText<MAX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A count with its noun: "1 mark", "2 heroes".
pub fn counted<N: fmt::Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    match noun {
        _ if count == N::from(1) => format!("1 {noun}"),
        "die" => format!("{count} dice"),
        "entry" => format!("{count} entries"),
        "hero" | "pass" => format!("{count} {noun}es"),
        _ => format!("{count} {noun}s"),
    }
}
