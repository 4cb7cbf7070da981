//! Hashing files and trees, and reading, verifying and updating checksum lists.

pub use hashlanes_files::*;
