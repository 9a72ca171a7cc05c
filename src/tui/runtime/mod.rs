//! The only part of the dashboard that touches the terminal, the clock and the store.

mod clipboard;
mod dashboard;
mod event_loop;
mod events;
mod rescue;
mod terminal;
mod uncertain_width;
mod welcome;

pub use dashboard::Dashboard;
