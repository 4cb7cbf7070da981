//! The `echo` family.
