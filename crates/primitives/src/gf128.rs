//! GF(2^128), modulo x^128 + x^7 + x^2 + x + 1.
//!
//! Each lane is one element: a little-endian integer whose bit `i` is the coefficient of x^i.

use crate::{Blocks, Vector};

/// x^128, reduced.
const OVERFLOW: u128 = 0x87;

/// Multiplies by x.
#[inline(always)]
pub fn double<V: Vector>(a: V) -> V {
    shift_in(a, a, OVERFLOW)
}

/// Shifts `a` up one bit, and adds `term` if the top bit of `below` is set.
#[inline(always)]
pub(crate) fn shift_in<V: Vector>(a: V, below: V, term: u128) -> V {
    let carries = below.window::<12>(a).sar::<u32>(31);
    a.add::<u64>(a) ^ (carries & a.number(1 << 64 | term))
}

/// Multiplies two elements.
#[inline(always)]
pub fn mul<B: Blocks>(a: B, b: B) -> B {
    let [low, middle, high] = partial_products(a, b);
    let overflow = a.number(OVERFLOW);
    // Fold the top 64 bits into the middle term, then all that is still above x^128.
    let middle = middle ^ high.clmul::<0x01>(overflow);
    let above = high ^ middle.shuffle32::<2, 3, 4, 4>();
    low ^ middle.shuffle32::<4, 4, 0, 1>() ^ above.clmul::<0x00>(overflow)
}

/// The terms of an unreduced product at x^0, x^64 and x^128.
#[inline(always)]
pub(crate) fn partial_products<B: Blocks>(a: B, b: B) -> [B; 3] {
    [a.clmul::<0x00>(b), a.clmul::<0x01>(b) ^ a.clmul::<0x10>(b), a.clmul::<0x11>(b)]
}
