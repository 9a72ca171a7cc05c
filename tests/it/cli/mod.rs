pub mod campaign_names;
pub mod commands;
