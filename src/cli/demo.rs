//! The `demo` command.

use std::sync::Arc;

use anyhow::{Context, Result};
use jiff::SignedDuration;

use super::dashboard::{run, start};
use crate::campaign::{Campaign, Moment, Session};
use crate::store;
use crate::store::{AppDirs, SaveFile};
use crate::tui::Role;

const SAMPLE: &[u8] = include_bytes!("../../assets/demo.ron");

pub fn demo() -> Result<()> {
    let dirs = AppDirs::of_user()?;
    let folder = tempfile::Builder::new()
        .prefix("tallymark-demo-")
        .tempdir()
        .context("cannot make a folder for the demo")?;
    let path = folder.path().join("demo.ron");
    store::create(&path, &moved_to(Moment::now(), store::decode(SAMPLE, &path)?)?)?;
    let opened = SaveFile::open(&path, None)?;
    run(start(&dirs)?, opened, Role::Follower, &dirs)
}

/// The campaign, moved in time so that its newest entry was made `now`: the demo is always in mid-session.
fn moved_to(now: Moment, campaign: Campaign) -> Result<Campaign> {
    let newest = campaign.open().entries.last().map_or(now, |entry| entry.at);
    // Past evenings move by whole days, and so stay evenings.
    let days = SignedDuration::from_hours(now.since(newest).as_hours() / 24 * 24);
    let moved = |session: &Arc<Session>| {
        let mut session = Session::clone(session);
        for entry in &mut session.entries {
            entry.at = if session.ended.is_some() {
                entry.at.plus(days)
            } else {
                now.plus(entry.at.since(newest))
            };
        }
        session.ended.iter_mut().for_each(|ending| ending.at = ending.at.plus(days));
        session
    };
    let (sessions, founders) =
        (campaign.sessions().iter().map(moved).collect(), campaign.founders().clone());
    Ok(Campaign::from_parts(
        campaign.name,
        campaign.first_session,
        campaign.heroes,
        founders,
        sessions,
    )?)
}
