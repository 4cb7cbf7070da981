//! The `vortex` family.
