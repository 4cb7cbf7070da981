//! The `blake` family.
