//! Picking the kernel that fits a number of states.
//!
//! An algorithm writes one lane kernel, generic over its vector type, and builds
//! [`BlockHash::width`] and [`BlockHash::lanes`] from the functions here.

use hashlanes_primitives::{
    Aes, AesKernel, Blocks, Cpu, Packed, Simd, SimdKernel, Vector, Word, Words, X, each,
};

use crate::{BlockHash, Inputs};

/// A hash whose lanes are words.
pub trait WordLanes: BlockHash {
    /// `u32` or `u64`.
    type Word: Word;

    /// Compresses into 2 to `W::LANES` states. Mark it `#[inline(always)]`.
    fn run<W: Words<Word = Self::Word>>(
        token: W::Token,
        states: &mut [Self::State],
        inputs: Inputs<'_>,
    );
}

/// A hash whose lanes are AES blocks.
pub trait AesLanes: BlockHash {
    /// How many registers of lanes to interleave: 1, 2 or 4. At 4, key schedules are sliced.
    const INTERLEAVE: usize;

    /// Compresses into 2 to `B::LANES` states. Mark it `#[inline(always)]`.
    fn run<B: Blocks>(token: B::Token, states: &mut [Self::State], inputs: Inputs<'_>);
}

/// [`BlockHash::width`] for word lanes.
#[inline]
pub fn word_width<H: WordLanes>(cpu: Cpu) -> usize {
    (cpu.simd_lanes() * 16 / H::Word::BYTES).max(1)
}

/// [`BlockHash::width`] for AES lanes.
#[inline]
pub fn aes_width<H: AesLanes>(cpu: Cpu) -> usize {
    (cpu.aes_lanes() * H::INTERLEAVE).max(1)
}

/// [`BlockHash::lanes`] for word lanes.
#[inline]
pub fn word_lanes<H: WordLanes>(cpu: Cpu, states: &mut [H::State], inputs: Inputs<'_>) {
    for (states, inputs) in inputs.groups(states, word_width::<H>(cpu)) {
        match states {
            [state] => inputs.stripes(0).for_each(|stripe| H::serial(cpu, state, stripe)),
            _ => cpu.simd(Group::<H> { states, inputs }),
        }
    }
}

/// [`BlockHash::lanes`] for AES lanes.
#[inline]
pub fn aes_lanes<H: AesLanes>(cpu: Cpu, states: &mut [H::State], inputs: Inputs<'_>) {
    for (states, inputs) in inputs.groups(states, aes_width::<H>(cpu)) {
        match states {
            [state] => inputs.stripes(0).for_each(|stripe| H::serial(cpu, state, stripe)),
            _ => cpu.aes(Group::<H> { states, inputs }),
        }
    }
}

/// The state in `lane`. Lanes beyond the last repeat it, as in [`Inputs::rows`].
#[inline(always)]
pub fn state_in<S>(states: &[S], lane: usize) -> &S {
    &states[lane.min(states.len() - 1)]
}

/// Gathers word `i` of every state's `words` into value `i`.
#[inline(always)]
pub fn load_words<W: Words, S, const N: usize>(
    token: W::Token,
    states: &[S],
    words: impl Fn(&S) -> &[W::Word; N],
) -> [W; N] {
    W::from_rows(
        token,
        #[inline(always)]
        |lane| words(state_in(states, lane)),
    )
}

/// Undoes [`load_words`].
#[inline(always)]
pub fn store_words<W: Words, S, const N: usize>(
    values: [W; N],
    states: &mut [S],
    words: impl Fn(&mut S) -> &mut [W::Word; N],
) {
    W::store_rows(values, states, words);
}

/// Gathers the 16-byte piece `i` of every state's `bytes` into vector `i`.
#[inline(always)]
pub fn load_pieces<V: Vector, S, const N: usize>(
    token: V::Token,
    states: &[S],
    bytes: impl Fn(&S) -> &[u8],
) -> [V; N] {
    each!(|i| V::gather(token, |lane| &bytes(state_in(states, lane))[16 * i..]))
}

/// Undoes [`load_pieces`].
#[inline(always)]
pub fn store_pieces<V: Vector, S>(
    vectors: &[V],
    states: &mut [S],
    bytes: impl Fn(&mut S) -> &mut [u8],
) {
    let mut lanes = [[0; 16]; crate::MAX_WIDTH];
    for (i, vector) in vectors.iter().enumerate() {
        vector.store(lanes.as_flattened_mut());
        for (state, lane) in states.iter_mut().zip(&lanes) {
            bytes(state)[16 * i..][..16].copy_from_slice(lane);
        }
    }
}

/// Two or more states, and no more than the widest kernel takes. The portable back end has width
/// 1, so it compiles no lane kernel.
struct Group<'a, H: BlockHash> {
    states: &'a mut [H::State],
    inputs: Inputs<'a>,
}

impl<H: WordLanes> Group<'_, H> {
    #[inline(always)]
    fn on_words<V: Vector>(self, token: V::Token) {
        token.enter(
            #[inline(always)]
            || {
                V::align_spills();
                H::run::<Packed<V, H::Word>>(token, self.states, self.inputs)
            },
        )
    }
}

impl<H: AesLanes> Group<'_, H> {
    #[inline(always)]
    fn on_blocks<B: Blocks>(self, token: B::Token) {
        token.enter(
            #[inline(always)]
            || {
                B::align_spills();
                H::run::<B>(token, self.states, self.inputs)
            },
        )
    }
}

impl<H: WordLanes> SimdKernel for Group<'_, H> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        if const { S::REGISTERS == 0 } {
            unreachable!("the portable back end has no lanes");
        } else {
            // Only from 512 bits to 256 does a narrower register run faster.
            if const { S::Wide::LANES == 4 }
                && self.states.len() <= Packed::<S::V256, H::Word>::LANES
            {
                return self.on_words::<S::V256>(simd);
            }
            self.on_words::<S::Wide>(simd)
        }
    }
}

impl<H: AesLanes> AesKernel for Group<'_, H> {
    type Output = ();

    #[inline(always)]
    fn run<A: Aes>(self, aes: A) {
        const { assert!(matches!(H::INTERLEAVE, 1 | 2 | 4)) };
        if const { A::REGISTERS == 0 } {
            unreachable!("the portable back end has no lanes");
        } else if const { A::Wide::LANES > 1 } && self.states.len() <= A::Wide::LANES {
            self.on_blocks::<A::Wide>(aes)
        } else if const { H::INTERLEAVE == 2 } {
            self.on_blocks::<X<A::Wide, 2>>(aes)
        } else if const { H::INTERLEAVE == 4 } {
            self.on_blocks::<X<A::Wide, 4>>(aes)
        }
    }
}
