//! The `skein` family.
