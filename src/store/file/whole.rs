//! A whole campaign, read once or written to a new file.

use std::path::Path;

use crate::campaign::Campaign;
use crate::store::file::disk;
use crate::store::{StoreError, decode, encode};

/// Reads a campaign, and writes nothing.
pub fn load(path: &Path) -> Result<Campaign, StoreError> {
    decode(&disk::read(path)?, path)
}

/// Writes a campaign to a file that does not exist yet.
pub fn create(path: &Path, campaign: &Campaign) -> Result<(), StoreError> {
    let written = encode(campaign).and_then(|bytes| disk::create(path, &bytes, None));
    written.map_err(|cause| StoreError::io("create", path, cause))
}
