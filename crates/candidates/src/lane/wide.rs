//! One message of LANE-384 or -512 on 512-bit registers: each permutation's state is one register,
//! and SwapColumns transposes it.

use hashlanes_core::Inputs;
use hashlanes_primitives::{Aes, Blocks, Vector};

use super::constants::{LARGE_IN_ORDER, RoundKeys};
use crate::aes_family::{Counted, join, part, xor3};

const BLOCK_LEN: usize = 128;
const P_ROUNDS: usize = RoundKeys::<4>::P_ROUNDS;
const Q_ROUNDS: usize = RoundKeys::<4>::Q_ROUNDS;

#[inline(always)]
pub(super) fn run<A: Aes>(aes: A, (words, counter): &mut Counted<4>, inputs: Inputs<'_>) {
    let rows = inputs.rows(1, BLOCK_LEN);
    let (mut chain, mut count) = (A::V512::load(aes, words.as_flattened()), *counter);
    for offset in rows.offsets() {
        let bits = count.advance(BLOCK_LEN);
        let counts: [A::V512; 2] = each!(|i| {
            let half = A::V128::splat_word(aes, ((bits >> (32 - 32 * i)) as u32).swap_bytes());
            let zero = half.number(0);
            join(&[half.shuffle32::<4, 4, 4, 0>(), zero, zero, zero])
        });
        let p = permute(expand(aes, chain, rows.block(0, offset)), 0, P_ROUNDS, counts);
        // SwapColumns is linear, so the sums of last rounds need only one.
        let sums = each!(|i| swap_columns(xor3(p[3 * i], p[3 * i + 1], p[3 * i + 2])));
        let [q0, q1] = permute(sums, 6 * P_ROUNDS, Q_ROUNDS, counts);
        chain = swap_columns(q0 ^ q1);
    }
    chain.store(words.as_flattened_mut());
    *counter = count;
}

/// The message expansion, W0 to W5.
#[inline(always)]
fn expand<A: Aes>(aes: A, chain: A::V512, block: &[u8]) -> [A::V512; 6] {
    let [m0, m1, m2, m3] = each!(|quarter| A::V256::load(aes, &block[32 * quarter..]));
    let early = [[m0 ^ m1 ^ m2 ^ m3, m0 ^ m2], [m0 ^ m2 ^ m3, m1 ^ m2], [m0 ^ m1 ^ m2, m0 ^ m3]];
    let early: [A::V512; 3] = each!(|j| join::<A::V512, _>(&early[j]).opaque());
    let (h0, h1): (A::V256, A::V256) = (part(chain, 0), part(chain, 1));
    let (exchanged, first) = (join(&[h1, h0]), join(&[h0, h0.number(0)]));
    let [w1, w2] = each!(|j| xor3(early[j + 1], first, exchanged));
    [early[0] ^ chain, w1, w2, chain, Vector::load(aes, block), Vector::load(aes, &block[64..])]
}

/// Consecutive permutations, up to their last SwapColumns. `first` numbers the first one's first
/// round; a round's number picks its constants and its half of the counter.
#[inline(always)]
fn permute<B: Blocks, const COUNT: usize>(
    mut states: [B; COUNT],
    first: usize,
    full_rounds: usize,
    counts: [B; 2],
) -> [B; COUNT] {
    for round in 0..full_rounds {
        states = each!(|j| {
            let number = first + j * full_rounds + round;
            let key = B::load(states[j].token(), &LARGE_IN_ORDER.0[64 * number..]);
            swap_columns(states[j].aes_round(key ^ counts[number % 2]))
        });
    }
    each!(|j| states[j].aes_round(states[j].number(0)))
}

#[inline(always)]
fn swap_columns<V: Vector>(state: V) -> V {
    state.permute32(&[0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15])
}
