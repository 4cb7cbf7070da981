//! The `shavite3` family.
