//! Standard digests that are made of independent chunks.
//!
//! Each is a [`Chunking`], which says how to cut a message into leaves, and a [`Join`], which turns
//! the leaves' digests into the root. One scheme, `leaves`, runs them all on the batch engine, and
//! [`Split`](crate::Split) lets different threads take different leaves.

// A build with only some of these digests leaves parts of their frame unused.
#![cfg_attr(
    not(all(feature = "s3", feature = "dropbox", feature = "fsverity", feature = "kt128")),
    allow(dead_code, unused_imports, unused_macros)
)]

#[cfg(feature = "dropbox")]
pub(crate) mod dropbox;
#[cfg(feature = "fsverity")]
pub(crate) mod fsverity;
#[cfg(feature = "any-chunked")]
mod hasher;
#[cfg(feature = "kt128")]
pub(crate) mod kt128;
#[cfg(feature = "any-chunked")]
mod leaves;
pub mod part_sizes;
#[cfg(feature = "s3")]
pub(crate) mod s3;

use alloc::boxed::Box;

use hashlanes_core::DigestBytes;
use hashlanes_core::erased::{Entry, Stream};
use hashlanes_primitives::Cpu;

use crate::split::{Join, Root};
use crate::{Batch, Split};

/// Every chunked digest that is built.
pub const CHUNKINGS: &[&Chunking] = &[
    #[cfg(feature = "s3")]
    &s3::ETAG,
    #[cfg(feature = "s3")]
    &s3::SHA256,
    #[cfg(feature = "s3")]
    &s3::SHA512,
    #[cfg(all(feature = "s3", feature = "sha1"))]
    &s3::SHA1,
    #[cfg(all(feature = "s3", feature = "crc32"))]
    &s3::CRC32,
    #[cfg(all(feature = "s3", feature = "crc32c"))]
    &s3::CRC32C,
    #[cfg(feature = "dropbox")]
    &dropbox::CHUNKING,
    #[cfg(feature = "fsverity")]
    &fsverity::CHUNKING,
    #[cfg(feature = "kt128")]
    &kt128::CHUNKING,
];

/// A part of a [`Split`] is at least this long, so that handing it to a thread costs little.
const MIN_PART_LEN: u64 = 1 << 20;

/// How one algorithm cuts a message.
#[derive(Clone, Copy)]
pub struct Chunking {
    /// Its line in the registry.
    pub entry: Entry,
    /// The hash of each leaf.
    pub leaf: &'static Entry,
    /// The length of every leaf but the last, which is never empty.
    pub leaf_len: u64,
    /// Whether the user chooses `leaf_len`, as for the S3 digests.
    pub has_part_size: bool,
    /// For the S3 digests, whether a message shorter than a leaf is still an upload in parts.
    pub always_in_parts: bool,
    /// Whether the first leaf goes to the join as it is, and not as its digest.
    first_leaf_is_raw: bool,
    /// The bytes that are appended to a message of this length before it is cut.
    trailer: fn(u64) -> &'static [u8],
    /// The hash of a [`Root::HashOf`].
    root: &'static Entry,
    /// Whether the digest of a message shorter than a leaf is its root hash.
    root_takes_short: bool,
    join: fn(&Self, Cpu) -> Box<dyn Join>,
    /// These reach the scheme, so that a build with no chunked digest leaves it out.
    hasher: fn(&Self, Cpu) -> Box<dyn Stream>,
    batch: fn(&Self, Cpu) -> Batch,
}

impl Chunking {
    /// A chunking with no trailer and no raw leaf, whose root hash is that of its leaves.
    #[cfg(feature = "any-chunked")]
    const fn new(
        entry: Entry,
        leaf: &'static Entry,
        leaf_len: u64,
        join: fn(&Self, Cpu) -> Box<dyn Join>,
    ) -> Self {
        Self {
            entry,
            leaf,
            leaf_len,
            has_part_size: false,
            always_in_parts: false,
            first_leaf_is_raw: false,
            trailer: |_| &[],
            root: leaf,
            root_takes_short: false,
            join,
            hasher: |chunking, cpu| Box::new(hasher::OneMessage::new(chunking, cpu)),
            batch: |chunking, cpu| Batch::of_scheme(leaves::Leaves::new(chunking, cpu)),
        }
    }

    /// Whether a message of `len` bytes needs no leaves.
    fn is_short(&self, len: usize) -> bool {
        self.root_takes_short && !self.always_in_parts && (len as u64) < self.leaf_len
    }

    /// A streaming hasher.
    pub fn hasher(&self, cpu: Cpu) -> Box<dyn Stream> {
        (self.hasher)(self, cpu)
    }

    /// The digest of one message.
    pub fn digest(&self, cpu: Cpu, message: &[u8]) -> DigestBytes {
        if self.is_short(message.len()) {
            return self.root.digest(cpu, message);
        }
        let mut hasher = self.hasher(cpu);
        hasher.update(message);
        hasher.finish()
    }

    /// A batch, in which the leaves of all messages share lanes.
    pub fn batch(&self, cpu: Cpu) -> Batch {
        (self.batch)(self, cpu)
    }

    /// The parts of a message of `len` bytes, if it has several.
    pub fn split(&self, cpu: Cpu, len: u64) -> Option<Split> {
        let part_len = MIN_PART_LEN.next_multiple_of(self.leaf_len);
        Split::new(len, part_len, (self.join)(self, cpu), Some((self.root, cpu)))
    }
}
