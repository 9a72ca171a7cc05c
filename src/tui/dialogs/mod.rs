//! What opens in front of a screen and takes its keys. Each has its state and its drawing together,
//! and hands back what was chosen without knowing what that means.

mod correction;
mod form;
mod help;
pub mod link;
mod picker;
mod popup;
mod question;
mod welcome;

pub use correction::Correction;
pub use form::{Form, FormError};
pub use help::Help;
pub use picker::Picker;
pub use question::{Answer, Question};
pub use welcome::{Decision, Welcome};
