//! SIMD's steps, with each row in one vector.

use hashlanes_primitives::{Packed, Simd, Vector, Words, unroll};

use super::Rows;
use super::constants::{ORDER, exchange, rotations};
use super::expansion::{self, Expanded};
use crate::halves::swap_lanes;

/// Tables for [`Vector::ternary`].
const CHOICE: i32 = 0xca;
const MAJORITY: i32 = 0xe8;

/// Compresses with rows of type `R`, and expands as many blocks at once as fit in `V`.
#[inline(always)]
pub(super) fn compress<R: Vector, V: Vector<Token = R::Token>, const WIDTH: usize>(
    token: R::Token,
    rows: &mut Rows<WIDTH>,
    blocks: &[u8],
    last: bool,
) {
    let mut state: [R; 4] = each!(|i| Packed::<R, u32>::from_fn(token, |j| rows[i][j]).vector());
    let (block_len, together) = (16 * WIDTH, V::LANES / R::LANES);
    let mut buffers = [const { Expanded([[0; 32]; 32]) }; 2];
    let [mut expanded, mut upcoming] = buffers.each_mut();
    let mut matrix = [V::splat_word(token, 0_u32); 16];
    // Block `n` is expanded between the steps of an earlier one, which leave the CPU half idle.
    for n in 0..blocks.len() / block_len + together {
        let lane = n % together;
        let ahead = blocks.get((n - lane) * block_len..).unwrap_or_default();
        let ahead = &ahead[..ahead.len().min(together * block_len)];
        let block = n.checked_sub(together).map(|n| &blocks[n * block_len..][..block_len]);
        if lane == 0 {
            core::mem::swap(&mut expanded, &mut upcoming);
        }
        let old = state;
        if let Some(block) = block {
            state = each!(|i| old[i] ^ R::load(token, &block[4 * WIDTH * i..]));
        }
        unroll!(QUARTER in [0, 1, 2, 3] {
            if block.is_some() {
                state = nine_steps::<R, QUARTER>(state, old, expanded, lane);
            }
            // Rows of two registers keep the CPU busy and leave no registers to spare.
            if const { <R::Token as Simd>::Wide::LANES >= R::LANES }
                && !ahead.is_empty()
                && lane == QUARTER * together / 4
            {
                matrix = expansion::stage::<V, WIDTH, QUARTER>(matrix, ahead, last, upcoming);
            }
        });
        if const { <R::Token as Simd>::Wide::LANES < R::LANES } && !ahead.is_empty() {
            unroll!(STAGE in [0, 1, 2, 3] {
                matrix = expansion::stage::<V, WIDTH, STAGE>(matrix, ahead, last, upcoming);
            });
        }
    }
    for i in 0..4 {
        Packed::<R, u32>::new(state[i]).for_each(|j, word| rows[i][j] = word);
    }
}

#[inline(always)]
fn nine_steps<R: Vector, const QUARTER: usize>(
    mut state: [R; 4],
    old: [R; 4],
    expanded: &Expanded,
    lane: usize,
) -> [R; 4] {
    let token = old[0].token();
    unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
        let added = match ORDER[9 * QUARTER + I] {
            row @ 0..32 => R::load(token, &expanded.0[row][16 * lane..]),
            row => old[row % 4],
        };
        state = token.enter(
            #[inline(always)]
            || step::<R, QUARTER, I>(state, added),
        );
    });
    state
}

#[inline(always)]
fn step<R: Vector, const QUARTER: usize, const I: usize>([a, b, c, d]: [R; 4], added: R) -> [R; 4] {
    let (r, s) = const { rotations(9 * QUARTER + I) };
    let choosing = const { (9 * QUARTER + I) % 8 < 4 };
    // Row A arrives last, so all that does not need it is summed first.
    let early = d.add::<u32>(added);
    let sum = if const { <R::Token as Simd>::Wide::LANES == 4 } {
        let logic = if choosing { a.ternary::<CHOICE>(b, c) } else { a.ternary::<MAJORITY>(b, c) };
        early.opaque().add::<u32>(logic)
    } else if choosing {
        early.opaque().add::<u32>(a.select(b, c))
    } else {
        early.add::<u32>(b & c).opaque().add::<u32>(a & (b ^ c))
    };
    let rotated = a.rotate_left::<u32>(r);
    let distance = const { exchange(4 * R::LANES, 9 * QUARTER + I) };
    let other = exchange_words(rotated, distance);
    [sum.rotate_left::<u32>(s).add::<u32>(other), rotated, b, c]
}

/// Exchanges word `j` with word `j ^ distance`.
#[inline(always)]
fn exchange_words<R: Vector>(row: R, distance: usize) -> R {
    // With AVX-512, one permutation is quicker than a shuffle and an exchange of lanes. The optimiser
    // keeps it whole only if it sees two sources.
    if const { <R::Token as Simd>::Wide::LANES == 4 } && distance > 4 {
        let indices: [u32; 8] = each!(|j| ((j ^ distance) + j % 2 * 8) as u32);
        return row.permute32_pair(row.opaque(), &indices).opaque();
    }
    let moved = match distance % 4 {
        0 => row,
        1 => row.shuffle32::<1, 0, 3, 2>(),
        2 => row.shuffle32::<2, 3, 0, 1>(),
        _ => row.shuffle32::<3, 2, 1, 0>(),
    };
    if distance < 4 { moved } else { swap_lanes(moved) }
}
