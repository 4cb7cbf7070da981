//! The kernels that every sponge shares. The rate and the number of rounds are run-time values,
//! which cost a few branches for each block and save a copy of the permutation for each size.

use core::hint::black_box;

use hashlanes_core::widths::{load_words, store_words};
use hashlanes_core::{Group, Inputs, Padding};
use hashlanes_primitives::{Cpu, Packed, Simd, SimdKernel, Vector, Word, Words, each, unroll};

use super::permutation::{in_registers, permute};
use crate::group::{Ending, Feed, Trailer, worth_lanes};

pub(super) type State = [u64; 25];

/// The bytes of a state.
const WHOLE: usize = size_of::<State>();

/// A rate and a number of rounds that the kernels support.
#[derive(Clone, Copy)]
pub(super) struct Sponge {
    rate: usize,
    rounds: usize,
}

impl Sponge {
    /// Call it in a constant, so that an unsupported choice does not compile.
    pub(super) const fn new(rate: usize, rounds: usize) -> Self {
        assert!(matches!(rate, 72 | 104 | 136 | 144 | 168), "the kernels absorb no such rate");
        assert!(rounds <= 24 && rounds.is_multiple_of(2), "the kernels run rounds in pairs");
        Self { rate, rounds }
    }

    #[inline(never)]
    pub(super) fn serial(self, cpu: Cpu, state: &mut State, blocks: &[u8]) {
        assert!(blocks.len().is_multiple_of(self.rate), "whole blocks only");
        cpu.keccak(OneState { sponge: self, state, blocks, wanted: WHOLE });
    }

    #[inline(never)]
    pub(super) fn lanes(self, cpu: Cpu, states: &mut [State], inputs: Inputs<'_>) {
        for (states, inputs) in inputs.groups(states, width(cpu)) {
            match states {
                [state] => inputs.stripes(0).for_each(|stripe| self.serial(cpu, state, stripe)),
                _ => cpu.keccak(ManyStates { sponge: self, states, inputs }),
            }
        }
    }

    /// Appends `suffix`, and sets the last bit of the block.
    #[inline]
    pub(super) fn pad(self, suffix: &[u8], last: &mut Padding) {
        last.push(suffix);
        last.zeros_leaving(0);
        *last.bytes_mut().last_mut().expect("a block") |= 0x80;
    }

    /// Writes any number of bytes of output.
    #[inline(never)]
    pub(super) fn output(self, cpu: Cpu, state: &State, digest: &mut [u8]) {
        let (first, rest) = digest.split_at_mut(digest.len().min(self.rate));
        copy_out(state, first);
        if !rest.is_empty() {
            let mut state = *state;
            for part in rest.chunks_mut(self.rate) {
                self.serial(cpu, &mut state, self.zeros());
                copy_out(&state, part);
            }
        }
    }

    fn zeros(self) -> &'static [u8] {
        &[0; 168][..self.rate]
    }

    /// Adds the tail and its padding to the state where it lies, which saves building a block.
    #[inline(never)]
    pub(super) fn finish(
        self,
        cpu: Cpu,
        suffix: &[u8],
        state: &mut State,
        mut rest: &[u8],
        digest: &mut [u8],
    ) {
        if rest.len() >= self.rate {
            let blocks =
                rest.split_off(..rest.len() - rest.len() % self.rate).expect("no more than all");
            self.serial(cpu, state, blocks);
        }
        let (words, bytes) = rest.as_chunks();
        for (word, own) in state.iter_mut().zip(words) {
            *word ^= u64::from_le_bytes(*own);
        }
        state[words.len()] ^= bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
        let mut place = rest.len() + suffix.len() - 1;
        if place >= self.rate {
            self.serial(cpu, state, self.zeros());
            place -= self.rate;
        }
        state[place / 8] ^= u64::from(suffix[suffix.len() - 1]) << (8 * (place % 8));
        state[self.rate / 8 - 1] ^= 1 << 63;
        cpu.keccak(OneState { sponge: self, state, blocks: self.zeros(), wanted: digest.len() });
        self.output(cpu, state, digest);
    }

    /// `suffix` is as for [`pad`](Self::pad), and is zeros up to its last byte.
    #[inline(never)]
    pub(super) fn digest_group(
        self,
        cpu: Cpu,
        suffix: &[u8],
        states: &[State],
        group: &Group<'_>,
        digests: &mut [u8],
    ) -> usize {
        let count = worth_lanes(group.count(), width(cpu), 2);
        if count != 0 {
            let gap = suffix.len() - 1;
            let ending =
                Ending { block_len: self.rate, gap, mark: suffix[gap], trailer: Trailer::LastBit };
            let feed = &mut Feed::new(group, count, ending);
            cpu.keccak(Messages {
                sponge: self,
                states,
                feed,
                digest_len: group.digest_len,
                digests,
            });
        }
        count
    }

    /// Absorbs the same blocks in every lane.
    #[inline(always)]
    fn absorb<W: Words<Word = u64>>(self, state: &mut [W; 25], blocks: &[u8], wanted: usize) {
        let mut spare = [state[0].constant(0); 25];
        for block in blocks.chunks_exact(self.rate) {
            let (words, _) = block.as_chunks();
            unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20] {
                if I < 9 || I < words.len() {
                    state[I] = state[I] ^ state[I].constant(u64::from_le_bytes(words[I]));
                }
            });
            permute(state, &mut spare, self.rounds, wanted);
        }
    }
}

/// Writes the first bytes of a state.
#[inline]
fn copy_out(state: &State, bytes: &mut [u8]) {
    let (words, rest) = bytes.as_chunks_mut();
    // Two words at a time would have to wait until the stores of both had retired.
    words.iter_mut().zip(state).for_each(|(bytes, word)| *bytes = black_box(*word).to_le_bytes());
    if !rest.is_empty() {
        rest.copy_from_slice(&state[words.len()].to_le_bytes()[..rest.len()]);
    }
}

#[inline]
pub(super) fn width(cpu: Cpu) -> usize {
    (2 * cpu.simd_lanes()).max(1)
}

/// One message: with ternary logic a word to a vector, and otherwise scalar code, for which the back end
/// still matters for its and-not and rotate instructions.
struct OneState<'a> {
    sponge: Sponge,
    state: &'a mut State,
    blocks: &'a [u8],
    /// The bytes of the state that are needed after each block.
    wanted: usize,
}

impl SimdKernel for OneState<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        if const { in_registers::<S>() } {
            let mut state: [Packed<S::V128, u64>; 25] =
                each!(|i| Words::splat(simd, self.state[i]));
            self.sponge.absorb(&mut state, self.blocks, self.wanted);
            *self.state = each!(|i| u64::read(&state[i].vector().lane_bytes(0)));
        } else {
            self.sponge.absorb(self.state, self.blocks, self.wanted);
        }
    }
}

/// Two or more states, and no more than [`width`].
struct ManyStates<'a> {
    sponge: Sponge,
    states: &'a mut [State],
    inputs: Inputs<'a>,
}

impl SimdKernel for ManyStates<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        if const { S::PORTABLE } {
            unreachable!("the portable back end has no lanes");
        } else if const { S::Wide::LANES == 4 } && self.states.len() <= 4 {
            // Only from 512 bits to 256 does a narrower register run faster.
            self.on::<S::V256>(simd);
        } else {
            self.on::<S::Wide>(simd);
        }
    }
}

impl ManyStates<'_> {
    #[inline(always)]
    fn on<V: Vector>(self, token: V::Token) {
        let Self { sponge: Sponge { rate, rounds }, states, inputs } = self;
        token.enter(
            #[inline(always)]
            || {
                V::align_spills();
                let rows = inputs.rows(2 * V::LANES, rate);
                let mut state: [Packed<V, u64>; 25] = load_words(token, states, |state| state);
                let mut spare = [state[0].constant(0); 25];
                for offset in rows.offsets() {
                    xor_block(
                        &mut state,
                        rate,
                        #[inline(always)]
                        |lane| rows.block(lane, offset),
                    );
                    permute(&mut state, &mut spare, rounds, WHOLE);
                }
                store_words(state, states, |state| state);
            },
        )
    }
}

/// XORs in each lane's block, at one of the rates that [`Sponge::new`] allows.
#[inline(always)]
fn xor_block<'a, W: Words<Word = u64>>(
    state: &mut [W; 25],
    rate: usize,
    block: impl Fn(usize) -> &'a [u8],
) {
    xor_words::<W, 9>(state, 0, &block);
    if rate >= 104 {
        xor_words::<W, 4>(state, 9, &block);
    }
    if rate >= 136 {
        xor_words::<W, 4>(state, 13, &block);
    }
    if rate == 144 {
        let word = W::from_fn(
            state[0].token(),
            #[inline(always)]
            |lane| u64::read(&block(lane)[136..]),
        );
        state[17] = state[17] ^ word;
    } else if rate == 168 {
        xor_words::<W, 4>(state, 17, &block);
    }
}

/// XORs in the `N` words from word `first` of each lane's block.
#[inline(always)]
fn xor_words<'a, W: Words<Word = u64>, const N: usize>(
    state: &mut [W; 25],
    first: usize,
    block: &impl Fn(usize) -> &'a [u8],
) {
    let words: [W; N] = W::load_transposed(
        state[0].token(),
        #[inline(always)]
        |lane| &block(lane)[8 * first..],
    );
    let _: [(); N] = each!(|i| state[first + i] = state[first + i] ^ words[i]);
}

/// The digests of all that a feed has.
struct Messages<'a, 'g> {
    sponge: Sponge,
    states: &'a [State],
    feed: &'a mut Feed<'g>,
    digest_len: usize,
    digests: &'a mut [u8],
}

impl SimdKernel for Messages<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        if const { S::PORTABLE } {
            unreachable!("the portable back end has no lanes");
        }
        S::Wide::align_spills();
        let Self { sponge: Sponge { rate, rounds }, states, feed, digest_len, digests } = self;
        let zero = Packed::<S::Wide, u64>::splat(simd, 0);
        let (mut block, mut spare, lanes) = ([zero; 24], [zero; 25], 2 * S::Wide::LANES);
        let mut squeezed;
        while feed.next_lanes(lanes, lanes) {
            let mut state = feed.states(simd, 0, states);
            while feed.next_block() {
                feed.load(0, &mut block);
                unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20] {
                    if I < 9 || 8 * I < rate {
                        state[I] = state[I] ^ block[I];
                    }
                });
                let wanted = if feed.all_end() { digest_len } else { WHOLE };
                let (mut current, mut done) = (&mut state, 0);
                loop {
                    permute(current, &mut spare, rounds, wanted);
                    if !feed.any_ends() {
                        break;
                    }
                    feed.write_part(0, current, done..digest_len.min(done + rate), digests);
                    done += rate;
                    if done >= digest_len {
                        break;
                    }
                    // The other lanes may have more to absorb, so the output goes on from a copy.
                    squeezed = *current;
                    current = &mut squeezed;
                }
            }
        }
    }
}
