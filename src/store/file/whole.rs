//! A whole campaign, read once or written to a new file.

use std::path::Path;

use crate::campaign::Campaign;
use crate::merge::Version;
use crate::store::file::disk;
use crate::store::{StoreError, decode, encode};

/// Reads the campaign in one file, and writes nothing.
pub fn load(path: &Path) -> Result<Campaign, StoreError> {
    decode(&disk::read(path)?, path)
}

/// The same, with whether it was edited by hand.
pub fn load_version(path: &Path) -> Result<Version, StoreError> {
    crate::store::format::decode_with_format(&disk::read(path)?, path).map(|(version, _)| version)
}

/// Writes a campaign to a file that does not exist yet.
pub fn create(path: &Path, campaign: &Campaign) -> Result<(), StoreError> {
    let written = encode(campaign).and_then(|bytes| disk::create(path, &bytes, None));
    written.map_err(|cause| StoreError::io("create", path, cause))
}
