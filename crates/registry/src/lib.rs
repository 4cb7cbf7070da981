//! Algorithms chosen by name at run time. Programs reach them through the `hashlanes` crate.
//!
//! The registry is a crate of its own so that `hashlanes-files` can use it, and `hashlanes` can
//! then re-export both.

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod algorithm;
mod any_hasher;
mod chunked;
mod constants;
mod entries;
mod features;
mod name;

pub use algorithm::Algorithm;
pub use any_hasher::AnyHasher;
pub use hashlanes_core::{DigestBytes, DigestError, Family, Info, Security};
pub use hashlanes_lanes::{
    Batch, Joiner, LANE_COUNTS, LaneGroup, LaneGroups, Split, Start, StreamId,
};
pub use hashlanes_primitives::Cpu;
pub use name::AlgorithmError;
