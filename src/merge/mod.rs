//! Makes one campaign of two copies: the newest of each part, and then the sessions lined up.
//!
//! It reads no clock and draws no id. Where the union needs mending, the mended part takes the next
//! stamp after its own, so every copy mends it alike.

mod arrival;
mod evenings;
mod mend;
mod needs;
mod report;
mod union;
mod whole;

pub use arrival::{Reception, Version, receive, restored};
pub use report::Report;
pub use whole::{MergeError, is_one_campaign, merge};
