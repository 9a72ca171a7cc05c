pub mod campaign;
pub mod rules;
