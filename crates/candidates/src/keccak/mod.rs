//! The `keccak` family.
