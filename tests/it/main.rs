//! The program as a GM uses it. One binary, so that it links once.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a helper that fails should fail its test")]

#[cfg(unix)]
mod any_disk;
#[cfg(unix)]
mod any_terminal;
mod books;
mod campaign_names;
mod combining;
mod combining_at_random;
mod commands;
#[cfg(unix)]
mod crashes;
mod edits;
mod files;
mod hero_export;
mod hero_sheets;
mod house_rules;
mod import_files;
mod import_tables;
mod importing;
mod input;
mod line;
mod mending;
mod migration;
mod play;
mod random_use;
mod saving;
mod screens;
mod sharing;
mod slips;
mod spending;
#[cfg_attr(not(unix), allow(dead_code, reason = "the pseudo-terminal tests are Unix only"))]
#[path = "../support/mod.rs"]
mod support;
mod table;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod two_copies;
mod typist;
mod workbooks;
mod worked_cases;
