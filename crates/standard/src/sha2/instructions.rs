//! SHA-256 on the CPU's own instructions: SHA-NI on x86, and the SHA-2 extension on Arm.

use core::ops::Range;

use hashlanes_core::{Group, Inputs};
use hashlanes_primitives::{Sha256Kernel, Sha256Unit, Vector, each, unroll};

use super::constants::{IV256, K256};
use crate::group::pairs::{self, Block, Instructions, Packed};

/// The round constants as vectors. Only a release build would fold a conversion at run time.
const CONSTANTS: &Aligned<[[u8; 16]; 16]> = &Aligned(vectors(&K256));
const INITIAL: [[u8; 16]; 2] = vectors(&IV256);
/// The words that follow a message of 32 bytes.
const AFTER_DIGEST: [[u8; 16]; 2] = vectors(&[1 << 31, 0, 0, 0, 0, 0, 0, 256]);

#[repr(align(16))]
struct Aligned<T>(T);

const fn vectors<const N: usize>(words: &[u32]) -> [[u8; 16]; N] {
    let (mut vectors, mut i) = ([[0; 16]; N], 0);
    while i < 16 * N {
        vectors[i / 16][i % 16] = words[i / 4].to_le_bytes()[i % 4];
        i += 1;
    }
    vectors
}

struct Sha256<S: Sha256Unit> {
    is_double: bool,
    /// A length, and the sums of schedule word and round constant of the block that only pads it.
    padding: Option<(u64, [S::V128; 16])>,
}

#[inline(always)]
fn add<S: Sha256Unit, const N: usize>(a: [Packed<S>; N], b: [Packed<S>; N]) -> [Packed<S>; N] {
    each!(|n| [a[n][0].add::<u32>(b[n][0]), a[n][1].add::<u32>(b[n][1])])
}

/// `opaque` keeps the order in which the kernels are written. The optimiser would otherwise run one
/// message after the other, or put off the rounds until the whole schedule is done.
#[inline(always)]
fn four_rounds<S: Sha256Unit>(state: Packed<S>, sums: S::V128) -> Packed<S> {
    let [low, high] = S::four_rounds(state, sums);
    [low.opaque(), high.opaque()]
}

/// Replaces vector `i` of a ring of sixteen schedule words.
#[inline(always)]
fn schedule<S: Sha256Unit, const I: usize>(w: &mut Block<S>) {
    if const { I < 12 } {
        w[I % 4] = S::next_words([w[I % 4], w[(I + 1) % 4], w[(I + 2) % 4], w[(I + 3) % 4]]);
    }
}

/// The states of the second hash of `sha256d`.
#[inline(always)]
fn again<S: Sha256Unit, const N: usize>(states: [Packed<S>; N]) -> [Packed<S>; N] {
    let [initial, after]: [Packed<S>; 2] =
        each!(|n| each!(|i| S::V128::load(states[0][0].token(), &[INITIAL, AFTER_DIGEST][n][i])));
    let blocks = each!(|n| {
        let [low, high] = S::unpack(states[n]);
        [low, high, after[0], after[1]]
    });
    Sha256::<S>::compress([S::pack(initial); N], blocks)
}

impl<S: Sha256Unit> Instructions<S> for Sha256<S> {
    type State = [u32; 8];

    #[inline(always)]
    fn load(unit: S, state: &[u32; 8]) -> Packed<S> {
        // Without `opaque`, the load and the shuffle become eight single-word inserts.
        S::pack(each!(|i| S::V128::load_words(unit, &state[4 * i..]).opaque()))
    }

    #[inline(always)]
    fn store(packed: Packed<S>, state: &mut [u32; 8]) {
        let [low, high] = S::unpack(packed);
        low.store_words(state);
        high.store_words(&mut state[4..]);
    }

    #[inline(always)]
    fn compress<const N: usize>(
        mut states: [Packed<S>; N],
        mut w: [Block<S>; N],
    ) -> [Packed<S>; N] {
        let (unit, mut working) = (w[0][0].token(), states);
        // Two messages leave no register for the old states. Spilling them by hand keeps the reload
        // off the rounds' critical path.
        if const { N > 1 } {
            core::hint::black_box(&mut states);
        }
        unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
            let constants = S::V128::load(unit, &CONSTANTS.0[I]);
            unroll!(LANE in [0, 1] {
                if const { LANE < N } {
                    working[LANE] = four_rounds::<S>(working[LANE], w[LANE][I % 4].add::<u32>(constants));
                    schedule::<S, I>(&mut w[LANE]);
                }
            });
        });
        add::<S, N>(states, working)
    }

    #[inline(always)]
    fn write(state: Packed<S>, digest: &mut [u8]) {
        let [low, high] = S::unpack(state);
        let (low, high) = (low.swap_bytes::<u32>(), high.swap_bytes::<u32>());
        low.store(digest);
        if digest.len() == 32 {
            high.store(&mut digest[16..]);
        } else {
            low.window::<12>(high).store(&mut digest[12..]);
        }
    }

    #[inline(always)]
    fn compress_padding(&mut self, states: [Packed<S>; 2], length: u64) -> Option<[Packed<S>; 2]> {
        let sums = match &mut self.padding {
            Some((known, sums)) if *known == length => sums,
            other => &mut other.insert((length, padding_sums(states[0][0].token(), length))).1,
        };
        let mut working = states;
        unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
            working = [four_rounds::<S>(working[0], sums[I]), four_rounds::<S>(working[1], sums[I])];
        });
        Some(add::<S, 2>(states, working))
    }

    #[inline(always)]
    fn finished(&self, states: [Packed<S>; 2]) -> [Packed<S>; 2] {
        if self.is_double { again::<S, 2>(states) } else { states }
    }
}

#[inline(always)]
fn padding_sums<S: Sha256Unit>(unit: S, length: u64) -> [S::V128; 16] {
    let mut w = pairs::only_padding(unit, length);
    let mut sums = [w[0]; 16];
    unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
        sums[I] = w[I % 4].add::<u32>(S::V128::load(unit, &CONSTANTS.0[I]));
        schedule::<S, I>(&mut w);
    });
    sums
}

pub(super) struct OneState<'a> {
    pub(super) state: &'a mut [u32; 8],
    pub(super) blocks: &'a [u8],
}

impl Sha256Kernel for OneState<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Sha256Unit>(self, unit: S) {
        pairs::serial::<S, Sha256<S>>(unit, self.state, self.blocks);
    }
}

/// The states that make whole pairs.
pub(super) struct ManyStates<'a> {
    pub(super) states: &'a mut [[u32; 8]],
    pub(super) inputs: Inputs<'a>,
}

impl Sha256Kernel for ManyStates<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Sha256Unit>(self, unit: S) {
        pairs::lanes::<S, Sha256<S>>(unit, self.states, self.inputs);
    }
}

/// The digest of a hasher: the padding of the bytes that it holds.
pub(super) struct Finish<'a, const IS_DOUBLE: bool> {
    pub(super) state: &'a [u32; 8],
    pub(super) tail: &'a [u8],
    pub(super) length: u64,
    pub(super) digest: &'a mut [u8],
}

impl<const IS_DOUBLE: bool> Sha256Kernel for Finish<'_, IS_DOUBLE> {
    type Output = ();

    #[inline(always)]
    fn run<S: Sha256Unit>(self, unit: S) {
        let state = pairs::finish::<S, Sha256<S>>(unit, self.state, self.tail, self.length);
        let [state] = if const { IS_DOUBLE } { again::<S, 1>([state]) } else { [state] };
        Sha256::<S>::write(state, self.digest);
    }
}

/// The digests of an even number of a group's messages.
pub(super) struct Messages<'a> {
    pub(super) states: &'a [[u32; 8]],
    pub(super) group: &'a Group<'a>,
    pub(super) turns: Range<usize>,
    pub(super) is_double: bool,
    pub(super) digests: &'a mut [u8],
}

impl Sha256Kernel for Messages<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Sha256Unit>(self, unit: S) {
        let hash = Sha256::<S> { is_double: self.is_double, padding: None };
        pairs::digest_group(unit, hash, self.states, self.group, self.turns, self.digests);
    }
}
