//! The calls to the operating system that need `unsafe`, behind a safe interface.

#[cfg(unix)]
pub mod mapping;
pub mod signals;
