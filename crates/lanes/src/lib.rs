//! Filling a core's idle units: many messages at once, or one message cut into lanes.
//!
//! | Input | Digests | Use |
//! |---|---|---|
//! | many messages | standard | `hash_many`, `hash_iter`, [`hash_into`] |
//! | records of one size, or a column | standard | [`hash_records`], [`hash_column`] |
//! | messages after one prefix, or under one key | standard | [`hash_after`], [`hmac_many`] |
//! | many readers | standard | `hash_readers` |
//! | chunks of many streams | standard | `Batch`; [`update_many`] and [`finalize_many`] |
//! | the leaves or nodes of a Merkle tree | standard | [`merkle_root`], [`hash_nodes`] |
//! | one large message | a tree hash | [`Lanes`], [`WordLanes`], [`MhSha256`] |
//! | one large message | a standard made of chunks | `FsVerity`, `Kt128`, `Dropbox`; `Split` |
//! | a list of buffers | one for all | [`hash_list`] |
//!
//! A tree hash's digest is also the inner hash's digest of another message, the root's input.
//! Never compare digests across algorithm names.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[cfg(feature = "alloc")]
mod any_stripes;
#[cfg(feature = "alloc")]
mod batch;
#[cfg(feature = "blake3")]
mod blake3;
#[cfg(feature = "alloc")]
mod chunked;
mod column;
mod engine;
mod hashers;
mod hmac;
#[cfg(feature = "alloc")]
mod list;
mod many;
mod merkle;
mod mh_sha256;
mod mode;
mod order;
#[cfg(feature = "std")]
mod readers;
mod schedule;
#[cfg(feature = "alloc")]
mod split;
mod stripes;
#[cfg(feature = "rayon")]
mod threads;
mod typed;
mod word_lanes;

#[cfg(feature = "blake3")]
pub use self::blake3::Blake3;
#[cfg(feature = "alloc")]
pub use any_stripes::{LaneGroup, LaneGroups};
#[cfg(feature = "alloc")]
pub use batch::{Batch, SavedState, Start, StreamId};
#[cfg(feature = "dropbox")]
pub use chunked::dropbox::Dropbox;
#[cfg(feature = "fsverity")]
pub use chunked::fsverity::FsVerity;
#[cfg(feature = "kt128")]
pub use chunked::kt128::Kt128;
pub use column::{Column, hash_column};
pub use hashers::{AsHasher, Shared, finalize_many, update_many};
pub use hmac::hmac_many;
pub use many::{hash_after, hash_into, hash_records, xof_many};
#[cfg(feature = "alloc")]
pub use many::{hash_iter, hash_many};
pub use many::{hash_list, hash_many_into, hash_nodes};
#[cfg(feature = "alloc")]
pub use merkle::MerkleTree;
pub use merkle::{
    MerkleKind, MerkleRoot, merkle_root, merkle_root_of_digests, merkle_root_rfc6962,
};
pub use mh_sha256::MhSha256;
pub use mode::Tree;
#[cfg(feature = "std")]
pub use readers::hash_readers;
#[cfg(feature = "alloc")]
pub use split::{Joiner, Split};
pub use stripes::{LANE_COUNTS, Lanes};
#[cfg(feature = "rayon")]
pub use threads::hash_many_parallel;
pub use typed::{Batched, DigestArray};
pub use word_lanes::{Sha256W4, Sha256W8, Sha256W16, Sha512W4, Sha512W8, WordLanes};

/// What the registry of `hashlanes` needs to choose algorithms at run time. It is no stable API.
#[doc(hidden)]
pub mod internal {
    #[cfg(all(feature = "alloc", feature = "blake3"))]
    pub use crate::blake3::split as split_blake3;
    #[cfg(feature = "alloc")]
    pub use crate::chunked::{CHUNKINGS, Chunking, part_sizes};
    #[cfg(feature = "alloc")]
    pub use crate::list::ALGORITHMS;
    pub use crate::mode::Mode;
    #[cfg(feature = "rayon")]
    pub use crate::threads::batch_len;
}
