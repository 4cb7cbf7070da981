//! The `lesamnta` family.
