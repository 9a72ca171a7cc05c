pub mod books;
pub mod edits;
pub mod house_rules;
pub mod mending;
pub mod spending;
pub mod worked_cases;
