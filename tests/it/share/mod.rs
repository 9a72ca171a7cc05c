#[cfg(unix)]
mod browser;
#[cfg(unix)]
mod server;
