//! The `lux` family.
