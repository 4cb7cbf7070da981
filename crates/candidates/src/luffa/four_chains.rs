//! Luffa with three or four chains, in four 256-bit vectors.
//!
//! Each lane holds two chains, and each of its 64-bit halves one word of both. Between blocks,
//! vector `i` has words `i` and `i + 4`. A step then needs one substitution and two mixes, and
//! regrouping for them never crosses lanes.

use hashlanes_primitives::array::{map, xor};
use hashlanes_primitives::{Packed, Simd, Vector, Words, each};

use super::constants::{StepVectors, step_vectors};
use super::step::{mask, mix, rotate_each, substitute, words};
use super::{BLOCK_LEN, Chain};
use crate::halves::swap_lanes;

/// The chain that each element belongs to.
const CHAIN: [usize; 8] = [0, 2, 0, 2, 1, 3, 1, 3];
/// Whether each element is in the upper half of its lane.
const UPPER: [bool; 8] = [false, false, true, true, false, false, true, true];

static CONSTANTS: [StepVectors; 8] = step_vectors(&[0, 4, 1, 5]);

#[inline(always)]
pub(super) fn absorb<V: Vector, const CHAINS: usize>(
    token: V::Token,
    state: &mut [Chain; CHAINS],
    blocks: &[[u8; BLOCK_LEN]],
) {
    let word = |i: usize, e: usize| i + 4 * usize::from(UPPER[e]);
    let mut h: [V; 4] = each!(|i| words(token, |e| state[CHAIN[e] % CHAINS][word(i, e)]));
    for block in blocks {
        let mixed = token.enter(
            #[inline(always)]
            || xor(mix_chains::<V, CHAINS>(h), multiples(token, block)),
        );
        h = permute(mixed);
    }
    for i in 0..4 {
        Packed::<V, u32>::new(h[i]).for_each(|e, value| {
            if CHAIN[e] < CHAINS {
                state[CHAIN[e]][word(i, e)] = value;
            }
        });
    }
}

#[inline(always)]
fn double<V: Vector>([a04, a15, a26, a37]: [V; 4]) -> [V; 4] {
    let a7_low = a37.shuffle32::<2, 3, 4, 4>();
    let a7_high = a37 & mask(a37.token(), |e| UPPER[e]);
    [a37.shuffle32::<2, 3, 0, 1>() ^ a7_high, a04 ^ a7_low, a15, a26 ^ a7_low]
}

#[inline(always)]
fn mix_chains<V: Vector, const CHAINS: usize>(h: [V; 4]) -> [V; 4] {
    let h: [V; 4] = each!(|i| h[i] & mask(h[i].token(), |e| CHAIN[e] < CHAINS));
    let swapped: [V; 4] = each!(|i| swap_lanes(h[i]));
    let total = double(each!(|i| {
        let x = h[i] ^ swapped[i];
        x ^ x.shuffle32::<1, 0, 3, 2>()
    }));
    if const { CHAINS == 3 } {
        return xor(h, total);
    }
    let previous = each!(|i| swapped[i].permute32(&[1, 0, 3, 2, 4, 5, 6, 7]));
    xor(double(xor(h, total)), xor(previous, total))
}

/// The block, doubled `j` times for chain `j`.
#[inline(always)]
fn multiples<V: Vector>(token: V::Token, block: &[u8; BLOCK_LEN]) -> [V; 4] {
    let [low, high] = each!(|i| V::splat(token, &block.as_chunks().0[i]).swap_bytes::<u32>());
    let (first, last) = (low.unpack_low::<u32>(high), low.unpack_high::<u32>(high));
    let m = [
        first.shuffle32::<0, 0, 1, 1>(),
        first.shuffle32::<2, 2, 3, 3>(),
        last.shuffle32::<0, 0, 1, 1>(),
        last.shuffle32::<2, 2, 3, 3>(),
    ];
    let once = double(m);
    let m = each!(|i| mask::<V>(token, |e| CHAIN[e] & 1 != 0).select(once[i], m[i]));
    let twice = double(double(m));
    each!(|i| mask::<V>(token, |e| CHAIN[e] & 2 != 0).select(twice[i], m[i]))
}

#[inline(always)]
fn permute<V: Vector>(h: [V; 4]) -> [V; 4] {
    let token = h[0].token();
    let upper: V = mask(token, |e| UPPER[e]);
    // The substitution pairs words 0 1 2 3 with 5 6 7 4.
    let mut paired: [V; 4] = each!(|i| {
        let tweaked = rotate_each(h[(i + 1) % 4], |e| CHAIN[e] as u32);
        upper.select(tweaked, h[i])
    });
    for constants in &CONSTANTS {
        let substituted = substitute(map(paired, Packed::<V, u32>::new));
        let [a05, a16, a27, a34] = map(substituted, Packed::vector);
        let [a01, a45] = mix_vectors(a05.unpack_low::<u64>(a16), a34.unpack_high::<u64>(a05));
        let [a23, a67] = mix_vectors(a27.unpack_low::<u64>(a34), a16.unpack_high::<u64>(a27));
        let a01 = a01 ^ V::load(token, &constants.0[0]);
        let a45 = a45 ^ V::load(token, &constants.0[1]);
        paired = [
            upper.select(a45, a01),
            a01.window::<8>(a67),
            upper.select(a67, a23),
            a23.window::<8>(a45),
        ];
    }
    each!(|i| upper.select(paired[(i + 3) % 4], paired[i]))
}

#[inline(always)]
fn mix_vectors<V: Vector>(x: V, y: V) -> [V; 2] {
    map(mix(Packed::<V, u32>::new(x), Packed::new(y)), Packed::vector)
}
