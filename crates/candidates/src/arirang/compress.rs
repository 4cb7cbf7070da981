//! ARIRANG's compression, with the two halves of each step side by side.
//!
//! The words are held in the pairs `[4, 0]`, `[1, 5]`, `[2, 6]` and `[3, 7]`. The first is
//! reversed because that is how the fourth turns into it; G turns it back.

use hashlanes_core::sha2_constants::IV512;
use hashlanes_primitives::{Blocks, Vector, array};

use super::pairs::Pairs;
use super::sizes::Size;
use crate::aes_family::{Block, Numbered, Position, UNNUMBERED};

pub(super) type State = Numbered<4>;

/// Round `r` takes its word `i` from place `ORDER[r].0 + ORDER[r].1 * i` of the block.
const ORDER: [(usize, usize); 4] = [(0, 1), (3, 3), (12, 9), (7, 11)];

/// The offset of a little-endian word in the chaining value.
pub(super) const fn place(word: usize) -> usize {
    8 * [1, 2, 4, 6, 0, 3, 5, 7][word]
}

/// SHA-256's initial words are the high halves of SHA-512's.
pub(super) const fn initial<S: Size>() -> State {
    let (mut chain, mut i) = ([[0; 16]; 4], 0);
    while i < 64 {
        let (word, offset) = (IV512[i / 8] >> (64 - S::WORD_BITS), place(i / 8) + i % 8);
        chain[offset / 16][offset % 16] = word.to_le_bytes()[i % 8];
        i += 1;
    }
    (chain, UNNUMBERED)
}

#[inline(always)]
fn pair<B: Blocks>(like: B, [low, high]: [u64; 2]) -> B {
    like.number(u128::from(low) | u128::from(high) << 64)
}

#[inline(always)]
pub(super) fn compress<S: Size, P: Pairs<B>, B: Blocks>(
    mut chain: [B; 4],
    block: Block<'_, B>,
    Position { number, is_last }: Position<B>,
) -> [B; 4] {
    chain[0] = chain[0] ^ is_last.select(pair(number, S::LAST_COUNTER), S::counter(number));
    let words: [B; 16] = each!(|i| S::word(block, i));
    let chain = each!(|i| P::from_halves(chain[i]));
    let mut state = chain;
    for round in 0..4 {
        let inputs = schedule::<S, P, B>(&words, round);
        state[0] = state[0] ^ inputs[0];
        for &next in &inputs[1..] {
            state = step::<S, P, B>(state, next);
        }
        if round % 2 == 1 {
            state = array::xor(state, chain);
        }
    }
    each!(|i| P::to_halves(state[i]))
}

/// A round's ten pairs `[v, u]`, and a zero to follow the last.
#[inline(always)]
fn schedule<S: Size, P: Pairs<B>, B: Blocks>(words: &[B; 16], round: usize) -> [P::Pair; 11] {
    let (first, stride) = ORDER[round];
    let m: [P::Pair; 8] = each!(|i| {
        let u = first + 2 * i * stride;
        P::from_words(words[(u + stride) % 16], words[u % 16])
    });
    let [e01, e23] = each!(|half| {
        let (other, constants) = (&m[4 - 4 * half..], &S::CONSTANTS[4 * round + 2 * half..]);
        let constants = P::from_halves(pair(words[0], [constants[0], constants[1]]));
        let sums = other[0] ^ other[1] ^ other[2] ^ other[3] ^ constants;
        let counts = [S::SCHEDULE_ROTATIONS[2 * half], S::SCHEDULE_ROTATIONS[2 * half + 1]];
        P::exchange(P::rotate(sums, counts))
    });
    [e01, m[0], m[1], m[2], m[3], e23, m[4], m[5], m[6], m[7], e01.number(0)]
}

/// A step whose words are already XORed in. Adding the `next` step's early shortens the chain.
#[inline(always)]
fn step<S: Size, P: Pairs<B>, B: Blocks>(
    [a, b, c, d]: [P::Pair; 4],
    next: P::Pair,
) -> [P::Pair; 4] {
    let [s0, s1, s2, s3] = S::STEP_ROTATIONS;
    let (ready, g) = ((d ^ next).opaque(), P::g(a));
    let first = (ready ^ P::rotate(g, [s1, s3])).opaque();
    [first, P::exchange(a), b ^ g, c ^ P::rotate(g, [s0, s2])]
}
