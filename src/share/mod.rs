//! The players' page, and the server that keeps it up to date on their phones.

mod address;
mod page;
mod server;

pub use address::{ShareError, secret};
pub use server::{MAX_CONNECTIONS, Server};
