//! RON text, with errors that show where the mistake is.

use std::borrow::Cow;

use ron::error::SpannedError;
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;

use crate::text::is_unprintable;

pub fn dialect() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

pub fn layout() -> PrettyConfig {
    PrettyConfig::new().indentor("  ").new_line("\n")
}

pub fn text_of(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, true) => {
            let line =
                text.split('\u{fffd}').take(1).flat_map(|before| before.matches('\n')).count() + 1;
            Err(format!(":{line}: this is not UTF-8 text; save the file as UTF-8"))
        }
        (text, ..) if text.trim().is_empty() => Err(": the file is empty".into()),
        (text, ..) => Ok(text),
    }
}

/// The place and the cause, then the lines before: a parser often notices a mistake late.
pub fn locate(error: &SpannedError, text: &str) -> String {
    const CONTEXT: usize = 3;
    const WIDTH: usize = 160;
    let printable = |line: &str, width| {
        line.replace(is_unprintable, " ").chars().take(width).collect::<String>()
    };
    let place = error.span.end;
    let mut fault =
        format!(":{}:{}: {}", place.line, place.col, printable(&cause(error), 3 * WIDTH));
    for (index, line) in
        text.lines().enumerate().take(place.line).skip(place.line.saturating_sub(CONTEXT))
    {
        fault += &format!("\n{:>6} | {}", index + 1, printable(line, WIDTH).trim_end());
    }
    fault
}

pub fn cause(error: &SpannedError) -> String {
    match &error.code {
        // ron's own words for this are about Rust's raw identifiers.
        ron::Error::SuggestRawIdentifier(found) => format!("expected a name, and found `{found}`"),
        other => other.to_string(),
    }
}
