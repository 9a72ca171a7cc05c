#[cfg(unix)]
pub mod any_terminal;
pub mod config;
mod input;
pub mod line;
pub mod play;
pub mod random_use;
pub mod screens;
pub mod slips;
#[cfg(unix)]
pub mod terminal;
pub mod typist;
