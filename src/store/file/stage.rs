//! Where the GM's evening has got to, in a file beside the campaign, for `watch` to follow.

use std::fs;
use std::path::Path;

use crate::report::players::Stage;
use crate::store::disk;

pub fn read(campaign: &Path) -> Stage {
    let name = fs::read_to_string(disk::sibling(campaign, ".", ".view")).unwrap_or_default();
    name.parse().unwrap_or_default()
}

/// An ordinary evening writes no file. Play goes on without a second screen, so a failure is not
/// worth a notice.
pub fn write(campaign: &Path, stage: Stage) {
    let path = disk::sibling(campaign, ".", ".view");
    let _ = match stage {
        Stage::Play => fs::remove_file(&path),
        _ => disk::stage(&path, stage.to_string().as_bytes(), None).and_then(disk::Staged::replace),
    };
}
