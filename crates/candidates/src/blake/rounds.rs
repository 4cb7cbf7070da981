//! The compression function word by word: on plain words, or on one word of many messages.

use hashlanes_constructions::Inputs;
use hashlanes_constructions::widths::{load_words, store_words};
use hashlanes_primitives::{Portable, Simd, Word, Words, each, unroll};

use super::constants::{BlakeWord, SIGMA};
use super::state::{State, lower_rows, next_counter};

/// Mix `g` of a round: four columns, then four diagonals.
#[inline(always)]
fn mix<W: Words<Word: BlakeWord>>(v: &mut [W; 16], message: &[W; 16], round: usize, g: usize) {
    let [a, b, c, d] = each!(|row| 4 * row + (g + row * (g / 4)) % 4);
    for half in 0..2 {
        let (i, [d_count, b_count]) = (2 * g + half, W::Word::ROTATIONS[half]);
        let word = message[usize::from(SIGMA[round][i]) % 16];
        let term = word ^ word.constant(W::Word::ROUND_CONSTANTS[round][i]);
        v[a] = v[a].wrapping_add(term).wrapping_add(v[b]);
        v[d] = (v[d] ^ v[a]).rotate_right(d_count);
        v[c] = v[c].wrapping_add(v[d]);
        v[b] = (v[b] ^ v[c]).rotate_right(b_count);
    }
}

#[inline(always)]
fn round<W: Words<Word: BlakeWord>>(v: &mut [W; 16], message: &[W; 16], round: usize) {
    unroll!(G in [0, 1, 2, 3, 4, 5, 6, 7] { mix(v, message, round, G) });
}

/// Compresses a block that was loaded little-endian, in 10 to 20 rounds.
#[inline(always)]
fn compress<W: Words<Word: BlakeWord>>(
    chain: [W; 8],
    block: [W; 16],
    counter: [W; 2],
    rounds: usize,
) -> [W; 8] {
    let (message, lower) = (each!(|i| block[i].swap_bytes()), lower_rows());
    let mut v: [W; 16] = each!(|i| match i {
        0..8 => chain[i],
        8..12 => chain[0].constant(lower[i - 8]),
        _ => chain[0].constant(lower[i - 8]) ^ counter[(i - 12) / 2],
    });
    if const { W::LANES == 1 } {
        // Scalar units have no time to spare for looking up the order of the words.
        let mut left = rounds;
        'rounds: loop {
            unroll!(ROUND in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] {
                round(&mut v, &message, ROUND);
                left -= 1;
                if ROUND % 2 == 1 && left == 0 {
                    break 'rounds;
                }
            });
        }
    } else {
        for n in 0..rounds {
            round(&mut v, &message, n % 10);
        }
    }
    each!(|i| chain[i] ^ v[i] ^ v[i + 8])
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
            let mut counters = [[W::Word::default(); 2]; hashlanes_constructions::MAX_WIDTH];
            for offset in rows.offsets() {
                for (counter, (_, position)) in counters.iter_mut().zip(&mut *states) {
                    *counter = next_counter(position);
                }
                let counter = each!(|i| W::from_fn(token, |lane| counters[lane][i]));
                let block = W::load_transposed(token, |lane| rows.block(lane, offset));
                chain = compress(chain, block, counter, rounds);
            }
            store_words(chain, states, |(chain, _)| chain);
        },
    )
}
