//! The harness: the dashboard driven by key strings, and the real binary in a pseudo-terminal.

mod home;
mod pty;
pub mod table;

pub use home::{BINARY, Home};
pub use pty::Pty;
