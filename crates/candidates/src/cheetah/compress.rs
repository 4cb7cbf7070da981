//! Cheetah's compression: rounds on the 8 × 16 block make the keys of sixteen state rounds.
//!
//! The block is held one row to a vector. Its keys are its top four rows in four groups of four
//! columns, then its bottom four.

use hashlanes_primitives::cipher::WideRound;
use hashlanes_primitives::{Blocks, Simd, array, sbox, transpose32, unroll};

use crate::aes_family::{Block, Position, bytes, cancelling_key, double_with_offset, shifted_to};

const MIX: [u8; 8] = [0x02, 0x0c, 0x06, 0x08, 0x01, 0x04, 0x01, 0x01];
const SHIFTS: [usize; 8] = [0, 1, 2, 3, 5, 6, 7, 8];

/// Shifts each row, and undoes the ShiftRows that comes with the S-box.
const ROW_SHUFFLES: [[u8; 16]; 8] = {
    let (mut shuffles, mut row) = ([[0; 16]; 8], 0);
    while row < 8 {
        shuffles[row] = bytes!(|i| (shifted_to(i) + SHIFTS[row]) % 16);
        row += 1;
    }
    shuffles
};

/// For each block round, what it adds to its first four rows.
const CONSTANTS: [[[u8; 16]; 4]; 3] = {
    let (mut constants, substituted, mut n) = ([[[0; 16]; 4]; 3], sbox(bytes!(|i| i)), 0);
    while n < 12 {
        constants[n / 4][n % 4][0] = substituted[4 + n];
        n += 1;
    }
    constants
};

#[inline(always)]
pub(super) fn compress<B: Blocks>(
    [left, right]: [B; 2],
    block: Block<'_, B>,
    Position { number, is_last }: Position<B>,
) -> [B; 2] {
    let number = number.swap_bytes::<u64>().shuffle32::<0, 1, 4, 4>();
    let chain = [is_last.select(right, left) ^ number, is_last.select(left, right)];

    let keys = first_keys(block);
    let mut rows = rows_of(keys);
    // Each round's key is the next quarter, so a group's first quarter ends the group before it.
    let mut state = three_rounds(array::xor(chain, [keys[0], keys[1]]), keys);
    // Unrolled, the longer rounds of the other back ends run slower.
    if const { B::Token::GFNI && B::LANES == 1 } {
        unroll!(ROUND in [0, 1, 2] { next_group(&mut rows, &mut state, &CONSTANTS[ROUND]) });
    } else {
        for constants in &CONSTANTS {
            next_group(&mut rows, &mut state, constants);
        }
    }
    WideRound::RIJNDAEL.apply(state, chain)
}

/// A block round, and four state rounds under its keys.
#[inline(always)]
fn next_group<B: Blocks>(rows: &mut [B; 8], state: &mut [B; 2], constants: &[[u8; 16]; 4]) {
    *rows = block_round(*rows, constants);
    let keys = keys_of(*rows);
    *state = three_rounds(WideRound::RIJNDAEL.apply(*state, [keys[0], keys[1]]), keys);
}

#[inline(always)]
fn three_rounds<B: Blocks>(mut state: [B; 2], keys: [B; 8]) -> [B; 2] {
    for quarter in 1..4 {
        state = WideRound::RIJNDAEL.apply(state, [keys[2 * quarter], keys[2 * quarter + 1]]);
    }
    state
}

#[inline(always)]
fn block_round<B: Blocks>(rows: [B; 8], constants: &[[u8; 16]; 4]) -> [B; 8] {
    // Three nested doublings leave 1 + 2 + 4 offsets.
    let key = rows[0].constant([const { cancelling_key(MIX, 7) }; 16]);
    let x: [B; 8] = each!(|i| rows[i].shuffle_bytes(ROW_SHUFFLES[i]).aes_last_round(key));
    let pairs: [B; 8] = each!(|i| x[i] ^ x[(i + 2) % 8]);
    let mut mixed = x;
    // Horner's rule over the bits of `MIX`.
    unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7] {
        let fours = x[(I + 1) % 8] ^ x[(I + 2) % 8] ^ x[(I + 5) % 8];
        let sum = double_with_offset(pairs[(I + 1) % 8]) ^ fours;
        let sum = double_with_offset(sum) ^ pairs[I];
        mixed[I] = double_with_offset(sum) ^ pairs[(I + 4) % 8] ^ x[(I + 7) % 8];
    });
    for i in 0..4 {
        mixed[i] = mixed[i] ^ key.constant(constants[i]);
    }
    mixed
}

/// The keys of the block itself, whose columns run from their last row to their first.
#[inline(always)]
fn first_keys<B: Blocks>(block: Block<'_, B>) -> [B; 8] {
    let tops_then_bottoms = const { bytes!(|i| 8 * (i / 4 % 2) + 7 - 4 * (i / 8) - i % 4) };
    let pairs: [B; 8] = each!(|i| block.word(i).shuffle_bytes(tops_then_bottoms));
    each!(|i| {
        let (first, second) = (pairs[2 * (i % 4)], pairs[2 * (i % 4) + 1]);
        if i < 4 { first.unpack_low::<u64>(second) } else { first.unpack_high::<u64>(second) }
    })
}

#[inline(always)]
fn rows_of<B: Blocks>(keys: [B; 8]) -> [B; 8] {
    let by_row = const { bytes!(|i| 4 * (i % 4) + i / 4) };
    let halves: [[B; 4]; 2] =
        each!(|half| transpose32(each!(|i| keys[4 * half + i].shuffle_bytes(by_row))));
    each!(|i| halves[i / 4][i % 4])
}

#[inline(always)]
fn keys_of<B: Blocks>(rows: [B; 8]) -> [B; 8] {
    let pairs: [[B; 2]; 4] = each!(|i| {
        let (upper, lower) = (rows[2 * i], rows[2 * i + 1]);
        [upper.unpack_low::<u8>(lower), upper.unpack_high::<u8>(lower)]
    });
    each!(|i| {
        let (upper, lower) = (pairs[i / 4 * 2][i / 2 % 2], pairs[i / 4 * 2 + 1][i / 2 % 2]);
        if i % 2 == 0 { upper.unpack_low::<u16>(lower) } else { upper.unpack_high::<u16>(lower) }
    })
}
