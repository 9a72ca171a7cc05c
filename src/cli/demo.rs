//! The `demo` command.

use std::sync::Arc;

use anyhow::{Context, Result};
use jiff::SignedDuration;
use tempfile::TempDir;

use crate::campaign::{Campaign, Entry, Moment, Session};
use crate::store;
use crate::store::SaveFile;
use crate::tui::{Dashboard, Role};

const SAMPLE: &[u8] = include_bytes!("../../assets/demo.ron");

pub fn demo() -> Result<()> {
    let folder =
        TempDir::with_prefix("tallymark-demo-").context("cannot make a folder for the demo")?;
    let path = folder.path().join("demo.ron");
    store::create(&path, &moved_to(Moment::now(), store::decode(SAMPLE, &path)?))?;
    let opened = SaveFile::open(&path, None)?;
    Dashboard::start(None)?.run(opened, Role::Follower)
}

/// The campaign, moved in time so that its newest entry was made `now`: the demo is always in mid-session.
fn moved_to(now: Moment, mut campaign: Campaign) -> Campaign {
    let newest = campaign.open().entries.last().map_or(now, |entry| entry.at);
    // Past evenings move by whole days, and so stay evenings.
    let days = SignedDuration::from_hours(now.since(newest).as_hours() / 24 * 24);
    for Session { entries, ended, .. } in campaign.sessions.iter_mut().map(Arc::make_mut) {
        for Entry { at, .. } in entries {
            *at = if ended.is_some() { at.plus(days) } else { now.plus(at.since(newest)) };
        }
        ended.iter_mut().for_each(|ending| ending.at = ending.at.plus(days));
    }
    campaign
}
