//! Many messages, one to each element of a vector.
//!
//! On Zen 5, one register of lanes waits on its own rounds, so short SHA-256 messages of like lengths
//! take two in turn. Two lose on mixed lengths, and on long messages that come from memory.

use hashlanes_core::widths::{WordLanes, load_words, store_words};
use hashlanes_core::{Group, Inputs};
use hashlanes_primitives::{Packed, Simd, SimdKernel, Vector, Word, Words, each, unroll};

use super::rounds::{Sha2Word, add, compress_in_place, compress_two, round};
use super::{Sha256, Sha512};
use crate::group::{Ending, Feed, Trailer};

impl WordLanes for Sha256 {
    type Word = u32;

    #[inline(always)]
    fn run<W: Words<Word = u32>>(token: W::Token, states: &mut [[u32; 8]], inputs: Inputs<'_>) {
        lanes::<W>(token, states, inputs);
    }
}

impl WordLanes for Sha512 {
    type Word = u64;

    #[inline(always)]
    fn run<W: Words<Word = u64>>(token: W::Token, states: &mut [[u64; 8]], inputs: Inputs<'_>) {
        lanes::<W>(token, states, inputs);
    }
}

/// Word `i` of every state, in value `i`. Like the next, it is compiled once for all kernels.
#[inline(never)]
pub(super) fn load_states<W: Words>(token: W::Token, states: &[[W::Word; 8]]) -> [W; 8] {
    token.enter(
        #[inline(always)]
        || load_words(token, states, |state| state),
    )
}

#[inline(never)]
pub(super) fn store_states<W: Words>(words: &[W; 8], states: &mut [[W::Word; 8]]) {
    words[0].token().enter(
        #[inline(always)]
        || store_words(*words, states, |state| state),
    );
}

#[inline(always)]
fn lanes<W: Words<Word: Sha2Word>>(
    token: W::Token,
    states: &mut [[W::Word; 8]],
    inputs: Inputs<'_>,
) {
    let rows = inputs.rows(W::LANES, 16 * W::Word::BYTES);
    let mut state: [W; 8] = load_states(token, states);
    for offset in rows.offsets() {
        let block = W::load_transposed(
            token,
            #[inline(always)]
            |lane| rows.block(lane, offset),
        );
        compress_in_place(&mut state, &block);
    }
    store_states(&state, states);
}

/// The digests of the first `count` messages of a group.
pub(super) struct Messages<'a, T> {
    pub(super) states: &'a [[T; 8]],
    pub(super) group: &'a Group<'a>,
    pub(super) count: usize,
    /// The lanes of one register, or of two for SHA-256 with AVX-512.
    pub(super) width: usize,
    /// For `sha256d`, the state that the second hash starts from, and the words after its message.
    pub(super) second: Option<&'a [[T; 8]; 2]>,
    pub(super) digests: &'a mut [u8],
}

impl<T: Sha2Word> SimdKernel for Messages<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        if const { S::PORTABLE } {
            unreachable!("the portable back end has no lanes");
        } else {
            S::Wide::align_spills();
            self.in_registers::<S::Wide>(simd);
        }
    }
}

/// A length of messages, and the [`padding_sums`] for it.
type KnownSums = Option<(u64, [u32; 64])>;

impl<T: Sha2Word> Messages<'_, T> {
    #[inline(always)]
    fn in_registers<V: Vector>(mut self, token: V::Token) {
        let ending = Ending::with_length(16 * T::BYTES, Trailer::BigEndian);
        let feed = &mut Feed::new(self.group, self.count, ending);
        let blocks = &mut [[Packed::<V, T>::splat(token, T::default()); 16]; 2];
        let padding = &mut None;
        while feed.next_lanes(self.width, Packed::<V, T>::LANES) {
            if const { V::LANES == 4 && T::BYTES == 4 } && feed.registers::<Packed<V, T>>() == 2 {
                self.on(feed, blocks, padding);
            } else {
                self.on(feed, core::array::from_mut(&mut blocks[0]), padding);
            }
        }
    }

    /// Takes the lanes, which need exactly `N` registers, to their ends.
    #[inline(always)]
    fn on<V: Vector, const N: usize>(
        &mut self,
        feed: &mut Feed<'_>,
        blocks: &mut [[Packed<V, T>; 16]; N],
        padding: &mut KnownSums,
    ) {
        let token = blocks[0][0].token();
        token.frame(
            #[inline(always)]
            || {
                let mut states = each!(|n| feed.states(token, n, self.states));
                while feed.next_block() {
                    if const { T::BYTES == 4 }
                        && let Some(length) = feed.only_padding()
                    {
                        let sums = match &mut *padding {
                            Some((known, sums)) if *known == length => sums,
                            other => &mut other.insert((length, padding_sums(length))).1,
                        };
                        states = with_sums(states, sums);
                    } else {
                        let _: [(); N] = each!(|n| feed.load(n, &mut blocks[n]));
                        compress_each(&mut states, blocks);
                    }
                    if feed.any_ends() {
                        let mut digests = swapped(&states);
                        if const { T::BYTES == 4 }
                            && let Some([initial, after]) = self.second
                        {
                            *blocks = each!(|n| each!(|i| match i {
                                0..8 => digests[n][i],
                                _ => Packed::splat(token, after[i - 8]),
                            }));
                            digests = [each!(|i| Packed::splat(token, initial[i])); N];
                            compress_each(&mut digests, blocks);
                            digests = swapped(&digests);
                        }
                        let _: [(); N] = each!(|n| feed.write(n, &digests[n], self.digests));
                    }
                }
            },
        );
    }
}

#[inline(always)]
fn compress_each<W: Words<Word: Sha2Word>, const N: usize>(
    states: &mut [[W; 8]; N],
    blocks: &mut [[W; 16]; N],
) {
    if const { N == 2 } {
        compress_two(
            states.first_chunk_mut().expect("two"),
            blocks.first_chunk_mut().expect("two"),
        );
    } else {
        compress_in_place(&mut states[0], &blocks[0]);
    }
}

#[inline(always)]
fn swapped<W: Words, const N: usize>(states: &[[W; 8]; N]) -> [[W; 8]; N] {
    each!(|n| each!(|i| states[n][i].swap_bytes()))
}

/// Compresses a block that all lanes share, given its sums of schedule word and round constant.
#[inline(always)]
fn with_sums<W: Words<Word: Sha2Word>, const N: usize>(
    states: [[W; 8]; N],
    sums: &[u32; 64],
) -> [[W; 8]; N] {
    let mut working = states;
    for sums in sums.as_chunks::<8>().0 {
        unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7] {
            let sum = states[0][0].constant(sums[I].into());
            let _: [(); N] = each!(|n| round(&mut working[n], sum));
        });
    }
    each!(|n| add(states[n], working[n]))
}

/// Those sums for the block that holds nothing but the padding of a SHA-256 message of `length` bytes.
#[inline(never)]
fn padding_sums(length: u64) -> [u32; 64] {
    let mut block = [0; 64];
    block[0] = if length.is_multiple_of(64) { 0x80 } else { 0 };
    block[56..].copy_from_slice(&(length << 3).to_be_bytes());
    hashlanes_core::const_sha256::sums(block.as_chunks().0)
}
