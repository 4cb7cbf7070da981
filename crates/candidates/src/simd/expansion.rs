//! SIMD's message expansion: a number-theoretic transform modulo 257, in 16-bit elements.
//!
//! The coefficients form a matrix of 16 columns. Transforms down the columns, a multiplication of
//! each entry, a transposition and transforms down the new columns leave the values in order. All
//! those transforms have a power of 2 as their root, so they need only shifts.
//!
//! A large block fills 256-bit vectors. A small one fills one lane, and the next block another.

use hashlanes_primitives::{Simd, Vector, transpose32, unroll};

use super::constants::{POWERS, SPREADERS};
use crate::halves::join;

/// Thirty-two rows of up to 256 bits.
#[repr(align(32))]
pub(super) struct Expanded(pub(super) [[u8; 32]; 32]);

/// Does one quarter of expanding `blocks`: a large one, or up to one small one for each lane.
/// Stage 0 reads them, stage 3 fills `expanded`, and `matrix` carries the work between stages.
#[inline(always)]
pub(super) fn stage<V: Vector, const WIDTH: usize, const STAGE: usize>(
    matrix: [V; 16],
    blocks: &[u8],
    last: bool,
    expanded: &mut Expanded,
) -> [V; 16] {
    let token = matrix[0].token();
    token.enter(
        #[inline(always)]
        || {
            if const { STAGE == 0 } {
                columns::<V, WIDTH>(token, blocks, last)
            } else if const { STAGE == 1 } {
                transpose::<V, WIDTH>(matrix)
            } else if const { STAGE == 2 } {
                rows(matrix)
            } else {
                pack(matrix, expanded);
                matrix
            }
        },
    )
}

/// For each vector of the matrix, its factors times 255 and times -1; see [`multiply`].
#[repr(align(32))]
struct Twiddles([[[u8; 32]; 2]; 16]);

static TWIDDLES: [Twiddles; 2] = [twiddles(false), twiddles(true)];

const fn twiddles(large: bool) -> Twiddles {
    let mut table = [[[0; 32]; 2]; 16];
    let mut n = 0;
    while n < 256 {
        let (i, e) = (n / 16, n % 16);
        let factor = POWERS[if large { i * e } else { 2 * (i % 8) * (i / 8 * 8 + e % 8) }];
        [table[i][0][2 * e], table[i][0][2 * e + 1]] = (255 * factor).to_le_bytes();
        [table[i][1][2 * e], table[i][1][2 * e + 1]] = (-factor).to_le_bytes();
        n += 1;
    }
    Twiddles(table)
}

#[inline(always)]
fn splat<V: Vector>(token: V::Token, value: i16) -> V {
    V::splat_word(token, u32::from(value as u16) * 0x1_0001)
}

/// The first transforms and the multiplication. The results are at most 151 in magnitude.
#[inline(always)]
fn columns<V: Vector, const WIDTH: usize>(token: V::Token, blocks: &[u8], last: bool) -> [V; 16] {
    let zero = splat::<V>(token, 0);
    // The top coefficients: z^(N-1), and z^(N-3) in the last block.
    let marks = zero.lane(0).number(1 << 112 | u128::from(last) << 80);
    let matrix: [V; 16] = if const { WIDTH == 8 } {
        let block = &blocks[..128];
        transform(each!(|row| match row {
            0..8 => {
                let bytes = V::Lane::load(token, &block[16 * row..]);
                join(bytes.unpack_low::<u8>(zero.lane(0)), bytes.unpack_high::<u8>(zero.lane(0)))
            }
            15 => join(zero.lane(0), marks),
            _ => zero,
        }))
    } else {
        let pair = [&blocks[..64], &blocks[blocks.len() - 64..][..64]];
        let rows: [V; 4] = each!(|row| V::gather(token, |lane| &pair[lane][16 * row..]));
        let left = transform8(each!(|i| if i < 4 { rows[i].unpack_low::<u8>(zero) } else { zero }));
        let right = transform8(each!(|i| match i {
            0..4 => rows[i].unpack_high::<u8>(zero),
            7 => V::broadcast(marks),
            _ => zero,
        }));
        each!(|i| if i < 8 { left[i] } else { right[i - 8] })
    };
    // Hidden, or the optimiser copies the table to the stack on every call.
    let twiddles = core::hint::black_box(&TWIDDLES[WIDTH / 8]);
    let mut products = matrix;
    unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
        products[I] = multiply(matrix[I], &twiddles.0[I]);
    });
    products
}

#[inline(always)]
fn transpose<V: Vector, const WIDTH: usize>(matrix: [V; 16]) -> [V; 16] {
    let [left, right] = [transpose8(each!(|i| matrix[i])), transpose8(each!(|i| matrix[8 + i]))];
    let mut transposed = matrix;
    unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7] {
        [transposed[I], transposed[8 + I]] = if const { WIDTH == 8 } {
            each!(|lane| join(left[I].lane(lane), right[I].lane(lane)))
        } else {
            [left[I], right[I]]
        };
    });
    transposed
}

/// The second transforms. Their results stay within ±13,200; a multiple of 257 moves them all
/// below zero, for [`reduce`].
#[inline(always)]
fn rows<V: Vector>(mut matrix: [V; 16]) -> [V; 16] {
    matrix[0] = matrix[0].sub::<u16>(splat(matrix[0].token(), 64 * 257));
    transform(matrix)
}

/// Reduces the values and packs them into the rows that the steps add.
#[inline(always)]
fn pack<V: Vector>(values: [V; 16], expanded: &mut Expanded) {
    let token = values[0].token();
    let even = V::splat_word(token, 0xffff_u32);
    let [first, second]: [V; 2] = each!(|i| splat(token, SPREADERS[i]));
    unroll!(I in [0, 1, 2, 3, 4, 5, 6, 7] {
        let (low, high) = (reduce(values[I]), reduce(values[8 + I]));
        low.mul_low16(first).store(&mut expanded.0[I]);
        high.mul_low16(first).store(&mut expanded.0[8 + I]);
        let (low, high) = (low.mul_low16(second), high.mul_low16(second));
        even.select(low, high.shl::<u32>(16)).store(&mut expanded.0[16 + I]);
        even.select(low.shr::<u32>(16), high).store(&mut expanded.0[24 + I]);
    });
}

/// The residues, from -128 to 128, of values from -32,511 to 0.
///
/// As 255 × 257 = 2^16 - 1, the value 257q + r times 255 wraps to 255r - q, and the high half of
/// that times 257 is r less the value over 2^16, rounded up.
#[inline(always)]
fn reduce<V: Vector>(x: V) -> V {
    x.mul_low16(splat(x.token(), 255)).mul_high16(splat(x.token(), 257))
}

/// A product modulo 257: [`reduce`] of the 32-bit product, with its rounded-up term put back.
#[inline(always)]
fn multiply<V: Vector>(x: V, [scaled, negated]: &[[u8; 32]; 2]) -> V {
    let token = x.token();
    let reduced = x.mul_low16(V::load(token, scaled)).mul_high16(splat(token, 257));
    reduced.sub::<u16>(x.mul_high16(V::load(token, negated)))
}

/// A small value congruent to `x * 2^shift`, since 2^8 is -1.
#[inline(always)]
fn shift_and_fold<V: Vector>(x: V, shift: u32) -> V {
    (x.shl::<u16>(shift) & splat(x.token(), 255)).sub::<u16>(x.sar::<u16>(8 - shift))
}

#[inline(always)]
fn butterfly<V: Vector>(a: V, b: V) -> [V; 2] {
    [a.add::<u16>(b), a.sub::<u16>(b)]
}

/// Four points, with root 16.
#[inline(always)]
fn transform4<V: Vector>([a, b, c, d]: [V; 4]) -> [V; 4] {
    let ([even0, even1], [odd0, odd1]) = (butterfly(a, c), butterfly(b, d));
    let ([y0, y2], [y1, y3]) = (butterfly(even0, odd0), butterfly(even1, odd1.shl::<u16>(4)));
    [y0, y1, y2, y3]
}

/// Eight points, with root 4. Only the odd values of four points are too large for a plain shift.
#[inline(always)]
fn transform8<V: Vector>(x: [V; 8]) -> [V; 8] {
    let (even, odd) = (transform4(each!(|i| x[2 * i])), transform4(each!(|i| x[2 * i + 1])));
    let [y0, y4] = butterfly(even[0], odd[0]);
    let [y1, y5] = butterfly(even[1], shift_and_fold(odd[1], 2));
    let [y2, y6] = butterfly(even[2], odd[2].shl::<u16>(4));
    let [y3, y7] = butterfly(even[3], shift_and_fold(odd[3], 6));
    [y0, y1, y2, y3, y4, y5, y6, y7]
}

/// Sixteen points, with root 2.
#[inline(always)]
fn transform<V: Vector>(mut x: [V; 16]) -> [V; 16] {
    let (even, odd) = (transform8(each!(|i| x[2 * i])), transform8(each!(|i| x[2 * i + 1])));
    [x[0], x[8]] = butterfly(even[0], odd[0]);
    unroll!(I in [1, 2, 3, 4, 5, 6, 7] {
        [x[I], x[8 + I]] = butterfly(even[I], shift_and_fold(odd[I], I as u32));
    });
    x
}

/// Transposes the 8 × 8 matrix of 16-bit elements in each lane.
#[inline(always)]
fn transpose8<V: Vector>(x: [V; 8]) -> [V; 8] {
    let [y0, y1, y2, y3] = transpose32(each!(|i| x[2 * i].unpack_low::<u16>(x[2 * i + 1])));
    let [y4, y5, y6, y7] = transpose32(each!(|i| x[2 * i].unpack_high::<u16>(x[2 * i + 1])));
    [y0, y1, y2, y3, y4, y5, y6, y7]
}

#[cfg(test)]
mod tests {
    use hashlanes_primitives::Portable;

    use super::super::constants::centered;
    use super::*;

    type V = <Portable as Simd>::V128;

    fn first(x: V) -> i16 {
        i16::from_le_bytes(*x.lane_bytes(0).first_chunk().unwrap())
    }

    #[test]
    fn reduce_is_exact_on_its_whole_range() {
        for value in -32_511..=0 {
            assert_eq!(first(reduce(splat(Portable, value))), centered(value.into()), "{value}");
        }
    }

    /// Overflow would need nearly all inputs at a bound, which random messages never reach.
    #[test]
    fn second_transforms_stay_in_range_at_every_corner() {
        for signs in 0..1 << 16 {
            let corner = each!(|i| splat(Portable, if signs >> i & 1 == 0 { 151 } else { -151 }));
            for value in rows::<V>(corner).map(first) {
                assert!((i32::from(value) + 64 * 257).abs() <= 13_200, "{signs:#x}: {value}");
            }
        }
    }
}
