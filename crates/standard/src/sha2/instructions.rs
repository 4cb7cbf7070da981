//! SHA-256 on the CPU's own instructions: SHA-NI on x86, and the SHA-2 extension on Arm.

use core::ops::Range;

use hashlanes_core::{Group, Inputs};
use hashlanes_primitives::{Sha256Kernel, Sha256Unit, Vector, each, unroll};

use super::constants::{IV256, K256};
use crate::group::streams::{self, Block, Instructions, Packed, Rings};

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

/// The sum of vector `I` of a schedule and its round constants. The schedule moves on.
#[inline(always)]
fn sums<S: Sha256Unit, const N: usize, const I: usize>(
    rings: &mut Rings<'_, S, N>,
    n: usize,
) -> S::V128 {
    let words = rings.get::<I>(n);
    if const { I < 12 } {
        rings.advance::<I>(
            n,
            #[inline(always)]
            |words| S::next_words(words),
        );
    }
    words.add::<u32>(S::V128::load(words.token(), &CONSTANTS.0[I]))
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
        let (mut rings, mut working) = (Rings::<S, N>::new(&mut w), states);
        // Two messages leave no register for the old states. Spilling them by hand keeps the reload
        // off the rounds' critical path.
        if const { N > 1 } {
            core::hint::black_box(&mut states);
        }
        unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
            rings.step();
            let _: [(); N] = each!(|n| working[n] = four_rounds::<S>(working[n], sums::<S, N, I>(&mut rings, n)));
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
    fn compress_padding<const N: usize>(
        &mut self,
        states: [Packed<S>; N],
        length: u64,
    ) -> Option<[Packed<S>; N]> {
        let sums = match &mut self.padding {
            Some((known, sums)) if *known == length => sums,
            other => &mut other.insert((length, padding_sums(states[0][0].token(), length))).1,
        };
        let mut working = states;
        unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
            working = each!(|n| four_rounds::<S>(working[n], sums[I]));
        });
        Some(add::<S, N>(states, working))
    }

    #[inline(always)]
    fn finished<const N: usize>(&self, states: [Packed<S>; N]) -> [Packed<S>; N] {
        if self.is_double { again::<S, N>(states) } else { states }
    }
}

#[inline(never)]
fn padding_sums<S: Sha256Unit>(unit: S, length: u64) -> [S::V128; 16] {
    unit.enter(
        #[inline(always)]
        || {
            let mut block = [streams::only_padding(unit, length)];
            let (mut all, mut rings) = ([block[0][0]; 16], Rings::<S, 1>::new(&mut block));
            unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
                all[I] = sums::<S, 1, I>(&mut rings, 0);
            });
            all
        },
    )
}

pub(super) struct OneState<'a> {
    pub(super) state: &'a mut [u32; 8],
    pub(super) blocks: &'a [u8],
}

impl Sha256Kernel for OneState<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Sha256Unit>(self, unit: S) {
        streams::serial::<S, Sha256<S>>(unit, self.state, self.blocks);
    }
}

/// States, `N` at a time.
pub(super) struct ManyStates<'a, const N: usize> {
    pub(super) states: &'a mut [[u32; 8]],
    pub(super) inputs: Inputs<'a>,
}

impl<const N: usize> Sha256Kernel for ManyStates<'_, N> {
    type Output = ();

    #[inline(always)]
    fn run<S: Sha256Unit>(self, unit: S) {
        streams::lanes::<S, Sha256<S>, N>(unit, self.states, self.inputs);
    }
}

/// The digest of one message, of which all but `rest` is in `state`.
pub(super) struct Finish<'a, const IS_DOUBLE: bool> {
    pub(super) state: &'a [u32; 8],
    pub(super) rest: &'a [u8],
    pub(super) length: u64,
    pub(super) digest: &'a mut [u8],
}

impl<const IS_DOUBLE: bool> Sha256Kernel for Finish<'_, IS_DOUBLE> {
    type Output = ();

    #[inline(always)]
    fn run<S: Sha256Unit>(self, unit: S) {
        let state = streams::finish::<S, Sha256<S>>(unit, self.state, self.rest, self.length);
        let [state] = if const { IS_DOUBLE } { again::<S, 1>([state]) } else { [state] };
        Sha256::<S>::write(state, self.digest);
    }
}

/// The digests of some of a group's messages, `N` at a time.
pub(super) struct Messages<'a, const N: usize> {
    pub(super) states: &'a [[u32; 8]],
    pub(super) group: &'a Group<'a>,
    pub(super) turns: Range<usize>,
    pub(super) is_double: bool,
    pub(super) digests: &'a mut [u8],
}

impl<const N: usize> Sha256Kernel for Messages<'_, N> {
    type Output = ();

    #[inline(always)]
    fn run<S: Sha256Unit>(self, unit: S) {
        let hash = Sha256::<S> { is_double: self.is_double, padding: None };
        streams::digest_group::<S, _, N>(
            unit,
            hash,
            self.states,
            self.group,
            self.turns,
            self.digests,
        );
    }
}
