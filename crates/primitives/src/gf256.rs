//! GF(2^256), modulo x^256 + x^10 + x^5 + x^2 + 1.
//!
//! An element is its low and high 128 bits, each laid out as in [`gf128`](crate::gf128).

use crate::array::xor;
use crate::gf128::{partial_products, shift_in};
use crate::{Blocks, Vector};

/// x^256, reduced.
const OVERFLOW: u128 = 0x425;

/// Multiplies by x.
#[inline(always)]
pub fn double<V: Vector>([low, high]: [V; 2]) -> [V; 2] {
    [shift_in(low, high, OVERFLOW), shift_in(high, low, 1)]
}

/// Multiplies two elements.
#[inline(always)]
pub fn mul<B: Blocks>([a0, a1]: [B; 2], [b0, b1]: [B; 2]) -> [B; 2] {
    // Karatsuba.
    let (low, high) = (unreduced(a0, b0), unreduced(a1, b1));
    let middle = xor(unreduced(a0 ^ a1, b0 ^ b1), xor(low, high));
    let (low, high) = ([low[0], low[1] ^ middle[0]], [high[0] ^ middle[1], high[1]]);

    let overflow = a0.number(OVERFLOW);
    // The top 64 bits overflow again, by ten bits, so they are folded first.
    let top = high[1].clmul::<0x01>(overflow);
    let second = high[0].clmul::<0x01>(overflow);
    let first = (high[0] ^ top.shuffle32::<2, 3, 4, 4>()).clmul::<0x00>(overflow);
    [
        low[0] ^ first ^ second.shuffle32::<4, 4, 0, 1>(),
        low[1] ^ high[1].clmul::<0x00>(overflow) ^ second.window::<8>(top),
    ]
}

#[inline(always)]
fn unreduced<B: Blocks>(a: B, b: B) -> [B; 2] {
    let [low, middle, high] = partial_products(a, b);
    [low ^ middle.shuffle32::<4, 4, 0, 1>(), high ^ middle.shuffle32::<2, 3, 4, 4>()]
}
