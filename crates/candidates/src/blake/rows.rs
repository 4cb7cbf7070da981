//! One message, with each row of four words in a vector, so that four mixes run at once.
//!
//! The chain of dependent instructions sets the speed, and row `b` ends each link of it. So `b`
//! stays put while the other rows turn to meet it, and it is added last.
//!
//! A word's *slot* is a quarter of the vector. With AVX2 a row is two 128-bit registers, because
//! turning it across the lanes of one is slow on AMD. A 32-bit word then has a 64-bit slot too: a
//! shift of two copies of it is a rotation, in one step where it would take two.

use core::hint::black_box;
use core::marker::PhantomData;

use hashlanes_primitives::{Packed, Simd, Vector, Words, X, array, unroll};

use super::constants::{BlakeWord, SIGMA, pi_word};
use super::rounds::for_each_round;
use super::state::{State, lower_rows, next_counter};
use crate::words::from_low_bits;

/// Compresses whole blocks in an even number of rounds.
#[inline(always)]
pub(super) fn compress<S: Simd, W: BlakeWord>(
    simd: S,
    state: &mut State<W>,
    blocks: &[u8],
    rounds: usize,
) {
    if const { S::Wide::LANES == 2 } {
        Rows::<X<S::V128, 2>, W, true>::new(simd).compress(state, blocks, rounds);
    } else if const { W::BYTES == 8 } {
        Rows::<S::V256, W, false>::new(simd).compress(state, blocks, rounds);
    } else {
        Rows::<S::V128, W, false>::new(simd).compress(state, blocks, rounds);
    }
}

/// As many copies of a word as fill 64 bits.
#[inline(always)]
fn repeated<W: BlakeWord>(word: W) -> u64 {
    word.into() | word.into() << (64 - W::BITS)
}

/// Which of a round's sixteen terms goes to `slot` in each of its four steps.
const fn term_index(step: usize, slot: usize) -> usize {
    let mix = if step < 2 { slot } else { 4 + (slot + 3) % 4 };
    2 * mix + step % 2
}

/// For each round and step, the row of constants.
#[repr(align(32))]
struct ConstantRows([[[u8; 32]; 4]; 10]);

impl ConstantRows {
    const fn new(word_len: usize, slot_len: usize) -> Self {
        let (mut rows, mut n) = ([[[0; 32]; 4]; 10], 0);
        while n < 160 * word_len {
            let (round, step, slot, byte) = (n % 10, n / 10 % 4, n / 40 % 4, n / 160);
            let word = pi_word(word_len, SIGMA[round][term_index(step, slot) ^ 1] as usize);
            rows[round][step][slot * slot_len + byte] = word.to_le_bytes()[byte];
            n += 1;
        }
        Self(rows)
    }
}

/// Operations on rows of `W` in vectors `V`, which are `SPLIT` over two registers or fill one.
struct Rows<V, W, const SPLIT: bool> {
    /// The byte shuffles that rotate `d`. The optimiser would split them if it could see them.
    d_rotations: [V; 2],
    word: PhantomData<W>,
}

impl<V: Vector, W: BlakeWord, const SPLIT: bool> Rows<V, W, SPLIT> {
    const SLOT_LEN: usize = 4 * V::LANES;
    /// Rows `c` and `d` then hold each word twice. In `a` and `b` only the low copy is right.
    const DOUBLED: bool = Self::SLOT_LEN > W::BYTES;
    const CONSTANTS: &'static ConstantRows = &ConstantRows::new(W::BYTES, Self::SLOT_LEN);

    #[inline(always)]
    fn new(token: V::Token) -> Self {
        let d_rotations = each!(|half| {
            let count = W::ROTATIONS[half][0] as usize / 8;
            let pattern = each!(|i| (i - i % Self::SLOT_LEN + (i + count) % W::BYTES) as u8);
            V::splat(token, &pattern).opaque()
        });
        Self { d_rotations, word: PhantomData }
    }

    /// A row from the low bits of four numbers. In a 64-bit slot, the other bits come along.
    #[inline(always)]
    fn row(&self, words: [u64; 4]) -> V {
        let token = self.d_rotations[0].token();
        if const { V::LANES == 1 } {
            Packed::<V, W>::from_fn(token, |slot| from_low_bits(words[slot])).vector()
        } else {
            Packed::<V, u64>::from_fn(token, |slot| words[slot]).vector()
        }
    }

    /// Slot `i` becomes slot `(i + N) % 4`, for `N` from 1 to 3.
    #[inline(always)]
    fn turn<const N: usize>(row: V) -> V {
        if !SPLIT {
            let indices: [u32; 8] = each!(|i| ((i + N * V::LANES) % (4 * V::LANES)) as u32);
            return row.permute32(&indices[..4 * V::LANES]);
        }
        let swapped = V::from_lanes(
            #[inline(always)]
            |i| row.lane(1 - i),
        );
        match N {
            1 => row.window::<8>(swapped),
            2 => swapped,
            _ => swapped.window::<8>(row),
        }
    }

    /// Half of four mixes.
    #[inline(always)]
    fn step(&self, [a, b, c, d]: [V; 4], terms: V, half: usize) -> [V; 4] {
        let a = a.add::<W>(terms).opaque().add::<W>(b);
        let d = (d ^ a).lookup(self.d_rotations[half]);
        let c = c.add::<W>(d);
        let count = W::ROTATIONS[half][1];
        let b = if Self::DOUBLED {
            (b.shuffle32::<0, 0, 2, 2>().opaque() ^ c).shr::<u64>(count).opaque()
        } else {
            (b ^ c).rotate_right::<W>(count)
        };
        [a, b, c, d]
    }

    #[inline(always)]
    fn round(&self, mut rows: [V; 4], message: &[u64; 16], round: usize) -> [V; 4] {
        unroll!(STEP in [0, 1, 2, 3] {
            let words = each!(|slot| message[usize::from(SIGMA[round][term_index(STEP, slot)]) % 16]);
            let constants = V::load(rows[0].token(), &Self::CONSTANTS.0[round][STEP]);
            let [a, b, c, d] = self.step(rows, self.row(words) ^ constants, STEP % 2);
            rows = match STEP {
                1 => [Self::turn::<3>(a), b, Self::turn::<1>(c), Self::turn::<2>(d)],
                3 => [Self::turn::<1>(a), b, Self::turn::<3>(c), Self::turn::<2>(d)],
                _ => [a, b, c, d],
            };
        });
        rows
    }

    #[inline(always)]
    fn compress(&self, (chain, position): &mut State<W>, blocks: &[u8], rounds: usize) {
        let [mut upper, lower]: [[V; 2]; 2] = each!(|half| {
            let words = [*chain, lower_rows()][half];
            each!(|row| self.row(each!(|slot| repeated(words[4 * row + slot]))))
        });
        for block in blocks.chunks_exact(16 * W::BYTES) {
            let message = each!(|i| W::read(&block[i * W::BYTES..]).swap_bytes().into());
            let [low, high] = array::map(next_counter::<W>(position), repeated);
            let mut rows =
                [upper[0], upper[1], lower[0], lower[1] ^ self.row([low, low, high, high])];
            for_each_round!(ROUND in rounds, {
                // Loads pick the words more cheaply than the shuffles that the optimiser would use.
                let message = black_box(&message);
                rows = rows[0].token().enter(
                    #[inline(always)]
                    || self.round(rows, message, ROUND),
                );
            });
            upper = each!(|i| upper[i] ^ rows[i + 2] ^ rows[i]);
        }
        for (row, words) in upper.into_iter().zip(chain.chunks_mut(4)) {
            let mut bytes = [0; 32];
            row.store(&mut bytes);
            for slot in 0..4 {
                words[slot] = W::read(&bytes[slot * Self::SLOT_LEN..]);
            }
        }
    }
}
