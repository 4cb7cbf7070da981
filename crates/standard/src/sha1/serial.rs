//! One message without SHA instructions: the schedule in vectors, beside scalar rounds.

use hashlanes_primitives::{Portable, Simd, SimdKernel, Vector, Word, Words, each, unroll};

use super::State;
use super::rounds::{CONSTANTS, compress, round};

pub(super) struct OneState<'a> {
    pub(super) state: &'a mut State,
    pub(super) blocks: &'a [u8],
}

impl SimdKernel for OneState<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let mut state = *self.state;
        if const { S::PORTABLE } {
            let mut schedule = [0; 80];
            for block in self.blocks.chunks_exact(64) {
                state = compress(state, u32::load_transposed(Portable, |_| block), &mut schedule);
            }
        } else {
            // The rounds must load their words. Taking them out of a vector is slower.
            let mut sums = [[0; 16]; 20];
            let sums = core::hint::black_box(&mut sums);
            for block in self.blocks.as_chunks().0 {
                state = compress_beside::<S::V128>(simd, state, block, sums);
            }
        }
        *self.state = state;
    }
}

/// `sums` is room for each schedule word plus its constant.
#[inline(always)]
fn compress_beside<V: Vector>(
    token: V::Token,
    state: State,
    block: &[u8; 64],
    sums: &mut [[u8; 16]; 20],
) -> State {
    let mut w: [V; 8] = each!(|i| V::load(token, &block[16 * (i % 4)..]).swap_bytes::<u32>());
    for i in 0..4 {
        w[i].add::<u32>(V::splat_word(token, CONSTANTS[0])).store(&mut sums[i]);
    }
    let mut working = state;
    unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19] {
        // The schedule runs sixteen words ahead of the rounds.
        let ahead = I + 4;
        if let Some(sums) = sums.get_mut(ahead) {
            w[ahead % 8] = next_words(&w, ahead);
            w[ahead % 8].add::<u32>(V::splat_word(token, CONSTANTS[ahead / 5 % 4])).store(sums);
        }
        core::hint::black_box(());
        unroll!(WORD in [0, 1, 2, 3] {
            round::<u32, { I / 5 }>(&mut working, u32::read(&sums[I][4 * WORD..]));
        });
    });
    each!(|i| state[i].wrapping_add(working[i]))
}

/// Vector `i` of the schedule, from a ring of the eight before it.
#[inline(always)]
fn next_words<V: Vector>(ring: &[V; 8], i: usize) -> V {
    let ago: [V; 9] = each!(|n| ring[(i + 8 - n) % 8]);
    if i < 8 {
        let sum = ago[4] ^ ago[4].window::<8>(ago[3]) ^ ago[2] ^ ago[1].shuffle32::<1, 2, 3, 4>();
        // The last of the four words also needs the first.
        sum.rotate_left::<u32>(1) ^ sum.shuffle32::<4, 4, 4, 0>().rotate_left::<u32>(2)
    } else {
        // The recurrence applied to itself reaches back 6, 16, 28 and 32 words, so the four are
        // independent.
        (ago[8] ^ ago[7] ^ ago[4] ^ ago[2].window::<8>(ago[1])).rotate_left::<u32>(2)
    }
}
