//! A campaign as RON text. The newest format is written, and every older one is read.

mod text;
mod v1;
mod v2;

use std::io;
use std::num::NonZeroU32;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use text::{dialect, layout, locate, text_of};
pub(super) use v2::FORMAT;

use crate::campaign::{Campaign, Entry};
use crate::store::StoreError;
use crate::store::file::disk;

pub fn encode(campaign: &Campaign) -> io::Result<Vec<u8>> {
    // Below this depth everything stays on one line, which gives a line per entry.
    let layout = layout().depth_limit(4);
    let text = dialect()
        .to_string_pretty(&v2::Document::of(campaign), layout)
        .map_err(io::Error::other)?
        + "\n";
    if text.len() > disk::MAX_FILE_SIZE { Err(disk::too_large()) } else { Ok(text.into_bytes()) }
}

/// `path` is only named in errors.
pub fn decode(bytes: &[u8], path: &Path) -> Result<Campaign, StoreError> {
    decode_with_format(bytes, path).map(|(campaign, _)| campaign)
}

/// The campaign, and the format that it was saved in.
pub(super) fn decode_with_format(
    bytes: &[u8],
    path: &Path,
) -> Result<(Campaign, NonZeroU32), StoreError> {
    let damaged = |fault| StoreError::Damaged { path: path.into(), fault };
    let text = text_of(bytes).map_err(damaged)?;
    let document = match dialect().from_str::<v2::Document>(&text) {
        Ok(document) if (2..=FORMAT.get()).contains(&document.format.get()) => document,
        as_newest => match (dialect().from_str::<v1::Document>(&text), as_newest) {
            (Ok(document), _) if document.format == NonZeroU32::MIN => document.upgrade(),
            (as_first, as_newest) => {
                let error = match (declared_format(&text), as_first.err(), as_newest.err()) {
                    (Some(format), ..) if format > FORMAT => {
                        return Err(StoreError::Newer {
                            path: path.into(),
                            format,
                            newest: FORMAT,
                        });
                    }
                    (Some(NonZeroU32::MIN), error, _) | (Some(_), _, error) => error,
                    // The text is broken whatever its format, and the right parser got further.
                    (None, first, newest) => {
                        first.into_iter().chain(newest).max_by_key(|error| error.span.end)
                    }
                };
                return Err(damaged(error.map(|error| locate(&error, &text)).unwrap_or_default()));
            }
        },
    };
    let format = document.format;
    let campaign = document.into_campaign().map_err(|error| {
        let line = error
            .entry
            .as_deref()
            .and_then(|entry| line_of(entry, &text))
            .map(|line| format!(":{line}"));
        damaged(format!("{}: {error}", line.unwrap_or_default()))
    })?;
    Ok((campaign, format))
}

/// This costs a whole parse, so it waits until the strict ones have failed.
fn declared_format(text: &str) -> Option<NonZeroU32> {
    #[derive(Deserialize)]
    #[serde(rename = "Campaign")]
    struct Version {
        format: NonZeroU32,
    }
    dialect().from_str::<Version>(text).ok().map(|version| version.format)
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
