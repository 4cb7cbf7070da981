//! Hashing as fast as the CPU allows.
