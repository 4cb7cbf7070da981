//! The `neon` back end, for little-endian 64-bit Arm.

mod sha1;
mod sha256;
mod sha512;
pub(crate) mod tokens;
mod vectors;

use crate::cpu::Features;

// Rust's `aes` feature includes PMULL, its `sha2` includes SHA-1, and its `sha3` includes SHA-512.
// `cpufeatures` asks the operating system for both halves of each.
cpufeatures::new!(has_aes, "aes");
cpufeatures::new!(has_sha2, "sha2");
cpufeatures::new!(has_sha3, "sha2", "sha3");

/// This module is built only for targets that include NEON.
pub(crate) fn detect() -> Features {
    let when = |present, feature| if present { feature } else { Features::NONE };
    Features::VECTOR128
        .with(when(has_aes::get(), Features::AES))
        .with(when(has_sha2::get(), Features::SHA))
        .with(when(has_sha3::get(), Features::SHA3))
        .with(when(has_sha3::get() && !cfg!(target_vendor = "apple"), Features::SLOW_SHA3))
}
