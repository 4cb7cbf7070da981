//! Lanes that take a message's words in turn, so that vectors load them with no transposition.

use hashlanes_primitives::{
    Cpu, Packed, Portable, Simd, SimdKernel, Vector, Words, each, prefetch, transpose32,
};

use super::rounds::{Sha2Word, compress_in_place};
use super::vectors::{load_states, store_states};
use super::{Sha256, Sha512, lanes256, prefers_instructions};
use hashlanes_core::PREFETCH_DISTANCE;
use hashlanes_core::{BlockHash, Inputs, MAX_WIDTH};

/// A hash with a kernel for word-interleaved lanes.
pub trait WordInterleaved: BlockHash {
    /// A word's length in bytes.
    const WORD_LEN: usize;

    /// Compresses `rows`, whose word `n` belongs to state `n mod j`. Panics unless j, the number
    /// of states, is 4, 8 or 16, and each gets whole blocks.
    fn compress_interleaved(cpu: Cpu, states: &mut [Self::State], rows: &[u8]);
}

impl WordInterleaved for Sha256 {
    const WORD_LEN: usize = 4;

    #[inline(never)]
    fn compress_interleaved(cpu: Cpu, states: &mut [[u32; 8]], rows: &[u8]) {
        let work = Interleaved::new(states, rows);
        if prefers_instructions(cpu, work.states.len()) {
            work.separately(cpu)
        } else {
            cpu.simd(work)
        }
    }
}

impl WordInterleaved for Sha512 {
    const WORD_LEN: usize = 8;

    #[inline(never)]
    fn compress_interleaved(cpu: Cpu, states: &mut [[u64; 8]], rows: &[u8]) {
        cpu.simd(Interleaved::new(states, rows));
    }
}

struct Interleaved<'a, W> {
    states: &'a mut [[W; 8]],
    rows: &'a [u8],
}

impl<'a, W: Sha2Word> Interleaved<'a, W> {
    fn new(states: &'a mut [[W; 8]], rows: &'a [u8]) -> Self {
        assert!(matches!(states.len(), 4 | 8 | 16), "4, 8 or 16 lanes");
        assert!(rows.len().is_multiple_of(states.len() * 16 * W::BYTES), "whole blocks only");
        Self { states, rows }
    }

    #[inline(always)]
    fn on<V: Words<Word = W>>(self, token: V::Token) {
        let stride = self.states.len() * W::BYTES;
        token.enter(
            #[inline(always)]
            || {
                for (group, states) in self.states.chunks_exact_mut(V::LANES).enumerate() {
                    let mut state: [V; 8] = load_states(token, states);
                    for row in self.rows.chunks_exact(16 * stride) {
                        if const { V::LANES >= 8 } && self.rows.len() > PREFETCH_DISTANCE {
                            let ahead = row.as_ptr().addr().wrapping_add(PREFETCH_DISTANCE);
                            prefetch(ahead, 16 * V::LANES * W::BYTES);
                        }
                        let row = &row[group * V::LANES * W::BYTES..];
                        compress_in_place(
                            &mut state,
                            &each!(|i| V::load(token, &row[i * stride..])),
                        );
                    }
                    store_states(&state, states);
                }
            },
        );
    }
}

impl<W: Sha2Word> SimdKernel for Interleaved<'_, W> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let lanes = self.states.len() * W::BYTES / 16;
        if const { S::REGISTERS == 0 } {
            self.on::<W>(Portable);
        } else if const { S::Wide::LANES == 4 } && lanes >= 4 {
            self.on::<Packed<S::V512, W>>(simd);
        } else if const { S::Wide::LANES >= 2 } && lanes >= 2 {
            self.on::<Packed<S::V256, W>>(simd);
        } else if const { S::Wide::LANES == 1 || W::BYTES == 4 } {
            self.on::<Packed<S::V128, W>>(simd);
        }
    }
}

impl Interleaved<'_, u32> {
    /// SHA instructions want each lane's block in one piece.
    #[inline]
    fn separately(self, cpu: Cpu) {
        let count = self.states.len();
        let mut buffer = [0; 8192];
        for rows in self.rows.chunks(buffer.len()) {
            cpu.simd(Separate { count, rows, blocks: &mut buffer });
            let lanes: [&[u8]; MAX_WIDTH] = core::array::from_fn(|lane| &buffer[64 * lane..]);
            let inputs =
                Inputs::striped(&lanes[..count], 64, 64 * count, rows.len() / (64 * count));
            lanes256(cpu, self.states, inputs);
        }
    }
}

/// Rewrites each row of `count` interleaved blocks as those blocks in turn.
struct Separate<'a> {
    count: usize,
    rows: &'a [u8],
    blocks: &'a mut [u8],
}

impl SimdKernel for Separate<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        if const { S::PORTABLE } {
            unreachable!("SHA instructions come with vectors");
        } else {
            match self.count {
                4 => self.of::<S, 4>(simd),
                8 => self.of::<S, 8>(simd),
                _ => self.of::<S, 16>(simd),
            }
        }
    }
}

impl Separate<'_> {
    #[inline(always)]
    fn of<S: Simd, const COUNT: usize>(self, simd: S) {
        let rows = self.rows.chunks_exact(64 * COUNT).zip(self.blocks.chunks_exact_mut(64 * COUNT));
        for (row, blocks) in rows {
            for lane in (0..COUNT).step_by(4) {
                for word in [0, 8] {
                    let at =
                        |half: usize, i: usize| &row[4 * (COUNT * (word + 4 * half + i) + lane)..];
                    let square = transpose32(each!(|i| S::V256::gather(simd, |half| at(half, i))));
                    for i in 0..4 {
                        square[i].store(&mut blocks[64 * (lane + i) + 4 * word..]);
                    }
                }
            }
        }
    }
}
