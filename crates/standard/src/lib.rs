//! The standard hashes, serial and in SIMD lanes. Programs reach them through the `hashlanes`
//! crate, which has each at its root.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[cfg(any(feature = "blake2b", feature = "blake3"))]
mod blake;
#[cfg(feature = "blake2b")]
pub mod blake2b;
#[cfg(feature = "blake3")]
#[doc(hidden)]
pub mod blake3;
#[cfg(feature = "any-crc")]
mod crc;
mod group;
#[cfg(feature = "sha3")]
pub mod keccak;
#[cfg(feature = "alloc")]
mod list;
#[cfg(feature = "md5")]
pub mod md5;
#[cfg(feature = "sha1")]
pub mod sha1;
pub mod sha2;
mod tuning;
#[cfg(feature = "xxhash")]
mod xxhash;

use hashlanes_core::Hasher;

#[cfg(feature = "alloc")]
#[doc(hidden)]
pub use list::ALGORITHMS;

#[cfg(all(feature = "alloc", feature = "blake2b"))]
#[doc(hidden)]
pub use blake2b::lengths::ALGORITHMS as BLAKE2B_ALGORITHMS;
#[cfg(feature = "any-crc")]
pub use crc::*;
#[cfg(feature = "xxhash")]
pub use xxhash::{Xxh3, Xxh32, Xxh64, Xxh128};

/// SHA-224 (FIPS 180-4).
pub type Sha224 = Hasher<sha2::Sha224>;
/// SHA-256 (FIPS 180-4).
pub type Sha256 = Hasher<sha2::Sha256>;
/// SHA-384 (FIPS 180-4).
pub type Sha384 = Hasher<sha2::Sha384>;
/// SHA-512 (FIPS 180-4).
pub type Sha512 = Hasher<sha2::Sha512>;
/// SHA-512/224 (FIPS 180-4).
pub type Sha512_224 = Hasher<sha2::Sha512_224>;
/// SHA-512/256 (FIPS 180-4).
pub type Sha512_256 = Hasher<sha2::Sha512_256>;
/// The SHA-256 of the SHA-256 of a message, as in Bitcoin. Bitcoin's programs print a digest with its
/// bytes reversed.
///
/// ```
/// use hashlanes::{Digest, Sha256, Sha256d};
///
/// assert_eq!(Sha256d::digest("abc"), Sha256::digest(Sha256::digest("abc")));
/// ```
pub type Sha256d = Hasher<sha2::Sha256d>;

/// MD5 (RFC 1321). It is broken: use it to match existing checksums, never against an attacker.
///
/// ```
/// use hashlanes::{Digest, Md5};
///
/// assert_eq!(Md5::digest(b"abc")[..4], [0x90, 0x01, 0x50, 0x98]);
/// ```
#[cfg(feature = "md5")]
pub type Md5 = Hasher<md5::Md5>;
/// SHA-1 (FIPS 180-4). It is broken: use it to match existing checksums, never against an attacker.
/// It does not detect attempts at a collision, as Git's SHA-1 does.
#[cfg(feature = "sha1")]
pub type Sha1 = Hasher<sha1::Sha1>;
/// BLAKE2b (RFC 7693) with 512 bits, as `b2sum` writes it. Every multiple of 8 bits has a name
/// `blake2b-<bits>` at run time.
#[cfg(feature = "blake2b")]
pub type Blake2b = Hasher<blake2b::Blake2b>;
/// [`Blake2b`], under its name in the `blake2` crate.
#[cfg(feature = "blake2b")]
pub type Blake2b512 = Blake2b;
/// BLAKE2b (RFC 7693) with 256 bits, as `b2sum -l 256` writes it.
#[cfg(feature = "blake2b")]
pub type Blake2b256 = Hasher<blake2b::Blake2b256>;
