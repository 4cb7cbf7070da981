//! Luffa-512 in eight 256-bit vectors: element `j` of vector `i` is word `i` of chain `j`.
//! The last three elements are never read.

use hashlanes_primitives::array::{map, xor};
use hashlanes_primitives::{Packed, Simd, Vector, Words, each};

use super::constants::{StepVectors, step_vectors};
use super::step::{double, mask, rotate_each, step, words};
use super::{BLOCK_LEN, Chain};

static CONSTANTS: [StepVectors; 8] = step_vectors(&[0, 1, 2, 3, 4]);

#[inline(always)]
pub(super) fn absorb<V: Vector>(token: V::Token, state: &mut [Chain], blocks: &[[u8; BLOCK_LEN]]) {
    let state = &mut state[..5];
    let mut h: [V; 8] = each!(|i| words(token, |j| if j < 5 { state[j][i] } else { 0 }));
    for block in blocks {
        let message = token.enter(
            #[inline(always)]
            || multiples(token, block),
        );
        let mixed = token.enter(
            #[inline(always)]
            || xor(mix_chains(h), message),
        );
        let mut a: [Packed<V, u32>; 8] = each!(|i| Packed::new(if i < 4 {
            mixed[i]
        } else {
            rotate_each(mixed[i], |j| j as u32)
        }));
        for constants in &CONSTANTS {
            a = step(a, each!(|side| Packed::load(token, &constants.0[side])));
        }
        h = map(a, Packed::vector);
    }
    for i in 0..8 {
        Packed::<V, u32>::new(h[i]).for_each(|j, word| {
            if j < 5 {
                state[j][i] = word;
            }
        });
    }
}

/// With `d` for doubling, the three mixing steps come to
/// `(d² + 1)(H[j] + d ΣH) + d (H[j - 1] + H[j + 1])`.
#[inline(always)]
fn mix_chains<V: Vector>(h: [V; 8]) -> [V; 8] {
    let neighbours = each!(|i| {
        h[i].permute32(&[1, 2, 3, 4, 0, 0, 0, 0]) ^ h[i].permute32(&[4, 0, 1, 2, 3, 3, 3, 3])
    });
    let sum = each!(|i| {
        let x = h[i] & mask(h[i].token(), |j| j < 5);
        let x = x ^ crate::halves::swap_lanes(x);
        let x = x ^ x.shuffle32::<2, 3, 0, 1>();
        x ^ x.shuffle32::<1, 0, 3, 2>()
    });
    let shifted = xor(h, double(sum));
    xor(double(xor(double(shifted), neighbours)), shifted)
}

/// The block, doubled `j` times in element `j`.
#[inline(always)]
fn multiples<V: Vector>(token: V::Token, block: &[u8; BLOCK_LEN]) -> [V; 8] {
    let m: [V; 8] = each!(|i| {
        V::splat_word(token, u32::from_le_bytes(block.as_chunks().0[i])).swap_bytes::<u32>()
    });
    let m = choose(|j| j == 2 || j == 3 || j == 4, double(double(m)), m);
    let m = choose(|j| j == 1 || j == 3 || j == 4, double(m), m);
    choose(|j| j == 4, double(m), m)
}

#[inline(always)]
fn choose<V: Vector>(chosen: impl Fn(usize) -> bool, set: [V; 8], clear: [V; 8]) -> [V; 8] {
    let mask: V = mask(set[0].token(), chosen);
    each!(|i| mask.select(set[i], clear[i]))
}
