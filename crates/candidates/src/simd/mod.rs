//! The `simd` family.
