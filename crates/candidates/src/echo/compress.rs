//! ECHO's compression function.
//!
//! `B` is one word of each message. The 4 × 4 words are held as `G` groups of adjacent columns,
//! and `C` is one row of a group, so MixColumns works between whole registers.

use hashlanes_constructions::Inputs;
use hashlanes_primitives::array::xor;
use hashlanes_primitives::{Blocks, Vector, each, unroll};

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

    each_group!(|group| { state[group] = sub_words(state[group], keys, 4 * columns * group) });
    for _ in 1..rounds {
        keys = keys.add::<u64>(keys.number(16));
        let old = state;
        each_group!(|group| {
            let mixed = mix_columns(shifted_rows::<B, C, G>(&old, group));
            state[group] = sub_words(mixed, keys, 4 * columns * group);
        });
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
    // Summing an even number of groups loses the offset that `sub_words` put in.
    let offset = after[0][0].constant([if kept < G { DOUBLING_OFFSET } else { 0 }; 16]);
    let mut chain = [part::<C, B>(offset ^ offset, 0); V];
    for group in 0..kept {
        let sums = xor(xor(before[group], [offset; 4]), mix_columns(after[group]));
        for i in 0..16 / G {
            let word = &mut chain[(16 / G * group + i) % V];
            *word = *word ^ part(sums[i % 4], i / 4);
        }
    }
    chain
}

/// Two AES rounds on each word of a group, whose first word is number `first` in the state.
///
/// The salt's place takes the offset that [`mix_columns`] adds: MixColumns leaves a constant
/// column as it is, so the two cancel.
#[inline(always)]
fn sub_words<C: Blocks>(group: [C; 4], keys: C, first: usize) -> [C; 4] {
    let offset = keys.constant([DOUBLING_OFFSET; 16]);
    let once: [C; 4] =
        each!(|row| group[row].aes_round(keys.add::<u64>(keys.number((first + row) as u128))));
    each!(|row| once[row].aes_round(offset))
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

/// MixColumns, XORed with [`DOUBLING_OFFSET`].
#[inline(always)]
fn mix_columns<C: Vector>([a, b, c, d]: [C; 4]) -> [C; 4] {
    let (ab, bc, cd) = (a ^ b, b ^ c, c ^ d);
    let (ab2, bc2, cd2) = (double_with_offset(ab), double_with_offset(bc), double_with_offset(cd));
    [b ^ cd ^ ab2, a ^ cd ^ bc2, ab ^ d ^ cd2, (ab ^ c ^ ab2) ^ (bc2 ^ cd2)]
}
