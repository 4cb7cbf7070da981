//! One message in scalar code, for CPUs whose vectors have too long a latency for the rows.
//!
//! Vectors still prepare the *terms*, each a message word XOR a constant, so that the rounds take
//! them straight from memory. They work a block ahead, because a scalar load waits long for a
//! recent vector store.

use core::hint::black_box;

use hashlanes_primitives::{Simd, Vector, array, unroll};

use super::constants::{BlakeWord, SIGMA, pi_word};
use super::rounds::{finish, round, start};
use super::state::{State, next_counter};

/// Sixteen words of either size.
type Row = [u8; 128];

/// For each row of [`SIGMA`], the constants, and the 32-bit indices that order the message words.
#[repr(C, align(64))]
struct Tables([Row; 10], [[u32; 32]; 10]);

impl Tables {
    const fn new(word_len: usize) -> Self {
        let (mut constants, mut indices, mut n) = ([[0; 128]; 10], [[0; 32]; 10], 0);
        while n < 160 * word_len {
            let (row, at) = (n % 10, n / 10);
            let (i, byte) = (at / word_len, at % word_len);
            constants[row][at] = pi_word(word_len, SIGMA[row][i ^ 1] as usize).to_le_bytes()[byte];
            indices[row][at / 4] = ((SIGMA[row][i] as usize * word_len + byte) / 4) as u32;
            n += 1;
        }
        Self(constants, indices)
    }
}

/// The first and the last 64 bytes of a block, as words.
#[inline(always)]
fn load<V: Vector, W: BlakeWord>(token: V::Token, block: &[u8]) -> [V; 2] {
    each!(|i| V::load(token, &block[i * (16 * W::BYTES - 64)..]).swap_bytes::<W>())
}

#[inline(always)]
fn prepare<V: Vector, W: BlakeWord>([low, high]: [V; 2], round: usize, terms: &mut Row) {
    let Tables(constants, indices) = &const { Tables::new(W::BYTES) };
    for part in 0..W::BYTES / 4 {
        let indices = &indices[round % 10][16 * part..];
        let words = if const { W::BYTES == 4 } {
            low.permute32(indices)
        } else {
            low.permute32_pair(high, indices)
        };
        (words ^ V::load(low.token(), &constants[round % 10][64 * part..]))
            .store(&mut terms[64 * part..]);
    }
}

/// Compresses whole blocks in 10, 14 or 16 rounds.
#[inline(always)]
pub(super) fn compress<S: Simd, W: BlakeWord>(
    simd: S,
    (chain, position): &mut State<W>,
    blocks: &[u8],
    rounds: usize,
) {
    let mut blocks = blocks.chunks_exact(16 * W::BYTES);
    let Some(first) = blocks.next() else { return };
    let mut message = load::<S::V512, W>(simd, first);
    let mut terms = [[0; 128]; 16];
    unroll!(ROUND in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
        prepare::<_, W>(message, ROUND, &mut terms[ROUND]);
    });
    // The terms stay in memory, and each `black_box` below keeps their loads in their own round.
    black_box(&mut terms);
    loop {
        let next = blocks.next();
        message = load::<_, W>(simd, next.unwrap_or(first));
        let mut v = start(*chain, next_counter(position));
        // Hidden, or the optimiser would keep the constant words apart, in more registers.
        v = array::map(v, W::opaque);
        'rounds: {
            unroll!(ROUND in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
                if matches!(ROUND, 10 | 14) && rounds == ROUND || W::BYTES == 4 && ROUND == 14 {
                    break 'rounds;
                }
                round(&mut v, |a, i| a.wrapping_add(W::read(&terms[ROUND][i * W::BYTES..])).opaque());
                prepare::<_, W>(message, ROUND, &mut terms[ROUND]);
                black_box(());
            });
        }
        // Hidden, or the optimiser would gather the words into a vector.
        *chain = array::map(finish(*chain, v), W::opaque);
        if next.is_none() {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use hashlanes_primitives::Portable;

    use super::super::rounds::scalar;
    use super::super::state::START;
    use super::*;
    use crate::words::from_low_bits;

    fn agrees<W: BlakeWord + PartialEq + core::fmt::Debug>(rounds: usize) {
        let blocks: [u8; 384] = each!(|i| (i * i / 3) as u8);
        let mut state: State<W> = (each!(|i| from_low_bits(i as u64)), START);
        let mut expected = state;
        compress(Portable, &mut state, &blocks, rounds);
        scalar(&mut expected, &blocks, rounds);
        assert_eq!(state, expected);
    }

    /// Few CPUs pick this kernel, so the tests of every back end may miss it.
    #[test]
    fn agrees_with_plain_words() {
        agrees::<u32>(10);
        agrees::<u32>(14);
        agrees::<u64>(14);
        agrees::<u64>(16);
    }
}
