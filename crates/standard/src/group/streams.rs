//! Whole messages on SHA instructions, padded in registers.
//!
//! Each round instruction waits for the one before, so one message leaves the hardware idle most of
//! the time. Two or four go in step, as [`Cpu::sha_streams`] says.

use core::hint::black_box;
use core::ops::Range;

use hashlanes_core::widths::state_in;
use hashlanes_core::{Group, Inputs, Starts};
use hashlanes_primitives::{Cpu, Simd, Vector, each, prefetch, unroll};

use super::edges::{first_words, has_length, last_vector, last_words, pad, whole_words};
use super::{Ending, Feed, Trailer};

/// The ranges of `turns` that go four at a time and two at a time. Three count as four, and a last
/// one alone is left out.
#[inline]
pub(crate) fn in_step(cpu: Cpu, turns: Range<usize>) -> [Range<usize>; 2] {
    let count = turns.end - turns.start;
    let fours = if cpu.sha_streams() == 4 { count.min((count + 1) / 4 * 4) } else { 0 };
    let middle = turns.start + fours;
    [turns.start..middle, middle..turns.end - (count - fours) % 2]
}

/// [`in_step`] for a group's messages. Three that may end far apart are better as two and one.
#[inline]
pub(crate) fn group_in_step(cpu: Cpu, group: &Group<'_>, first: usize) -> [Range<usize>; 2] {
    let are_ragged = |(shortest, longest): (usize, usize)| longest - shortest >= 64;
    if group.count() == 3 && first == 0 && are_ragged(group.messages.extremes()) {
        return [0..0, 0..2];
    }
    in_step(cpu, first..group.count())
}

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

    /// Compresses the block that only pads messages of `length` bytes, if that can be faster.
    #[inline(always)]
    fn compress_padding<const N: usize>(
        &mut self,
        _: [Packed<S>; N],
        _length: u64,
    ) -> Option<[Packed<S>; N]> {
        None
    }

    /// The states that hold the digests, from those after the last block.
    #[inline(always)]
    fn finished<const N: usize>(&self, states: [Packed<S>; N]) -> [Packed<S>; N] {
        states
    }
}

/// The schedules of messages in step: for each, a ring of its last sixteen words.
///
/// Four of them do not fit in the registers. Left to the optimiser, they are spilled so badly that
/// two messages are faster. So they stay in memory, and only the newest words have a register.
pub(crate) struct Rings<'a, S: Simd, const N: usize> {
    words: &'a mut [Block<S>; N],
    newest: [S::V128; N],
}

impl<'a, S: Simd, const N: usize> Rings<'a, S, N> {
    #[inline(always)]
    pub(crate) fn new(blocks: &'a mut [Block<S>; N]) -> Self {
        let newest = each!(|n| blocks[n][3]);
        Self { words: if const { N > 2 } { black_box(blocks) } else { blocks }, newest }
    }

    /// Starts the next four rounds of every message.
    #[inline(always)]
    pub(crate) fn step(&self) {
        if const { N > 2 } {
            black_box(());
        }
    }

    /// Vector `I` of one schedule.
    #[inline(always)]
    pub(crate) fn get<const I: usize>(&self, n: usize) -> S::V128 {
        self.words[n][I % 4]
    }

    /// Replaces that vector with the one that `next` makes of it and the three after it.
    #[inline(always)]
    pub(crate) fn advance<const I: usize>(&mut self, n: usize, next: impl Fn(Block<S>) -> S::V128) {
        let ring = &mut self.words[n];
        self.newest[n] = next([ring[I % 4], ring[(I + 1) % 4], ring[(I + 2) % 4], self.newest[n]]);
        ring[I % 4] = self.newest[n];
    }
}

/// Hashes the messages of some turns, `N` at a time.
#[inline(always)]
pub(crate) fn digest_group<S: Simd, I: Instructions<S>, const N: usize>(
    unit: S,
    mut hash: I,
    states: &[I::State],
    group: &Group<'_>,
    turns: Range<usize>,
    digests: &mut [u8],
) {
    let mut before = Before::<S> {
        head: last_words(unit, group.head, group.head.len()),
        state: I::load(unit, &states[group.origin(0).slot]),
    };
    // There is no register to spare for these.
    let before = &*black_box(&mut before);
    let mut feed = Feed::<N>::of_turns(group, turns, Ending::with_length(64, Trailer::BigEndian));
    // The optimiser would otherwise prepare every rare case of a block, for each set of messages.
    let feed = black_box(&mut feed);
    while feed.fill() {
        let mut working = match group.starts {
            Starts::One(_) => [before.state; N],
            Starts::Each(_) => each!(|n| I::load(unit, &states[feed.origin(n).slot])),
        };
        while feed.next_block() {
            working = if let Some(length) = feed.only_padding()
                && let Some(padded) = hash.compress_padding(working, length)
            {
                padded
            } else {
                I::compress(working, blocks(unit, before, feed))
            };
            if feed.any_ends() {
                let (finished, len) = (hash.finished(working), group.digest_len);
                let _: [(); N] = each!(|n| if feed.ends(n) {
                    I::write(finished[n], &mut digests[feed.places[n] * len..][..len]);
                });
            }
        }
    }
}

/// What every message follows.
struct Before<S: Simd> {
    /// The words of the group's head, then zeros.
    head: Block<S>,
    /// The first message's state.
    state: Packed<S>,
}

/// The current block of each lane.
#[inline(always)]
fn blocks<S: Simd, const N: usize>(
    unit: S,
    before: &Before<S>,
    feed: &Feed<'_, N>,
) -> [Block<S>; N] {
    let (start, len) = (feed.position, feed.messages.longest());
    if start >= 0 && start as usize + 64 <= feed.messages.shortest() {
        let blocks: [_; N] = feed.messages.parts(0, N, start as usize..start as usize + 64);
        return each!(|n| {
            prefetch(blocks[n].as_ptr().addr().wrapping_add(feed.ahead), 64);
            whole_words(unit, blocks[n])
        });
    }
    if feed.is_uniform && start >= 0 && len >= 16 && len > start as usize {
        // The addresses, the shuffles and the padding are then worked out once.
        let left = len - start as usize;
        let padding = pad([S::V128::splat_word(unit, 0u32); 4], left as isize, feed.first_length);
        let messages: [_; N] = feed.messages.parts(0, N, 0..len);
        let mut blocks = [padding; N];
        unroll!(I in [0, 1, 2, 3] {
            if 16 * I < left {
                let _: [(); N] = each!(|n| blocks[n][I] = padding[I] | last_vector(unit, messages[n], left, I));
            }
        });
        return blocks;
    }
    let mut blocks = [[S::V128::splat_word(unit, 0u32); 4]; N];
    blocks_apart(unit, &before.head, feed, &mut blocks);
    blocks
}

/// The current block of any lanes.
#[inline(never)]
fn blocks_apart<S: Simd, const N: usize>(
    unit: S,
    head: &Block<S>,
    feed: &Feed<'_, N>,
    blocks: &mut [Block<S>; N],
) {
    unit.enter(
        #[inline(always)]
        move || {
            for (n, block) in blocks.iter_mut().enumerate() {
                let (message, start) = (feed.messages.get(n), feed.position);
                let left = message.len() as isize - start;
                *block = if start < 0 {
                    let own = first_words(unit, message, start);
                    pad(each!(|i| own[i] | head[i]), left, feed.length(n))
                } else if left < 64 {
                    pad(last_words(unit, message, left.max(0) as usize), left, feed.length(n))
                } else {
                    whole_words(unit, &message[start as usize..])
                };
            }
        },
    );
}

/// The block that holds nothing but the padding of a message of `length` bytes.
#[inline(always)]
pub(crate) fn only_padding<S: Simd>(unit: S, length: u64) -> Block<S> {
    let left = if length.is_multiple_of(64) { 0 } else { -1 };
    pad([S::V128::splat_word(unit, 0u32); 4], left, length)
}

/// The state after the last blocks of one message, of which all but `rest` is in `state`.
#[inline(always)]
pub(crate) fn finish<S: Simd, I: Instructions<S>>(
    unit: S,
    state: &I::State,
    rest: &[u8],
    length: u64,
) -> Packed<S> {
    let (mut state, mut left) = (I::load(unit, state), rest.len() as isize);
    loop {
        let block = match left {
            64.. => whole_words(unit, &rest[rest.len() - left as usize..]),
            _ => pad(last_words(unit, rest, left.max(0) as usize), left, length),
        };
        [state] = I::compress([state], [block]);
        if has_length(left) {
            return state;
        }
        left -= 64;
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

/// Compresses into the states, `N` at a time.
#[inline(always)]
pub(crate) fn lanes<S: Simd, I: Instructions<S>, const N: usize>(
    unit: S,
    states: &mut [I::State],
    inputs: Inputs<'_>,
) {
    for (states, inputs) in inputs.groups(states, N) {
        let rows = inputs.rows(N, 64);
        let mut working: [_; N] = each!(|n| I::load(unit, state_in(states, n)));
        for offset in rows.offsets() {
            working = I::compress(working, each!(|n| whole_words(unit, rows.block(n, offset))));
        }
        let _: [(); N] = each!(|n| if n < states.len() {
            I::store(working[n], &mut states[n]);
        });
    }
}
