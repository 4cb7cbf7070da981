//! One message without SHA instructions: the schedule in vectors, beside scalar rounds.
//!
//! Each 128-bit lane schedules one block, so 256-bit vectors halve the schedule's cost.

use hashlanes_primitives::{Packed, Portable, Simd, SimdKernel, Vector, each, unroll};

use super::rounds::{Sha2Word, add, compress_in_place, round, small_sigma};

pub(super) struct OneState<'a, W> {
    pub(super) state: &'a mut [W; 8],
    pub(super) blocks: &'a [u8],
}

impl<W: Sha2Word> SimdKernel for OneState<'_, W> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        if const { S::REGISTERS == 0 } {
            for block in self.blocks.chunks_exact(16 * W::BYTES) {
                compress_in_place(self.state, &W::load_transposed(Portable, |_| block));
            }
        } else if const { S::Wide::LANES == 1 } {
            self.on::<S::V128>(simd);
        } else {
            self.on::<S::V256>(simd);
        }
    }
}

/// The sums of schedule word and round constant for sixteen rounds of up to two blocks: at most
/// eight vectors.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Sums([[u8; 32]; 8]);

impl Sums {
    #[inline(always)]
    fn set<V: Vector, W: Sha2Word>(&mut self, index: usize, words: V, constants: &[W; 16]) -> V {
        let mut bytes = [0; 16];
        for i in 0..16 / W::BYTES {
            constants[index * 16 / W::BYTES + i].write(&mut bytes[i * W::BYTES..]);
        }
        let sums = words.add::<W>(words.constant(bytes));
        sums.store(&mut self.0[index]);
        sums
    }

    #[inline(always)]
    fn get<W: Sha2Word>(&self, block: usize, round: usize) -> W {
        let at = round * W::BYTES;
        W::read(&self.0[at / 16][16 * block + at % 16..])
    }
}

impl<W: Sha2Word> OneState<'_, W> {
    #[inline(always)]
    fn on<V: Vector>(self, token: V::Token) {
        // Sixteen words fill as many vectors as a word has bytes.
        let (block_len, vectors, per_vector) = (16 * W::BYTES, W::BYTES, 16 / W::BYTES);
        let last_pass = W::PASSES.len() - 1;
        let mut sums = [Sums([[0; 32]; 8]); 5];
        // The rounds beside the schedule read a copy at a fixed address, as they have no register
        // to spare for an index. `black_box` keeps it in memory.
        let mut due = sums[0];
        core::hint::black_box(&mut due);
        for blocks in self.blocks.chunks(V::LANES * block_len) {
            let pair = [&blocks[..block_len], &blocks[blocks.len() - block_len..][..block_len]];
            let mut w: [V; 8] = each!(|i| {
                V::gather(token, |block| &pair[block][16 * (i % vectors)..]).swap_bytes::<W>()
            });
            for i in 0..vectors {
                sums[0].set(i, w[i], &W::PASSES[0]).store(&mut due.0[i]);
            }

            let mut working = *self.state;
            for pass in 0..last_pass {
                unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
                    round(&mut working, due.get(0, I));
                    if const { (I + 1).is_multiple_of(16 / W::BYTES) } {
                        let i = I / per_vector;
                        w[i] = next_words::<V, W>(&w, i);
                        sums[pass + 1].set(i, w[i], &W::PASSES[pass + 1]).store(&mut due.0[i]);
                    }
                });
            }
            for block in 0..blocks.len() / block_len {
                for sums in &sums[if block == 0 { last_pass } else { 0 }..=last_pass] {
                    unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
                        round(&mut working, sums.get(block % 2, I));
                    });
                }
                working = add(*self.state, working);
                *self.state = working;
            }
        }
    }
}

/// The schedule words that replace vector `i` in a ring of sixteen words.
#[inline(always)]
fn next_words<V: Vector, W: Sha2Word>(ring: &[V; 8], i: usize) -> V {
    let half = W::BYTES / 2;
    let [a, b, c, d, newest] =
        each!(|n| ring[(i + [0, 1, half, half + 1, 2 * half - 1][n]) % W::BYTES]);
    a.token().enter(
        #[inline(always)]
        || {
            if const { W::BYTES == 8 } {
                let early =
                    a.add::<W>(sigma::<V, W>(0, a.window::<8>(b))).add::<W>(c.window::<8>(d));
                early.add::<W>(sigma::<V, W>(1, newest))
            } else {
                let early =
                    a.add::<W>(sigma::<V, W>(0, a.window::<4>(b))).add::<W>(c.window::<4>(d));
                // The last two words need the first two.
                let low =
                    doubled_sigma1(newest.shuffle32::<2, 2, 3, 3>()).shuffle32::<0, 2, 4, 4>();
                let early = early.add::<W>(low);
                early.add::<W>(
                    doubled_sigma1(early.shuffle32::<0, 0, 1, 1>()).shuffle32::<4, 4, 0, 2>(),
                )
            }
        },
    )
}

#[inline(always)]
fn sigma<V: Vector, W: Sha2Word>(which: usize, x: V) -> V {
    small_sigma(which, Packed::<V, W>::new(x)).vector()
}

/// SHA-256's σ1 of words that each fill both halves of 64 bits, where a shift is a rotation.
#[inline(always)]
fn doubled_sigma1<V: Vector>(x: V) -> V {
    let [a, b, c] = u32::SMALL_SIGMAS[1];
    x.shr::<u64>(a) ^ x.shr::<u64>(b) ^ x.shr::<u32>(c)
}
