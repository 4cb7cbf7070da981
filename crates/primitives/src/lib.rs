//! Safe vector types, AES, Rijndael-256 and binary fields, with runtime CPU detection.
//! All of hashlanes' `unsafe` is here.
//!
//! A *token* is a zero-sized proof that the CPU has a set of instructions. Only [`Cpu`] hands
//! tokens out, and every vector is made from a token or from another vector, so safe code cannot
//! run an instruction that the CPU lacks.
//!
//! An algorithm is a *kernel*, generic over the token. [`Cpu`] has one door for each family of
//! instructions: [`Cpu::simd`], [`Cpu::aes`], [`Cpu::gfni`] and [`Cpu::sha256`].
//!
//! ```
//! use hashlanes_primitives::{Aes, AesKernel, Cpu, Vector, cipher};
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
//! A kernel is fast only if all of it is inlined into its door, and a failure is silent. Mark
//! every function and closure that touches a vector `#[inline(always)]`, and use [`mod@array`] in
//! place of the standard `map` and `from_fn`. [`Simd::enter`] splits a large kernel safely.

#![no_std]

#[cfg(feature = "std")]
extern crate std;

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod aarch64;
pub mod array;
mod blocks;
pub mod cipher;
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
mod token;
mod vector;
mod words;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use blocks::Blocks;
pub use cpu::{BackendError, Cpu};
pub use dispatch::{AesKernel, Sha256Kernel, SimdKernel};
pub use interleave::X;
pub use packed::Packed;
pub use portable::sbox;
pub use prefetch::prefetch;
pub use token::{Aes, Portable, Sha256Unit, Simd};
pub use vector::{Element, Vector, transpose32};
pub use words::{Word, Words};

mod sealed {
    pub trait Sealed {}
}
