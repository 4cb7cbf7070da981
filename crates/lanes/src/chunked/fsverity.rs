//! The file digest of Linux's fs-verity, with its defaults: SHA-256, blocks of 4,096 bytes, no salt.
//!
//! The last block is padded with zeros, and each block is hashed. While more than one digest is
//! left, the digests are treated as data in the same way. The one left is the root; an empty file's
//! is zeros. The digest is the SHA-256 of a 256-byte descriptor that holds the size and the root.

use alloc::boxed::Box;
use alloc::vec::Vec;

use digest::Digest;
use hashlanes_core::erased::Entry;
use hashlanes_core::{Family, Info, Security};
use hashlanes_primitives::Cpu;
use hashlanes_standard::Sha256;

use super::hasher::{OneMessage, typed_hasher};
use super::{Chunking, Join, Root};

const BLOCK_LEN: usize = 4096;
const DIGEST_LEN: usize = 32;

const INFO: Info = Info::new("fsverity", Family::Chunked, Security::Sound)
    .source("Linux fs-verity")
    .primitive("SHA-256 Merkle tree of 4 KiB blocks")
    .note("a collision gives one in SHA-256");

pub(crate) const CHUNKING: Chunking = Chunking {
    trailer: |len| &[0; BLOCK_LEN][..len.wrapping_neg() as usize % BLOCK_LEN],
    ..Chunking::new(
        Entry::whole(INFO, DIGEST_LEN, |cpu| CHUNKING.hasher(cpu)),
        &Entry::of::<Sha256>(),
        BLOCK_LEN as u64,
        |_, cpu| Box::new(Levels { cpu, levels: Vec::new() }),
    )
};

typed_hasher! {
    /// `fsverity`, the digest that `fsverity digest` prints and that Linux enforces.
    ///
    /// ```
    /// use hashlanes::{Digest, FsVerity};
    ///
    /// assert_eq!(FsVerity::digest("")[..4], [0x3d, 0x24, 0x8c, 0xa5]);
    /// ```
    FsVerity: CHUNKING
}

#[derive(Clone)]
struct Levels {
    cpu: Cpu,
    /// For each level, from the bottom, the digests that do not fill a block yet.
    levels: Vec<Vec<u8>>,
}

impl Levels {
    fn push_at(&mut self, level: usize, digests: &[u8]) {
        if level == self.levels.len() {
            self.levels.push(Vec::new());
        }
        let waiting = &mut self.levels[level];
        waiting.extend_from_slice(digests);
        let (blocks, _) = waiting.as_chunks::<BLOCK_LEN>();
        if !blocks.is_empty() {
            let mut parents = alloc::vec![Default::default(); blocks.len()];
            crate::hash_many_into::<Sha256>(self.cpu, blocks, &mut parents);
            waiting.drain(..parents.len() * BLOCK_LEN);
            self.push_at(level + 1, digest::Output::<Sha256>::slice_as_flattened(&parents));
        }
    }
}

impl Join for Levels {
    fn push(&mut self, digests: &[u8]) {
        self.push_at(0, digests);
    }

    fn finish(&mut self, len: u64) -> Root {
        let mut descriptor = alloc::vec![0; 256];
        // The version, the number of SHA-256, and the block's length as a power of two.
        descriptor[..3].copy_from_slice(&[1, 1, BLOCK_LEN.ilog2() as u8]);
        descriptor[8..16].copy_from_slice(&len.to_le_bytes());
        let mut level = 0;
        while let Some(mut block) = self.levels.get_mut(level).map(core::mem::take) {
            level += 1;
            if level == self.levels.len() && block.len() == DIGEST_LEN {
                descriptor[16..][..DIGEST_LEN].copy_from_slice(&block);
            } else if !block.is_empty() {
                block.resize(BLOCK_LEN, 0);
                self.push_at(level, &Sha256::with_cpu(self.cpu).chain_update(block).finalize());
            }
        }
        Root::HashOf(descriptor)
    }

    fn duplicate(&self) -> Box<dyn Join> {
        Box::new(self.clone())
    }
}
