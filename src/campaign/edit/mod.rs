//! Changes to a campaign: each edit is made whole, out of patches that undo can reverse.

mod apply;
mod attendance;
mod between;
mod change;
mod editor;
mod entries;
mod heroes;
mod options;
mod patch;
mod purchases;
mod request;
mod sessions;
mod transaction;

pub use change::{Applied, Change};
pub use editor::Editor;
pub use request::Edit;
pub use transaction::Occasion;
