//! The `lane` family.
