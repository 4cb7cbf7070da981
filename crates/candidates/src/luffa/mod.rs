//! The `luffa` family.
