pub mod hero_export;
pub mod hero_sheets;
pub mod sharing;
