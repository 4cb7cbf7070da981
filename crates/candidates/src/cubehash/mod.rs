//! The `cubehash` family.
