pub mod cases;
pub mod laws;
#[cfg(unix)]
pub mod two_copies;
