//! The compression function of SHAvite-3-384 and -512: two chains of 56 AES rounds.

use hashlanes_primitives::array::xor;
use hashlanes_primitives::{Blocks, Simd, each, unroll};

use super::{complement, scramble};
use crate::aes_family::Block;

#[inline(always)]
pub(super) fn compress<B: Blocks>(chain: [B; 4], block: Block<'_, B>, count: B) -> [B; 4] {
    let mut keys: [B; 8] = each!(|i| block.word(i));
    let mut state = chain;
    let mut running = all_but_last([chain[1] ^ keys[0], chain[3] ^ keys[4]], &keys);
    unroll!(ROUND in [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13] {
        count.token().enter(
            #[inline(always)]
            || {
                next_keys::<B, ROUND>(&mut keys, count);
                // The last AES round of each F also adds the word that F goes into, and the first
                // key of the F that reads it. Only AES rounds remain on the critical path.
                running = each!(|f| running[f].aes_round(state[2 * f] ^ keys[4 * f]));
                state = [state[3], running[0] ^ keys[0], state[1], running[1] ^ keys[4]];
                running = all_but_last(running, &keys);
            },
        );
    });
    xor(chain, [state[3], running[0].aes_round(state[0]), state[1], running[1].aes_round(state[2])])
}

/// The first three AES rounds of both Fs, whose inputs already hold their first keys.
#[inline(always)]
fn all_but_last<B: Blocks>(mut running: [B; 2], keys: &[B; 8]) -> [B; 2] {
    for i in 1..4 {
        running = [running[0].aes_round(keys[i]), running[1].aes_round(keys[4 + i])];
    }
    running
}

/// Replaces the key words of the round before with those of `ROUND`.
#[inline(always)]
fn next_keys<B: Blocks, const ROUND: usize>(keys: &mut [B; 8], count: B) {
    for i in 0..8 {
        let newest = keys[(i + 7) % 8];
        keys[i] = if const { ROUND.is_multiple_of(2) } {
            keys[i] ^ keys[(i + 6) % 8].window::<4>(newest)
        } else {
            let tweak = match 8 * ROUND + i {
                8 => complement(count, 3),
                41 => complement(count.shuffle32::<3, 2, 1, 0>(), 3),
                79 => complement(count.shuffle32::<2, 3, 0, 1>(), 3),
                110 => complement(count.shuffle32::<1, 0, 3, 2>(), 3),
                _ => count.number(0),
            };
            scramble(keys[i], tweak) ^ newest
        };
    }
}
