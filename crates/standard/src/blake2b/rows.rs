//! One message, with a row of the working matrix in each 256-bit vector.
//!
//! The four columns are then mixed at once, and turning three of the rows lines up the diagonals.
//! Row `b` stays in place, because it is the last to be ready.

use hashlanes_core::blake_constants::SIGMA;
use hashlanes_primitives::{Packed, Vector, Word, Words, each, unroll};

use super::rounds::{IV, ROTATIONS};
use super::{COUNT, LAST, State};
use crate::blake::mix;

type Row<V> = Packed<V, u64>;

/// Word `i` becomes word `i + steps`.
#[inline(always)]
fn turn<V: Vector>(row: Row<V>, steps: usize) -> Row<V> {
    let indices: [u32; 8] = each!(|i| ((i + 2 * steps) % 8) as u32);
    Row::new(row.vector().permute32(&indices))
}

/// Four of a block's words. Loading a word into every place costs only a load, and a blend is the
/// cheapest way to join vectors.
#[inline(always)]
fn gather<V: Vector>(token: V::Token, block: &[u8; 128], indices: [u8; 4]) -> Row<V> {
    let [a, b, c, d]: [V; 4] =
        each!(|i| V::splat_word(token, u64::read(&block[8 * usize::from(indices[i])..])).opaque());
    let mask = |words: [u64; 4]| Row::<V>::from_fn(token, |i| words[i]).vector();
    let (odd, high) = (mask([0, !0, 0, !0]), mask([0, 0, !0, !0]));
    Row::new(high.select(odd.select(d, c), odd.select(b, a)))
}

/// The function G on all four columns, with the block's words at `first` and `second`.
#[inline(always)]
fn quartets<V: Vector>(
    v: [Row<V>; 4],
    block: &[u8; 128],
    first: [u8; 4],
    second: [u8; 4],
    pattern: Row<V>,
) -> [Row<V>; 4] {
    const R: [[u32; 2]; 2] = ROTATIONS;
    let token = pattern.token();
    let v = mix::<_, { R[0][0] }, { R[0][1] }>(v, gather(token, block, first), pattern);
    mix::<_, { R[1][0] }, { R[1][1] }>(v, gather(token, block, second), pattern)
}

#[inline(always)]
pub(super) fn compress<V: Vector>(token: V::Token, state: &mut State, blocks: &[u8]) {
    let row = |words: &[u64]| Row::<V>::from_fn(token, |i| words[i]);
    let pattern = Row::pattern_16(token);
    let mut chain = [row(&state[..]), row(&state[4..])];
    for block in blocks.as_chunks().0 {
        state[COUNT] = state[COUNT].wrapping_add(128);
        let mut v =
            [chain[0], chain[1], row(&IV), row(&IV[4..]) ^ row(&[state[COUNT], 0, state[LAST], 0])];
        unroll!(ROUND in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11] {
            let s = SIGMA[ROUND % 10];
            // Loading the words again is cheaper than keeping sixteen vectors of them.
            let block = core::hint::black_box(block);
            v = quartets(v, block, [s[0], s[2], s[4], s[6]], [s[1], s[3], s[5], s[7]], pattern);
            v = [turn(v[0], 3), v[1], turn(v[2], 1), turn(v[3], 2)];
            v = quartets(v, block, [s[14], s[8], s[10], s[12]], [s[15], s[9], s[11], s[13]], pattern);
            v = [turn(v[0], 1), v[1], turn(v[2], 3), turn(v[3], 2)];
        });
        chain = [chain[0] ^ v[0] ^ v[2], chain[1] ^ v[1] ^ v[3]];
    }
    for half in 0..2 {
        chain[half].for_each(|i, word| state[4 * half + i] = word);
    }
}
