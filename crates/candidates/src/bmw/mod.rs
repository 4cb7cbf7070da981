//! The `bmw` family.
