//! The campaign: the document, the balances that follow from it, and the edits to it.

mod edit;
mod ledger;
mod model;
pub(crate) mod parts;

pub use edit::*;
pub use ledger::*;
pub use model::*;
