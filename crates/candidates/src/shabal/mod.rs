//! The `shabal` family.
