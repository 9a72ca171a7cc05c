//! A terminal dashboard for experience that is earned at the table.
//!
//! [`rules`] scores The One Ring 2E's fellowship house rule and Heroes & Other Worlds, and is the
//! part meant for other programs. Each module below uses only those listed before it:
//! [`text`], [`rules`], [`campaign`], [`phrase`], [`report`], [`merge`], [`store`], [`import`],
//! [`share`], [`tui`] and [`cli`].

pub mod campaign;
pub mod cli;
pub mod import;
pub mod merge;
pub mod phrase;
pub mod report;
pub mod rules;
pub mod share;
pub mod store;
pub mod text;
pub mod tui;
