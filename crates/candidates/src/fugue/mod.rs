//! The `fugue` family.
