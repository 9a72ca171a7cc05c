//! Brings heroes in from spreadsheets and Foundry VTT.
//!
//! [`read`] turns a file into heroes, and [`plan`] makes one edit of them, or refuses them all.

mod delimited;
mod error;
mod header;
mod heading;
mod hero;
mod json;
mod limits;
mod number;
mod ods;
mod paths;
mod plan;
mod sheet;
mod source;
mod table;

mod workbook;

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub use error::{ImportError, Problem};
pub use hero::ImportedHero;
pub use paths::{path, paths_in};
pub use plan::{Plan, Summary, plan};
pub use source::Source;

use crate::store::{display_path, io_message};

/// Reads the heroes in a table, a workbook or a JSON file.
pub fn read(path: &Path) -> Result<Source, ImportError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limits::FILE.0 as u64 * limits::MIB + 1).read_to_end(&mut bytes))
        .map_err(|cause| Problem::Io(io_message(&cause)).at(&display_path(path)))?;
    parse(&bytes, path)
}

/// As [`read`], for a file that is already in memory.
pub fn parse(bytes: &[u8], path: &Path) -> Result<Source, ImportError> {
    let file = display_path(path);
    let in_file = |problem: Problem| problem.at(&file);
    limits::FILE.check((bytes.len() as u64).div_ceil(limits::MIB)).map_err(in_file)?;
    let mut source = Source { file: file.clone(), ..Source::default() };
    if bytes.starts_with(workbook::SIGNATURE) {
        table::read(&workbook::sheets(bytes).map_err(in_file)?, &mut source)?;
    } else {
        let (text, guess) = decode(bytes).map_err(in_file)?;
        source.guessed_encoding = guess;
        if is_json(&text, path) {
            json::read(&text, &mut source)?;
        } else {
            table::read(&[delimited::sheet(&text).map_err(in_file)?], &mut source)?;
        }
    }
    if source.heroes.is_empty() { Err(in_file(Problem::NoHeroes)) } else { Ok(source) }
}

/// The text, and its encoding if that had to be guessed.
fn decode(bytes: &[u8]) -> Result<(Cow<'_, str>, Option<&'static str>), Problem> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A byte-order mark overrules the guess.
    let (text, encoding, malformed) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if malformed || text.contains('\0') {
        return Err(Problem::UNKNOWN_FORMAT);
    }
    Ok((text, Some(encoding.name()).filter(|name| !name.starts_with("UTF"))))
}

fn is_json(text: &str, path: &Path) -> bool {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("json") => true,
        Some("csv" | "tsv") => false,
        _ => text.trim_start().starts_with(['{', '[']),
    }
}
