//! BLAKE2b's compression function, on plain words or on vectors of them.

use hashlanes_core::blake_constants::SIGMA;
pub(super) use hashlanes_core::sha2_constants::IV512 as IV;
use hashlanes_primitives::{Words, each, unroll};

use super::{COUNT, LAST};
use crate::blake::{QUARTETS, mix};

/// The rotations of each half of the function G.
pub(super) const ROTATIONS: [[u32; 2]; 2] = [[32, 24], [16, 63]];

#[inline(always)]
fn round<W: Words<Word = u64>>(v: &mut [W; 16], block: &[W; 16], order: &[u8; 16], pattern: W) {
    // Two quartets at a time keep the CPU busy, and leave it registers to spare.
    unroll!(PAIR in [0, 1, 2, 3] {
        unroll!(STEP in [0, 1, 2, 3] {
            const QUARTET: usize = 2 * PAIR + STEP % 2;
            let [a, b, c, d] = QUARTETS[QUARTET];
            let word = block[usize::from(order[2 * QUARTET + STEP / 2]) % 16];
            [v[a], v[b], v[c], v[d]] = mix::<_, { ROTATIONS[STEP / 2][0] }, { ROTATIONS[STEP / 2][1] }>([v[a], v[b], v[c], v[d]], word, pattern);
        });
    });
}

/// Counts a block, and compresses it.
#[inline(always)]
pub(super) fn compress<W: Words<Word = u64>>(state: &mut [W; 10], block: &[W; 16]) {
    let count = state[COUNT].wrapping_add(state[COUNT].constant(128));
    state[COUNT] = count;
    let mut v: [W; 16] = each!(|i| if i < 8 { state[i] } else { count.constant(IV[i - 8]) });
    let pattern = W::pattern_16(count.token());
    v[12] = v[12] ^ count;
    v[14] = v[14] ^ state[LAST];
    if const { W::LANES == 1 } {
        // Scalar code has no register to spare for a word's index.
        unroll!(ROUND in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11] { round(&mut v, block, &SIGMA[ROUND % 10], pattern) });
    } else {
        for number in 0..12 {
            round(&mut v, block, &SIGMA[number % 10], pattern);
        }
    }
    *state = each!(|i| if i < 8 { state[i] ^ v[i] ^ v[i + 8] } else { state[i] });
}
