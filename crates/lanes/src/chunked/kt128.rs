//! KangarooTwelve (KT128, RFC 9861), with no customisation string.
//!
//! The message and one zero byte are cut into chunks of 8,192 bytes. A single chunk is hashed
//! directly. Otherwise the final node is the first chunk itself, the digests of the others, and
//! their number. TurboSHAKE128's domain byte tells the three kinds of node apart.

use alloc::boxed::Box;
use alloc::vec::Vec;

use digest::consts::U32;
use digest::{Digest, ExtendableOutput, ExtendableOutputReset};
use hashlanes_core::erased::{Entry, WINDOW, Whole};
use hashlanes_core::{
    DigestBytes, Family, Hasher, Info, Messages, Security, Squeezer, hasher_traits,
};
use hashlanes_primitives::Cpu;
use hashlanes_standard::keccak::{FinalNode, LeafNode, SingleNode};

use super::Chunking;
use crate::Batched;
use crate::split::{Join, Root};

const CHUNK_LEN: usize = 8192;
const DIGEST_LEN: usize = 32;
/// What follows the first chunk in the final node.
const AFTER_FIRST_CHUNK: [u8; 8] = 3u64.to_le_bytes();

pub(crate) const CHUNKING: Chunking = Chunking {
    first_leaf_is_raw: true,
    // The length of the empty customisation string.
    trailer: |_| &[0],
    root: &Entry::of::<Hasher<SingleNode>>(),
    root_takes_short: true,
    hasher: |_, cpu| Box::new(Whole(Kt128::with_cpu(cpu))),
    ..Chunking::new(
        Entry::whole(Kt128::INFO, DIGEST_LEN, |cpu| CHUNKING.hasher(cpu)),
        &Entry::of::<Hasher<LeafNode>>(),
        CHUNK_LEN as u64,
        |_, cpu| Box::new(Tree { cpu, first_chunk: Vec::new(), node: None }),
    )
};

/// `kt128`, which is KangarooTwelve (RFC 9861). As a `Digest` it gives 32 bytes, and as an
/// `ExtendableOutput` any number. Its chunks run in lanes when one update holds several.
///
/// ```
/// use hashlanes::digest::ExtendableOutput;
/// use hashlanes::{Digest, Kt128};
///
/// let mut output = [0; 64];
/// Kt128::digest_xof("", &mut output);
/// assert_eq!(output[..4], [0x1a, 0xc2, 0xd4, 0x50]);
/// assert_eq!(output[..32], Kt128::digest("")[..]);
/// ```
#[derive(Clone, Default)]
pub struct Kt128 {
    /// Until the first chunk is full, it may still become the single node.
    node: Hasher<FinalNode>,
    leaf: Hasher<LeafNode>,
    length: u64,
}

impl Kt128 {
    /// The name, origin and standing.
    pub const INFO: Info = Info::new("kt128", Family::Chunked, Security::Standard)
        .source("RFC 9861")
        .primitive("Keccak-p[1600] with 12 rounds, on 8 KiB chunks")
        .note("no known attack; it aims at 128-bit security, with half of SHA-3's rounds");

    /// A hasher that uses only the instructions in `cpu`.
    #[inline]
    pub fn with_cpu(cpu: Cpu) -> Self {
        Self { node: Hasher::with_cpu(cpu), leaf: Hasher::with_cpu(cpu), length: 0 }
    }

    fn take(&mut self, mut data: &[u8]) {
        while !data.is_empty() {
            let room = CHUNK_LEN - (self.length % CHUNK_LEN as u64) as usize;
            let mut piece = &data[..data.len().min(room)];
            if self.length < CHUNK_LEN as u64 {
                self.node.update(piece);
                if piece.len() == room {
                    self.node.update(AFTER_FIRST_CHUNK);
                }
            } else if piece.len() == CHUNK_LEN {
                piece = &data[..(data.len() / CHUNK_LEN).min(WINDOW) * CHUNK_LEN];
                self.take_leaves(Messages::records(piece, CHUNK_LEN));
            } else {
                self.leaf.update(piece);
                if piece.len() == room {
                    self.node.update(self.leaf.finalize_reset());
                }
            }
            self.length += piece.len() as u64;
            data = &data[piece.len()..];
        }
    }

    #[inline(never)]
    fn take_leaves(&mut self, leaves: Messages<'_>) {
        let digests = &mut [0; WINDOW * DIGEST_LEN][..leaves.count() * DIGEST_LEN];
        self.leaf.digest_each(leaves, DIGEST_LEN, digests);
        self.node.update(digests);
    }

    /// Ends the tree, and returns whether there is one. Otherwise the message is a single node.
    fn end(&mut self) -> bool {
        let len = self.length;
        if len >= CHUNK_LEN as u64 {
            self.take(&[0]);
            if !self.length.is_multiple_of(CHUNK_LEN as u64) {
                self.node.update(self.leaf.finalize_reset());
            }
            end_node(&mut self.node, len);
        }
        len >= CHUNK_LEN as u64
    }

    /// The output. The hasher is spent.
    fn squeezer(&mut self) -> Squeezer<FinalNode> {
        if self.end() {
            self.node.squeezer::<FinalNode>()
        } else {
            self.node.squeezer::<SingleNode>()
        }
    }

    /// Its first bytes.
    fn value(&mut self) -> [u8; DIGEST_LEN] {
        let mut digest = [0; DIGEST_LEN];
        match self.end() {
            true => self.node.finish_as::<FinalNode>(&mut digest),
            false => self.node.finish_as::<SingleNode>(&mut digest),
        }
        digest
    }
}

/// Appends the number of leaves of a message of `len` bytes.
fn end_node(node: &mut Hasher<FinalNode>, len: u64) {
    let leaves = len / CHUNK_LEN as u64;
    let digits = &leaves.to_be_bytes()[leaves.leading_zeros() as usize / 8..];
    node.update(digits);
    node.update([digits.len() as u8, 0xff, 0xff]);
}

hasher_traits!(Kt128 {
    output: U32,
    update: |hasher, data| hasher.take(data),
    digest: |hasher| hasher.value(),
    reset: |hasher| *hasher = Kt128::with_cpu(hasher.node.cpu()),
});

impl ExtendableOutput for Kt128 {
    type Reader = Squeezer<FinalNode>;

    fn finalize_xof(mut self) -> Self::Reader {
        self.squeezer()
    }
}

impl ExtendableOutputReset for Kt128 {
    fn finalize_xof_reset(&mut self) -> Self::Reader {
        let reader = self.squeezer();
        Digest::reset(self);
        reader
    }
}

impl Batched for Kt128 {
    #[inline]
    fn after(cpu: Cpu, prefix: &[u8]) -> Self {
        Self::with_cpu(cpu).chain_update(prefix)
    }

    fn digest_each(&self, messages: Messages<'_>, digest_len: usize, digests: &mut [u8]) {
        let is_single = |len: usize| self.length + (len as u64) < CHUNK_LEN as u64;
        if is_single(messages.extremes().1) {
            return self.node.padded_as::<SingleNode>().digest_each(messages, digest_len, digests);
        }
        if self.length == 0 && digest_len == DIGEST_LEN && messages.count() > 1 {
            return Self::batch(self.node.cpu()).write_each(messages, digests);
        }
        for (message, digest) in messages.iter().zip(digests.chunks_mut(digest_len)) {
            self.clone().chain_update(message).finalize_xof_into(digest);
        }
    }

    fn width(cpu: Cpu) -> usize {
        Hasher::<LeafNode>::width(cpu)
    }

    fn batch(cpu: Cpu) -> crate::Batch {
        CHUNKING.batch(cpu)
    }
}

/// The final node of a message in a batch, or of one in parts.
#[derive(Clone)]
struct Tree {
    cpu: Cpu,
    /// It waits here, because a message that ends within it can share lanes with others.
    first_chunk: Vec<u8>,
    node: Option<Box<Hasher<FinalNode>>>,
}

impl Join for Tree {
    fn push(&mut self, values: &[u8]) {
        let (raw, digests) = values.split_at(values.len().min(CHUNK_LEN - self.first_chunk.len()));
        // The zero at the end of a short message would otherwise move all of it.
        self.first_chunk.reserve(raw.len() + usize::from(self.first_chunk.is_empty()));
        self.first_chunk.extend_from_slice(raw);
        if !digests.is_empty() {
            let start = || {
                Box::new(Hasher::after(self.cpu, &self.first_chunk).chain_update(AFTER_FIRST_CHUNK))
            };
            self.node.get_or_insert_with(start).update(digests);
        }
    }

    fn finish(&mut self, len: u64) -> Root {
        let Some(mut node) = self.node.take() else {
            // The single node's padding has the zero.
            self.first_chunk.pop();
            return Root::HashOf(core::mem::take(&mut self.first_chunk));
        };
        end_node(&mut node, len);
        Root::Digest(DigestBytes::new(&node.finalize()))
    }

    fn duplicate(&self) -> Box<dyn Join> {
        Box::new(self.clone())
    }
}
