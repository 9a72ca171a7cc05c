//! The campaign: the document, the balances that follow from it, and the edits to it.

mod edit;
mod ledger;
pub(crate) mod model;

pub use edit::*;
pub use ledger::*;
pub use model::*;
