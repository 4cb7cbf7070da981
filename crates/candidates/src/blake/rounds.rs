//! The compression function word by word: on plain words, or on one word of many messages.

use hashlanes_core::widths::{load_words, store_words};
use hashlanes_core::{Inputs, MAX_WIDTH};
use hashlanes_primitives::{Element, Portable, Simd, Word, Words, unroll};

use super::constants::{BlakeWord, SIGMA};
use super::state::{State, is_steady, lower_rows, next_counter};
use crate::paired_lanes::in_own_frame;
use crate::words::from_low_bits;

/// Runs a block for an even number of rounds, each with its row of [`SIGMA`] as a constant.
macro_rules! for_each_round {
    ($round:ident in $rounds:expr, $body:block) => {
        let mut left = $rounds;
        'rounds: loop {
            unroll!($round in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] {
                $body
                left -= 1;
                if $round % 2 == 1 && left == 0 {
                    break 'rounds;
                }
            });
        }
    };
}
pub(super) use for_each_round;

/// [`Words::opaque`], in the kernels where `W` is a vector.
#[inline(always)]
fn hide_in_lanes<W: Words, T: Words>(value: T) -> T {
    if const { W::LANES == 1 } { value } else { value.opaque() }
}

/// Half of mix `g`. A round mixes four columns, then four diagonals.
#[inline(always)]
fn half_mix<W: Words<Word: BlakeWord>>(
    v: &mut [W; 16],
    plus_term: impl Fn(W) -> W,
    g: usize,
    half: usize,
) {
    let [a, b, c, d] = each!(|row| 4 * row + (g + row * (g / 4)) % 4);
    let [d_count, b_count] = W::Word::ROTATIONS[half];
    // `b` is the last to be ready, so it is added last.
    v[a] = plus_term(v[a]).wrapping_add(v[b]);
    // In a vector kernel the optimiser would rotate both sides of the XOR.
    v[d] = hide_in_lanes::<W, _>(v[d] ^ v[a]).rotate_right(d_count);
    v[c] = v[c].wrapping_add(v[d]);
    v[b] = (v[b] ^ v[c]).rotate_right(b_count);
}

/// Four independent halves follow each other, so that the CPU sees them all at once.
/// `plus_term(a, i)` adds the round's message word `i`, XOR its constant.
#[inline(always)]
pub(super) fn round<W: Words<Word: BlakeWord>>(v: &mut [W; 16], plus_term: impl Fn(W, usize) -> W) {
    unroll!(STEP in [0, 1, 2, 3] {
        in_own_frame::<W>(v[0].token(), #[inline(always)] || {
            unroll!(G in [0, 1, 2, 3] {
                let (g, half) = (STEP / 2 * 4 + G, STEP % 2);
                half_mix(v, #[inline(always)] |a| plus_term(a, 2 * g + half), g, half);
            });
        });
    });
}

/// A round that takes the message words in the order of `row` of [`SIGMA`].
#[inline(always)]
fn round_of_message<W: Words<Word: BlakeWord>>(v: &mut [W; 16], message: &[W; 16], row: usize) {
    round(
        v,
        #[inline(always)]
        |a, i| {
            // In a vector kernel the optimiser would spend vector instructions on the indices.
            let index = hide_in_lanes::<W, _>(u32::from(SIGMA[row][i]));
            let word = message[index as usize % 16];
            let term = word ^ word.constant(W::Word::ROUND_CONSTANTS[row][i]);
            hide_in_lanes::<W, _>(a.wrapping_add(term))
        },
    );
}

/// The words that enter the rounds.
#[inline(always)]
pub(super) fn start<W: Words<Word: BlakeWord>>(chain: [W; 8], counter: [W; 2]) -> [W; 16] {
    let (mut v, lower) = ([chain[0]; 16], lower_rows());
    for i in 0..8 {
        (v[i], v[8 + i]) = (chain[i], chain[i].constant(lower[i]));
    }
    for i in 0..4 {
        v[12 + i] = v[12 + i] ^ counter[i / 2];
    }
    v
}

/// The next chaining value.
#[inline(always)]
pub(super) fn finish<W: Words>(chain: [W; 8], v: [W; 16]) -> [W; 8] {
    each!(|i| chain[i] ^ v[i] ^ v[i + 8])
}

/// Compresses a block that was loaded little-endian, in an even number of rounds.
#[inline(always)]
fn compress<W: Words<Word: BlakeWord>>(
    chain: [W; 8],
    block: [W; 16],
    counter: [W; 2],
    rounds: usize,
) -> [W; 8] {
    let message = each!(|i| block[i].swap_bytes());
    let mut v = start(chain, counter);
    if const { W::LANES == 1 } {
        // Scalar units have no time to spare for looking up the order of the words.
        for_each_round!(ROUND in rounds, { round_of_message(&mut v, &message, ROUND) });
    } else {
        for row in (0..10).cycle().take(rounds) {
            round_of_message(&mut v, &message, row);
        }
    }
    finish(chain, v)
}

/// One message, with no vectors. `rounds` is even.
#[inline(never)]
pub(super) fn scalar<W: BlakeWord>((chain, position): &mut State<W>, blocks: &[u8], rounds: usize) {
    for block in blocks.chunks_exact(16 * W::BYTES) {
        let block = W::load_transposed(Portable, |_| block);
        *chain = compress(*chain, block, next_counter(position), rounds);
    }
}

/// Many messages. Its own `enter` makes it one function for all sizes with this word.
#[inline(always)]
pub(super) fn in_lanes<W: Words<Word: BlakeWord>>(
    token: W::Token,
    states: &mut [State<W::Word>],
    inputs: Inputs<'_>,
    rounds: usize,
) {
    token.enter(
        #[inline(always)]
        || {
            let rows = inputs.rows(W::LANES, 16 * W::Word::BYTES);
            let mut chain: [W; 8] = load_words(token, states, |(chain, _)| chain);
            // Before any padding, every counter just grows by a block, which vectors can do.
            let steady = states.iter().all(|(_, position)| is_steady(position));
            let mut counter = [W::splat(token, W::Word::default()); 2];
            let mut skipped = 0;
            for offset in rows.offsets() {
                if steady && offset != 0 {
                    let [low, high] = counter;
                    let next = low
                        .wrapping_add(low.constant(from_low_bits(16 * u64::from(W::Word::BITS))));
                    counter = [next, high.wrapping_add((low & !next) >> (W::Word::BITS - 1))];
                    skipped += 16 * W::Word::BYTES as u64;
                } else {
                    let mut counters = [[W::Word::default(); 2]; MAX_WIDTH];
                    for (counter, (_, position)) in counters.iter_mut().zip(&mut *states) {
                        *counter = next_counter(position);
                    }
                    counter = each!(|i| W::from_fn(token, |lane| counters[lane][i]));
                }
                let block = W::load_transposed(token, |lane| rows.block(lane, offset));
                chain = compress(chain, block, counter, rounds);
            }
            for (_, [done, _]) in &mut *states {
                *done += skipped;
            }
            store_words(chain, states, |(chain, _)| chain);
        },
    )
}
