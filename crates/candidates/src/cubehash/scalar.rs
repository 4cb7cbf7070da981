//! CubeHash on plain words: the portable kernel, and the source of the initial states.

use super::{BLOCK_LEN, ROUNDS, State};

pub(super) fn absorb(state: &mut State, blocks: &[[u8; BLOCK_LEN]]) {
    for block in blocks {
        for (word, bytes) in state.iter_mut().zip(block.as_chunks().0) {
            *word ^= u32::from_le_bytes(*bytes);
        }
        rounds(state, ROUNDS);
    }
}

pub(super) const fn rounds(state: &mut State, mut count: usize) {
    while count > 0 {
        *state = half_round(half_round(*state, 7, 8, 2), 11, 4, 1);
        count -= 1;
    }
}

#[inline(always)]
const fn half_round(old: State, rotation: u32, a_exchange: usize, b_exchange: usize) -> State {
    let mut new = [0; 32];
    let mut i = 0;
    while i < 16 {
        let sum = old[i].wrapping_add(old[16 + i]);
        new[i] = old[i ^ a_exchange].rotate_left(rotation) ^ sum;
        new[16 + (i ^ b_exchange)] = sum;
        i += 1;
    }
    new
}
