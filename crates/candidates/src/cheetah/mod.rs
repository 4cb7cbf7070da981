//! The `cheetah` family.
