//! Filling a core's idle units: many messages at once, or one message cut into lanes.
//!
//! | Input | Digests | Use |
//! |---|---|---|
//! | many slices | standard | `hash_many`, [`hash_many_into`] |
//! | many readers | standard | `hash_readers` |
//! | chunks of many streams | standard | [`update_many`] |
//! | the 64-byte nodes of a Merkle tree | standard | [`hash_nodes`] |
//! | one large message | a tree hash | [`Lanes`], [`WordLanes`], [`MhSha256`] |
//! | a list of buffers | one for all | [`hash_list`] |
//!
//! A tree hash's digest is also the inner hash's digest of another message, the root's input.
//! Never compare digests across algorithm names.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod batch;
mod chunks;
mod mh_sha256;
mod mode;
#[cfg(feature = "std")]
mod readers;
mod scheduler;
mod stripes;
#[cfg(feature = "rayon")]
mod threads;
mod word_lanes;

#[cfg(feature = "alloc")]
pub use batch::hash_many;
pub use batch::{hash_list, hash_many_into, hash_nodes};
pub use chunks::update_many;
pub use mh_sha256::MhSha256;
pub use mode::Tree;
#[cfg(feature = "std")]
pub use readers::hash_readers;
pub use stripes::{LANE_COUNTS, Lanes};
#[cfg(feature = "rayon")]
pub use threads::hash_many_parallel;
pub use word_lanes::{Sha256W4, Sha256W8, Sha256W16, Sha512W4, Sha512W8, WordLanes};

/// What the registry of `hashlanes` needs to choose algorithms at run time. It is no stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::mode::Mode;
    pub use crate::scheduler::Scheduler;
    #[cfg(feature = "alloc")]
    pub use crate::stripes::lanes_at_run_time;
    #[cfg(feature = "rayon")]
    pub use crate::threads::batch_len;
}
