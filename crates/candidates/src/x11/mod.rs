//! The `x11` family.
