//! Hamsi-224 and Hamsi-256 with three-input gates and rotations: seven instructions deep a round.
//!
//! The linear map makes two sums, `t` and `s`. Each of its results is then a sum of rotations of
//! those and of the inputs, which can all start at once and leave room for the next constants.

use hashlanes_primitives::{Packed, Simd, Vector, Words};

use super::round::{masked_xor, substitute_ternary, xor3};
use super::small::{CODE, LAST, ORDINARY};

#[inline(always)]
pub(super) fn compress<S: Simd>(simd: S, chain: &mut [u32; 8], blocks: &[[u8; 4]], last: bool) {
    if last {
        with_rounds(simd, chain, blocks, each!(|i| &LAST[i].0) as [_; 6]);
    } else {
        with_rounds(simd, chain, blocks, each!(|i| &ORDINARY[i].0) as [_; 3]);
    }
}

#[inline(always)]
fn with_rounds<S: Simd, const ROUNDS: usize>(
    simd: S,
    chain: &mut [u32; 8],
    blocks: &[[u8; 4]],
    constants: [&[[u8; 16]; 4]; ROUNDS],
) {
    // The first constants stay added to the chaining value, and are added early to the message.
    let first: [S::V128; 4] = each!(|row| Vector::load(simd, &constants[0][row]));
    let on_chain: [S::V128; 2] = each!(|i| first[2 * i].window::<8>(first[2 * i + 1]));
    let mut h: [S::V128; 2] = each!(|i| Packed::<S::V128, u32>::from_fn(simd, |j| chain
        [4 * i + j])
    .vector()
        ^ on_chain[i]);
    let mut expanded = [0; 8 * 32];
    for batch in blocks.chunks(8) {
        let vectors: [S::V512; 4] = simd.enter(
            #[inline(always)]
            || CODE.by_matrices(simd, batch),
        );
        let on_message = S::V512::from_lanes(
            #[inline(always)]
            |i| first[0].number(u64::MAX.into()).select(first[i % 2 * 2], first[i % 2 * 2 + 1]),
        );
        for i in 0..4 {
            (vectors[i] ^ on_message).store(&mut expanded[64 * i..]);
        }
        for block in &expanded.as_chunks::<32>().0[..batch.len()] {
            let mut x: [S::V128; 4] = each!(|row| {
                let (m, h) = (S::V128::load(simd, &block[row / 2 * 16..]), h[row / 2]);
                if row % 2 == 0 { m.unpack_low::<u64>(h) } else { h.unpack_high::<u64>(m) }
            });
            let mut b_xor_d = x[1] ^ x[3];
            for next in &constants[1..] {
                (x, b_xor_d) = round(x, b_xor_d, each!(|row| Vector::load(simd, &next[row])));
            }
            let ([a, _, c, _], _) = round(x, b_xor_d, [h[0], h[0], h[1], h[1]]);
            h = [a, c];
        }
    }
    for i in 0..2 {
        Packed::<_, u32>::new(h[i] ^ on_chain[i]).for_each(|j, word| chain[4 * i + j] = word);
    }
}

/// Substitutes, diffuses and then adds `added`. Rows 1 and 3 come with their sum.
#[inline(always)]
fn round<V: Vector>(x: [V; 4], b_xor_d: V, added: [V; 4]) -> ([V; 4], V) {
    let token = b_xor_d.token();
    let [a, b, c, d] = substitute_ternary(x, Some(b_xor_d));
    let turned = a.shuffle32::<2, 3, 0, 1>().opaque();
    let (a13, c3) = (rotate(turned, 13), rotate(c, 3));
    let a16 = a.shuffle_bytes([10, 11, 8, 9, 14, 15, 12, 13, 2, 3, 0, 1, 6, 7, 4, 5]);
    let t = xor3(b.shuffle32::<3, 0, 1, 2>(), a13, c3);
    let s = xor3(d.shuffle32::<1, 2, 3, 0>(), a16 & V::splat_word(token, !7_u32), c3);

    let early = rotate(turned, 18) ^ added[0].shuffle32::<2, 3, 0, 1>();
    let shifted = V::splat_word(token, (!0_u32 << 7).rotate_left(22));
    let new_c = xor3(masked_xor(rotate(t, 30), shifted, added[2]), rotate(s, 29), rotate(c, 25));
    let new_a = xor3(rotate(t, 6), rotate(s, 12), early).shuffle32::<2, 3, 0, 1>();
    let (b, d) = (rotate(t, 1).shuffle32::<1, 2, 3, 0>(), rotate(s, 7).shuffle32::<3, 0, 1, 2>());
    ([new_a, b ^ added[1], new_c, d ^ added[3]], xor3(b, d, added[1] ^ added[3]))
}

#[inline(always)]
fn rotate<V: Vector>(x: V, count: u32) -> V {
    x.rotate_left::<u32>(count)
}
