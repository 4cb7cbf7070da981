//! The `arirang` family.
