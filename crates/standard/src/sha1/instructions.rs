//! SHA-1 on the CPU's own instructions, for one message or several in step.

use core::ops::Range;

use hashlanes_core::{Group, Inputs};
use hashlanes_primitives::{Sha1Instructions, Sha1Kernel, Vector, each, unroll};

use super::State;
use crate::group::streams::{self, Block, Instructions, Packed, Rings};

struct Sha1;

impl<S: Sha1Instructions> Instructions<S> for Sha1 {
    type State = State;

    #[inline(always)]
    fn load(sha1: S, state: &State) -> Packed<S> {
        let e = S::V128::splat_word(sha1, state[4]).shuffle32::<0, 4, 4, 4>();
        // Without `opaque`, a load and its shuffle become single-word inserts.
        [S::reorder(S::V128::load_words(sha1, state).opaque()), S::reorder(e)]
    }

    #[inline(always)]
    fn compress<const N: usize>(states: [Packed<S>; N], blocks: [Block<S>; N]) -> [Packed<S>; N] {
        let mut w: [Block<S>; N] = each!(|n| each!(|i| S::reorder(blocks[n][i])));
        let mut working: [_; N] = each!(|n| S::first_rounds(states[n], w[n][0]));
        let mut rings = Rings::<S, N>::new(&mut w);
        unroll!(I in [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19] {
            rings.step();
            let _: [(); N] = each!(|n| {
                if const { I <= 16 } {
                    rings.advance::<{ I - 1 }>(n, #[inline(always)] |words| S::next_words(words));
                }
                working[n] = S::four_rounds::<{ I as i32 / 5 }>(working[n], rings.get::<I>(n));
                // `opaque` keeps the messages in step; the optimiser would run one after the other.
                working[n][0] = working[n][0].opaque();
            });
        });
        each!(|n| S::add_working(states[n], working[n]))
    }

    #[inline(always)]
    fn write([abcd, e]: Packed<S>, digest: &mut [u8]) {
        S::reorder(abcd).swap_bytes::<u32>().store(digest);
        let e = S::reorder(e).swap_bytes::<u32>().lane_bytes(0);
        *digest.last_chunk_mut().expect("a digest") = [e[0], e[1], e[2], e[3]];
    }

    #[inline(always)]
    fn store([abcd, e]: Packed<S>, state: &mut State) {
        let mut last = [0; 4];
        S::reorder(abcd).store_words(state);
        S::reorder(e).store_words(&mut last);
        state[4] = last[0];
    }
}

pub(super) struct OneState<'a> {
    pub(super) state: &'a mut State,
    pub(super) blocks: &'a [u8],
}

impl Sha1Kernel for OneState<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Sha1Instructions>(self, sha1: S) {
        streams::serial::<S, Sha1>(sha1, self.state, self.blocks);
    }
}

/// States, `N` at a time.
pub(super) struct ManyStates<'a, const N: usize> {
    pub(super) states: &'a mut [State],
    pub(super) inputs: Inputs<'a>,
}

impl<const N: usize> Sha1Kernel for ManyStates<'_, N> {
    type Output = ();

    #[inline(always)]
    fn run<S: Sha1Instructions>(self, sha1: S) {
        streams::lanes::<S, Sha1, N>(sha1, self.states, self.inputs);
    }
}

/// The digest of one message, of which all but `rest` is in `state`.
pub(super) struct Finish<'a> {
    pub(super) state: &'a State,
    pub(super) rest: &'a [u8],
    pub(super) length: u64,
    pub(super) digest: &'a mut [u8],
}

impl Sha1Kernel for Finish<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Sha1Instructions>(self, sha1: S) {
        let state = streams::finish::<S, Sha1>(sha1, self.state, self.rest, self.length);
        <Sha1 as Instructions<S>>::write(state, self.digest);
    }
}

/// The digests of some of a group's messages, `N` at a time.
pub(super) struct Messages<'a, const N: usize> {
    pub(super) states: &'a [State],
    pub(super) group: &'a Group<'a>,
    pub(super) turns: Range<usize>,
    pub(super) digests: &'a mut [u8],
}

impl<const N: usize> Sha1Kernel for Messages<'_, N> {
    type Output = ();

    #[inline(always)]
    fn run<S: Sha1Instructions>(self, sha1: S) {
        streams::digest_group::<S, _, N>(
            sha1,
            Sha1,
            self.states,
            self.group,
            self.turns,
            self.digests,
        );
    }
}
