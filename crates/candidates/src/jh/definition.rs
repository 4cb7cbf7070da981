//! JH's permutation as its designer defines it, run at compile time to derive the constants.

use super::{ROUNDS, State};

pub(super) const SBOXES: [[u8; 16]; 2] = [
    [9, 0, 4, 11, 13, 12, 3, 15, 1, 10, 2, 6, 7, 5, 8, 14],
    [3, 12, 6, 13, 5, 7, 1, 9, 15, 2, 0, 4, 11, 10, 14, 8],
];

/// The start of the fractional part of the square root of 2.
const FIRST_CONSTANT: [u128; 2] =
    [0x6a09e667f3bcc908b2fb1366ea957d3e, 0x3adec17512775099da2f590b0667322a];

/// Each round's 256 S-box selectors, as hex digits.
static CONSTANTS: [[u8; 64]; ROUNDS] = {
    let mut constants = [[0; 64]; ROUNDS];
    let mut i = 0;
    while i < 64 {
        constants[0][i] = (FIRST_CONSTANT[i / 32] >> (124 - 4 * (i % 32))) as u8 & 15;
        i += 1;
    }
    let mut round = 1;
    while round < ROUNDS {
        constants[round] = layer(&constants[round - 1], &[0; 64]);
        round += 1;
    }
    constants
};

/// Each round's selectors for the even and for the odd words, where the kernels need them: they
/// exchange bits in place of moving every value.
pub(super) static SELECTORS: [[[u8; 16]; 2]; ROUNDS] = {
    let mut selectors = [[[0; 16]; 2]; ROUNDS];
    let mut n = 0;
    while n < ROUNDS * 128 {
        let (round, p) = (n / 128, n % 128);
        let pair = (p | p << 7) >> (round % 7) & 127;
        let bits = selector_pair(&CONSTANTS[round], pair);
        selectors[round][0][p / 8] |= (bits >> 1) << (7 - p % 8);
        selectors[round][1][p / 8] |= (bits & 1) << (7 - p % 8);
        n += 1;
    }
    selectors
};

const fn selector_pair(digits: &[u8; 64], pair: usize) -> u8 {
    digits[pair / 2] >> (2 - 2 * (pair % 2)) & 3
}

/// Multiplies by x in GF(16), modulo x^4 + x + 1.
pub(super) const fn double(value: u8) -> u8 {
    (value << 1) ^ ((value >> 3) * 0b10011)
}

const fn layer<const N: usize>(values: &[u8; N], selectors: &[u8; 64]) -> [u8; N] {
    let mut next = [0; N];
    let mut i = 0;
    while i < N / 2 {
        let bits = selector_pair(selectors, i) as usize;
        let u = SBOXES[bits >> 1][values[2 * i] as usize];
        let v = SBOXES[bits & 1][values[2 * i + 1] as usize] ^ double(u);
        next[i / 2 * 2 + N / 2 * (i % 2)] = u ^ double(v);
        next[i / 2 * 2 + N / 2 * (1 - i % 2) + 1] = v;
        i += 1;
    }
    next
}

/// The state that holds only the digest size, permuted.
pub(super) const fn initial(bits: u16) -> State {
    let mut values = [0; 256];
    let mut p = 0;
    while p < 16 {
        values[2 * p] = (bits >> (15 - p) & 1) as u8 * 8;
        p += 1;
    }
    let mut round = 0;
    while round < ROUNDS {
        values = layer(&values, &CONSTANTS[round]);
        round += 1;
    }
    let mut state = [0; 128];
    let mut p = 0;
    while p < 1024 {
        let value = values[2 * (p % 128) + p / 128 % 2];
        state[p / 8] |= (value >> (3 - p / 256) & 1) << (7 - p % 8);
        p += 1;
    }
    state
}
