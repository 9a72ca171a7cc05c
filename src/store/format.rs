//! A campaign as RON text.

use std::borrow::Cow;
use std::io;
use std::num::NonZeroU32;
use std::path::Path;
use std::sync::Arc;

use ron::error::SpannedError;
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{StoreError, disk};
use crate::campaign::{
    Campaign, FIRST_SESSION, Hero, Name, Session, SessionNumber, is_unprintable,
};

/// The save format that this release writes: 1.
pub(super) const FORMAT: NonZeroU32 = NonZeroU32::MIN;

/// The top level of a save file.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Campaign", deny_unknown_fields)]
struct Document {
    format: NonZeroU32,
    name: Name,
    #[serde(default = "first_session", skip_serializing_if = "is_first_session")]
    first_session: SessionNumber,
    heroes: Vec<Hero>,
    sessions: Vec<Arc<Session>>,
}

fn first_session() -> SessionNumber {
    FIRST_SESSION
}

fn is_first_session(number: &SessionNumber) -> bool {
    *number == FIRST_SESSION
}

fn dialect() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

pub fn encode(campaign: &Campaign) -> io::Result<Vec<u8>> {
    let document = Document {
        format: FORMAT,
        name: campaign.name.clone(),
        first_session: campaign.first_session,
        heroes: campaign.heroes.clone(),
        sessions: campaign.sessions().to_vec(),
    };
    // Below this depth everything stays on one line, which gives a line per entry.
    let layout = PrettyConfig::new().depth_limit(4).indentor("  ").new_line("\n");
    let text = dialect().to_string_pretty(&document, layout).map_err(io::Error::other)? + "\n";
    if text.len() > disk::MAX_FILE_SIZE { Err(disk::too_large()) } else { Ok(text.into_bytes()) }
}

/// `path` is only named in errors.
pub fn decode(bytes: &[u8], path: &Path) -> Result<Campaign, StoreError> {
    #[derive(Deserialize)]
    #[serde(rename = "Campaign")]
    struct Version {
        format: NonZeroU32,
    }

    let damaged = |fault| StoreError::Damaged { path: path.into(), fault };
    let text = text_of(bytes).map_err(damaged)?;
    let parsed = dialect().from_str::<Document>(&text);
    // Peeking at the version costs a second parse, so it waits until the first has failed.
    let format = match &parsed {
        Ok(document) => document.format,
        Err(_) => dialect().from_str::<Version>(&text).map_or(FORMAT, |version| version.format),
    };
    if format > FORMAT {
        return Err(StoreError::Newer { path: path.into(), format });
    }
    let Document { name, first_session, heroes, sessions, .. } =
        parsed.map_err(|error| damaged(locate(&error, &text)))?;
    Campaign::from_parts(name, first_session, heroes, sessions)
        .map_err(|error| damaged(format!(": {error}")))
}

/// Reads any other RON file, with errors as helpful as a campaign's.
pub fn read_ron<T: DeserializeOwned>(path: &Path) -> Result<T, StoreError> {
    let bytes = disk::read(path)?;
    let parsed = text_of(&bytes)
        .and_then(|text| dialect().from_str(&text).map_err(|error| locate(&error, &text)));
    parsed.map_err(|fault| StoreError::Unreadable { path: path.into(), fault })
}

fn text_of(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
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
fn locate(error: &SpannedError, text: &str) -> String {
    const CONTEXT: usize = 3;
    const WIDTH: usize = 160;
    let printable = |line: &str, width| {
        line.replace(is_unprintable, " ").chars().take(width).collect::<String>()
    };
    let place = error.span.end;
    let mut fault =
        format!(":{}:{}: {}", place.line, place.col, printable(&error.code.to_string(), 3 * WIDTH));
    for (index, line) in
        text.lines().enumerate().take(place.line).skip(place.line.saturating_sub(CONTEXT))
    {
        fault += &format!("\n{:>6} | {}", index + 1, printable(line, WIDTH).trim_end());
    }
    fault
}
