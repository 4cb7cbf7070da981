//! The calls to the operating system that need `unsafe`, behind a safe interface.

pub mod signals;
