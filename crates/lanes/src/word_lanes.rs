//! `sha256-w<j>` and `sha512-w<j>`: lanes that take a message's words in turn.

use core::fmt;

use digest::{Digest, Output};
use hashlanes_core::erased::States;
use hashlanes_core::{Hasher, Serial};
use hashlanes_primitives::Cpu;
use hashlanes_standard::sha2::WordInterleaved;
use hashlanes_standard::{Sha256, Sha512};

use crate::mode::{Mode, Row, Tree, finish_lanes};

/// SHA-512's block.
const MAX_BLOCK_LEN: usize = 128;

/// Gueron's j-lanes hash in its bare form: word `n` goes to lane `n mod J`, and the digest is the
/// hash of the lanes' digests. `D` is `Sha256` with `J` of 4, 8 or 16, or `Sha512` with 4 or 8.
///
/// It needs no transposition, but its lanes and root are not separated: prefer
/// [`Lanes`](crate::Lanes).
///
/// ```
/// use hashlanes::Digest;
///
/// assert_eq!(hashlanes::Sha256W4::digest(b"")[..4], [0x9f, 0xb0, 0x3d, 0x22]);
/// ```
pub type WordLanes<D, const J: usize> = Tree<Interleaved<<D as Serial>::Hash, J>>;

/// `sha256-w4`.
pub type Sha256W4 = WordLanes<Sha256, 4>;
/// `sha256-w8`.
pub type Sha256W8 = WordLanes<Sha256, 8>;
/// `sha256-w16`.
pub type Sha256W16 = WordLanes<Sha256, 16>;
/// `sha512-w4`.
pub type Sha512W4 = WordLanes<Sha512, 4>;
/// `sha512-w8`.
pub type Sha512W8 = WordLanes<Sha512, 8>;

/// The mode of [`WordLanes`].
pub struct Interleaved<H: WordInterleaved, const J: usize>([H::State; J]);

impl<H: WordInterleaved, const J: usize> Clone for Interleaved<H, J> {
    fn clone(&self) -> Self {
        Self(self.0)
    }
}

impl<H: WordInterleaved, const J: usize> Default for Interleaved<H, J> {
    fn default() -> Self {
        const { assert!(matches!((H::WORD_LEN, J), (4, 4 | 8 | 16) | (8, 4 | 8)), "no such mode") };
        Self([H::initial(); J])
    }
}

impl<H: WordInterleaved, const J: usize> Mode for Interleaved<H, J> {
    type OutputSize = H::OutputSize;
    type Buffer = Row<MAX_BLOCK_LEN, J>;

    fn buffer(&self) -> Self::Buffer {
        Row::ZEROS
    }

    fn row_len(&self) -> usize {
        J * H::BLOCK_LEN
    }

    fn start(&mut self, _: Cpu) {
        *self = Self::default();
    }

    fn absorb(&mut self, cpu: Cpu, rows: &[u8]) {
        H::compress_interleaved(cpu, &mut self.0, rows);
    }

    fn finish(&mut self, cpu: Cpu, tail: &[u8], length: u64, digest: &mut Output<Tree<Self>>) {
        let mut lanes = [([0; MAX_BLOCK_LEN], 0); J];
        for (n, word) in tail.chunks(H::WORD_LEN).enumerate() {
            let (bytes, len) = &mut lanes[n % J];
            bytes[*len..][..word.len()].copy_from_slice(word);
            *len += word.len();
        }
        let mut root = Hasher::<H>::with_cpu(cpu);
        let lane_length = (length - tail.len() as u64) / J as u64;
        let rest = |lane: usize| &lanes[lane].0[..lanes[lane].1];
        let bank = &mut States::of::<H>(cpu, &mut self.0);
        finish_lanes(bank, J, lane_length, &rest, H::DIGEST_LEN, &mut |digests| {
            root.update(digests)
        });
        root.finalize_into(digest);
    }

    fn name(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-w{J}", H::INFO.name)
    }
}
