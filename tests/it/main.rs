//! The program as a GM uses it. One binary, so that it links once.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a helper that fails should fail its test")]

mod campaign;
mod cli;
mod import;
mod merge;
mod phrase;
mod report;
mod rules;
mod share;
mod store;
#[cfg_attr(not(unix), allow(dead_code, reason = "the pseudo-terminal tests are Unix only"))]
mod support;
mod text;
mod tui;
