//! Hamsi-384 and Hamsi-512, with each row in two 128-bit vectors: its even columns and its odd.

use hashlanes_primitives::{Packed, Simd, Vector, Words, transpose32};

use super::expansion::Code;
use super::generators;
use super::round::{RoundVectors, diffuse_vectors, round_vectors, substitute_vectors};

pub(super) static CODE: Code<8, 64> = Code::new(&generators::LARGE);
static ORDINARY: [RoundVectors<8>; 6] = round_vectors(false);
static LAST: [RoundVectors<8>; 12] = round_vectors(true);

/// The four rows of the even columns, and of the odd.
type Matrix<V> = [[V; 4]; 2];

#[inline(always)]
pub(super) fn compress<V: Vector>(
    token: V::Token,
    chain: &mut [u32; 16],
    expanded: &[[u8; 64]],
    last: bool,
) {
    let rounds = if last { &LAST[..] } else { &ORDINARY };
    let word = |i: usize, j: usize| i / 2 * 8 + 2 * j + i % 2;
    let mut h: [V; 4] = each!(|i| Packed::<V, u32>::from_fn(token, |j| chain[word(i, j)]).vector());
    for block in expanded {
        let mut x: Matrix<V> = each!(|odd| each!(|row| {
            let i = row / 2 * 2 + odd;
            let m = V::load(token, &block[16 * i..]);
            if row % 2 == 0 { m.unpack_low::<u32>(h[i]) } else { h[i].unpack_high::<u32>(m) }
        }));
        for constants in rounds {
            x = token.enter(
                #[inline(always)]
                || round(x, constants),
            );
        }
        h = each!(|i| h[i] ^ x[i % 2][i / 2 * 2]);
    }
    for i in 0..4 {
        Packed::<V, u32>::new(h[i]).for_each(|j, value| chain[word(i, j)] = value);
    }
}

#[inline(always)]
fn round<V: Vector>(x: Matrix<V>, constants: &RoundVectors<8>) -> Matrix<V> {
    let token = x[0][0].token();
    let substituted = each!(|odd| {
        substitute_vectors(each!(|row| x[odd][row] ^ V::load(token, &constants.0[2 * row + odd])))
    });
    diffuse_within_rows(diffuse_diagonals(substituted))
}

#[inline(always)]
fn diffuse_diagonals<V: Vector>([even, odd]: Matrix<V>) -> Matrix<V> {
    // Row 2 stays in place, since it leaves the S-box late and is needed first.
    let [even, odd] = [
        diffuse_vectors([previous(even[0]), previous(odd[1]), even[2], odd[3]]),
        diffuse_vectors([previous(odd[0]), even[1], odd[2], next(even[3])]),
    ];
    [
        [next(even[0]), odd[1], even[2], previous(odd[3])],
        [next(odd[0]), next(even[1]), odd[2], even[3]],
    ]
}

#[inline(always)]
fn next<V: Vector>(x: V) -> V {
    x.shuffle32::<1, 2, 3, 0>()
}

#[inline(always)]
fn previous<V: Vector>(x: V) -> V {
    x.shuffle32::<3, 0, 1, 2>()
}

/// Each row gives one word from each pair of columns.
#[inline(always)]
fn diffuse_within_rows<V: Vector>([even, odd]: Matrix<V>) -> Matrix<V> {
    const FROM_ODD: [[u32; 4]; 4] =
        [[0, 0, !0, !0], [!0, !0, 0, 0], [0, !0, !0, 0], [!0, 0, 0, !0]];
    let token = even[0].token();
    let from_odd: [V; 4] =
        each!(|row| Packed::<V, u32>::from_fn(token, |j| FROM_ODD[row][j]).vector());
    let chosen = each!(|row| from_odd[row].select(odd[row], even[row]));
    let diffused = transpose32(diffuse_vectors(transpose32(chosen)));
    [
        each!(|row| from_odd[row].select(even[row], diffused[row])),
        each!(|row| from_odd[row].select(diffused[row], odd[row])),
    ]
}
