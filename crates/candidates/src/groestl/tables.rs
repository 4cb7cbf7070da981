//! Grøstl's shifts and round constants, as operands of a byte shuffle and of AES's last round.

use crate::aes_family::{DOUBLING_OFFSET, multiply, shifted_from};

pub(super) const P: usize = 0;
pub(super) const Q: usize = 1;

/// One word for [`P`] and one for [`Q`].
pub(super) type Entry = [[u8; 16]; 2];

/// The row that word 0 starts with between ShiftBytes and MixBytes.
pub(super) const FIRST_ROW: usize = 5;

pub(super) const MAX_ROUNDS: usize = 14;

pub(super) const SMALL_SHIFTS: [[usize; 8]; 2] =
    [[0, 1, 2, 3, 4, 5, 6, 7], [1, 3, 5, 7, 0, 2, 4, 6]];
pub(super) const LARGE_SHIFTS: [[usize; 8]; 2] =
    [[0, 1, 2, 3, 4, 5, 6, 11], [1, 3, 5, 11, 0, 2, 4, 6]];

/// Each word holds rows i and i + 4 of one permutation.
pub(super) static SMALL: Tables<4> = Tables::new(8, 10, SMALL_SHIFTS);
/// Each word holds a row of P and that row of Q. Both words of an entry are the same.
pub(super) static SMALL_MERGED: Tables<8> = Tables::new(8, 10, SMALL_SHIFTS);
/// Each word holds a row of one permutation.
pub(super) static LARGE: Tables<8> = Tables::new(16, 14, LARGE_SHIFTS);

/// One byte of AddRoundConstant.
pub(super) const fn round_constant(side: usize, round: usize, row: usize, column: usize) -> u8 {
    let (complement, counted_row) = if side == P { (0, 0) } else { (0xff, 7) };
    if row == counted_row { complement ^ (16 * column + round) as u8 } else { complement }
}

/// The constants for a state of `N` words.
#[repr(C, align(32))]
pub(super) struct Tables<const N: usize> {
    /// AddRoundConstant of round 0.
    pub(super) first_constants: [Entry; N],
    /// ShiftBytes, then the inverse of AES's ShiftRows.
    pub(super) shuffles: [Entry; N],
    keys: [[Entry; N]; MAX_ROUNDS],
    rounds: usize,
}

impl<const N: usize> Tables<N> {
    /// What each round adds before MixBytes. MixBytes turns it into the next round's constant,
    /// and into what cancels the offsets of its own doublings.
    #[inline(always)]
    pub(super) fn keys(&self) -> &[[Entry; N]] {
        &self.keys[..self.rounds]
    }

    const fn new(columns: usize, rounds: usize, shifts: [[usize; 8]; 2]) -> Self {
        let zeros = [[[0; 16]; 2]; N];
        let mut tables =
            Self { first_constants: zeros, shuffles: zeros, keys: [zeros; MAX_ROUNDS], rounds };
        let merged = columns < 2 * N;
        let mut index = 0;
        while index < 32 * N {
            let (word, slot, byte) = (index / 32, index / 16 % 2, index % 16);
            let (half, column) = (byte / columns, byte % columns);
            let (side, row) = if merged { (half, word) } else { (slot, word + N * half) };
            let (complement, counted_row) = if side == P { (0, 0) } else { (0xff, 7) };
            let count = 16 * column as u8;
            tables.first_constants[word][slot][byte] = round_constant(side, 0, row, column);

            let row = (row + FIRST_ROW) % 8;
            let source_half = if merged { half } else { row / N };
            let source = source_half * columns + (column + shifts[side][row]) % columns;
            tables.shuffles[word][slot][shifted_from(byte)] = source as u8;

            let offsets = multiply(DOUBLING_OFFSET ^ multiply(DOUBLING_OFFSET, 2), THIRD);
            let uniform = offsets ^ multiply(complement, THIRD);
            let mut round = 1;
            while round < rounds {
                let counted = multiply(count ^ round as u8, UNMIX[(8 + counted_row - row) % 8]);
                tables.keys[round - 1][word][slot][byte] = uniform ^ counted;
                round += 1;
            }
            tables.keys[rounds - 1][word][slot][byte] = offsets;
            index += 1;
        }
        tables
    }
}

/// The first row of MixBytes' circulant matrix. Its sum is 3.
const MIX: [u8; 8] = [2, 2, 3, 4, 5, 3, 5, 7];

/// The inverse of 3, which undoes MixBytes on a constant column.
const THIRD: u8 = 0xf6;

/// The first row of the inverse matrix. (MIX / 3)^8 is the identity, so this is MIX^7 / 3^8.
const UNMIX: [u8; 8] = {
    let mut inverse = [THIRD, 0, 0, 0, 0, 0, 0, 0];
    let mut power = 0;
    while power < 7 {
        let mut product = [0; 8];
        let mut i = 0;
        while i < 64 {
            product[(i / 8 + i) % 8] ^= multiply(multiply(inverse[i / 8], THIRD), MIX[i % 8]);
            i += 1;
        }
        inverse = product;
        power += 1;
    }
    inverse
};
