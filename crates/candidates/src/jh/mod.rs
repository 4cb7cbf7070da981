//! The `jh` family.
