pub mod combining;
pub mod combining_at_random;
#[cfg(unix)]
pub mod two_copies;
