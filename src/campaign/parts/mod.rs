//! A campaign as separate parts, each with a key, a value and a stamp.
//!
//! An edit stamps the parts that it changed, undo puts their old values back, and a merge keeps
//! the newest of each.

mod assemble;
mod diff;
mod tables;
mod value;

pub use assemble::assemble;
pub use diff::{Difference, differences, identify, stamp};
pub use value::{Value, Values, session_in, take_apart};
