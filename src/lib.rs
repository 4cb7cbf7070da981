//! Hashing as fast as the CPU allows: SHA-2 in SIMD lanes, every well-known way to build a hash
//! from AES, and the SHA-3 candidates. The fastest instructions are chosen at run time.
//!
//! ```
//! use hashlanes::{Algorithm, Digest, Lanes, MjhDouble, Sha256};
//!
//! // One message, through RustCrypto's traits.
//! let digest = MjhDouble::digest(b"abc");
//!
//! // Many messages in SIMD lanes, each with its standard digest.
//! let digests = hashlanes::hash_many::<Sha256>(&["one", "two", "three"]);
//! assert_eq!(digests[0], Sha256::digest("one"));
//!
//! // One large message in sixteen lanes: the tree hash `sha256-x16`.
//! let tree = Lanes::<Sha256, 16>::digest(vec![0; 1 << 20]);
//!
//! // An algorithm chosen at run time.
//! let mut hasher = "mjh-double".parse::<Algorithm>()?.hasher();
//! hasher.update(b"abc");
//! assert_eq!(hasher.finalize()[..], digest[..]);
//! # Ok::<(), hashlanes::AlgorithmError>(())
//! ```
//!
//! Use [`Sha256`] wherever another program must agree. Each algorithm's [`Info`] says how far it
//! can be trusted.
//!
//! | Feature | Adds |
//! |---|---|
//! | `std` (default) | readers, `std::io::Write` for hashers, `Cpu::from_env` |
//! | `constructions` (default) | the seventeen AES-based hashes |
//! | `alloc` | `Algorithm`, and the calls that return a `Vec` |
//! | `rayon` | hashing on several cores |
//! | `serialize` | saving and resuming a [`Hasher`] |
//! | `zeroize` | hashers wipe themselves when dropped |
//! | `candidates`, or one family such as `keccak` | the `candidates` module |

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[cfg(feature = "alloc")]
mod algorithm;
#[cfg(feature = "alloc")]
mod any_hasher;
#[cfg(feature = "alloc")]
mod digest_bytes;
#[cfg(feature = "alloc")]
mod entry;
#[cfg(feature = "alloc")]
mod name;
#[cfg(feature = "alloc")]
mod registry;

#[cfg(feature = "alloc")]
pub use {
    algorithm::Algorithm, any_hasher::AnyHasher, digest_bytes::DigestBytes, name::AlgorithmError,
};

pub use digest::{self, Digest, Output};
#[cfg(feature = "any-candidate")]
pub use hashlanes_candidates as candidates;
pub use hashlanes_constructions as constructions;
#[cfg(feature = "constructions")]
pub use hashlanes_constructions::{
    AbreastDm, DmRijndael256, Hirose, KnudsenPreneel, LaneStar, Lp231, Lp362, LuffaStar, Mdc2Aes,
    Mjh, MjhDouble, MjhLeeStam, Peyrin1, Peyrin2, Qpb, ShrimptonStam, TandemDm,
};
pub use hashlanes_constructions::{
    BlockHash, Compression, Construction, Family, Hasher, Info, Security, Serial, compression,
};
pub use hashlanes_constructions::{Sha224, Sha256, Sha384, Sha512, Sha512_256};
#[cfg(feature = "alloc")]
pub use hashlanes_lanes::hash_many;
#[cfg(feature = "rayon")]
pub use hashlanes_lanes::hash_many_parallel;
#[cfg(feature = "std")]
pub use hashlanes_lanes::hash_readers;
pub use hashlanes_lanes::{LANE_COUNTS, Lanes, MhSha256, Tree, WordLanes};
pub use hashlanes_lanes::{Sha256W4, Sha256W8, Sha256W16, Sha512W4, Sha512W8};
pub use hashlanes_lanes::{hash_list, hash_many_into, hash_nodes, update_many};
pub use hashlanes_primitives as primitives;
pub use hashlanes_primitives::{BackendError, Cpu};
