//! The SHA-3 candidates that were built from AES rounds, and all fourteen of round 2.
//!
//! Each family is a module and a cargo feature of the same name, but for Keccak, which is among the
//! standard hashes.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

/// The primitives' `each!` as a loop. These kernels nest it so deeply that, written out, they would
/// overflow a small stack in a debug build.
#[allow(unused_macros, reason = "not every family needs it")]
macro_rules! each {
    (|$i:pat_param| $item:expr) => {
        hashlanes_primitives::array::from_loop(
            #[inline(always)]
            |$i| $item,
        )
    };
}

#[cfg(any(
    feature = "arirang",
    feature = "cheetah",
    feature = "echo",
    feature = "fugue",
    feature = "groestl",
    feature = "lane",
    feature = "lesamnta",
    feature = "lux",
    feature = "shavite3",
    feature = "vortex"
))]
mod aes_family;
#[cfg(feature = "arirang")]
pub mod arirang;
#[cfg(feature = "blake")]
pub mod blake;
#[cfg(feature = "bmw")]
pub mod bmw;
#[cfg(feature = "cheetah")]
pub mod cheetah;
#[cfg(feature = "cubehash")]
pub mod cubehash;
#[cfg(feature = "echo")]
pub mod echo;
#[cfg(feature = "fugue")]
pub mod fugue;
#[cfg(feature = "groestl")]
pub mod groestl;
#[cfg(any(
    feature = "bmw",
    feature = "cubehash",
    feature = "jh",
    feature = "luffa",
    feature = "simd"
))]
mod halves;
#[cfg(feature = "hamsi")]
pub mod hamsi;
#[cfg(feature = "jh")]
pub mod jh;
#[cfg(feature = "lane")]
pub mod lane;
#[cfg(feature = "lesamnta")]
pub mod lesamnta;
#[cfg(feature = "alloc")]
mod list;
#[cfg(feature = "luffa")]
pub mod luffa;
#[cfg(feature = "lux")]
pub mod lux;
#[cfg(any(feature = "blake", feature = "skein"))]
mod paired_lanes;
#[cfg(feature = "shabal")]
pub mod shabal;
#[cfg(feature = "shavite3")]
pub mod shavite3;
#[cfg(feature = "simd")]
pub mod simd;
#[cfg(feature = "skein")]
pub mod skein;
#[cfg(feature = "vortex")]
pub mod vortex;
#[cfg(any(feature = "blake", feature = "bmw"))]
mod words;
#[cfg(feature = "x11")]
pub mod x11;

#[cfg(feature = "alloc")]
#[doc(hidden)]
pub use list::ALGORITHMS;
