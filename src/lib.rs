//! Hashing as fast as the CPU allows: the standard hashes in SIMD lanes, every well-known way to
//! build a hash from AES, and the SHA-3 candidates. The fastest instructions are chosen at run time.
//!
//! ```
//! use hashlanes::{Algorithm, Digest, Sha256};
//!
//! // One message, through RustCrypto's traits.
//! let digest = Sha256::digest("one");
//!
//! // Many messages in SIMD lanes, each with its standard digest.
//! let digests = hashlanes::hash_many::<Sha256>(&["one", "two", "three"]);
//! assert_eq!(digests[0], digest);
//!
//! // An algorithm chosen at run time.
//! let mut hasher = "SHA-256".parse::<Algorithm>()?.hasher();
//! hasher.update(b"one");
//! assert_eq!(hasher.finalize()[..], digest[..]);
//! # Ok::<(), hashlanes::AlgorithmError>(())
//! ```
//!
//! | You have | Use |
//! |---|---|
//! | many messages | `hash_many`, `hash_iter`, [`hash_into`] |
//! | records of one size, or an Arrow column | [`hash_records`], [`Column`] |
//! | messages for SHAKE or KangarooTwelve | [`xof_many`] |
//! | messages after one prefix, or under one key | [`hash_after`], [`hmac_many`] |
//! | the leaves of a Merkle tree | `MerkleTree`, [`merkle_root`], [`merkle_root_rfc6962`] |
//! | streams that arrive in pieces | `Batch`; [`update_many`] and [`finalize_many`] |
//! | one large message | `Kt128`, `FsVerity`, `Blake3`, [`Lanes`] |
//! | files, trees and checksum lists | the `files` module |
//!
//! Use [`Sha256`] unless you have a reason not to. Each algorithm's [`Info`] says how far it can be
//! trusted.
//!
//! | Feature | Adds |
//! |---|---|
//! | `std` (default) | readers, `std::io::Write` for hashers, `Cpu::from_env` |
//! | `sha3` (default) | SHA-3, SHAKE and Keccak |
//! | `oid` (default) | `AssociatedOid`, which signatures need |
//! | `alloc` | `Algorithm`, `Batch`, and the calls that return a `Vec` |
//! | `checksums`, or one of `md5`, `sha1`, `blake2b`, `blake3`, `crc32`, `crc32c`, `crc64nvme`, `xxhash` | those hashes |
//! | `chunked`, or one of `s3`, `dropbox`, `fsverity`, `kt128` | standard digests made of chunks |
//! | `constructions` | the seventeen AES-based hashes |
//! | `candidates`, or one family such as `skein` | the `candidates` module |
//! | `files` | the `files` module |
//! | `rayon` | hashing on several cores |
//! | `serde` | [`DigestBytes`] as text |
//! | `serialize` | saving and resuming a [`Hasher`] |
//! | `zeroize` | hashers wipe themselves when dropped |

#![no_std]

#[cfg(feature = "files")]
pub mod files;

pub use digest::{self, Digest, Output};
#[cfg(feature = "any-candidate")]
pub use hashlanes_candidates as candidates;
pub use hashlanes_constructions as constructions;
pub use hashlanes_primitives as primitives;

// What every algorithm shares.
pub use hashlanes_core::{BlockHash, Inputs, Padding, Plain};
pub use hashlanes_core::{
    DigestBytes, DigestError, Family, Hasher, Info, Security, Serial, Squeezer,
};
pub use hashlanes_primitives::{BackendError, Cpu};
#[cfg(feature = "alloc")]
pub use hashlanes_registry::{Algorithm, AlgorithmError, AnyHasher};

// The standard hashes.
#[cfg(feature = "sha3")]
pub use hashlanes_standard::keccak::{
    Keccak224, Keccak256, Keccak384, Keccak512, Sha3_224, Sha3_256, Sha3_384, Sha3_512, Shake128,
    Shake256,
};
pub use hashlanes_standard::{Sha224, Sha256, Sha256d, Sha384, Sha512, Sha512_224, Sha512_256};

// The checksums that existing lists hold.
#[cfg(feature = "blake3")]
pub use hashlanes_lanes::Blake3;
#[cfg(feature = "crc32")]
pub use hashlanes_standard::Crc32;
#[cfg(feature = "crc32c")]
pub use hashlanes_standard::Crc32c;
#[cfg(feature = "crc64nvme")]
pub use hashlanes_standard::Crc64Nvme;
#[cfg(feature = "md5")]
pub use hashlanes_standard::Md5;
#[cfg(feature = "sha1")]
pub use hashlanes_standard::Sha1;
#[cfg(feature = "blake2b")]
pub use hashlanes_standard::{Blake2b, Blake2b256, Blake2b512};
#[cfg(feature = "xxhash")]
pub use hashlanes_standard::{Xxh3, Xxh32, Xxh64, Xxh128};

// The AES-based constructions.
#[cfg(feature = "constructions")]
pub use hashlanes_constructions::{
    AbreastDm, DmRijndael256, Hirose, KnudsenPreneel, LaneStar, Lp231, Lp362, LuffaStar, Mdc2Aes,
    Mjh, MjhDouble, MjhLeeStam, Peyrin1, Peyrin2, Qpb, ShrimptonStam, TandemDm,
};
pub use hashlanes_constructions::{Compression, Construction, compression};

// Many messages at once.
#[cfg(feature = "alloc")]
pub use hashlanes_lanes::MerkleTree;
#[cfg(feature = "rayon")]
pub use hashlanes_lanes::hash_many_parallel;
#[cfg(feature = "std")]
pub use hashlanes_lanes::hash_readers;
pub use hashlanes_lanes::{
    AsHasher, Batched, Column, DigestArray, Shared, finalize_many, hmac_many, update_many,
};
#[cfg(feature = "alloc")]
pub use hashlanes_lanes::{Batch, SavedState, Start, StreamId, hash_iter, hash_many};
pub use hashlanes_lanes::{
    MerkleKind, MerkleRoot, merkle_root, merkle_root_of_digests, merkle_root_rfc6962,
};
pub use hashlanes_lanes::{hash_after, hash_column, hash_into, hash_many_into, hash_records};
pub use hashlanes_lanes::{hash_list, hash_nodes, xof_many};

// One message in lanes.
#[cfg(feature = "alloc")]
pub use hashlanes_lanes::{Joiner, LaneGroup, LaneGroups, Split};
pub use hashlanes_lanes::{LANE_COUNTS, Lanes, MhSha256, Tree, WordLanes};
pub use hashlanes_lanes::{Sha256W4, Sha256W8, Sha256W16, Sha512W4, Sha512W8};

// Standard digests that are made of chunks. Those of S3 end in `-N`, so they are only `Algorithm`s.
#[cfg(feature = "dropbox")]
pub use hashlanes_lanes::Dropbox;
#[cfg(feature = "fsverity")]
pub use hashlanes_lanes::FsVerity;
#[cfg(feature = "kt128")]
pub use hashlanes_lanes::Kt128;
