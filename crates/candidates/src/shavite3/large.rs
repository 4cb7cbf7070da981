//! The compression function of SHAvite-3-384 and -512: two chains of 56 AES rounds.

use hashlanes_primitives::array::xor;
use hashlanes_primitives::{Blocks, Simd, Vector, unroll};

use super::{complement, scramble};
use crate::aes_family::{Block, xor3};

#[inline(always)]
pub(super) fn compress<B: Blocks>(chain: [B; 4], block: Block<'_, B>, count: B) -> [B; 4] {
    let mut keys: [B; 8] = each!(|i| block.word(i));
    let mut state = chain;
    let mut running = [chain[1] ^ keys[0], chain[3] ^ keys[4]];
    for i in 1..4 {
        running = [running[0].aes_round(keys[i]), running[1].aes_round(keys[4 + i])];
    }
    unroll!(ROUND in [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13] {
        count.token().enter(
            #[inline(always)]
            || {
                let mut outputs = running;
                // One register is fastest with its keys well ahead and the two Fs in step. Two
                // would spill the keys, and use each key as it is made.
                let keys_first = const { B::LANES <= <B::Token as Simd>::Wide::LANES };
                if const { B::LANES == 1 && B::Token::REGISTERS == 32 } {
                    keys = next_keys_in_pairs::<B, ROUND>(keys, count);
                } else if keys_first {
                    for i in 0..8 {
                        keys[i] = next_key::<B, ROUND>(&keys, i, count);
                    }
                }
                for step in 0..8 {
                    let i = if keys_first { step / 2 + step % 2 * 4 } else { step };
                    if !keys_first {
                        keys[i] = next_key::<B, ROUND>(&keys, i, count);
                    }
                    let (key, f) = (keys[i], i / 4);
                    if i % 4 == 0 {
                        // F's last round also adds the word that F goes into and the next F's
                        // first key, which leaves nothing but AES rounds on the critical path.
                        running[f] = running[f].aes_round(state[2 * f] ^ key);
                        outputs[f] = running[f] ^ key;
                    } else {
                        running[f] = running[f].aes_round(key);
                    }
                }
                state = [state[3], outputs[0], state[1], outputs[1]];
            },
        );
    });
    xor(chain, [state[3], running[0].aes_round(state[0]), state[1], running[1].aes_round(state[2])])
}

/// Key word `i` of `ROUND`, from the eight before it, the oldest of which is `keys[i]`.
#[inline(always)]
fn next_key<B: Blocks, const ROUND: usize>(keys: &[B; 8], i: usize, count: B) -> B {
    let newest = keys[(i + 7) % 8];
    if const { ROUND.is_multiple_of(2) } {
        keys[i] ^ keys[(i + 6) % 8].window::<4>(newest)
    } else {
        scramble(keys[i], tweak::<B, ROUND>(i, count)) ^ newest
    }
}

/// All of [`next_key`]'s words, each from the one two before it. That halves their chain, which
/// would outlast the AES rounds where an XOR takes two cycles, and suits three-way XORs.
#[inline(always)]
fn next_keys_in_pairs<B: Blocks, const ROUND: usize>(old: [B; 8], count: B) -> [B; 8] {
    let mut keys = old;
    if const { ROUND.is_multiple_of(2) } {
        for i in [0, 2, 4, 6] {
            let (older, newest) = (keys[(i + 6) % 8], keys[(i + 7) % 8]);
            keys[i] = old[i] ^ older.window::<4>(newest);
            // Only the first element of `keys[i]` is needed, and that comes from `older`.
            let first = older.shuffle32::<4, 4, 4, 1>();
            keys[i + 1] = xor3(old[i + 1], newest.window::<4>(old[i]), first);
        }
    } else {
        for i in [0, 2, 4, 6] {
            let [a, b] = each!(|j| scramble(old[i + j], tweak::<B, ROUND>(i + j, count)));
            let newest = keys[(i + 7) % 8];
            (keys[i], keys[i + 1]) = (a ^ newest, xor3(a, b, newest));
        }
    }
    keys
}

/// What the counter adds to key word `i` of an odd `ROUND`.
#[inline(always)]
fn tweak<B: Blocks, const ROUND: usize>(i: usize, count: B) -> B {
    match 8 * ROUND + i {
        8 => complement(count, 3),
        41 => complement(count.shuffle32::<3, 2, 1, 0>(), 3),
        79 => complement(count.shuffle32::<2, 3, 0, 1>(), 3),
        110 => complement(count.shuffle32::<1, 0, 3, 2>(), 3),
        _ => count.number(0),
    }
}
