//! The `hamsi` family.
