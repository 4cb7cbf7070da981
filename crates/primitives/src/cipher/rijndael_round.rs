//! A Rijndael-256 round from two AES rounds.
//!
//! Its rows shift by 0, 1, 3 and 4 of eight columns. Exchanging some bytes between the halves and
//! shuffling each half makes AES's ShiftRows finish that move.

use crate::Blocks;
use crate::portable::SHIFT_ROWS;

/// Which bytes cross to the other half, and the shuffle that follows.
const MOVES: ([u8; 16], [u8; 16]) = {
    let (mut crossing, mut shuffle) = ([0; 16], [0; 16]);
    let mut i = 0;
    while i < 16 {
        let column = i / 4 + [0, 1, 3, 4][i % 4];
        let source = column % 4 * 4 + i % 4;
        crossing[source] = if column >= 4 { 0xff } else { 0 };
        shuffle[SHIFT_ROWS[i] as usize] = source as u8;
        i += 1;
    }
    (crossing, shuffle)
};

#[inline(always)]
fn prepare<B: Blocks>([low, high]: [B; 2]) -> [B; 2] {
    let crossing = low.constant(MOVES.0);
    [
        crossing.select(high, low).shuffle_bytes(MOVES.1),
        crossing.select(low, high).shuffle_bytes(MOVES.1),
    ]
}

#[inline(always)]
pub(super) fn round<B: Blocks>(block: [B; 2], key: [B; 2]) -> [B; 2] {
    let [low, high] = prepare(block);
    [low.aes_round(key[0]), high.aes_round(key[1])]
}

#[inline(always)]
pub(super) fn last_round<B: Blocks>(block: [B; 2], key: [B; 2]) -> [B; 2] {
    let [low, high] = prepare(block);
    [low.aes_last_round(key[0]), high.aes_last_round(key[1])]
}
