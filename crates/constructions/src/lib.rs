//! SHA-2, the AES-based hash constructions, and the traits that every hashlanes algorithm shares.
//!
//! There are two layers. [`Compression`] is what the author of an AES construction writes: its
//! equations, on vectors. [`BlockHash`] is what hashers and lane schedulers see, with no vector
//! type in it. [`Iterated`] turns the first into the second, and [`Hasher`] turns the second into
//! a streaming hash with RustCrypto's traits.
//!
//! ```
//! use hashlanes_constructions::{Hirose, digest::Digest};
//!
//! assert_eq!(Hirose::digest(b"")[..4], [0x8c, 0x5b, 0x9a, 0xf3]);
//! ```

#![no_std]

#[cfg(feature = "std")]
extern crate std;

mod block_hash;
pub mod compression;
mod core_proxy;
pub mod derive;
mod hasher;
mod info;
mod inputs;
mod iterated;
mod padding;
mod plain;
pub mod sha2;
pub mod widths;

pub use block_hash::{BlockHash, MAX_BLOCK_LEN, MAX_DIGEST_LEN, NODE_LEN, digest_in_step};
pub use compression::Compression;
pub use digest;
pub use hasher::{Hasher, Serial};
pub use info::{Family, Info, Security};
pub use inputs::{Inputs, MAX_WIDTH, Rows};
pub use iterated::{Construction, Iterated};
pub use padding::Padding;
pub use plain::Plain;

/// SHA-224 (FIPS 180-4).
pub type Sha224 = Hasher<sha2::Sha224>;
/// SHA-256 (FIPS 180-4).
pub type Sha256 = Hasher<sha2::Sha256>;
/// SHA-384 (FIPS 180-4).
pub type Sha384 = Hasher<sha2::Sha384>;
/// SHA-512 (FIPS 180-4).
pub type Sha512 = Hasher<sha2::Sha512>;
/// SHA-512/256 (FIPS 180-4).
pub type Sha512_256 = Hasher<sha2::Sha512_256>;

macro_rules! hashers {
    ($($name:ident),*) => {$(
        #[doc = concat!("The hash that iterates [`compression::", stringify!($name), "`].")]
        #[cfg(feature = "built-in")]
        pub type $name = Construction<compression::$name>;
    )*};
}
hashers!(
    AbreastDm,
    TandemDm,
    Hirose,
    Mdc2Aes,
    Mjh,
    MjhDouble,
    MjhLeeStam,
    Qpb,
    Peyrin1,
    Peyrin2,
    KnudsenPreneel,
    DmRijndael256,
    Lp231,
    Lp362,
    ShrimptonStam,
    LaneStar,
    LuffaStar
);
