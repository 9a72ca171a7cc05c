pub mod command;
pub mod files;
pub mod tables;
pub mod workbooks;

pub mod layouts;
