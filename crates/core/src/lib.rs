//! What every hashlanes algorithm shares.
//!
//! An algorithm implements [`BlockHash`]: runs of whole blocks, with no vector type showing.
//! [`Hasher`] turns that into a streaming hash with RustCrypto's traits, and the batch engine
//! turns it into many digests at once. Programs reach these items through the `hashlanes` crate.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod adapter;
#[doc(hidden)]
pub mod blake_constants;
mod block_hash;
mod buffer;
#[doc(hidden)]
pub mod const_sha256;
mod core_proxy;
mod digest_bytes;
#[doc(hidden)]
pub mod erased;
mod group;
mod hasher;
mod info;
mod inputs;
mod macros;
mod padding;
mod plain;
pub mod sha2_constants;
pub mod widths;
mod xof;

pub use block_hash::{BlockHash, MAX_BLOCK_LEN, MAX_DIGEST_LEN};
#[doc(hidden)]
pub use block_hash::{Prefix, pad_and_output};
#[doc(hidden)]
pub use buffer::{Blocking, Cut};
pub use digest;
pub use digest_bytes::{DigestBytes, DigestError};
#[doc(hidden)]
pub use group::{Group, Messages, Origin, Starts};
pub use hasher::{Hasher, Serial};
#[doc(hidden)]
pub use hashlanes_primitives::Cpu;
pub use info::{Family, Info, Security};
pub use inputs::{Inputs, MAX_LANES, MAX_WIDTH, PREFETCH_DISTANCE, Rows};
pub use padding::{Padding, wipe};
pub use plain::Plain;
#[cfg(feature = "std")]
#[doc(hidden)]
pub use std::io;
pub use xof::{Extendable, Squeezer};
