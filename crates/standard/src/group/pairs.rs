//! Whole messages on SHA instructions, padded in registers.
//!
//! Each round instruction waits for the one before, so one message leaves the hardware idle half
//! the time. Two messages in step fill it, and more would spill registers.

use core::ops::Range;

use hashlanes_core::{Group, Inputs, Starts};
use hashlanes_primitives::{Simd, Vector, each};

use super::edges::{first_words, has_length, is_last, last_words, pad, whole_words};

pub(crate) const WIDTH: usize = 2;

/// A state in the order that the instructions use.
pub(crate) type Packed<S> = [<S as Simd>::V128; 2];
/// A block's big-endian words.
pub(crate) type Block<S> = [<S as Simd>::V128; 4];

/// SHA-1 or SHA-256 on the instructions that `S` proves.
pub(crate) trait Instructions<S: Simd> {
    type State;

    fn load(unit: S, state: &Self::State) -> Packed<S>;
    fn store(packed: Packed<S>, state: &mut Self::State);
    fn compress<const N: usize>(states: [Packed<S>; N], blocks: [Block<S>; N]) -> [Packed<S>; N];
    fn write(state: Packed<S>, digest: &mut [u8]);

    /// Compresses the block that only pads two messages of `length` bytes, if that can be faster.
    #[inline(always)]
    fn compress_padding(&mut self, _: [Packed<S>; 2], _length: u64) -> Option<[Packed<S>; 2]> {
        None
    }

    /// The states that hold the digests, from those after the last block.
    #[inline(always)]
    fn finished(&self, states: [Packed<S>; 2]) -> [Packed<S>; 2] {
        states
    }
}

/// Hashes the messages of an even number of turns.
#[inline(always)]
pub(crate) fn digest_group<S: Simd, I: Instructions<S>>(
    unit: S,
    mut hash: I,
    states: &[I::State],
    group: &Group<'_>,
    turns: Range<usize>,
    digests: &mut [u8],
) {
    let (head_len, digest_len) = (group.head.len(), group.digest_len);
    let mut before = Before::<S> {
        head: last_words(unit, group.head, head_len),
        state: I::load(unit, &states[group.origin(0).slot]),
    };
    // There is no register to spare for these.
    let before = &*core::hint::black_box(&mut before);
    let mut turn = turns.start;
    while turn < turns.end {
        let places: [usize; 2] = each!(|n| group.place(turn + n));
        let messages: [&[u8]; 2] = each!(|n| group.messages.get(places[n]));
        let origins: [_; 2] = each!(|n| group.origin(places[n]));
        let lengths: [u64; 2] =
            each!(|n| origins[n].length.wrapping_add((head_len + messages[n].len()) as u64));
        let mut working = match group.starts {
            Starts::One(_) => [before.state; 2],
            Starts::Each(_) => each!(|n| I::load(unit, &states[origins[n].slot])),
        };
        let mut start = -(head_len as isize);
        loop {
            let left: [isize; 2] = each!(|n| messages[n].len() as isize - start);
            let is_padding = left[0] <= 0 && left[0] == left[1] && lengths[0] == lengths[1];
            working =
                match if is_padding { hash.compress_padding(working, lengths[0]) } else { None } {
                    Some(working) => working,
                    None => I::compress(
                        working,
                        each!(|n| block(unit, before, messages[n], start, lengths[n])),
                    ),
                };
            if has_length(left[0]) || has_length(left[1]) {
                let finished = hash.finished(working);
                let _: [(); 2] = each!(|n| if is_last(left[n]) {
                    I::write(finished[n], &mut digests[places[n] * digest_len..][..digest_len]);
                });
                if has_length(left[0]) && has_length(left[1]) {
                    break;
                }
            }
            start += 64;
        }
        turn += 2;
    }
}

/// What every message follows.
struct Before<S: Simd> {
    /// The words of the group's head, then zeros.
    head: Block<S>,
    /// The first message's state.
    state: Packed<S>,
}

/// The block that starts at `start` in a message, which ends one of `length` bytes.
#[inline(always)]
fn block<S: Simd>(
    unit: S,
    before: &Before<S>,
    message: &[u8],
    start: isize,
    length: u64,
) -> Block<S> {
    let left = message.len() as isize - start;
    if start >= 0 && left >= 64 {
        return whole_words(unit, &message[start as usize..]);
    }
    let words = if start < 0 {
        let own = first_words(unit, message, start);
        each!(|i| own[i] | before.head[i])
    } else {
        last_words(unit, message, left.max(0) as usize)
    };
    pad(words, left, length)
}

/// The block that holds nothing but the padding of a message of `length` bytes.
#[inline(always)]
pub(crate) fn only_padding<S: Simd>(unit: S, length: u64) -> Block<S> {
    let left = if length % 64 == 0 { 0 } else { -1 };
    pad([S::V128::splat_word(unit, 0u32); 4], left, length)
}

/// The state after the last blocks of one message, of which all but `tail` is in `state`.
#[inline(always)]
pub(crate) fn finish<S: Simd, I: Instructions<S>>(
    unit: S,
    state: &I::State,
    tail: &[u8],
    length: u64,
) -> Packed<S> {
    let (mut words, mut left) = (last_words(unit, tail, tail.len()), tail.len() as isize);
    let mut state = I::load(unit, state);
    loop {
        [state] = I::compress([state], [pad(words, left, length)]);
        if has_length(left) {
            return state;
        }
        (words, left) = ([S::V128::splat_word(unit, 0u32); 4], left - 64);
    }
}

/// Compresses a run of whole blocks into one state.
#[inline(always)]
pub(crate) fn serial<S: Simd, I: Instructions<S>>(unit: S, state: &mut I::State, blocks: &[u8]) {
    let mut working = I::load(unit, state);
    for block in blocks.as_chunks::<64>().0 {
        [working] = I::compress([working], [whole_words(unit, block)]);
    }
    I::store(working, state);
}

/// Compresses into the states that make whole pairs.
#[inline(always)]
pub(crate) fn lanes<S: Simd, I: Instructions<S>>(
    unit: S,
    states: &mut [I::State],
    inputs: Inputs<'_>,
) {
    for (i, states) in states.as_chunks_mut::<WIDTH>().0.iter_mut().enumerate() {
        let rows = inputs.part(WIDTH * i..WIDTH * (i + 1)).rows(WIDTH, 64);
        let mut working: [_; WIDTH] = each!(|n| I::load(unit, &states[n]));
        for offset in rows.offsets() {
            working = I::compress(working, each!(|n| whole_words(unit, rows.block(n, offset))));
        }
        I::store(working[0], &mut states[0]);
        I::store(working[1], &mut states[1]);
    }
}
