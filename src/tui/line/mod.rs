//! The line at the foot of the dashboard, in which every letter is written.

mod outcome;
mod preview;
mod reading;
mod split;

pub use preview::{preview, preview_phrase};
pub use reading::{Reader, Reading};
pub use split::Line;
