//! Luffa on plain words, one chain after another.

use hashlanes_primitives::array::xor;
use hashlanes_primitives::each;

use super::constants::STEP_CONSTANTS;
use super::step::{double, step};
use super::{BLOCK_LEN, Chain};

pub(super) fn absorb<const CHAINS: usize>(state: &mut [Chain; CHAINS], blocks: &[[u8; BLOCK_LEN]]) {
    for block in blocks {
        let total = double(sum(state));
        let mut h: [Chain; CHAINS] = each!(|j| xor(state[j], total));
        if CHAINS == 5 {
            h = each!(|j| xor(double(h[j]), h[(j + 1) % CHAINS]));
        }
        if CHAINS >= 4 {
            h = each!(|j| xor(double(h[j]), h[(j + CHAINS - 1) % CHAINS]));
        }
        let mut message: Chain = each!(|i| u32::from_be_bytes(block.as_chunks().0[i]));
        for j in 0..CHAINS {
            state[j] = permute(xor(h[j], message), j);
            message = double(message);
        }
    }
}

#[inline]
pub(super) fn sum(chains: &[Chain]) -> Chain {
    chains.iter().copied().fold([0; 8], xor)
}

fn permute(mut chain: Chain, j: usize) -> Chain {
    for word in &mut chain[4..] {
        *word = word.rotate_left(j as u32);
    }
    (0..8).fold(chain, |chain, r| step(chain, each!(|side| STEP_CONSTANTS[side][j][r])))
}
