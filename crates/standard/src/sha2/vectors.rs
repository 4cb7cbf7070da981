//! Many messages, one to each element of a vector.
//!
//! One register of lanes runs at a time. On Zen 5, two that take their rounds in turn are up to a
//! fifth faster on long, cached messages. But they lose on short messages, on those that come from
//! memory, and on a busy machine.

use hashlanes_core::widths::{WordLanes, load_words, store_words};
use hashlanes_core::{Group, Inputs};
use hashlanes_primitives::{Packed, Simd, SimdKernel, Vector, Word, Words, each, unroll};

use super::rounds::{Sha2Word, add, compress_in_place, round};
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
            self.on::<S::Wide>(simd);
        }
    }
}

impl<T: Sha2Word> Messages<'_, T> {
    #[inline(always)]
    fn on<V: Vector>(self, token: V::Token) {
        let lanes = Packed::<V, T>::LANES;
        let ending = Ending::with_length(16 * T::BYTES, Trailer::BigEndian);
        let mut feed = Feed::new(self.group, self.count, ending);
        let mut block = [Packed::<V, T>::splat(token, T::default()); 16];
        let mut padding = None;
        while feed.next_lanes(lanes, lanes) {
            let mut state = feed.states(token, 0, self.states);
            while feed.next_block() {
                if const { T::BYTES == 4 }
                    && let Some(length) = feed.only_padding()
                {
                    let sums = match &mut padding {
                        Some((known, sums)) if *known == length => sums,
                        other => &mut other.insert((length, padding_sums(length))).1,
                    };
                    state = with_sums(state, sums);
                } else {
                    feed.load(0, &mut block);
                    compress_in_place(&mut state, &block);
                }
                if feed.any_ends() {
                    let mut digest: [_; 8] = each!(|i| state[i].swap_bytes());
                    if const { T::BYTES == 4 }
                        && let Some([initial, after]) = self.second
                    {
                        block = each!(|i| if i < 8 {
                            digest[i]
                        } else {
                            Packed::splat(token, after[i - 8])
                        });
                        digest = each!(|i| Packed::splat(token, initial[i]));
                        compress_in_place(&mut digest, &block);
                        digest = each!(|i| digest[i].swap_bytes());
                    }
                    feed.write(0, &digest, self.digests);
                }
            }
        }
    }
}

/// Compresses a block that all lanes share, given its sums of schedule word and round constant.
#[inline(always)]
fn with_sums<W: Words<Word: Sha2Word>>(state: [W; 8], sums: &[u32; 64]) -> [W; 8] {
    let mut working = state;
    for sums in sums.as_chunks::<8>().0 {
        unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7] { round(&mut working, state[0].constant(sums[I].into())) });
    }
    add(state, working)
}

/// Those sums for the block that holds nothing but the padding of a SHA-256 message of `length` bytes.
#[inline(never)]
fn padding_sums(length: u64) -> [u32; 64] {
    let mut block = [0; 64];
    block[0] = if length.is_multiple_of(64) { 0x80 } else { 0 };
    block[56..].copy_from_slice(&(length << 3).to_be_bytes());
    hashlanes_core::const_sha256::sums(block.as_chunks().0)
}
