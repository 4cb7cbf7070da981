//! The `groestl` family.
