//! Safe vector types, AES, Rijndael-256 and binary fields, with runtime CPU detection.
//! All of hashlanes' `unsafe` is here.
//!
//! A *token* is a zero-sized proof that the CPU has a set of instructions. Only [`Cpu`] hands
//! tokens out, and every vector is made from a token or from another vector, so safe code cannot
//! run an instruction that the CPU lacks.
//!
//! An algorithm is a *kernel*, generic over the token. [`Cpu`] has one dispatch method for each
//! family of instructions: [`Cpu::simd`], [`Cpu::aes`], [`Cpu::gfni`], [`Cpu::sha1`] and
//! [`Cpu::sha256`].
//!
//! ```
//! use hashlanes::primitives::{Aes, AesKernel, Cpu, Vector, cipher};
//!
//! struct Encrypt([u8; 16], [u8; 16]);
//!
//! impl AesKernel for Encrypt {
//!     type Output = [u8; 16];
//!
//!     #[inline(always)]
//!     fn run<A: Aes>(self, aes: A) -> [u8; 16] {
//!         let (key, block) = (A::V128::splat(aes, &self.0), A::V128::splat(aes, &self.1));
//!         let [encrypted] = cipher::aes128(key, [block]);
//!         encrypted.lane_bytes(0)
//!     }
//! }
//!
//! assert_eq!(Cpu::detect().aes(Encrypt([0; 16], [0; 16]))[..4], [0x66, 0xe9, 0x4b, 0xd4]);
//! ```
//!
//! # Inlining
//! A kernel is fast only if all of it is inlined into the function that enables its target
//! features, and a failure is silent. Mark every function and closure that touches a vector
//! `#[inline(always)]`, and use [`mod@array`] in place of the standard `map` and `from_fn`.
//! [`Simd::enter`] splits a large kernel safely.
//!
//! # Targets without vectors
//! Only the portable back end is built for a target that forbids vector registers, such as
//! `x86_64-unknown-none`, and under Miri, which cannot run assembly. An SGX enclave may not run
//! CPUID, so there only the features that were enabled at compile time are used.

#![no_std]

#[cfg(feature = "std")]
extern crate std;

/// Keeps a block of statements only where the x86 back ends are built.
macro_rules! if_x86 {
    ($statements:block) => {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
        $statements
    };
}

/// Keeps a block of statements only where the Arm back end is built.
macro_rules! if_arm {
    ($statements:block) => {
        #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
        #[cfg(not(miri))]
        $statements
    };
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
#[cfg(not(miri))]
mod aarch64;
pub mod array;
mod blocks;
pub mod cipher;
mod clipped;
mod cpu;
mod dispatch;
pub mod gf128;
pub mod gf256;
mod interleave;
mod packed;
mod portable;
mod prefetch;
#[doc(hidden)]
pub mod probe;
mod slices;
mod token;
mod vector;
mod words;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
mod x86;

pub use blocks::Blocks;
pub use clipped::shift_down;
pub use cpu::{BackendError, Cpu};
pub use dispatch::{AesKernel, Sha1Kernel, Sha256Kernel, Sha512Kernel, SimdKernel};
pub use interleave::X;
pub use packed::{Packed, store_square, transpose, transpose_lanes};
pub use portable::sbox;
pub use prefetch::prefetch;
pub use slices::Slices;
pub use token::{Aes, Portable, Sha1Instructions, Sha256Unit, Sha512Unit, Simd};
pub use vector::{Element, Vector, transpose32};
pub use words::{Word, Words};

mod sealed {
    pub trait Sealed {}
}
