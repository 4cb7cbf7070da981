//! The parts of Luffa that are the same for one chain in plain words and for several in vectors.

use core::ops::BitXor;

use hashlanes_primitives::{Packed, Vector, Words};

/// One of the permutation's eight steps.
#[inline(always)]
pub(super) fn step<W: Words>(a: [W; 8], constants: [W; 2]) -> [W; 8] {
    let [a0, a1, a2, a3] = substitute([a[0], a[1], a[2], a[3]]);
    let [a5, a6, a7, a4] = substitute([a[5], a[6], a[7], a[4]]);
    let ([a0, a4], [a1, a5], [a2, a6], [a3, a7]) =
        (mix(a0, a4), mix(a1, a5), mix(a2, a6), mix(a3, a7));
    [a0 ^ constants[0], a1, a2, a3, a4 ^ constants[1], a5, a6, a7]
}

#[inline(always)]
pub(super) fn substitute<W: Words>([a, b, c, d]: [W; 4]) -> [W; 4] {
    let p = (a | b) ^ d;
    let q = !b ^ (a & d);
    let u = (a & d) ^ (c ^ d);
    let v = (p & (c ^ d)) ^ q;
    let z = q | u;
    [a ^ z, !p ^ z, v & z, u ^ v]
}

#[inline(always)]
pub(super) fn mix<W: Words>(x: W, y: W) -> [W; 2] {
    let y = y ^ x;
    let x = x.rotate_left(2) ^ y;
    let y = y.rotate_left(14) ^ x;
    [x.rotate_left(10) ^ y, y.rotate_left(1)]
}

/// Multiplies by x modulo x^8 + x^4 + x^3 + x + 1, with words as coefficients.
#[inline(always)]
pub(super) fn double<T: Copy + BitXor<Output = T>>(a: [T; 8]) -> [T; 8] {
    [a[7], a[0] ^ a[7], a[1], a[2] ^ a[7], a[3] ^ a[7], a[4], a[5], a[6]]
}

/// The vector whose element `i` is `word(i)`.
#[inline(always)]
pub(super) fn words<V: Vector>(token: V::Token, word: impl FnMut(usize) -> u32) -> V {
    Packed::<V, u32>::from_fn(token, word).vector()
}

/// Rotates element `i` left by `count(i)`.
#[inline(always)]
pub(super) fn rotate_each<V: Vector>(x: V, count: impl Fn(usize) -> u32) -> V {
    let (left, right) = (words(x.token(), &count), words(x.token(), |i| (32 - count(i)) % 32));
    x.shl_each::<u32>(left) | x.shr_each::<u32>(right)
}

/// All ones in the elements that are `chosen`.
#[inline(always)]
pub(super) fn mask<V: Vector>(token: V::Token, chosen: impl Fn(usize) -> bool) -> V {
    words(token, |i| if chosen(i) { u32::MAX } else { 0 })
}
