pub mod campaign;
pub mod phrase;
pub mod report;
pub mod rules;
pub mod store;
