//! One message on GFNI: each row of the 4 × 4 words is a 512-bit register.
//!
//! The chain of rounds sets the speed, so this spends instructions to shorten it.

use hashlanes_core::Inputs;
use hashlanes_primitives::array::xor;
use hashlanes_primitives::{Aes, Blocks, Vector};

use crate::aes_family::{Counted, xor3};

/// Compresses into a chaining value of `V` words.
#[inline(always)]
pub(super) fn run<A: Aes, const V: usize>(
    aes: A,
    (words, counter): &mut Counted<V>,
    inputs: Inputs<'_>,
    rounds: usize,
) {
    let block_len = 256 - 16 * V;
    let (blocks, zeros) = (inputs.rows(1, block_len), &[0; 16]);
    let numbers: [A::V512; 4] = by_rows(
        #[inline(always)]
        |index| A::V128::splat(aes, &(index as u128).to_le_bytes()),
    );
    let in_chain: [A::V512; 4] = by_rows(
        #[inline(always)]
        |index| A::V128::splat(aes, &[if index < V { 0xff } else { 0 }; 16]),
    );
    // Every place in the state has the word of the chaining value that it is summed into.
    let mut chain: [A::V512; 4] = by_rows(
        #[inline(always)]
        |index| A::V128::splat(aes, &words[index % V]),
    );
    let mut count = *counter;
    for offset in blocks.offsets() {
        let block = blocks.block(0, offset);
        let message: [A::V512; 4] = by_rows(
            #[inline(always)]
            |index| A::V128::load(aes, if index < V { zeros } else { &block[16 * (index - V)..] }),
        );
        let bits = A::V512::splat_word(aes, count.advance(block_len)).shuffle32::<0, 1, 4, 4>();
        let mut keys = each!(|row| numbers[row].add::<u64>(bits));
        let before: [A::V512; 4] =
            each!(|row| chain[row].ternary::<AND_XOR>(in_chain[row], message[row].opaque()));
        let mut state = sub_words(before, keys);
        for _ in 1..rounds {
            keys = each!(|row| keys[row].add::<u64>(bits.number(16)));
            state = sub_words(mix_columns(each!(|row| rotate(state[row], row))), keys);
        }
        // MixColumns is linear, so columns that are summed are summed first.
        let after = mix_columns(each!(|row| sum_columns::<_, V>(state[row], row)));
        chain = xor(after, each!(|row| sum_columns::<_, V>(before[row], 0).opaque()));
        if const { V == 2 } {
            chain = each!(|row| chain[row] ^ chain[row ^ 2]);
        }
    }
    *words = each!(|index| chain[index % 4].lane_bytes(index / 4));
    *counter = count;
}

/// The table of `a & b ^ c`.
const AND_XOR: i32 = 0x6a;

#[inline(always)]
fn by_rows<C: Vector>(word: impl Fn(usize) -> C::Lane) -> [C; 4] {
    each!(|row| C::from_lanes(
        #[inline(always)]
        |column| word(4 * column + row)
    ))
}

#[inline(always)]
fn sub_words<C: Blocks>(rows: [C; 4], keys: [C; 4]) -> [C; 4] {
    // Row 0 goes last, because ShiftRows leaves it in place.
    let first: [C; 4] = each!(|i| rows[3 - i].aes_round(keys[3 - i]).opaque());
    let second: [C; 4] = each!(|i| first[i].aes_round(first[i].number(0)).opaque());
    each!(|row| second[3 - row])
}

/// Moves each word `count` columns to the left.
#[inline(always)]
fn rotate<C: Vector>(row: C, count: usize) -> C {
    C::from_lanes(
        #[inline(always)]
        |column| row.lane((column + count) % 4),
    )
}

/// Shifts a row, and sums the columns that go into the same words of the chaining value.
#[inline(always)]
fn sum_columns<C: Vector, const V: usize>(row: C, shift: usize) -> C {
    if const { V == 8 } {
        rotate(row, shift) ^ rotate(row, shift + 2)
    } else {
        let pairs = (row ^ rotate(row, 2)).opaque();
        pairs ^ rotate(pairs, 1)
    }
}

#[inline(always)]
fn mix_columns<C: Vector>(rows: [C; 4]) -> [C; 4] {
    let twice: [C; 4] = each!(|i| rows[i].gf_mul(rows[i].constant([2; 16])));
    each!(|i| {
        let others = xor3(rows[(i + 1) % 4], rows[(i + 2) % 4], rows[(i + 3) % 4]);
        xor3(others, twice[i], twice[(i + 1) % 4])
    })
}
