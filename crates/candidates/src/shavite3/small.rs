//! The compression function of SHAvite-3-224 and -256: one chain of 36 AES rounds.

use hashlanes_primitives::{Blocks, Simd, unroll};

use super::{complement, scramble};
use crate::aes_family::Block;

#[inline(always)]
pub(super) fn compress<B: Blocks>(chain: [B; 2], block: Block<'_, B>, count: B) -> [B; 2] {
    let mut keys: [B; 4] = each!(|i| block.word(i));
    let mut feistel = Feistel { halves: chain, running: chain[1] ^ keys[0] };
    for i in 1..4 {
        feistel.step(i, keys[i]);
    }
    unroll!(GROUP in [1, 2, 3, 4, 5, 6, 7, 8] {
        count.token().enter(
            #[inline(always)]
            || {
                for i in 0..4 {
                    keys[i] = next_key(4 * GROUP + i, keys[i], keys[(i + 3) % 4], count);
                    feistel.step(4 * GROUP + i, keys[i]);
                }
            },
        );
    });
    let [left, right] = feistel.halves;
    [chain[0] ^ right, feistel.running.aes_round(left ^ chain[1])]
}

struct Feistel<B> {
    halves: [B; 2],
    /// The input of F's next AES round.
    running: B,
}

impl<B: Blocks> Feistel<B> {
    /// The AES round that ends by adding key word `index`.
    #[inline(always)]
    fn step(&mut self, index: usize, key: B) {
        if index.is_multiple_of(3) {
            // F's last round also adds the other half and the next F's first key, which leaves
            // nothing but AES rounds on the critical path.
            self.running = self.running.aes_round(self.halves[0] ^ key);
            self.halves = [self.halves[1], self.running ^ key];
        } else {
            self.running = self.running.aes_round(key);
        }
    }
}

/// Key word `index`, from the words four and one before it.
#[inline(always)]
fn next_key<B: Blocks>(index: usize, oldest: B, newest: B, count: B) -> B {
    if (index / 4).is_multiple_of(2) {
        let sum = oldest ^ newest.shuffle32::<1, 2, 3, 4>();
        return sum ^ sum.shuffle32::<4, 4, 4, 0>();
    }
    let tweak = match index {
        4 => complement(count, 1),
        14 => complement(count.shuffle32::<4, 1, 0, 4>(), 2),
        21 => complement(count.shuffle32::<4, 4, 1, 0>(), 3),
        31 => complement(count.shuffle32::<0, 4, 4, 1>(), 3),
        _ => count.number(0),
    };
    scramble(oldest, tweak) ^ newest
}
