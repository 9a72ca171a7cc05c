//! A campaign as RON text. The newest format is written, and every older one is read.

mod document;
mod text;
mod v1;
mod v2;

use std::io;
use std::path::Path;

use document::Document;
pub(super) use document::FORMAT;
use itertools::Itertools;
use ron::error::SpannedError;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use text::{dialect, layout, locate, text_of};

use crate::campaign::{Campaign, Entry, Id, Stamp};
use crate::merge::Version;
use crate::store::StoreError;
use crate::store::disk;

/// Begins the last line of a save: a checksum of the text above it, and the sum of its entries' ids.
/// They show that a file was edited by hand, and what was deleted from it.
const MARK: &str = "  saved: ";

fn sum(ids: impl Iterator<Item = Id>) -> Stamp {
    Stamp(ids.fold(0, |sum, id| sum.wrapping_add(id.0)))
}

/// If the text has changed since it was saved, the sum of the ids that are gone from it.
fn deleted_by_hand(document: &Document, text: &str) -> Option<u64> {
    let (checksum, saved) = document.saved?;
    let is_untouched =
        text.rfind(MARK).is_some_and(|end| crc32fast::hash(&text.as_bytes()[..end]) == checksum);
    let ids =
        document.sessions.iter().flat_map(|session| session.entries.iter()).map(|entry| entry.id);
    (!is_untouched).then(|| saved.0.wrapping_sub(sum(ids.unique()).0))
}

pub fn encode(campaign: &Campaign) -> io::Result<Vec<u8>> {
    // Below this depth everything stays on one line, which gives a line per entry.
    let layout = layout().depth_limit(4);
    let mut text =
        dialect().to_string_pretty(&Document::of(campaign), layout).map_err(io::Error::other)?;
    text.pop();
    let (checksum, ids) =
        (crc32fast::hash(text.as_bytes()), sum(campaign.entries().map(|entry| entry.id)));
    text += &format!("{MARK}({checksum}, \"{ids}\"),\n)\n");
    if text.len() > disk::MAX_FILE_SIZE { Err(disk::too_large()) } else { Ok(text.into_bytes()) }
}

/// Writes a campaign to a file that does not exist yet.
pub fn create(path: &Path, campaign: &Campaign) -> Result<(), StoreError> {
    let written = encode(campaign).and_then(|bytes| disk::create(path, &bytes, None));
    written.map_err(|cause| StoreError::io("create", path, cause))
}

/// Reads the campaign in one file, and writes nothing.
pub fn load(path: &Path) -> Result<Campaign, StoreError> {
    decode(&disk::read(path)?, path)
}

/// The same, with whether it was edited by hand.
pub fn load_version(path: &Path) -> Result<Version, StoreError> {
    decode_with_format(&disk::read(path)?, path).map(|(version, _)| version)
}

/// `path` is only named in errors.
pub fn decode(bytes: &[u8], path: &Path) -> Result<Campaign, StoreError> {
    decode_with_format(bytes, path).map(|(version, _)| version.campaign)
}

/// The campaign, and the format that it was saved in.
pub(super) fn decode_with_format(bytes: &[u8], path: &Path) -> Result<(Version, u32), StoreError> {
    let damaged = |fault| StoreError::Damaged { path: path.into(), fault };
    let text = text_of(bytes).map_err(damaged)?;
    let mut document = match dialect().from_str::<Document>(&text) {
        Ok(document) if (2..=FORMAT).contains(&document.format) => document,
        as_newest => match dialect().from_str::<v1::Document>(&text) {
            Ok(document) if document.format == 1 => document.upgrade(),
            as_first => return Err(fault([as_first.err(), as_newest.err()], &text, path)),
        },
    };
    let (format, deleted) = (document.format, deleted_by_hand(&document, &text));
    if format < FORMAT {
        v2::upgrade(&mut document);
    }
    let campaign = document.into_campaign().map_err(|error| {
        let line = error.entry.as_deref().and_then(|entry| line_of(entry, &text));
        damaged(line.map_or(format!(": {error}"), |line| format!(":{line}: {error}")))
    })?;
    Ok((Version { campaign, deleted }, format))
}

/// What is wrong with a text, given what the parsers of the first and the newest format made of it.
fn fault([first, newest]: [Option<SpannedError>; 2], text: &str, path: &Path) -> StoreError {
    #[derive(Deserialize)]
    #[serde(rename = "Campaign")]
    struct Declared {
        format: u32,
    }
    let error = match dialect().from_str::<Declared>(text).map(|declared| declared.format) {
        Ok(format) if !(1..=FORMAT).contains(&format) => {
            return StoreError::Newer { path: path.into(), format, newest: FORMAT };
        }
        Ok(1) => first,
        Ok(_) => newest,
        // The text is broken whatever its format, and the right parser got further.
        Err(_) => first.into_iter().chain(newest).max_by_key(|error| error.span.end),
    };
    let fault = error.map_or_default(|error| locate(&error, text));
    StoreError::Damaged { path: path.into(), fault }
}

/// The line of an entry, which is the `nth` of its kind at its time.
fn line_of((entry, nth): &(Entry, usize), text: &str) -> Option<usize> {
    let (time, kind) = (entry.at.local().to_string(), <&str>::from(&entry.event));
    let mut lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| line.contains(&time) && line.contains(&format!("{kind}(")));
    lines.nth(*nth).map(|(number, _)| number)
}

/// Reads any other RON file, with errors as helpful as a campaign's.
pub fn read_ron<T: DeserializeOwned>(path: &Path) -> Result<T, StoreError> {
    let bytes = disk::read(path)?;
    let parsed = text_of(&bytes)
        .and_then(|text| dialect().from_str(&text).map_err(|error| locate(&error, &text)));
    parsed.map_err(|fault| StoreError::Unreadable { path: path.into(), fault })
}

/// The text that [`read_ron`] reads.
pub fn to_ron(value: &impl Serialize) -> Result<String, ron::Error> {
    dialect().to_string_pretty(value, layout())
}
