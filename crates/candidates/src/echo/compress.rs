//! ECHO's compression function.
//!
//! `B` is one word of each message. The 4 × 4 words are held as `G` groups of adjacent columns,
//! and `C` is one row of a group, so MixColumns works between whole registers.

use hashlanes_core::Inputs;
use hashlanes_primitives::array::xor;
use hashlanes_primitives::{Blocks, Vector, unroll};

use crate::aes_family::{Block, Counted, DOUBLING_OFFSET, double_with_offset, iterate, join, part};

/// Compresses into chaining values of `V` words.
#[inline(always)]
pub(super) fn run<B: Blocks, C: Blocks<Lane = B::Lane>, const G: usize, const V: usize>(
    token: B::Token,
    states: &mut [Counted<V>],
    inputs: Inputs<'_>,
    rounds: usize,
) {
    const { assert!(G * C::LANES == 4 * B::LANES) };
    iterate(
        token,
        states,
        inputs,
        256 - 16 * V,
        #[inline(always)]
        |chain, block, count| compress::<B, C, G, V>(chain, block, count, rounds),
    );
}

/// Runs the block for each group, unrolled.
macro_rules! each_group {
    (|$group:ident| $body:block) => {
        unroll!(I in [0, 1, 2, 3] {
            if const { I < G } {
                let $group = I;
                $body
            }
        })
    };
}

#[inline(always)]
fn compress<B: Blocks, C: Blocks<Lane = B::Lane>, const G: usize, const V: usize>(
    chain: [B; V],
    block: Block<'_, B>,
    count: B,
    rounds: usize,
) -> [B; V] {
    let columns = 4 / G;
    let column_keys: [B; 4] = each!(|column| count.add::<u64>(count.number(4 * column as u128)));
    let mut keys: C = join(&column_keys);
    let mut state = [[keys; 4]; G];
    each_group!(|group| {
        state[group] = each!(|row| C::from_lanes(
            #[inline(always)]
            |lane| {
                let index = 4 * (columns * group + lane / B::LANES) + row;
                let word = if index < V { chain[index] } else { block.word(index - V) };
                word.lane(lane % B::LANES)
            }
        ));
    });
    let before = state;

    each_group!(|group| {
        state[group] = each!(|row| {
            second_aes(first_aes(state[group][row], keys, 4 * columns * group + row))
        });
    });
    for _ in 1..rounds {
        keys = keys.add::<u64>(keys.number(16)).opaque();
        let old = state;
        if const { G < 4 } {
            each_group!(|group| { state[group] = shifted_rows::<B, C, G>(&old, group) });
            state = mix_and_sub(state, keys, 0);
        } else {
            // One group at a time is all that fits in registers.
            each_group!(|group| {
                let rows = shifted_rows::<B, C, G>(&old, group);
                [state[group]] = mix_and_sub([rows], keys, 4 * group);
            });
        }
    }
    // ShiftRows cannot change a sum of all four columns.
    if const { V > 4 } {
        let old = state;
        each_group!(|group| { state[group] = shifted_rows::<B, C, G>(&old, group) });
    }
    fold::<B, C, G, V>(before, state)
}

/// The last MixColumns and the sums that make the new chaining value. MixColumns is linear, so
/// groups that are summed are summed first.
#[inline(always)]
fn fold<B: Blocks, C: Blocks<Lane = B::Lane>, const G: usize, const V: usize>(
    mut before: [[C; 4]; G],
    mut after: [[C; 4]; G],
) -> [B; V] {
    let kept = (G * V / 16).max(1);
    each_group!(|group| {
        if group >= kept {
            before[group % kept] = xor(before[group % kept], before[group]);
            after[group % kept] = xor(after[group % kept], after[group]);
        }
    });
    // Summing an even number of groups loses the offset that `second_aes` put in.
    let offset = after[0][0].constant([if kept < G { DOUBLING_OFFSET } else { 0 }; 16]);
    let mut chain = [part::<C, B>(offset.number(0), 0); V];
    for group in 0..kept {
        let (odd, rest) = mix_odd_rows(after[group]);
        let even = mix_even_rows(rest);
        let sums = xor(xor(before[group], [offset; 4]), [even[0], odd[0], even[1], odd[1]]);
        for i in 0..16 / G {
            let word = &mut chain[(16 / G * group + i) % V];
            *word = *word ^ part(sums[i % 4], i / 4);
        }
    }
    chain
}

/// MixColumns and the next SubWords, on `G` groups that start at word `first` of the state.
///
/// Rows 1 and 3 go first, because they must also cross 128-bit lanes before the next round.
#[inline(always)]
fn mix_and_sub<C: Blocks, const G: usize>(
    mut groups: [[C; 4]; G],
    keys: C,
    first: usize,
) -> [[C; 4]; G] {
    let mut rests = [[keys; 3]; G];
    each_group!(|group| {
        let odd;
        (odd, rests[group]) = mix_odd_rows(groups[group]);
        start_rows(&mut groups[group], 1, odd, keys, first + 16 / G * group);
    });
    each_group!(|group| { finish_rows(&mut groups[group], 1) });
    each_group!(|group| {
        let even = mix_even_rows(rests[group]);
        start_rows(&mut groups[group], 0, even, keys, first + 16 / G * group);
    });
    each_group!(|group| { finish_rows(&mut groups[group], 0) });
    groups
}

/// Sets rows `row` and `row + 2` of the group at word `first` to the first AES round of `words`.
#[inline(always)]
fn start_rows<C: Blocks>(group: &mut [C; 4], row: usize, words: [C; 2], keys: C, first: usize) {
    group[row] = first_aes(words[0], keys, first + row).opaque();
    group[row + 2] = first_aes(words[1], keys, first + row + 2).opaque();
}

#[inline(always)]
fn finish_rows<C: Blocks>(group: &mut [C; 4], row: usize) {
    group[row] = second_aes(group[row]).opaque();
    group[row + 2] = second_aes(group[row + 2]).opaque();
}

/// The first AES round on word `index` of the state, and on those beside it in the group.
#[inline(always)]
fn first_aes<C: Blocks>(word: C, keys: C, index: usize) -> C {
    word.aes_round(keys.add::<u64>(keys.number(index as u128)))
}

/// The salt's place takes the offset that the doublings add: MixColumns leaves a constant column
/// as it is, so the two cancel.
#[inline(always)]
fn second_aes<C: Blocks>(word: C) -> C {
    word.aes_round(word.constant([DOUBLING_OFFSET; 16]))
}

/// One group of the state after ShiftRows.
#[inline(always)]
fn shifted_rows<B: Vector, C: Vector, const G: usize>(state: &[[C; 4]; G], group: usize) -> [C; 4] {
    each!(|row| C::from_lanes(
        #[inline(always)]
        |lane| {
            let source = (C::LANES * group + lane + B::LANES * row) % (C::LANES * G);
            state[source / C::LANES][row].lane(source % C::LANES)
        }
    ))
}

/// Rows 1 and 3 of MixColumns, XORed with [`DOUBLING_OFFSET`], and what the other two need.
#[inline(always)]
fn mix_odd_rows<C: Vector>([a, b, c, d]: [C; 4]) -> ([C; 2], [C; 3]) {
    let (da, bc) = ((d ^ a).opaque(), (b ^ c).opaque());
    let row1 = (da ^ c).opaque() ^ double_with_offset(bc);
    let row3 = (bc ^ a).opaque() ^ double_with_offset(da);
    let (row1, row3) = (row1.opaque(), row3.opaque());
    ([row1, row3], [a ^ b, bc ^ d, row1 ^ row3 ^ a])
}

/// Rows 0 and 2 of MixColumns, XORed with [`DOUBLING_OFFSET`].
#[inline(always)]
fn mix_even_rows<C: Vector>([ab, rest0, rest2]: [C; 3]) -> [C; 2] {
    let ab2 = double_with_offset(ab).opaque();
    [rest0 ^ ab2, rest2 ^ ab2]
}
