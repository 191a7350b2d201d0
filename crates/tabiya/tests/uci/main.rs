//! The Universal Chess Interface as a library.

#[cfg(unix)]
mod client;
mod messages;
mod server;
