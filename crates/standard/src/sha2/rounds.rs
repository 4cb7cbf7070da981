//! The compression function, on plain words or on vectors of them.

use core::hint::black_box;

use hashlanes_primitives::{Element, Simd, Vector, Word, Words, each, unroll};

use super::constants::{K256, K512};
use crate::tuning::rolled;

/// What differs between the two word sizes.
pub trait Sha2Word: Word + From<u32> {
    /// The round constants, in passes of sixteen.
    const PASSES: &'static [[Self; 16]];
    /// Rotations of Σ0 and Σ1.
    const BIG_SIGMAS: [[u32; 3]; 2];
    /// Two rotations and a shift, of σ0 and σ1.
    const SMALL_SIGMAS: [[u32; 3]; 2];
}

impl Sha2Word for u32 {
    const PASSES: &'static [[u32; 16]] = K256.as_chunks().0;
    const BIG_SIGMAS: [[u32; 3]; 2] = [[2, 13, 22], [6, 11, 25]];
    const SMALL_SIGMAS: [[u32; 3]; 2] = [[7, 18, 3], [17, 19, 10]];
}

impl Sha2Word for u64 {
    const PASSES: &'static [[u64; 16]] = K512.as_chunks().0;
    const BIG_SIGMAS: [[u32; 3]; 2] = [[28, 34, 39], [14, 18, 41]];
    const SMALL_SIGMAS: [[u32; 3]; 2] = [[1, 8, 7], [19, 61, 6]];
}

#[inline(always)]
fn big_sigma<W: Words<Word: Sha2Word>>(which: usize, x: W) -> W {
    let [a, b, c] = W::Word::BIG_SIGMAS[which];
    if const { overwrites_operands::<W>() } {
        right_shifts(x, [a, b, c])
            ^ ((x << (b - a) ^ x).opaque() << (c - b) ^ x).opaque() << (W::Word::BITS - c)
    } else {
        x.rotate_right(a) ^ x.rotate_right(b) ^ x.rotate_right(c)
    }
}

#[inline(always)]
pub(super) fn small_sigma<W: Words<Word: Sha2Word>>(which: usize, x: W) -> W {
    let [a, b, c] = W::Word::SMALL_SIGMAS[which];
    if const { overwrites_operands::<W>() } {
        let ascending = if c < a { [c, a, b] } else { [a, c, b] };
        right_shifts(x, ascending) ^ (x << (b - a) ^ x).opaque() << (W::Word::BITS - b)
    } else {
        x.rotate_right(a) ^ x.rotate_right(b) ^ x >> c
    }
}

/// SSE has no rotation, and each shift needs a copy of its operand. Nested shifts share one copy,
/// if `opaque` keeps them nested.
const fn overwrites_operands<W: Words>() -> bool {
    cfg!(target_arch = "x86_64") && W::LANES > 1 && <W::Token as Simd>::Wide::LANES == 1
}

/// `x >> a ^ x >> b ^ x >> c`, for ascending counts.
#[inline(always)]
fn right_shifts<W: Words>(x: W, [a, b, c]: [u32; 3]) -> W {
    ((x >> (c - b) ^ x).opaque() >> (b - a) ^ x).opaque() >> a
}

/// Pins a partial result whose terms are ready early. Scalar rounds are bound by latency, and the
/// optimiser would regroup it to take them last.
#[inline(always)]
fn pinned<W: Words>(part: W) -> W {
    if const { W::LANES == 1 } { part.opaque() } else { part }
}

/// One round, given its sum of schedule word and round constant.
#[inline(always)]
pub(super) fn round<W: Words<Word: Sha2Word>>(state: &mut [W; 8], sum: W) {
    sum.token().enter(
        #[inline(always)]
        || {
            let [a, b, c, _, e, f, g, _] = *state;
            let [new_a, new_e] = if const { <W::Token as Simd>::Wide::LANES == 4 } {
                by_shortest_chain(*state, sum)
            } else {
                by_fewest_operations(*state, sum)
            };
            *state = [new_a, a, b, c, new_e, e, f, g];
        },
    );
}

/// The new `a` and `e`.
#[inline(always)]
fn by_fewest_operations<W: Words<Word: Sha2Word>>(state: [W; 8], sum: W) -> [W; 2] {
    let [a, b, c, d, e, f, g, h] = state;
    let early = pinned(h.wrapping_add(sum));
    let t1 = pinned(early.wrapping_add(pinned(f ^ g) & e ^ g)).wrapping_add(big_sigma(1, e));
    let new_e = pinned(d.wrapping_add(t1));
    [pinned(t1.wrapping_add(a.majority(b, c))).wrapping_add(big_sigma(0, a)), new_e]
}

/// The new `a` and `e`, each one addition after its Σ. AVX-512 has so few instructions in a round
/// that latency bounds it, and the extra subtraction pays.
#[inline(always)]
fn by_shortest_chain<W: Words<Word: Sha2Word>>(state: [W; 8], sum: W) -> [W; 2] {
    let [a, b, c, d, e, f, g, h] = state;
    let early = h.wrapping_add(sum).opaque().wrapping_add(d).opaque();
    let new_e = early.wrapping_add((f ^ g) & e ^ g).opaque().wrapping_add(big_sigma(1, e)).opaque();
    // Of the orders that were timed, this one makes the rotations wait least for their ports.
    let sigma = big_sigma(0, a).opaque();
    let t1 = new_e.wrapping_sub(d).opaque();
    [t1.wrapping_add(a.majority(b, c)).opaque().wrapping_add(sigma), new_e]
}

/// Schedule word `i + 16`, from the words `i`, `i + 1`, `i + 9` and `i + 14`.
#[inline(always)]
fn next_word<W: Words<Word: Sha2Word>>([oldest, x, middle, y]: [W; 4]) -> W {
    oldest.token().enter(
        #[inline(always)]
        || {
            oldest
                .wrapping_add(small_sigma(0, x))
                .wrapping_add(middle)
                .wrapping_add(small_sigma(1, y))
        },
    )
}

#[inline(always)]
pub(super) fn add<W: Words>(a: [W; 8], b: [W; 8]) -> [W; 8] {
    each!(|i| a[i].wrapping_add(b[i]))
}

/// Compresses a block that was loaded little-endian.
#[inline(always)]
fn compress<W: Words<Word: Sha2Word>>(state: [W; 8], block: [W; 16]) -> [W; 8] {
    let mut w: [W; 16] = each!(|i| block[i].swap_bytes());
    let mut working = state;
    let (last, passes) = W::Word::PASSES.split_last().expect("there are rounds");
    for constants in passes {
        unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
            round(&mut working, w[I].wrapping_add(w[I].constant(constants[I])));
            w[I] = next_word([w[I], w[(I + 1) % 16], w[(I + 9) % 16], w[(I + 14) % 16]]);
        });
    }
    unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
        round(&mut working, w[I].wrapping_add(w[I].constant(last[I])));
    });
    add(state, working)
}

/// [`compress`] as a function of its own, which every kernel on these words shares. A copy in each
/// would be most of this crate's build time, and the call costs under a hundredth of a block.
#[inline(never)]
pub(super) fn compress_in_place<W: Words<Word: Sha2Word>>(state: &mut [W; 8], block: &[W; 16]) {
    state[0].token().enter(
        #[inline(always)]
        || {
            <W::Token as Simd>::Wide::align_spills();
            *state = compress(*state, *block);
        },
    );
}

/// Compresses into two states that take their rounds in turn, and spends the blocks.
///
/// The states fill half of the registers, so `black_box` keeps the schedules in the blocks' memory.
#[inline(never)]
pub(super) fn compress_two<W: Words<Word: Sha2Word>>(
    states: &mut [[W; 8]; 2],
    blocks: &mut [[W; 16]; 2],
) {
    states[0][0].token().enter(
        #[inline(always)]
        move || {
            let _: [[(); 16]; 2] = each!(|n| each!(|i| blocks[n][i] = blocks[n][i].swap_bytes()));
            // The words that are needed again at once stay in registers.
            let mut ends: [_; 2] = each!(|n| [blocks[n][0], blocks[n][14], blocks[n][15]]);
            let mut working = *states;
            let w = black_box(blocks);
            // Eight rounds use one half of a ring, and the last sixteen make no more words.
            let halves = W::Word::PASSES.as_flattened().as_chunks::<8>().0;
            let (earlier, last) = halves.split_at(halves.len() - 2);
            for half in rolled(earlier.len()) {
                let (constants, near, far) = (&earlier[half], half % 2 * 8, (half + 1) % 2 * 8);
                unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7] {
                    let _: [(); 2] = each!(|n| {
                        let [oldest, y, newest] = ends[n];
                        let (x, middle) = match I {
                            7 => (w[n][far], w[n][near]),
                            _ => (w[n][near + I + 1], w[n][far + I + 1]),
                        };
                        round(&mut working[n], oldest.wrapping_add(x.constant(constants[I])));
                        ends[n] = [x, newest, next_word([oldest, x, middle, y])];
                        w[n][near + I] = ends[n][2];
                        black_box(());
                    });
                });
            }
            for half in rolled(last.len()) {
                let (constants, near) = (&last[half], 8 * half);
                unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7] {
                    let _: [(); 2] = each!(|n| {
                        let word = w[n][near + I];
                        round(&mut working[n], word.wrapping_add(word.constant(constants[I])));
                    });
                });
            }
            *states = each!(|n| add(states[n], working[n]));
        },
    );
}
