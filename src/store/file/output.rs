//! Writes an export to a file, but never over a campaign or a backup.

use std::io;
use std::path::Path;

use super::backups;
use crate::store::StoreError;
use crate::store::disk;

/// Writes a file whole, and replaces an earlier one unless that is a campaign's.
pub fn write_output(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    let target = disk::resolve(path)?;
    let write = || {
        if is_campaign_path(&target) || holds_campaign(&target)? {
            return Err(io::Error::other(
                "that is a place for a campaign or a backup; give another name, such as export.csv",
            ));
        }
        disk::stage(&target, bytes, disk::writable(&target)?.as_ref())?.replace()
    };
    write().map_err(|cause| StoreError::io("write", path, cause))
}

/// Going by the path protects a campaign that is too damaged to recognise.
fn is_campaign_path(path: &Path) -> bool {
    let ends_in = |path: &Path, wanted: &str| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
    };
    ends_in(path, "ron")
        || ends_in(path, "lock")
        || ends_in(disk::folder_of(path), "backups")
        || backups::folder(path).exists()
}

/// Whether a file of any name has a campaign's fields, even if it would not load.
fn holds_campaign(path: &Path) -> io::Result<bool> {
    let bytes = disk::if_present(disk::read_bytes(path))?.unwrap_or_default();
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let text: String = text.split_whitespace().collect();
    Ok(text.contains("format:") && text.contains("heroes:["))
}
