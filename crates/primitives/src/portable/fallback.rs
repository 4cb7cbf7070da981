//! The operations that only some CPUs have an instruction for, in terms of the others.

use crate::{Vector, X, each, sbox};

/// The largest vector, in bytes, that a byte permutation takes apart.
const MAX_PERMUTED_LEN: usize = 128;
const ONES: u128 = u128::MAX / 0xff;

#[inline(always)]
pub(crate) fn ternary<V: Vector, const TABLE: i32>(a: V, b: V, c: V) -> V {
    let bits: [V; 8] = each!(|i| a.number(if TABLE >> i & 1 == 1 { u128::MAX } else { 0 }));
    let by_c: [V; 4] = each!(|i| c.select(bits[2 * i + 1], bits[2 * i]));
    a.select(b.select(by_c[3], by_c[2]), b.select(by_c[1], by_c[0]))
}

#[inline(always)]
pub(crate) fn permute32_pair<V: Vector>(first: V, next: V, indices: &[u32]) -> V {
    X([first, next]).pick_words(indices)
}

#[inline]
pub(crate) fn permute8_pair<V: Vector>(first: V, next: V, indices: &[u8]) -> V {
    const { assert!(16 * V::LANES <= MAX_PERMUTED_LEN) };
    let (mut source, mut target) = ([0; 2 * MAX_PERMUTED_LEN], [0; MAX_PERMUTED_LEN]);
    X([first, next]).store(&mut source);
    for (byte, &index) in target.iter_mut().zip(&indices[..16 * V::LANES]) {
        *byte = source[usize::from(index)];
    }
    V::load(first.token(), &target)
}

#[inline]
pub(crate) fn gf_mul<V: Vector>(a: V, b: V) -> V {
    zip_lanes(a, b, |mut a, b| {
        let mut product = 0;
        for bit in 0..8 {
            product ^= a & (b >> bit & ONES).wrapping_mul(0xff);
            a = (a & (0x7f * ONES)) << 1 ^ (a >> 7 & ONES).wrapping_mul(0x1b);
        }
        product
    })
}

#[inline]
pub(crate) fn gf_affine<V: Vector>(bytes: V, matrices: V, constant: u8) -> V {
    zip_lanes(bytes, matrices, |bytes, matrices| {
        let low = affine(bytes as u64, matrices as u64);
        let high = affine((bytes >> 64) as u64, (matrices >> 64) as u64);
        (u128::from(high) << 64 | u128::from(low)) ^ (u128::from(constant) * ONES)
    })
}

/// AES's S-box with its affine map undone.
#[inline]
pub(crate) fn gf_inverse<V: Vector>(bytes: V) -> V {
    let substituted = zip_lanes(bytes, bytes, |a, _| u128::from_le_bytes(sbox(a.to_le_bytes())));
    gf_affine(substituted, V::splat_word(bytes.token(), 0xa449_9225_4a94_2952_u64), 0x05)
}

fn affine(bytes: u64, matrix: u64) -> u64 {
    let mut product = 0;
    for (bit, row) in matrix.to_be_bytes().into_iter().enumerate() {
        let mut parities = bytes & u64::from_le_bytes([row; 8]);
        for half in [4, 2, 1] {
            parities ^= parities >> half;
        }
        product |= (parities & ONES as u64) << bit;
    }
    product
}

#[inline]
fn zip_lanes<V: Vector>(a: V, b: V, f: impl Fn(u128, u128) -> u128) -> V {
    let lane = |vector: V, i| u128::from_le_bytes(vector.lane_bytes(i));
    V::from_lanes(|i| a.lane(0).number(f(lane(a, i), lane(b, i))))
}
